"""Changes many files as one step."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from ..core.errors import InputError

# A file's new content, or None to remove it.
Changes = Mapping[Path, bytes | None]


def holds(path: Path, data: bytes | None) -> bool:
    """Tells whether a file is as wanted, whatever line endings a checkout gave it."""
    if data is None:
        return not path.exists()
    return path.is_file() and data in (found := path.read_bytes(), found.replace(b"\r\n", b"\n"))


def pending(wanted: Changes) -> Changes:
    """Leaves out the files that are as wanted already."""
    return {path: data for path, data in wanted.items() if not holds(path, data)}


def apply(changes: Changes) -> None:
    """Makes the changes in their order, and undoes them all if one fails. Raises InputError."""
    with contextlib.ExitStack() as undo:
        for path, data in changes.items():
            try:
                _change(path, data, undo)
            except OSError as error:
                raise InputError(
                    f"Cannot write {path}: {error.strerror}. Nothing was changed."
                ) from None
        undo.pop_all()


def _change(path: Path, data: bytes | None, undo: contextlib.ExitStack) -> None:
    for folder in reversed(path.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(folder.rmdir)
    undo.callback(_put, path, path.read_bytes() if path.exists() else None)
    _put(path, data)


def _put(path: Path, data: bytes | None) -> None:
    if data is None and path.exists():
        path.unlink()
    elif data is not None and not (path.exists() and path.read_bytes() == data):
        path.write_bytes(data)
