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
@click.option(
    "--support",
    metavar="ADAPTER",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Only write or update the support file of this adapter.",
)
@click.option("--adapter-path", metavar="NAME", help="With --support: as for `run`.")
@click.argument("sources", metavar="[SRC]...", nargs=-1)
def init(
    language: str,
    out: Path,
    support: Path | None,
    adapter_path: str | None,
    sources: tuple[str, ...],
) -> None:
    """Write an adapter to start from, its BUILD targets, and its table in vector-conformance.toml.

    With no SRC it uses the project's vectors or else vectors.yaml, which it writes if need be.
    """
    from ..features.scaffolding import initialize, write_support

    if support:
        written = "\n".join(write_support(language, support, adapter_path))
        click.echo(written or f"A {language} adapter has no support file.")
        return
    if adapter_path:
        raise click.UsageError("--adapter-path goes with --support.")
    for message in initialize(language, out, sources):
        click.echo(message)
