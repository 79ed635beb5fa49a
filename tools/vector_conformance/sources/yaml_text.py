"""Parses a YAML vector file. libyaml reads the syntax, and its events become JSON values."""

import functools
import re
from collections.abc import Sequence
from typing import Any

import yaml
from yaml import events

from ..judge.values import MAX_FILE_BYTES, TOO_DEEP, TOO_LARGE, FlawError, Json, Place, quote
from . import yaml_scalars
from .parsed import MAX_DOCUMENT_DEPTH, Parsed, Position, UnreadableError, positions, text_of

# libyaml takes the first three for line breaks, as YAML 1.1 did, and refuses the others.
_NEEDS_ESCAPE = re.compile("[\x85\u2028\u2029\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_COLLECTION_TAGS = (None, "!", yaml_scalars.TAG + "map", yaml_scalars.TAG + "seq")
_HINTS = {
    "\t": " YAML is indented with spaces, not tabs.",
    **dict.fromkeys("@`%*&", " If it is text, put it in quotes."),
}


def parse(data: bytes) -> Parsed:
    """Returns the file's documents. Raises UnreadableError."""
    text = text_of(data)
    if raw := _NEEDS_ESCAPE.search(text):
        code = f"{ord(raw[0]):04X}"
        cause = f'the character U+{code} must be written as "\\u{code}", in double quotes'
        raise UnreadableError(positions(text, [raw.start()])[0], cause)
    builder = _Builder(text)
    try:
        documents = builder.documents()
    except yaml.MarkedYAMLError as error:
        mark: Any = error.problem_mark
        cause = " ".join(filter(None, (error.problem, error.context)))
        hint = _HINTS.get(text[mark.index : mark.index + 1], "")
        raise UnreadableError(position(mark), f"this is not valid YAML: {cause}.{hint}") from None
    return Parsed(documents, functools.partial(_locate, text), builder.flaws)


def position(mark: Any) -> Position:
    """Returns the line and column of a libyaml mark."""
    return mark.line + 1, mark.column + 1


class _Builder:
    """Builds values from events. An alias shares its value, and counts towards the size limit."""

    def __init__(self, text: str) -> None:
        self._next: Any = yaml.CBaseLoader(text).get_event
        self._anchors: dict[str, tuple[Json, int]] = {}
        self._place: list[str | int] = []
        self._size = 0
        self.flaws: list[FlawError] = []

    def documents(self) -> list[Json]:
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
            self._size += len(event.value) + 1
            if event.tag is not None:
                value = self._tagged(event)
            else:
                value = event.value if event.style else yaml_scalars.plain(event.value)
        elif kind is events.AliasEvent:
            return self._alias(event)
        else:
            if len(self._place) > MAX_DOCUMENT_DEPTH:
                raise UnreadableError(position(event.start_mark), TOO_DEEP)
            if event.tag not in _COLLECTION_TAGS:
                self._flaw(yaml_scalars.unknown_tag(event.tag))
            self._size += 2
            self._anchors.pop(event.anchor, None)
            self._place.append(0)
            value = self._mapping() if kind is events.MappingStartEvent else self._sequence()
            self._place.pop()
        if event.anchor is not None:
            self._anchors[event.anchor] = (value, self._size - before)
        return value

    def _tagged(self, event: Any) -> Json:
        try:
            return yaml_scalars.tagged(event.value, event.tag)
        except ValueError as error:
            self._flaw(str(error))
            return event.value

    def _alias(self, event: Any) -> Json:
        if event.anchor not in self._anchors:
            cause = f"the alias *{event.anchor} has no finished anchor before it in this document"
            raise UnreadableError(position(event.start_mark), cause)
        value, size = self._anchors[event.anchor]
        self._size += size
        if self._size > MAX_FILE_BYTES:
            raise UnreadableError(position(event.start_mark), f"{TOO_LARGE} once aliases expand")
        return value

    def _sequence(self) -> list[Json]:
        items: list[Json] = []
        while type(event := self._next()) is not events.SequenceEndEvent:
            self._place[-1] = len(items)
            items.append(self._value(event))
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
            value = self._value(self._next())
            if key == "<<" and not event.style:
                self._merge(value, merged)
                continue
            if key in own:
                self._flaw(f"the key {quote(key)} is repeated in one object")
            own[key] = value
        return merged | own if merged else own

    def _merge(self, value: Json, merged: dict[str, Json]) -> None:
        for mapping in value if isinstance(value, list) else [value]:
            if not isinstance(mapping, dict):
                self._flaw('<< merges mappings. For a key of that name, write "<<".')
                return
            merged.update((key, item) for key, item in mapping.items() if key not in merged)


def nodes(text: str, places: Sequence[Place]) -> list[tuple[Any, Any]]:
    """Returns the key and value nodes of each place or, if it is absent, of the nearest above."""
    documents = list(yaml.compose_all(text, yaml.CBaseLoader))

    @functools.cache
    def children(node: Any) -> dict[str | int, tuple[Any, Any]]:
        if isinstance(node, yaml.MappingNode):
            return {key.value: (key, value) for key, value in node.value}
        items = node.value if isinstance(node, yaml.SequenceNode) else []
        return {index: (item, item) for index, item in enumerate(items)}

    found = []
    for document, *steps in places:
        pair = (documents[int(document)],) * 2
        for step in steps:
            if step not in children(pair[1]):
                break
            pair = children(pair[1])[step]
        found.append(pair)
    return found


def _locate(text: str, places: Sequence[Place]) -> list[Position]:
    try:
        return [position(key.start_mark) for key, _ in nodes(text, places)]
    except yaml.composer.ComposerError as error:
        # PyYAML's composer refuses an anchor that is defined twice, which YAML allows.
        return [position(error.problem_mark)] * len(places)
