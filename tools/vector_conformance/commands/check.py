"""The `check` command."""

import click

from ..core.text import count
from . import options


@click.command()
@options.base_dir
@options.sources
def check(base_dir: str | None, sources: tuple[str, ...]) -> None:
    """Validate vector sources."""
    from ..sources.lowering import Lowering

    vectors = Lowering(base_dir).plan(sources).vectors
    operations = {vector.operation.key for vector in vectors}
    click.echo(f"{count(len(vectors), 'vector')}, {count(len(operations), 'operation')}: valid")
