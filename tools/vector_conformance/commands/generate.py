"""The `generate` command."""

import os
from pathlib import Path, PurePosixPath

import click

from . import options

_FILE = click.Path(dir_okay=False)


@click.command()
@click.option("--language", type=options.LANGUAGE, help="The language to write.")
@click.option("--types", type=_FILE, help="The file for models and interfaces.")
@click.option("--out", type=click.Path(file_okay=False), help="Or a folder, with a file for each.")
@click.option("--adapters", type=_FILE, help="The file that turns implementations into adapters.")
@click.option("--client", type=_FILE, help="The file for HTTP clients.")
@click.option("--server", type=_FILE, help="The file for HTTP routes.")
@click.option("--package", metavar="NAME", help="The package or namespace of the types.")
@click.option("--import-path", metavar="NAME", help="How the other files import the types.")
@click.option("--cancellation-type", metavar="NAME", help="Your own cancellation token's type.")
@click.option("--interface", "picked", multiple=True, metavar="NAME", help="Leave out the others.")
@click.option("--without", multiple=True, metavar="NAME", help="Leave out Api or Api.operation.")
@click.option("--config", type=_FILE, help="A tspconfig.yaml, whose `emit-targets` say all that.")
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file would change.")
@options.sources
def generate(
    language: str | None,
    config: str | None,
    check: bool,
    picked: tuple[str, ...],
    without: tuple[str, ...],
    sources: tuple[str, ...],
    **given: str | None,
) -> None:
    """Write typed models, interfaces, adapters and HTTP code from TypeSpec."""
    from ..contracts.request import Request
    from ..features import generate_targets, generated_files, generating
    from ..sources.typespec import compiler
    from ..sources.typespec.picking import Picks

    if config:
        if any(given.values()):
            raise click.UsageError(
                "Beside --config, only --language, --interface, --without and --check apply."
            )
        requests = generate_targets.from_config(config, language)
    elif not language or bool(given["types"]) == bool(given["out"]):
        raise click.UsageError("Give --config, or --language with one of --types and --out.")
    else:
        names = [given.pop(each) for each in ("package", "import_path", "cancellation_type")]
        out = given.pop("out")
        given["types"] = out or given["types"]
        paths = {part: PurePosixPath(os.path.relpath(path)) for part, path in given.items() if path}
        if len(set(paths.values())) < len(paths):
            raise click.UsageError("Each part needs a file of its own.")
        requests = [(language, Request(paths, names[0], names[1], names[2], bool(out)))]
    dump = compiler.read(sources)
    schema, files, shown = generating.translate(dump, Picks(picked, without)), dict[str, str](), []
    for name, request in requests:
        found = generating.files(schema, name, request)
        if request.is_split:
            folder = Path(request.paths["types"])
            shown += [f"{len(found)} files for {folder}"]
            files |= generated_files.with_manifest(found, folder)
        else:
            shown += found
            files |= found
    if not check:
        generated_files.write(files)
        click.echo("\n".join(f"Wrote {each}" for each in shown))
    elif stale := generated_files.differing(files):
        click.echo("\n".join(f"{path} is out of date" for path in stale))
        click.echo("Run the same command without --check.")
        raise SystemExit(1)
