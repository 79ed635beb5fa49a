"""The `explore` command."""

import os
from typing import Any

import click

from . import options
from .parties import finish, gathered, party_options, user_folder

_TIMEOUT = 5.0


@click.command()
@click.option(
    "--inputs",
    metavar="N",
    type=click.IntRange(1),
    default=20_000,
    show_default=True,
    help="How many inputs to try.",
)
@click.option("--seed", metavar="N", default=0, show_default=True, help="Picks the inputs.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False),
    help="Write the findings as a vector file, in YAML or JSON.",
)
@click.option(
    "--filter",
    "filters",
    metavar="PATTERN",
    multiple=True,
    help="Only vary this id, contract, operation or glob.",
)
@party_options
@options.project_sources
def explore(
    inputs: int,
    seed: int,
    out: str | None,
    filters: tuple[str, ...],
    live: bool,
    suites: str | None,
    **given: Any,
) -> None:
    """Find inputs on which the implementations differ.

    It varies the vectors' inputs, and shows one small example for each cause. The exit status
    is 1 if there is any.
    """
    from ..features.explore import exploring, writing

    if out:
        out = os.path.join(user_folder(suites), out)
        writing.check_path(out)
    parties, timeout = gathered(_TIMEOUT, live=live, suites=suites, without=out, **given)
    request = exploring.Request(inputs, seed, timeout, filters, live, out)
    finish(lambda: exploring.explore(parties, request))
