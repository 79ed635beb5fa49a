"""The `check` command."""

import os

import click

from ..core.errors import InputError
from ..core.text import count
from . import options
from .subject import nearest_project, picked_from


@click.command()
@options.only
@options.base_dir
@options.no_samples
@options.project_sources
def check(
    only: tuple[str, ...], base_dir: str | None, no_samples: bool, sources: tuple[str, ...]
) -> None:
    """Validate vector sources or, with no SRC, the project."""
    if sources and only:
        raise click.UsageError("--only picks from the project file. Leave out SRC.")
    if sources:
        _check(sources, base_dir, no_samples)
        return
    project = nearest_project("Name the vector files.")
    picked = picked_from(project, only)
    suites = [
        (each.sources, base_dir or each.base_dir, no_samples or each.no_samples) for each in picked
    ]
    shared = (project.sources, base_dir or project.base_dir, no_samples or project.no_samples)
    for suite in dict.fromkeys(suites or [shared]):
        _check(*suite)
    for each in picked:
        if each.adapter and not os.path.isfile(each.adapter):
            raise InputError(f"{project.file}: {each.name}'s adapter {each.adapter} does not exist")
        each.settings()


def _check(sources: tuple[str, ...], base_dir: str | None, no_samples: bool) -> None:
    from ..core.plan import operations_of
    from ..sources import cached

    lowered = cached.lowered(sources, base_dir, not no_samples)
    vectors = lowered.plan().vectors
    operations = operations_of(vectors)
    click.echo(f"{count(len(vectors), 'vector')}, {count(len(operations), 'operation')}: valid")
    if lowered.left_out:
        click.echo(f"`when` left out {count(lowered.left_out, 'imported row')}")
