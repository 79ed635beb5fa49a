"""Finds the folders that `--watch` looks at: whatever a run may read, and no build output."""

import fnmatch
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ... import languages
from ...toolchain import cache

_LANGUAGES = [languages.load(name) for name in languages.NAMES]
_LAYOUTS = [language.layout for language in _LANGUAGES]
_TOOL_FOLDERS = {name: each for each in _LANGUAGES for name in each.layout.tool_folders}
_NEVER = {".git", ".hg", ".svn", ".idea", *_TOOL_FOLDERS}
_MANIFESTS = [pattern for layout in _LAYOUTS for pattern in layout.manifests]
_MANIFEST = re.compile("|".join(map(fnmatch.translate, _MANIFESTS)))
_CODE = [
    "*.tsp",
    "*.proto",
    "*.[ch]",
    "*.cc",
    "*.cpp",
    *(p for each in _LAYOUTS for p in each.code),
]
_SEARCH_PATHS = [layout.search_path for layout in _LAYOUTS if layout.search_path]
_OUTPUT_MARKS = {"CACHEDIR.TAG", "pyvenv.cfg"}
_PATH = re.compile(r"""["'](\.\.[^"'\n]*)["']|((?:\.\.|(?<=[\s"'=:])/[\w.-])[\w./\\@+-]*)""")
_MOST_FOLDERS_AROUND = 5000


class Scope(NamedTuple):
    """Real paths: the folders to watch, each without those below it, and the files in them."""

    folders: set[Path]
    files: set[Path]


def is_source(path: Path) -> bool:
    """Tells whether a file is code, or describes a project."""
    return any(map(path.match, [*_CODE, *_MANIFESTS]))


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
        for name in _TOOL_FOLDERS.keys() & names:
            roots += _TOOL_FOLDERS[name].linked_projects(folder / name)
        for name in names:
            path = folder / name
            if os.path.isdir(path):
                roots += [] if is_output_folder(path) else [path]
                continue
            scope.files.add(path)
            if path.is_symlink() and os.path.isfile(path):
                scope.files.add(path.resolve())
                scope.folders.add(path.resolve().parent)
            if _MANIFEST.fullmatch(name):
                roots += _named_in(path)
    return not roots


def is_output_folder(path: Path) -> bool:
    """Tells the folders of tools and builds from those of sources."""
    if path.name in _NEVER or (path.name.startswith("bazel-") and path.is_symlink()):
        return True
    if any(os.path.exists(path / mark) for mark in _OUTPUT_MARKS):
        return True
    manifests = (each for layout in _LAYOUTS for each in layout.build_folders.get(path.name, ()))
    return any(fnmatch.filter(_names(path.parent), pattern) for pattern in manifests)
