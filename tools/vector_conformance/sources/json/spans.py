"""Finds where the members and elements of valid JSON text stand."""

import json
import re
from collections.abc import Sequence

from ...core.values import Json, Place
from ..parsed import Span, nearest, skip

_SEPARATORS = re.compile(r"[ \t\r\n,:]*")
_SKIPPER = json.JSONDecoder(parse_int=str)


def spans(text: str, places: Sequence[Place]) -> list[Span]:
    """Returns the span of each place or, if it is absent, of the nearest one above it."""
    wanted: Json = {}
    for place in places:
        node = wanted
        for step in place[1:]:
            node = node.setdefault(step, {})
    found: dict[Place, Span] = {}
    start = skip(_SEPARATORS, text, 0)
    found[(0,)] = Span(start, start, _scan(text, start, wanted, (0,), found))
    return nearest(found, places)


def _scan(text: str, offset: int, wanted: Json, place: Place, found: dict[Place, Span]) -> int:
    """Notes the wanted spans in the value at `offset`, and returns its end."""
    opener = text[offset]
    if not wanted or opener not in "{[":
        return _SKIPPER.raw_decode(text, offset)[1]
    offset, index = skip(_SEPARATORS, text, offset + 1), 0
    while text[offset] not in "}]":
        key, value = index, offset
        if opener == "{":
            key, value = _SKIPPER.raw_decode(text, offset)
            value = skip(_SEPARATORS, text, value)
        end = _scan(text, value, wanted.get(key), (*place, key), found)
        if key in wanted:
            found[(*place, key)] = Span(offset, value, end)
        offset, index = skip(_SEPARATORS, text, end), index + 1
    return offset + 1
