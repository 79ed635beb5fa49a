"""Gives a command its sources and implementations, from its options or from the project file."""

import dataclasses
from typing import TYPE_CHECKING, Any

import click

from ..core.text import did_you_mean, listed
from . import options

if TYPE_CHECKING:
    from ..features.project.model import Implementation, Project

# The options that `chosen` takes.
subject_options = options.together(
    options.only,
    click.option("--language", type=options.LANGUAGE, help="The adapter's language."),
    click.option("--adapter", type=click.Path(exists=True, dir_okay=False), help="Its module."),
    click.option("--adapter-path", metavar="NAME", help="Its import name, if not its file's."),
    click.option("--harness", metavar="CMD", help="Any program that speaks the protocol."),
    click.option(
        "--server",
        metavar="CMD",
        help="A program to keep running, on 127.0.0.1:$PORT. Alone, it is judged.",
    ),
    click.option(
        "--filter",
        "filters",
        metavar="PATTERN",
        multiple=True,
        help="Only this id, contract, operation, feature:NAME or glob. -PATTERN leaves it out.",
    ),
    options.waivers,
    options.vector_timeout,
    options.jobs,
    options.base_dir,
    options.no_samples,
    options.project_sources,
)
_NO_FILE = "There is no vector-conformance.toml in this folder or above it; `init` writes one."
_WHICH = "Give --language and --adapter, or else --harness."
# Each of these says something of a single implementation.
_PERSONAL = {
    "name": "--implementation",
    "adapter_path": "--adapter-path",
    "waivers": "--waivers",
    "debugger": "--debugger",
}


def chosen(only: tuple[str, ...] = (), **given: Any) -> "Project":
    """Returns the sources, and at least one implementation. Raises InputError or UsageError.

    `given` has fields of an Implementation. What they leave open comes from the project file.
    """
    from ..features.project.model import Implementation, Project

    given = {key: value for key, value in given.items() if value}
    is_service = "server" in given and "language" not in given and not only
    if "adapter" in given or "harness" in given or is_service:
        if "adapter" in given and ("harness" in given or "language" not in given):
            raise click.UsageError(_WHICH)
        if only:
            raise click.UsageError("--only picks from the project file. Leave out the adapter.")
        if "sources" not in given:
            project = nearest_project("Name the vector files.")
            given = {"sources": project.sources, "base_dir": project.base_dir, **given}
            given.setdefault("no_samples", project.no_samples)
        one = Implementation(**{"name": given.get("language", ""), **given})
        return Project(one.sources, (one,), one.base_dir)

    project = nearest_project(_WHICH if "sources" in given else "Name the vector files.")
    picked = picked_from(project, only, given.pop("language", None))
    if not picked:
        raise click.UsageError(f"{project.file} has no such [implementations.NAME]. {_WHICH}")
    if len(picked) > 1 and (personal := [_PERSONAL[key] for key in given if key in _PERSONAL]):
        raise click.UsageError(f"{personal[0]} is for one implementation. Pick it with --only.")
    return Project(
        given.get("sources", project.sources),
        tuple(_overridden(each, given) for each in picked),
        given.get("base_dir", project.base_dir),
        project.file,
    )


def chosen_one(**given: Any) -> "Implementation":
    """As `chosen`, for a command that takes a single implementation."""
    first, *others = chosen(**given).implementations
    if others:
        names = ", ".join(each.name for each in (first, *others))
        raise click.UsageError(f"Pick one implementation with --only: {names}.")
    return first


def nearest_project(otherwise: str) -> "Project":
    """Reads the project file. `otherwise` says what to do without one."""
    from ..features.project import reading

    if not (path := reading.nearest()):
        raise click.UsageError(f"{otherwise} {_NO_FILE}")
    return reading.read(path)


def picked_from(
    project: "Project", only: tuple[str, ...], language: str | None = None
) -> list["Implementation"]:
    """Returns the implementations with these names, or all. Commas may join names."""
    names = [each.name for each in project.implementations]
    wanted = listed(only, names)
    for name in wanted:
        if name not in names:
            hint = did_you_mean(name, names) or f" It has: {', '.join(names) or 'none'}."
            raise click.UsageError(f'{project.file} has no implementation "{name}".{hint}')
    return [
        each
        for each in project.implementations
        if (not wanted or each.name in wanted) and language in (None, each.language)
    ]


def _overridden(one: "Implementation", given: dict[str, Any]) -> "Implementation":
    """Its waivers may still name the project's vectors when only some of the files run."""
    sources = given.get("sources", one.sources)
    left_out = [path for path in one.sources if path not in sources]
    added = {
        "other_vectors": (*one.other_vectors, *left_out, *given.get("other_vectors", ())),
        "must_have": (*one.must_have, *given.get("must_have", ())),
    }
    return dataclasses.replace(one, **{**given, **added})
