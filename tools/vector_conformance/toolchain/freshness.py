"""Skips a build while nothing that it read has changed, for tools that are slow to see so."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from . import cache

Read = Callable[[], Iterable[Path]]


def unless_fresh(stamp: Path, key: str, build: Callable[[], object], read: Read) -> None:
    """Builds, unless the last build had this key and the files of `read` are as it left them.

    `read` is asked again after a build, so it may list what the tool says that it read.
    """
    if stamp.exists() and stamp.read_text() == cache.digest(key, *map(fingerprint, read())):
        return
    stamp.write_text("")
    started = stamp.stat().st_ctime_ns
    build()
    paths = list(read())
    state = cache.digest(key, *map(fingerprint, paths))
    # A file that changed during the build may have been read before the change.
    if all(path.stat().st_ctime_ns <= started for path in paths if path.exists()):
        stamp.write_text(state)


def fingerprint(path: Path) -> str:
    """Returns text that changes with a file, even if its modification time is put back."""
    if not path.exists():
        return str(path)
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def files_under(top: Path, left_out: Collection[str | Path] = ()) -> Iterator[Path]:
    """Yields a file, or those of a folder that are not hidden. `left_out` has names and paths."""
    if not top.is_dir():
        yield top
        return
    for name in sorted(os.listdir(top)):
        path = top / name
        leads_back = path.is_symlink() and top.resolve().is_relative_to(os.path.realpath(path))
        is_left_out = name in left_out or path in left_out or path == cache.root()
        if not (name.startswith(".") or is_left_out or leads_back):
            yield from files_under(path, left_out)
