"""The `run` command."""

import os
import re
import shlex
import signal
import sys
from collections.abc import Callable
from typing import Any

import click

from . import options
from .subject import Subject, subject_options

_OUR_OUTPUT = re.compile(rb'\{"version":\d+,"suite":|<\?xml [^>]*>\s*<testsuites>')


def _withdraw(path: str | None) -> str | None:
    """Removes an earlier run's file, which would speak for a run that stops early."""
    if path and os.path.isfile(path):
        with open(path, "rb") as stream:
            if _OUR_OUTPUT.match(stream.read(100)):
                os.remove(os.path.realpath(path))
    return path


def _output(name: str, help_: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """An output file is withdrawn first of all, so that bad usage does not leave it either."""
    return click.option(
        name,
        type=click.Path(dir_okay=False),
        is_eager=True,
        callback=lambda _context, _option, path: _withdraw(path),
        help=help_,
    )


@click.command()
@subject_options
@options.must_have
@options.other_vectors
@click.option(
    "--implementation", metavar="NAME", help="Its name in reports.  [default: its language]"
)
@_output("--results", "Write the verdicts as JSON.")
@_output("--junit", "Write them as JUnit XML.")
@click.option("--watch", is_flag=True, help="Run again whenever a file of the project changes.")
def run(
    must_have: tuple[str, ...],
    other_vectors: tuple[str, ...],
    implementation: str | None,
    results: str | None,
    junit: str | None,
    watch: bool,
    **given: Any,
) -> None:
    """Build the harness for an adapter, and judge it."""
    from ..judge.output.results import Heading
    from ..judge.running import Reports, run_and_report
    from ..judge.suite import Settings
    from ..sources.lowering import Lowering

    subject = Subject(**given)
    heading = Heading(subject.adapter or "", subject.language or "", implementation or "")
    reports = Reports(heading, _rerun, results, junit)
    inputs = set(
        filter(None, (subject.adapter, subject.base_dir, *subject.sources, *other_vectors))
    )

    def once() -> int:
        _withdraw(results)
        _withdraw(junit)
        lowering = Lowering(subject.base_dir)
        try:
            plan = lowering.plan(subject.sources)
        finally:
            inputs.update(lowering.fixtures, lowering.embedded)
        others = Lowering(subject.base_dir).plan(other_vectors).vectors
        settings = subject.settings(Settings(must_have=must_have, other_vectors=others))
        return run_and_report(plan, subject.for_judge(), settings, reports)

    if not watch:
        raise SystemExit(once())
    from ..features.watch.watching import rerun_on_change

    try:
        rerun_on_change(once, inputs, list(filter(None, (results, junit))), subject.adapter)
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None


def _rerun(id_: str) -> str:
    """Returns this command line with one filter, and without the files that it would overwrite."""
    kept, words = [], iter(sys.argv[2:])
    for word in words:
        if word in ("--filter", "--results", "--junit"):
            next(words, None)
        elif word.partition("=")[0] not in ("--filter", "--results", "--junit", "--watch"):
            kept.append(word)
    return shlex.join(["vector-conformance", "run", f"--filter={id_}", *kept])
