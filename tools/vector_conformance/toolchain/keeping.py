"""Keeps a result in the cache for as long as all that it was made from stays the same.

An entry is one file: a line with its evidence, and then the result's own lines.
"""

import contextlib
import functools
import hashlib
import json
import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from ..core.values import Json
from . import cache, evidence

MOST_ENTRIES = 256
MOST_BYTES = 1 << 30
_PACKAGE = Path(__file__).parents[1]
_OWN_CODE = ("core", "judge", "contracts", "toolchain", "sources", "templates/typespec")
_BUFFER_BYTES = 1 << 20

# Any JSON, and lines with no line break in them.
Result = tuple[Json, list[bytes]]


def kept(key: Sequence[Json], make: Callable[[], Result]) -> Result:
    """Returns what `make` would. It must tell `evidence` of all that it reads, beside the key.

    A cache that cannot be read or written only costs time.
    """
    name = cache.digest(json.dumps([key, os.getcwd(), sys.version, sys.path]), _own_code())
    with contextlib.suppress(OSError, ValueError, RuntimeError):
        if found := _load(_folder() / name):
            return found
    with evidence.gathered() as facts:
        result = make()
        _note_libraries()
    with contextlib.suppress(OSError, RuntimeError):
        _store(_folder() / name, facts, result)
    return result


def _folder() -> Path:
    """Raises RuntimeError for a user with no home."""
    return cache.root() / "lowered"


@functools.cache
def _own_code() -> str:
    total = hashlib.sha256()
    for top in _OWN_CODE:
        for folder, inner, names in os.walk(_PACKAGE / top):
            inner[:] = sorted(set(inner) - {"__pycache__"})
            for name in sorted(names):
                with open(os.path.join(folder, name), "rb", buffering=0) as stream:
                    total.update(stream.read() + b"\0")
    return total.hexdigest()


def _note_libraries() -> None:
    """An upgrade of a package writes its first file again."""
    for name, module in list(sys.modules.items()):
        is_top = "." not in name or name == "google.protobuf"
        is_library = is_top and name not in sys.stdlib_module_names
        if is_library and (path := getattr(module, "__file__", None)):
            evidence.note("stamp", path)


def _load(entry: Path) -> Result | None:
    with open(entry, "rb", _BUFFER_BYTES) as stream:
        facts, size = json.loads(stream.readline())
        if not evidence.holds(facts):
            return None
        head = json.loads(stream.readline())
        lines = [line[:-1] for line in stream]
    if size != _size(lines):
        return None
    evidence.add(facts)
    with contextlib.suppress(OSError):
        entry.touch()
    return head, lines


def _size(lines: list[bytes]) -> list[int]:
    return [len(lines), sum(map(len, lines))]


def _store(entry: Path, facts: set[evidence.Fact], result: Result) -> None:
    head, lines = result
    if any(answer == evidence.UNKNOWABLE for _, _, answer in facts):
        return
    entry.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=entry.parent)
    try:
        with open(descriptor, "wb", _BUFFER_BYTES) as stream:
            for value in ([list(facts), _size(lines)], head):
                stream.write(json.dumps(value).encode() + b"\n")
            stream.writelines(line + b"\n" for line in lines)
        # Some file systems would wait for the disk before they let one file replace another.
        entry.unlink(missing_ok=True)
        os.rename(draft, entry)
    finally:
        Path(draft).unlink(missing_ok=True)
    _trim(entry.parent)


def _trim(folder: Path) -> None:
    """Removes the entries that were used longest ago."""
    entries = sorted(os.scandir(folder), key=lambda each: -each.stat().st_mtime_ns)
    total = 0
    for number, entry in enumerate(entries):
        total += entry.stat().st_size
        if number >= MOST_ENTRIES or (number and total > MOST_BYTES):
            os.remove(entry)
