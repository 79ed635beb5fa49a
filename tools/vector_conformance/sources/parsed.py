"""What a parser gives to lowering: documents, and the way back from a value to its line."""

import mmap
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from ..core.values import MAX_DEPTH, FlawError, Json, Place

# A vector's values start this many levels down a hand-written document.
MAX_DOCUMENT_DEPTH = MAX_DEPTH + 5
# The longest place of a list of vectors: the document, `operations`, a name and `vectors`.
OUTER_DEPTH = 4

FENCE, FENCE_HINT = "```", "Remove the Markdown fence around the text."

Position = tuple[int, int]
_Found = TypeVar("_Found")


class UnreadableError(Exception):
    """A file cannot be parsed beyond this line and column."""

    def __init__(self, position: Position, cause: str) -> None:
        super().__init__(cause)
        self.position = position


class Span(NamedTuple):
    """Offsets of a member's key (or of an element), of its value, and of the value's end."""

    start: int
    value: int
    end: int


class Documents(Protocol):
    """What lowering needs of a file. Every place starts with the number of its document.

    `documents` can be read once, and `flaws` is complete after that.
    """

    @property
    def documents(self) -> Iterable[Json]: ...

    @property
    def flaws(self) -> list[FlawError]: ...

    def locate(self, places: Sequence[Place]) -> list[Position]: ...

    def lines(self, place: Place) -> Sequence[int]:
        """Returns the line of each element of a list of vectors, in the document at hand."""


@dataclass(frozen=True)
class Parsed:
    """A parsed JSON or YAML file.

    `spans` costs another pass over the text, so it is only called to report flaws or to edit.
    `lists` has the lines of the outer lists' elements, if the parser noted them.
    """

    documents: list[Json]
    data: bytes
    spans: Callable[[str, Sequence[Place]], list[Span]]
    flaws: list[FlawError] = field(default_factory=list)
    lists: dict[Place, list[int]] = field(default_factory=dict)

    def locate(self, places: Sequence[Place]) -> list[Position]:
        """Returns the line and column of each place."""
        text = text_of(self.data)
        return positions(text, [span.start for span in self.spans(text, places)])

    def lines(self, place: Place) -> Sequence[int]:
        """Returns the line of each element of a list of vectors. One pass finds all such lists."""
        if place not in self.lists:
            wanted = [
                each
                for number, document in enumerate(self.documents)
                for each in _outer_elements(document, (number,))
                if each[:-1] not in self.lists
            ]
            for each, (line, _) in zip(wanted, self.locate(wanted), strict=True):
                self.lists.setdefault(each[:-1], []).append(line)
        return self.lists.get(place, ())


def _outer_elements(value: Json, place: Place) -> Iterator[Place]:
    if isinstance(value, list):
        yield from ((*place, index) for index in range(len(value)))
    elif isinstance(value, dict) and len(place) < OUTER_DEPTH:
        for key, member in value.items():
            yield from _outer_elements(member, (*place, key))


def nearest(found: Mapping[Place, _Found], places: Sequence[Place]) -> list[_Found]:
    """Returns what was found for each place or, if nothing, for the nearest one above it."""
    return [
        next(found[place[:n]] for n in range(len(place), 0, -1) if place[:n] in found)
        for place in places
    ]


def positions(text: str, offsets: Sequence[int]) -> list[Position]:
    """Returns the line and column of each offset, both from 1."""
    found, line, last = {}, 1, 0
    for offset in sorted(set(offsets)):
        line += text.count("\n", last, offset)
        found[offset] = (line, offset - text.rfind("\n", 0, offset))
        last = offset
    return [found[offset] for offset in offsets]


def skip(pattern: re.Pattern[str], text: str, start: int, end: int | None = None) -> int:
    """Returns the offset after what a pattern matches at `start`."""
    found = pattern.match(text, start, end or len(text))
    return found.end() if found else start


def need_room(size: int) -> None:
    """Raises OSError unless there is memory to lower so many bytes. Native code would crash."""
    # orjson reserves this much for long strings. Only addresses are taken here, and no pages.
    mmap.mmap(-1, 32 * size + 2**24, flags=mmap.MAP_PRIVATE, prot=mmap.PROT_READ).close()


def text_of(data: bytes) -> str:
    """Decodes a vector file."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode()
        cause = "the file is not UTF-8 text. Save it as UTF-8."
        raise UnreadableError(positions(before, [len(before)])[0], cause) from None
