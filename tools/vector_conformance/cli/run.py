"""The `run` command."""

import shlex
import signal
import sys
from typing import Any

import click

from ..judge.errors import GREEN, RED
from . import options
from .subject import Subject, subject_options


@click.command()
@subject_options
@options.must_have
@options.other_vectors
@click.option("--results", type=click.Path(dir_okay=False), help="Write the verdicts as JSON.")
@click.option("--junit", type=click.Path(dir_okay=False), help="Write them as JUnit XML.")
@click.option("--watch", is_flag=True, help="Run again whenever a file of the project changes.")
def run(
    must_have: tuple[str, ...],
    other_vectors: tuple[str, ...],
    results: str | None,
    junit: str | None,
    watch: bool,
    **given: Any,
) -> None:
    """Build the harness for an adapter, and judge it."""
    from ..judge import console
    from ..judge.junit import write_junit
    from ..judge.results import write_results
    from ..judge.suite import Settings
    from ..sources.lowering import Lowering

    subject = Subject(**given)

    def once() -> int:
        plan = Lowering(subject.base_dir).plan(subject.sources)
        others = Lowering(subject.base_dir).plan(other_vectors).vectors
        outcome = subject.judge(plan, Settings(must_have=must_have, other_vectors=others))
        click.echo(console.log(outcome, _rerun))
        language = subject.language or (outcome.registry and outcome.registry.language) or "harness"
        if results:
            write_results(outcome, subject.adapter or language, language, results)
        if junit:
            write_junit(outcome, language, junit)
        return GREEN if outcome.green else RED

    if not watch:
        raise SystemExit(once())
    from ..watching import rerun_on_change

    inputs = [subject.adapter, subject.base_dir, *subject.sources, *other_vectors]
    try:
        rerun_on_change(once, list(filter(None, inputs)), list(filter(None, (results, junit))))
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
