"""Finds the support files that `init` wrote, since a project can compile them only once."""

import os
from collections.abc import Iterator
from pathlib import Path

from ...languages.base import Language, Layout
from .changes import holds
from .emitting import JUDGE_FOLDER, MANIFEST, pretty


def with_shared(language: Language, out: Path, files: dict[str, bytes]) -> dict[str, bytes]:
    """Leaves out of a suite each support file that its project has in another folder."""
    absent = [
        name for name in language.compiled_once if name in files and not (out / name).exists()
    ]
    folders = list(_project_folders(language.layout, out)) if absent else []
    shared = [name for name in absent if any(holds(each / name, files[name]) for each in folders)]
    kept = {name: data for name, data in files.items() if name not in shared}
    return {**kept, MANIFEST: pretty(sorted(kept))}


def _project_folders(layout: Layout, out: Path) -> Iterator[Path]:
    """Yields the folders of the project around `out`, less other projects and emitted suites."""

    def is_project(folder: Path) -> bool:
        return any(path for name in layout.manifests for path in folder.glob(name))

    root = next(filter(is_project, (out.resolve(), *out.resolve().parents)), None)
    for folder, below, _ in os.walk(root) if root else ():
        if JUDGE_FOLDER not in below:
            yield Path(folder)
        aside = {
            JUDGE_FOLDER,
            "node_modules",
            *(layout.build_folders if Path(folder) == root else ()),
        }
        below[:] = [
            name
            for name in below
            if name[0] != "." and name not in aside and not is_project(Path(folder, name))
        ]
