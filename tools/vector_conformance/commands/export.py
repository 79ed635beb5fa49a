"""The `export` command."""

import click

from . import options


@click.command()
@options.base_dir
@options.sources
def export(base_dir: str | None, sources: tuple[str, ...]) -> None:
    """Print the vectors as a Typra vectors.json."""
    from ..features.exporting import snapshot

    click.echo(snapshot(sources, base_dir).encode(), nl=False)
