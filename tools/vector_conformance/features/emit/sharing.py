"""Finds the support files that `init` wrote, since a project can compile them only once."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ...languages.base import Language, Layout
from ...toolchain.inspection import is_generated
from .emitting import JUDGE_FOLDER

_HOME = re.compile(rb"(?m)^(?:package|namespace) ([^\s;{]+)")


def with_shared(language: Language, out: Path, files: dict[str, bytes]) -> dict[str, bytes]:
    """Moves each support file of a suite to where its project has it already."""
    absent = [n for n in language.compiled_once if n in files and not (out / n).exists()]
    folders = list(_project_folders(language.layout, out)) if absent else []
    moved = {
        name: os.path.relpath(folder / name, out.resolve())
        for name in absent
        for folder in sorted(folders)
        if is_generated(folder / name)
        and _HOME.findall((folder / name).read_bytes()) == _HOME.findall(files[name])
    }
    return {moved.get(name, name): data for name, data in files.items()}


def _project_folders(layout: Layout, out: Path) -> Iterator[Path]:
    """Yields the folders of the project around `out`, less other projects and emitted suites."""
    root = next(filter(layout.manifests_in, (out.resolve(), *out.resolve().parents)), None)
    for folder, below, _ in os.walk(root) if root else ():
        if JUDGE_FOLDER not in below:
            yield Path(folder)
        builds = layout.build_folders if Path(folder) == root else ()
        aside = {JUDGE_FOLDER, "node_modules", *builds}
        visible = (name for name in below if name[0] != "." and name not in aside)
        below[:] = [name for name in visible if not layout.manifests_in(Path(folder, name))]
