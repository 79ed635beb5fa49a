"""Finds the folders that `--watch` looks at: whatever a run may read, and no build output."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...toolchain import cache

_MANIFEST = re.compile(
    r"pyproject\.toml|setup\.(py|cfg)|package\.json|tsconfig.*\.json|go\.(mod|work)|Cargo\.toml"
    r"|pom\.xml|(build|settings)\.gradle(\.kts)?|Package\.swift|.*\.(csproj|slnx?)"
)
_NEVER = {
    *(".git", ".hg", ".svn", ".idea", ".gradle", "node_modules", "__pycache__"),
    *(".tox", ".hypothesis", ".mypy_cache", ".pytest_cache", ".ruff_cache"),
}
_OUTPUT_MARKS = {"CACHEDIR.TAG", "pyvenv.cfg"}
# These are ordinary names too, so each is a build's folder only beside that build's manifest.
_BUILT_BY = {
    "target": ("Cargo.toml", "pom.xml"),
    "obj": (".csproj",),
    "bin": (".csproj",),
    "build": ("build.gradle", "build.gradle.kts"),
    ".build": ("Package.swift",),
}
_PATH = re.compile(r"""["'](\.\.[^"'\n]*)["']|((?:\.\.|(?<=[\s"'=:])/[\w.-])[\w./\\@+-]*)""")
_SEARCH_PATHS = ("PYTHONPATH", "NODE_PATH", "CLASSPATH")
_MOST_FOLDERS_AROUND = 5000


class Scope(NamedTuple):
    """Real paths: the folders to watch, each without those below it, and the files in them."""

    folders: set[Path]
    files: set[Path]


def is_manifest(path: Path) -> bool:
    """Tells whether a file describes a project."""
    return bool(_MANIFEST.fullmatch(path.name))


def scope_of(inputs: Iterable[Path], adapter: Path | None) -> Scope:
    """Covers the current folder, each input's project, and the projects that those name."""
    inputs = [path.resolve() for path in inputs]
    searched = [p for name in _SEARCH_PATHS for p in os.environ.get(name, "").split(os.pathsep)]
    folders = set(filter(Path.is_dir, {path if path.is_dir() else path.parent for path in inputs}))
    roots = [Path.cwd(), *map(_project, folders), *(Path(p) for p in searched if os.path.isdir(p))]
    scope = Scope(folders, set(inputs))
    seen: set[Path] = set()
    _walk([*roots, *(_named_in(adapter.resolve()) if adapter else ())], scope, seen)
    # Code can reach a sibling in ways that no manifest shows, so a modest repository counts whole.
    for folder in _around(adapter.resolve() if adapter else Path.cwd() / "any"):
        wider, also_seen = Scope(set(), set()), set(seen)
        if not _walk([folder], wider, also_seen, len(seen) + _MOST_FOLDERS_AROUND):
            break
        scope.folders.update(wider.folders)
        scope.files.update(wider.files)
        seen = also_seen
    return scope


def _names(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _is_project(folder: Path) -> bool:
    too_wide = folder in (Path.home(), folder.parent)
    return not too_wide and any(map(_MANIFEST.fullmatch, _names(folder)))


def _project(folder: Path) -> Path:
    return next(filter(_is_project, (folder, *folder.parents)), folder)


def _around(path: Path) -> Iterator[Path]:
    """Yields the workspaces that hold a path, from the inside up to its repository."""
    for folder in path.parents:
        if folder != Path.home() and (folder / ".git").exists():
            yield folder
            return
        if _is_project(folder):
            yield folder


def _named_in(file: Path) -> Iterator[Path]:
    """Yields the projects that a file reaches by path, as in `replace sdk => ../sdk`."""
    try:
        text = file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return
    for quoted, bare in set(_PATH.findall(text)):
        written = (quoted or bare).replace("\\", "/").partition("*")[0]
        path = Path(os.path.normpath(file.parent / written))
        if _is_project(path):
            yield path
        elif written.startswith(".."):
            # An import may leave out the file's ending.
            folder = path if os.path.isdir(path) else path.parent
            if os.path.isdir(folder) and folder not in file.parents:
                yield _project(folder)


def _walk(roots: list[Path], scope: Scope, seen: set[Path], most: float = float("inf")) -> bool:
    """Adds folders, with what lies below them or is linked from there. False past `most`."""
    ours = cache.root().resolve()
    while roots and len(seen) <= most:
        folder = Path(os.path.realpath(roots.pop()))
        if folder in seen or folder == ours or not os.access(folder, os.R_OK | os.X_OK):
            continue
        seen.add(folder)
        scope.folders.add(folder)
        names = _names(folder)
        if "node_modules" in names:
            roots += _linked_packages(folder / "node_modules")
        for name in names:
            path = folder / name
            if os.path.isdir(path):
                roots += [] if is_output_folder(path) else [path]
                continue
            scope.files.add(path)
            if path.is_symlink() and os.path.isfile(path):
                scope.files.add(path.resolve())
                scope.folders.add(path.resolve().parent)
            if is_manifest(path):
                roots += _named_in(path)
    return not roots


def is_output_folder(path: Path) -> bool:
    """Tells the folders of tools and builds from those of sources."""
    if path.name in _NEVER or (path.name.startswith("bazel-") and path.is_symlink()):
        return True
    if any(os.path.exists(path / mark) for mark in _OUTPUT_MARKS):
        return True
    manifests = _BUILT_BY.get(path.name)
    return bool(manifests and any(name.endswith(manifests) for name in _names(path.parent)))


def _linked_packages(modules: Path) -> list[Path]:
    """Workspaces and `file:` dependencies are links that lead out of node_modules."""
    links = [path for path in (*modules.glob("*"), *modules.glob("@*/*")) if path.is_symlink()]
    targets = [Path(os.path.realpath(link)) for link in links]
    return [path for path in targets if "node_modules" not in path.parts and path.is_dir()]
