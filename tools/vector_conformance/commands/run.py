"""The `run` command."""

import os
import re
import shlex
import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from ..core.errors import InputError
from . import options
from .subject import chosen, subject_options

if TYPE_CHECKING:
    from ..features.project.model import Implementation

_OUR_OUTPUT = re.compile(
    rb'\{"version":\d+,"suites?":|<\?xml [^>]*>\s*<testsuites>|(?is:<!doctype html>.*<title>Parity)'
)


def _withdraw(path: str | None) -> str | None:
    """Removes an earlier run's file, which would speak for a run that stops early."""
    if path and os.path.isfile(path):
        with open(path, "rb") as stream:
            if _OUR_OUTPUT.match(stream.read(1000)):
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
    "--implementation", "name", metavar="NAME", help="Its name in reports.  [default: its language]"
)
@_output("--results", "Write the verdicts as JSON.")
@_output("--junit", "Write them as JUnit XML.")
@_output("--report", "Write the parity report, as one HTML page.")
@click.option(
    "--debug", is_flag=True, help="Give the adapter the terminal, and let nothing time out."
)
@click.option(
    "--debugger", metavar="CMD", help="As --debug, with CMD before the harness's command."
)
@click.option("--watch", is_flag=True, help="Run again whenever a file of the project changes.")
def run(
    results: str | None, junit: str | None, report: str | None, watch: bool, **given: Any
) -> None:
    """Build the harness for an adapter, and judge it.

    With no adapter, it judges every implementation of the nearest vector-conformance.toml.
    """
    from ..features.project.comparing import Run

    if given["waivers"] and not os.path.exists(given["waivers"]):
        raise InputError(f"{given['waivers']}: there is no such waiver file. `waive` writes one.")
    project = chosen(**given)
    job = Run(_rerun, _waive, results, junit, report)
    if not watch:
        raise SystemExit(job.judge(project))
    from ..features.watch.watching import rerun_on_change

    outputs = list(filter(None, (results, junit, report)))

    def once() -> int:
        for path in outputs:
            _withdraw(path)
        try:
            return job.judge(chosen(**given))
        except click.UsageError as error:  # An edit of the project file can cause one.
            raise InputError(error.message) from None

    job.inputs.update(project.files())
    try:
        rerun_on_change(once, job.inputs, outputs, project.implementations[0].adapter)
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None


def _rerun(one: "Implementation", id_: str) -> str:
    """Returns this command line for one vector, without the files that it would overwrite."""
    return shlex.join(["vector-conformance", "run", f"--filter={id_}", *_words(one, ["--filter"])])


def _waive(one: "Implementation") -> str:
    if not (one.waivers or one.folder):
        return ""
    kept = _words(one, ["--implementation", "--debugger"])
    return shlex.join(["vector-conformance", "waive", *(w for w in kept if w != "--debug")])


def _words(one: "Implementation", also_dropped: list[str]) -> list[str]:
    """Returns the arguments of this run, for one implementation and with no output file."""
    dropped = ["--results", "--junit", "--report", *also_dropped]
    kept, words = [], iter(sys.argv[2:])
    # With --implementation, the command line has picked one already, and under another name.
    if one.folder and not click.get_current_context().params["name"]:
        dropped.append("--only")
        kept.append(f"--only={one.name}")
    for word in words:
        if word in dropped:
            next(words, None)
        elif word.partition("=")[0] not in (*dropped, "--watch"):
            kept.append(word)
    return kept
