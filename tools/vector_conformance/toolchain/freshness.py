"""Sees whether anything that a build read has changed, whatever its time and size."""

import contextlib
import json
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from . import cache

Read = Callable[[], Iterable[Path | str]]


def unless_fresh(stamp: Path, key: str, build: Callable[[], object], read: Read) -> None:
    """Builds, unless the last build had this key and the files of `read` are as it left them.

    `read` is asked again after a build, so it may list what the tool says that it read. A text
    in it stands for itself.
    """
    if stamp.exists() and stamp.read_text() == cache.digest(key, *map(fingerprint, read())):
        return
    stamp.write_text("")
    started = stamp.stat().st_ctime_ns
    build()
    paths = list(read())
    state = cache.digest(key, *map(fingerprint, paths))
    # A file that changed during the build may have been read before the change.
    if all(path.stat().st_ctime_ns <= started for path in _existing(paths)):
        stamp.write_text(state)


@contextlib.contextmanager
def guarded(record: Path, clean: Callable[[], object], read: Read) -> Iterator[None]:
    """Surrounds a tool that trusts modification times, and cleans if it could miss an edit."""
    paths = _existing(read())
    if not paths or not record.exists():
        clean()
    else:
        known, then = set(json.loads(record.read_text() or "[]")), record.stat().st_mtime
        edited = (path for path in paths if fingerprint(path) not in known)
        if not all(then < path.stat().st_mtime <= time.time() for path in edited):
            clean()
    record.write_text("")
    started = record.stat().st_ctime_ns
    try:
        yield
    finally:
        settled = (path for path in _existing(read()) if path.stat().st_ctime_ns <= started)
        record.write_text(json.dumps(list(map(fingerprint, settled))))


def listed_in(listings: Iterable[Path], built: Path) -> list[Path | str]:
    """Returns the files outside `built`, and the variables, that Makefile-style listings name."""
    text = "\n".join(os.fsdecode(each.read_bytes()) for each in listings)
    words = set(re.findall(r"(?:\\ |[^ \n])+", text))
    # Some compilers escape only spaces, and others all that Make would read.
    names = {word.replace("\\ ", " ") for word in words}
    names |= {re.sub(r"\\(.)", r"\1", word).replace("$$", "$") for word in words}
    files = (Path(name) for name in sorted(names) if os.path.isabs(name) and os.path.isfile(name))
    variables = re.findall(r"^# env-dep:([^=\n]+)", text, re.MULTILINE)
    built = built.resolve()
    return [
        *(file for file in files if not file.resolve().is_relative_to(built)),
        *(f"{name}={os.environ.get(name)!r}" for name in variables),
    ]


def _existing(items: Iterable[Path | str]) -> list[Path]:
    return [item for item in items if isinstance(item, Path) and item.exists()]


def fingerprint(path: Path | str) -> str:
    """Returns text that changes with a file, even if its modification time is put back."""
    if isinstance(path, str) or not path.exists():
        return str(path)
    status = path.stat()
    return f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def files_under(top: Path, is_left_out: Callable[[Path], bool] | None = None) -> Iterator[Path]:
    """Yields a file, or those of a folder. The cache folder is never among them."""
    if not top.is_dir():
        yield top
    elif top != cache.root():
        for path in sorted(top.iterdir()):
            leads_back = path.is_symlink() and top.resolve().is_relative_to(os.path.realpath(path))
            if not (leads_back or (is_left_out and is_left_out(path))):
                yield from files_under(path, is_left_out)
