"""Applies one entry of `imports` to its files."""

import functools
import os
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from ...core.plan import MAX_VECTORS
from ...core.text import count
from ...core.values import FlawError, Json, Place, quote
from . import formats
from .files import Files
from .places import Places
from .sandbox import OMIT
from .templates import Column, Compiler, Row, RowError

_BATCH_ROWS = 512
_RESERVED = ("file", "document", "omit", "loop", "true", "false", "none", "null")


class Batch(NamedTuple):
    """What some rows of one file were mapped to. Each row is `PATH:LINE`."""

    stem: str
    operations: list[Json]
    vectors: list[Json]
    rows: list[str]


class Entry:
    """A compiled entry. `left_out` counts the rows that `when` refused. Raises FlawError.

    A reference whose path is computed may name only one of the `referable` files.
    """

    def __init__(self, entry: Json, place: Place, files: Files, referable: Files) -> None:
        self.left_out = 0
        self._seen = 0
        self._place = place
        self._files = files
        self._paths = self._matching(entry["files"])
        compiler = Compiler(files.functions(), referable.allowed)
        self._loops: list[tuple[Place, Column]] = []
        for name, value in entry.get("for", {}).items():
            at = (*place, "for", name)
            if not name.isidentifier() or name.startswith("_") or name in _RESERVED:
                raise FlawError(at, f"{quote(name)} cannot be the name of a row. Choose another.")
            self._loops.append((at, compiler.expression(value, at)))
            compiler.names.append(name)
        self._when = compiler.expression(entry.get("when", True), (*place, "when"))
        self._operation = compiler.column(entry["operation"], (*place, "operation"))
        self._vector = compiler.expression(entry["vector"], (*place, "vector"))
        self._needs_document = "document" in compiler.used
        self.writes_references = compiler.writes_references

    def batches(self) -> Iterator[Batch]:
        """Yields the mapped rows, in order. Raises FlawError and InputError."""
        for path in self._paths:
            yield from self._of_file(path)
        if self._seen == self.left_out:
            key = "when" if self._seen else "for"
            cause = f"`when` left out all {count(self._seen, 'row')}" if self._seen else "no rows"
            raise FlawError((*self._place, key), f"the entry yields no vector: {cause}")

    def _matching(self, patterns: str | list[str]) -> list[str]:
        paths: dict[str, None] = {}
        for index, pattern in enumerate([patterns] if isinstance(patterns, str) else patterns):
            try:
                paths |= dict.fromkeys(self._files.matching(pattern))
            except ValueError as error:
                raise FlawError((*self._place, "files", index), str(error)) from None
        return list(paths)

    def _of_file(self, path: str) -> Iterator[Batch]:
        upstream = self._parse(path)
        folder, name = os.path.split(path)
        stem = os.path.splitext(name)[0]
        file = {"name": name, "stem": stem, "path": path, "folder": folder or os.curdir}
        rows: list[Row] = []
        places: list[Place] = []
        failing = functools.partial(self._failure, path, upstream)
        for number, document in enumerate(upstream.documents):
            if document is None and upstream.documents[1:]:
                continue
            finder = Places(document, (number,))
            own: tuple[list[Row], list[Place]] = [(file, document)], [(number,)]
            for loop in self._loops:
                try:
                    own = self._nested(*loop, *own, finder)
                except RowError as error:
                    raise failing(error, own[1]) from None
            self._seen += len(own[0])
            rows += own[0]
            places += own[1]
        lines = upstream.lines(places)
        for start in range(0, len(rows), _BATCH_ROWS):
            part = slice(start, start + _BATCH_ROWS)
            kept, at = rows[part], places[part]
            try:
                wanted = self._when(kept)
                kept, at = list(compress(kept, wanted)), list(compress(at, wanted))
                operations, vectors = self._operation(kept), self._vector(kept)
            except RowError as error:
                raise failing(error, at) from None
            self.left_out += len(wanted) - len(kept)
            shown = [f"{path}:{line}" for line in compress(lines[part], wanted)]
            yield Batch(stem, operations, vectors, shown)

    def _parse(self, path: str) -> formats.Upstream:
        """A file whose `document` is not used may be anything, such as JSON that is broken."""
        try:
            self._files.allowed(path)
            self._files.read.add(self._files.path(path))
            if self._needs_document:
                return formats.parse(self._files.content(path), self._files.path(path))
        except ValueError as error:
            raise FlawError((*self._place, "files"), str(error)) from None
        return formats.Upstream([None], lambda places: [1] * len(places))

    def _nested(
        self, at: Place, loop: Column, rows: list[Row], places: list[Place], finder: Places
    ) -> tuple[list[Row], list[Place]]:
        """Returns a row for each item that one name of `for` takes, with its place."""
        lists: list[Json] = []
        total = self._seen
        for start in range(0, len(rows), _BATCH_ROWS):
            try:
                lists += loop(rows[start : start + _BATCH_ROWS])
            except RowError as error:
                raise RowError(error.place, start + error.index, str(error)) from None
            for index in range(start, len(lists)):
                if lists[index] is OMIT:
                    lists[index] = []
                elif not isinstance(lists[index], list):
                    raise RowError(at, index, _no_list(lists[index]))
                total += len(lists[index])
            if total > MAX_VECTORS:
                raise FlawError(at, f"the entry has more than {MAX_VECTORS:,} rows")
        return (
            [(*row, item) for row, items in zip(rows, lists, strict=True) for item in items],
            [each for pair in zip(lists, places, strict=True) for each in finder.of_items(*pair)],
        )

    def _failure(
        self, path: str, upstream: formats.Upstream, error: RowError, places: list[Place]
    ) -> FlawError:
        (line,) = upstream.lines([places[error.index]])
        return FlawError(error.place, f"for the row at {self._files.path(path)}:{line}: {error}")


def _no_list(value: Json) -> str:
    if isinstance(value, dict):
        return (
            f"`for` needs a list, but this is an object with the keys {quote(list(value)[:8])}."
            " Pick a member, or add `| items` for pairs of key and value."
        )
    return f"`for` needs a list, but this is {quote(value)[:60]}"
