"""The `init` command."""

from pathlib import Path

import click

from . import options


@click.command()
@click.option("--language", type=options.LANGUAGE, required=True, help="The adapter's language.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="The adapter's folder.  [default: the current one]",
)
@click.argument("sources", metavar="[SRC]...", nargs=-1)
def init(language: str, out: Path, sources: tuple[str, ...]) -> None:
    """Write an adapter to start from, and its BUILD targets.

    With no SRC it uses vectors.yaml, and writes a small one if there is none.
    """
    from ..features.scaffolding import initialize

    for message in initialize(language, out, sources):
        click.echo(message)
