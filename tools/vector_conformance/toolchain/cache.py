"""The cache folder. The bootstrap uses it too, on Python 3.9 with the standard library alone."""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

VARIABLE = "VECTOR_CONFORMANCE_CACHE"


def root() -> Path:
    """Returns the one folder that set-up and `run` write to. Deleting it is always safe."""
    if os.environ.get(VARIABLE):
        return Path(os.environ[VARIABLE]).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "vector-conformance")


def digest(*parts: str | Path) -> str:
    """Returns a short key for texts, and for the contents of files and folders."""
    total = hashlib.sha256()
    for part in parts:
        for piece in _pieces(part):
            total.update(hashlib.sha256(piece).digest())
    return total.hexdigest()[:16]


def _pieces(part: str | Path) -> Iterator[bytes]:
    if isinstance(part, str):
        yield os.fsencode(part)
    elif part.is_dir():
        for child in sorted(part.iterdir()):
            if child.name != "__pycache__":
                yield os.fsencode(child.name)
                yield from _pieces(child)
    else:
        yield part.read_bytes()


def place(name: str, *key: str | Path) -> Path:
    """Returns the folder of an entry, which need not exist yet."""
    return root() / f"{name}-{digest(*key)}"


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other processes from working on the same entry."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def marker(folder: Path) -> Path:
    """Returns the file that says that an entry is whole."""
    return folder / ".complete"


def once(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Fills an entry unless it is whole. An interrupted attempt is thrown away."""
    if not marker(folder).exists():
        with locked(folder):
            if not marker(folder).exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                marker(folder).touch()
    return folder
