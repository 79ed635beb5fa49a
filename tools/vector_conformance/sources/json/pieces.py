"""Parses a large JSON vector file a few vectors at a time.

Parsed values take from 5 to 30 times the room of their text, so only one piece exists at once.
"""

import codecs
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Raw

from ...core.plan import MAX_VECTORS, TOO_MANY
from ...core.values import FlawError, Json, Place
from ..parsed import Documents, Parsed, Position, UnreadableError, need_room
from ..vectors import shapes
from . import json_parser
from .spans import spans

_PIECE_BYTES = 64 * 1024
_members = msgspec.json.Decoder(dict[str, Raw]).decode
_elements = msgspec.json.Decoder(list[Raw]).decode


def parse(data: bytes) -> Documents:
    """Returns the file in pieces or, if what surrounds its vectors has a flaw, whole.

    Raises UnreadableError.
    """
    try:
        return _Pieces(data)
    except (ValueError, KeyError, RecursionError, msgspec.DecodeError):
        return json_parser.parse(data)


class _Pieces:
    """Each piece is a document of the file's own shape, with some of one list's vectors."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._starts: list[int] = []
        self._lines: list[int] = []
        self._offset, self._line = 0, 1
        self.flaws: list[FlawError] = []

        top: Json = _members(data.removeprefix(codecs.BOM_UTF8))
        if "imports" in top or "scenarios" in top:
            raise ValueError
        holders: Json = {None: top}
        objects = [top]
        if "operations" in top:
            operations = {name: _members(raw) for name, raw in _members(top["operations"]).items()}
            top["operations"] = holders = operations
            objects += [operations, *operations.values()]
        self._lists = {name: _elements(holder["vectors"]) for name, holder in holders.items()}
        if sum(map(len, self._lists.values())) > MAX_VECTORS:
            raise UnreadableError((1, 1), TOO_MANY)

        # A repeated key has dropped a member without a word, and the quotes around its name too.
        kept = [value for each in objects for value in each.values() if isinstance(value, Raw)]
        quotes = 2 * sum(map(len, objects)) + sum(bytes(value).count(b'"') for value in kept)
        for holder in holders.values():
            holder["vectors"] = []
        outline = self._parse_part(top)
        self._outline = outline.documents[0]
        shapes.series_in(self._outline, 0, self.flaws)
        if outline.flaws or self.flaws or quotes != data.count(b'"'):
            raise ValueError

    @property
    def documents(self) -> Iterator[Json]:
        for name, vectors in self._lists.items():
            for start, end in _ranges(vectors):
                self._starts.append(start)
                self._note_lines(vectors[start:end])
                need_room(sum(map(len, vectors[start:end])))
                piece = self._parse_part(self._document(name, vectors[start:end]))
                number = len(self._starts) - 1
                self.flaws += [FlawError((number, *f.place[1:]), f.cause) for f in piece.flaws]
                yield piece.documents[0]

    def _document(self, name: str | None, vectors: list[Raw]) -> Json:
        if name is None:
            return {"version": self._outline["version"], "vectors": vectors}
        operation = {**self._outline["operations"][name], "vectors": vectors}
        return {"contract": self._outline["contract"], "operations": {name: operation}}

    def _parse_part(self, document: Json) -> Parsed:
        try:
            return json_parser.parse(msgspec.json.encode(document))
        except UnreadableError:
            json_parser.parse(self._data)  # Raises it again, with its position in the file.
            raise

    def _note_lines(self, vectors: list[Raw]) -> None:
        """Each vector is the next stretch of the file that has its text."""
        data, offset, line = self._data, self._offset, self._line
        self._lines = []
        for vector in vectors:
            start = data.find(vector, offset)
            line += data.count(b"\n", offset, start)
            self._lines.append(line)
            offset = start + len(vector)
            line += data.count(b"\n", start, offset)
        self._offset, self._line = offset, line

    def lines(self, place: Place) -> Sequence[int]:
        return self._lines

    def locate(self, places: Sequence[Place]) -> list[Position]:
        return Parsed([], self._data, spans).locate(list(map(self._in_file, places)))

    def _in_file(self, place: Place) -> Place:
        steps: list[Json] = [0, *place[1:]]
        index = 2 if None in self._lists else 4
        if len(steps) > index and isinstance(steps[index], int):
            steps[index] += self._starts[int(place[0])]
        return tuple(steps)


def _ranges(vectors: Sequence[Raw]) -> Iterator[tuple[int, int]]:
    start = size = 0
    for end, vector in enumerate(vectors, 1):
        size += len(vector)
        if size >= _PIECE_BYTES or end == len(vectors):
            yield start, end
            start, size = end, 0
