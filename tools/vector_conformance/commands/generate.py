"""The `generate` command."""

import os
from pathlib import Path, PurePosixPath

import click

from . import options

_FILE = click.Path(dir_okay=False)


@click.command()
@click.option("--language", type=options.LANGUAGE, required=True, help="The language to write.")
@click.option("--types", type=_FILE, required=True, help="The file for models and interfaces.")
@click.option("--adapters", type=_FILE, help="The file that turns implementations into adapters.")
@click.option("--client", type=_FILE, help="The file for HTTP clients.")
@click.option("--server", type=_FILE, help="The file for HTTP routes.")
@click.option("--package", metavar="NAME", help="The package or namespace of the types.")
@click.option("--import-path", metavar="NAME", help="How the other files import the types.")
@click.option("--cancellation-type", metavar="NAME", help="Your own cancellation token's type.")
@options.sources
def generate(
    language: str,
    package: str | None,
    import_path: str | None,
    cancellation_type: str | None,
    sources: tuple[str, ...],
    **given: str | None,
) -> None:
    """Write typed models, interfaces, adapters and HTTP code from TypeSpec."""
    from ..contracts.request import Request
    from ..core.errors import InputError
    from ..features import generating
    from ..sources.typespec import compiler
    from ..toolchain.inspection import is_generated
    from ..toolchain.programs import write_files

    paths = {part: os.path.relpath(path) for part, path in given.items() if path}
    if len(set(paths.values())) < len(paths):
        raise click.UsageError("Each part needs a file of its own.")
    for path in paths.values():
        if os.path.exists(path) and not is_generated(Path(path)):
            raise InputError(f"{path}: generate did not write this file. Move it, or delete it.")
    pure = {part: PurePosixPath(path) for part, path in paths.items()}
    request = Request(pure, package, import_path, cancellation_type)
    texts = generating.generate(compiler.read(sources), language, request)
    for written in write_files(Path(), {paths[part]: text for part, text in texts.items()}):
        click.echo(f"Wrote {written}")
