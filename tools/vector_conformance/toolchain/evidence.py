"""Notes what a piece of work learnt from the file system, to see later whether it still holds."""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ..core import globs
from ..core.values import MAX_FILE_BYTES, Json
from .freshness import fingerprint

# A question, its arguments, and the answer.
Fact = tuple[str, tuple[str, ...], str]
UNKNOWABLE = "unknowable"

_open_lists: list[set[Fact]] = []


def _content(path: str) -> str:
    """Reads no pipe, which could not be read again."""
    with contextlib.suppress(OSError):
        if not os.path.exists(path):
            return ""
        if os.path.isfile(path) and os.path.getsize(path) <= MAX_FILE_BYTES:
            with open(path, "rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()
    return UNKNOWABLE


def _kind(path: str) -> str:
    return "file" if os.path.isfile(path) else "folder" if os.path.isdir(path) else ""


_QUESTIONS: dict[str, Callable[..., str]] = {
    "content": _content,
    "kind": _kind,
    "stamp": lambda path: fingerprint(Path(path)),
    "real": os.path.realpath,
    "glob": lambda folder, pattern: "\0".join(globs.matching(folder, pattern)),
}


@contextlib.contextmanager
def gathered() -> Iterator[set[Fact]]:
    """Gives the facts that are noted within the block."""
    _open_lists.append(set())
    try:
        yield _open_lists[-1]
    finally:
        _open_lists.pop()


def add(facts: Iterable[Json]) -> None:
    """Notes facts that were learnt elsewhere."""
    for question, arguments, answer in facts:
        for each in _open_lists:
            each.add((question, tuple(arguments), answer))


def note(question: str, *arguments: str) -> None:
    """Notes the present answer to a question, if anyone gathers facts."""
    if _open_lists:
        add([(question, arguments, _QUESTIONS[question](*arguments))])


def note_content(path: str, data: bytes) -> None:
    """Notes the very bytes that were read, whatever the file holds by now."""
    if _open_lists:
        answer = hashlib.sha256(data).hexdigest() if os.path.isfile(path) else UNKNOWABLE
        add([("content", (path,), answer)])


def real(path: str) -> str:
    """Returns a path with its links followed, and notes it."""
    answer = os.path.realpath(path)
    add([("real", (path,), answer)])
    return answer


def matching(folder: str, pattern: str, declared: Iterable[str] | None) -> list[str]:
    """Returns the files of a glob, and notes them."""
    found = globs.matching(folder, pattern, declared)
    add([("glob", (folder, pattern), "\0".join(found))])
    return found


def holds(facts: Iterable[Json]) -> bool:
    """Tells whether each question has the same answer now."""
    return all(
        answer != UNKNOWABLE and _QUESTIONS[question](*arguments) == answer
        for question, arguments, answer in facts
    )
