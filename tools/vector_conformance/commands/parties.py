"""The options that `explore` and `ask` share: whom to ask, and how long to wait."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from ..core.errors import RED, HarnessStartError
from ..judge.harness.protocol import DEFAULT_TIMEOUT
from . import options

if TYPE_CHECKING:
    from ..features.explore.parties import Parties

# The options that `gathered` takes.
party_options = options.together(
    options.only,
    click.option(
        "--live",
        is_flag=True,
        help="Also use implementations with a server, and vectors with $env or requires.",
    ),
    click.option(
        "--vector-timeout",
        metavar="SECONDS",
        type=click.FloatRange(0, min_open=True),
        help="How long one input may take.",
    ),
    click.option("--suites", hidden=True),  # What Bazel gives in place of a project file.
)


def gathered(
    usual_timeout: float,
    only: tuple[str, ...],
    live: bool,
    vector_timeout: float | None,
    suites: str | None,
    sources: tuple[str, ...] = (),
    without: str | None = None,
) -> "tuple[Parties, float]":
    """Returns the parties, and the time-out: the given one, their own longest, or the usual."""
    from ..features.explore import parties
    from ..judge.stopping import exit_on_signals
    from .subject import chosen, nearest_project

    exit_on_signals()
    if suites:
        if sources:
            raise click.UsageError("Under Bazel the vectors are the suites'. Use --filter.")
        found = parties.of_suites(suites, only, live)
    else:
        nearest_project("This command takes its implementations from the project file.")
        found = parties.of_project(chosen(only, sources=sources), live, without)
    return found, vector_timeout or max(found.timeouts - {DEFAULT_TIMEOUT}, default=usual_timeout)


def user_folder(suites: str | None) -> str:
    """Returns where the user's own paths start. `bazel run` leaves that folder."""
    return os.environ.get("BUILD_WORKING_DIRECTORY", "") if suites else ""


def finish(job: Callable[[], int]) -> None:
    """Exits with a job's status. An implementation that does not start is a failure."""
    try:
        raise SystemExit(job())
    except HarnessStartError as error:
        click.echo(error, err=True)
        raise SystemExit(RED) from None
