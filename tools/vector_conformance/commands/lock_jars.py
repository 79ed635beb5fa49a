"""The `lock-jars` command."""

from pathlib import Path

import click

from ..core.errors import InputError


@click.command("lock-jars")
@click.option(
    "--pom",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take this project's dependencies, those of its tests included.",
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the lock to this file. By default it is printed.",
)
@click.argument("jars", nargs=-1, metavar="[GROUP:ARTIFACT:VERSION[:CLASSIFIER]]...")
def lock_jars(pom: Path | None, out: Path | None, jars: tuple[str, ...]) -> None:
    """Resolve jars through Maven, and write the lock for a Java adapter's `packages`."""
    from ..languages.java import locking
    from ..toolchain.programs import BuildError

    if bool(pom) == bool(jars):
        raise click.UsageError("Give either some jars or --pom.")
    try:
        lock = locking.of_project(pom) if pom else locking.of_jars(jars)
    except BuildError as error:
        raise InputError(str(error)) from None
    with click.open_file(out or "-", "w", encoding="utf-8", atomic=True) as file:
        file.write(lock)
