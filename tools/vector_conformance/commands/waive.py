"""The `waive` command."""

import os
from typing import TYPE_CHECKING, Any

import click

from ..core.errors import BAD_INPUT, GREEN, RED, InputError
from ..core.text import count, indent, one_line
from . import options
from .subject import chosen, subject_options

if TYPE_CHECKING:
    from ..features.project.model import Implementation, Project
    from ..features.waive.waiving import Waiving

_MOST_SHOWN = 25


@click.command()
@click.option("--reason", metavar="TEXT", help="Why new failures are waived. Else none is added.")
@subject_options
@options.must_have
@options.other_vectors
@options.secret
@click.option("--suite-file", hidden=True)
def waive(
    reason: str | None, secrets: tuple[str, ...], suite_file: str | None, **given: Any
) -> None:
    """Add to a waiver file what fails, and remove what passes or is gone.

    With no adapter, it updates the file of every implementation of vector-conformance.toml.
    """
    if reason is not None and not reason.strip():
        raise click.BadParameter("Say why, with a link to the issue.", param_hint="--reason")
    if suite_file:
        raise SystemExit(_under_bazel(suite_file, reason, secrets, **given))
    project, status = chosen(**given), GREEN
    for each in project.implementations:
        if len(project.implementations) > 1:
            click.echo(f"== {each.name}\n")
        try:
            status = max(status, _one(project, each, reason, secrets))
        except InputError as error:
            click.echo(error, err=True)
            status = BAD_INPUT
    raise SystemExit(status)


def _one(
    project: "Project", one: "Implementation", reason: str | None, secrets: tuple[str, ...]
) -> int:
    from ..features.project import writing
    from ..features.waive import waiving
    from ..sources import cached

    if not (one.waivers or project.file):
        raise click.UsageError("Name the waiver file with --waivers.")
    plan = cached.lowered(one.sources, one.base_dir, not one.no_samples).plan()
    path = one.waivers or writing.add_waivers(project.file or "", one)
    settings = one.settings()._replace(secret_names=secrets)
    return _show(path, waiving.waive(path, reason, plan, settings, one.judge))


def _under_bazel(
    suite_file: str, reason: str | None, secrets: tuple[str, ...], **given: Any
) -> int:
    """The build has lowered the vectors, wherever they came from."""
    from ..features.waive import waiving
    from ..judge.fronts.bazel import load

    suite, plan, settings = load(suite_file)
    if not given["waivers"]:
        raise InputError(f'Add to {suite["label"]}:\n    waivers = "waivers.yaml",')
    if not os.path.isabs(given["waivers"]):
        raise InputError(f"{given['waivers']}: waive writes only source files of this workspace.")
    (one,) = chosen(**{**given, "sources": (suite_file,)}).implementations
    settings = settings._replace(
        filters=one.filters, secret_names=(*settings.secret_names, *secrets)
    )
    return _show(
        given["waivers"], waiving.waive(given["waivers"], reason, plan, settings, one.judge)
    )


def _show(path: str, done: "Waiving") -> int:
    from ..judge.output.console import show_problems

    for key, cause in done.removed:
        click.echo(f"REMOVED {one_line(key)}: {cause}")
    for word, listed in (("PINNED ANEW", done.changed), ("NOT WAIVED", done.left)):
        for id_, why in listed[:_MOST_SHOWN]:
            click.echo(f"{word} {one_line(id_)}\n{indent(why)}")
        if len(listed) > _MOST_SHOWN:
            click.echo(f"{word} {count(len(listed) - _MOST_SHOWN, 'more vector')}")
    click.echo(show_problems(done.problems), nl=False)
    counts = f"{len(done.added):,} added, {len(done.changed):,} pinned anew"
    click.echo(f"{path}: {counts}, {len(done.removed):,} removed")
    return RED if done.left or done.problems else GREEN
