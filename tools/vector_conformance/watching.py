"""Runs something again whenever its project changes."""

import gc
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import watchfiles

from . import cache
from .judge.errors import InputError
from .languages.programs import nearest

_MANIFESTS = (
    *("pyproject.toml", "package.json", "go.mod", "Cargo.toml", "pom.xml", "build.gradle"),
    *("build.gradle.kts", "Package.swift"),
)
_BUILD_FOLDERS = ("target", "obj", ".build", "venv")


def rerun_on_change(job: Callable[[], int], inputs: Sequence[str], outputs: Sequence[str]) -> None:
    """Watches the current folder and the project of each input, until interrupted."""
    folders = {Path.cwd()}
    for path in map(Path, inputs):
        beside = nearest(path, _MANIFESTS) or path
        folders.add((path if path.is_dir() else beside.parent).resolve())
    ignored = watchfiles.DefaultFilter(
        ignore_dirs=(*watchfiles.DefaultFilter.ignore_dirs, *_BUILD_FOLDERS),
        ignore_paths=[cache.root(), *(Path(path).resolve() for path in outputs)],
    )
    # The first, empty, set of changes comes once the watcher stands, so that no edit is missed.
    changes = watchfiles.watch(
        *folders,
        watch_filter=ignored,
        yield_on_timeout=True,
        rust_timeout=100,
        ignore_permission_denied=True,
    )
    for number, changed in enumerate(changes):
        if changed or not number:
            try:
                job()
            except InputError as error:
                print(error, file=sys.stderr)
            gc.collect()
            print("\nWatching for changes. Ctrl-C ends it.", flush=True)
