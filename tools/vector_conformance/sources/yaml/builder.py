"""Turns libyaml's events into JSON values."""

import re
from typing import Any

from yaml import events

from ...core.plan import MAX_VECTORS, TOO_MANY
from ...core.values import MAX_FILE_BYTES, TOO_DEEP, TOO_LARGE, FlawError, Json, Place, quote
from ..parsed import MAX_DOCUMENT_DEPTH, UnreadableError, need_room
from . import scalars
from .events import position, reader

_COLLECTION_TAGS = (None, "!", scalars.TAG + "map", scalars.TAG + "seq")
NO_BREAK_SPACE = "A no-break space (U+00A0) stands where YAML needs a plain space."
_MISPLACED_SPACE = re.compile("^-?\xa0|:\xa0")
_LONG_TEXT = 2**17
_IN_OPERATION = ["operations", "vectors"]
ANCHOR_NAME = "The name of an anchor may hold only ASCII letters, digits, - and _."
_TEXT_KEYS = {"name", "description", "contract", "operation", "stage", "provider", "targetApi"}


class Builder:
    """Builds values from events. An alias shares its value, and counts towards the size limit.

    Unless the text is `of_vectors`, no key has a meaning.
    """

    def __init__(self, text: str, of_vectors: bool = True) -> None:
        self._of_vectors = of_vectors
        self._text = text
        self._next: Any = reader(text)
        self._vectors = 0
        self._anchors: dict[str, tuple[Json, int]] = {}
        self._place: list[str | int] = []
        self._size = 0
        self.flaws: list[FlawError] = []
        self.lists: dict[Place, list[int]] = {}

    def documents(self) -> list[Json]:
        """Reads the whole text."""
        documents: list[Json] = []
        while type(event := self._next()) is not events.StreamEndEvent:
            if type(event) is events.DocumentStartEvent:
                self._anchors.clear()
                self._place = [len(documents)]
                documents.append(self._value(self._next()))
        return documents

    def _flaw(self, cause: str) -> None:
        self.flaws.append(FlawError(tuple(self._place), cause))

    def _value(self, event: Any) -> Json:
        kind, before = type(event), self._size
        if kind is events.ScalarEvent:
            self._size += (length := len(event.value)) + 1
            if length > _LONG_TEXT:
                need_room(2 * length)  # An input often comes back in `expected`.
            if "\xa0" in event.value:
                self._check_spaces(event)
            if event.tag is not None:
                value = self._tagged(event)
            else:
                value = event.value if event.style else scalars.plain(event.value)
        elif kind is events.AliasEvent:
            return self._alias(event)
        else:
            if len(self._place) > MAX_DOCUMENT_DEPTH:
                raise UnreadableError(position(event.start_mark), TOO_DEEP)
            if event.tag not in _COLLECTION_TAGS:
                self._flaw(scalars.unknown_tag(event.tag))
            self._size += 2
            self._anchors.pop(event.anchor, None)
            self._place.append(0)
            value = self._mapping() if kind is events.MappingStartEvent else self._sequence(event)
            self._place.pop()
        if event.anchor is not None:
            self._check_name("&", event)
            self._anchors[event.anchor] = (value, self._size - before)
        return value

    def _check_name(self, sign: str, event: Any) -> None:
        """libyaml would end the name of &id:v1 at the colon, and take the rest for the value."""
        name = sign + event.anchor
        end = self._text.index(name, event.start_mark.index) + len(name)
        if self._text[end : end + 1] not in " \t\r\n,]}":
            cause = f"{ANCHOR_NAME} If it is text, put it in quotes."
            raise UnreadableError(position(event.start_mark), cause)

    def _check_spaces(self, event: Any) -> None:
        """Text pasted from a web page would turn a mapping or a list into a string."""
        if not event.style and _MISPLACED_SPACE.search(event.value):
            cause = f"{NO_BREAK_SPACE} If it is meant, put the text in quotes."
            raise UnreadableError(position(event.start_mark), cause)

    def _tagged(self, event: Any) -> Json:
        try:
            return scalars.tagged(event.value, event.tag)
        except ValueError as error:
            self._flaw(str(error))
            return event.value

    def _alias(self, event: Any) -> Json:
        self._check_name("*", event)
        if event.anchor not in self._anchors:
            cause = f"the alias *{event.anchor} has no finished anchor before it in this document"
            raise UnreadableError(position(event.start_mark), cause)
        value, size = self._anchors[event.anchor]
        self._size += size
        if self._size > MAX_FILE_BYTES:
            raise UnreadableError(position(event.start_mark), f"{TOO_LARGE} once aliases expand")
        return value

    def _sequence(self, start: Any) -> list[Json]:
        items: list[Json] = []
        above = self._place[1:-1]
        are_vectors = above == ["vectors"] or (len(above) == 3 and above[::2] == _IN_OPERATION)
        if are_vectors and not self._vectors and _items_ahead(self._text, start) > MAX_VECTORS:
            raise UnreadableError(position(start.start_mark), TOO_MANY)
        is_outer = are_vectors or len(above) == 1 or not self._of_vectors
        lines = self.lists.setdefault(tuple(self._place[:-1]), []) if is_outer else []
        while type(event := self._next()) is not events.SequenceEndEvent:
            if is_outer:
                lines.append(event.start_mark.line + 1)
            self._place[-1] = len(items)
            items.append(self._value(event))
            self._vectors += are_vectors
            if self._vectors > MAX_VECTORS:
                raise UnreadableError(position(event.start_mark), TOO_MANY)
        return items

    def _mapping(self) -> dict[str, Json]:
        own: dict[str, Json] = {}
        merged: dict[str, Json] = {}
        while type(event := self._next()) is not events.MappingEndEvent:
            if type(event) is not events.ScalarEvent:
                cause = "a key must be text. Put text that starts with { or [ in quotes."
                raise UnreadableError(position(event.start_mark), cause)
            key = self._place[-1] = event.value
            self._size += len(key)
            if not key and not event.style:
                cause = "a key is missing. If a ? or : here is text, put it in quotes."
                raise UnreadableError(position(event.start_mark), cause)
            if event.anchor or event.tag or "\xa0" in key:
                Builder._value(self, event)
            value = self._value(start := self._next())
            if key == "<<" and not event.style and not event.tag:
                self._merge(value, merged)
                continue
            if key in _TEXT_KEYS and isinstance(value, int | float) and self._is_label(start):
                value = start.value
            if key in own:
                self._flaw(f"the key {quote(key)} is repeated in one object")
            own[key] = value
        return merged | own if merged else own

    def _is_label(self, event: Any) -> bool:
        """Tells `name: 404` of a vector, which can only be text, from the same in users' data."""
        match self._place[1:-1]:
            case (
                [] | ["operations", _] | ["operations", _, "vectors", _] | ["vectors", _, "vector"]
            ):
                return self._of_vectors and type(event) is events.ScalarEvent and event.tag is None
        return False

    def _merge(self, value: Json, merged: dict[str, Json]) -> None:
        for mapping in value if isinstance(value, list) else [value]:
            if not isinstance(mapping, dict):
                self._flaw('<< merges mappings. For a key of that name, write "<<".')
                return
            merged.update((key, item) for key, item in mapping.items() if key not in merged)


def _items_ahead(text: str, start: Any) -> int:
    """Counts the items of the `vectors` lists that are laid out like this one, without parsing.

    Parsing a million vectors only to refuse them would take several seconds.
    """
    margin = " " * start.start_mark.column
    dash = f"\n{margin}- "
    if start.flow_style or text.count(dash) <= MAX_VECTORS:
        return 0
    key = re.search(r"(?m)^ *vectors:", text[: start.start_mark.index])
    lines = rf"(?:\n(?:{margin}[- ].*|[ \r]*(?:#.*)?(?=\n)))*+"
    blocks = re.finditer(rf"(?m)^{key[0]}.*{lines}", text) if key else ()
    return sum(text.count(dash, *block.span()) for block in blocks)
