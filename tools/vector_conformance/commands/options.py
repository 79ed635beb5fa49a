"""The arguments and options that several commands share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from ..judge.harness.children import MOST_JOBS
from ..judge.harness.protocol import DEFAULT_TIMEOUT
from ..languages import NAMES

LANGUAGE = click.Choice(NAMES)
Option = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*each: Option) -> Option:
    """Returns one decorator for several options."""
    return lambda command: functools.reduce(lambda inner, add: add(inner), reversed(each), command)


sources = click.argument("sources", metavar="SRC...", nargs=-1, required=True)
project_sources = click.argument("sources", metavar="[SRC]...", nargs=-1)
only = click.option(
    "--only",
    metavar="NAME",
    multiple=True,
    help="Only this implementation of vector-conformance.toml.",
)
base_dir = click.option(
    "--base-dir",
    type=click.Path(exists=True, file_okay=False),
    help="Where $file and $json start.  [default: each vector file's folder]",
)
no_samples = click.option(
    "--no-samples", is_flag=True, help="Make no round-trip vectors of TypeSpec's @sample."
)
vector_timeout = click.option(
    "--vector-timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help=f"How long one vector may take.  [default: {DEFAULT_TIMEOUT:g}]",
)
jobs = click.option(
    "--jobs",
    "-j",
    metavar="N",
    type=click.IntRange(1, MOST_JOBS),
    help="How many harness processes share the vectors.  [default: 1]",
)
waivers = click.option(
    "--waivers", type=click.Path(dir_okay=False), help="A waiver file, as `waive` writes it."
)
secret = click.option(
    "--secret",
    "secrets",
    metavar="NAME",
    multiple=True,
    help="A variable whose value is never written, beside those that $env reads.",
)
must_have = click.option(
    "--must-have",
    metavar="TOKEN",
    multiple=True,
    help="Fail, instead of skipping, when this capability is unavailable.",
)
other_vectors = click.option(
    "--other-vectors",
    metavar="SRC",
    multiple=True,
    help="Vectors that are not run here, but that the adapter's waivers may name.",
)
