"""Puts suites into a project: all of them or none, and over no hand-written file."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...toolchain.inspection import is_generated
from .. import changes
from . import typra
from .emitting import MANIFEST, pretty


class Suite(NamedTuple):
    """A suite's files, by their paths from `out`."""

    out: Path
    files: dict[str, bytes]


def stale_files(suites: Sequence[Suite]) -> list[Path]:
    """Returns the files that `write` would change or remove. Raises InputError."""
    return list(_changes(_by_folder(suites)))


def write(suites: Sequence[Suite]) -> list[str]:
    """Writes the suites, and returns what to tell the user. Raises InputError."""
    suites = _by_folder(suites)
    if in_the_way := [path for suite in suites for path in _hand_written(suite)]:
        advice = "emit did not write this file. Move it, or delete it."
        lines = (f"{path}: {advice}" for path in in_the_way)
        raise InputError("\n".join([*lines, "Nothing was changed."]))
    wanted = _changes(suites)
    taken = [path for path in wanted if typra.is_typras(path)]
    changes.apply(wanted)
    return [
        *(f"{'Changed' if path.exists() else 'Removed'} Typra's {path}" for path in taken),
        *(f"Wrote the suite in {suite.out}" for suite in suites),
        *(f"To do: {step}" for suite in suites for step in typra.left_to_do(*suite)),
    ]


def _by_folder(suites: Sequence[Suite]) -> list[Suite]:
    """Joins the suites of one folder, which share its judge and its manifest."""
    joined: dict[Path, Suite] = {}
    for out, files in suites:
        together = joined.setdefault(out.resolve(), Suite(out, {})).files
        for name, data in files.items():
            if name != MANIFEST and together.setdefault(name, data) != data:
                raise InputError(f"Two targets would write {out / name}. Give each its own folder.")
        together[MANIFEST] = pretty(sorted({*together, MANIFEST}))
    return list(joined.values())


def _hand_written(suite: Suite) -> Iterator[Path]:
    written = _written(suite.out)
    for name, data in suite.files.items():
        path = _path(suite.out, name)
        is_ours = name in written or changes.holds(path, data) or is_generated(path)
        if os.path.lexists(path) and not (is_ours or typra.is_typras(path)):
            yield path


def _changes(suites: Sequence[Suite]) -> changes.Changes:
    """Old files go before the manifest, and new ones after it, so a killed run can be finished."""
    wanted: dict[Path, bytes | None] = {}
    for out, files in suites:
        wanted |= {_path(out, name): None for name in sorted(_written(out) - files.keys())}
    for out, files in suites:
        wanted |= {_path(out, name): files[name] for name in (MANIFEST, *files)}
        wanted.update(typra.changes(out, files))
    return changes.pending(wanted)


def _path(out: Path, name: str) -> Path:
    """A name that leaves `out` must work before that folder exists."""
    return Path(os.path.normpath(out / name)) if name.startswith("../") else out / name


def _written(out: Path) -> set[str]:
    manifest = out / MANIFEST
    try:
        names = json.loads(manifest.read_bytes()) if manifest.exists() else []
    except ValueError as error:
        raise InputError(f"{manifest}: {error}. Restore it, or delete the emitted files.") from None
    return {name for name in names if _may_be_ours(out, _path(out, name))}


def _may_be_ours(out: Path, path: Path) -> bool:
    """Support types can lie beside the adapter. There, the manifest's word is not enough."""
    return path.resolve().is_relative_to(out.resolve()) or is_generated(path)
