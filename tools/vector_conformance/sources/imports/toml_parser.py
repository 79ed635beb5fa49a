"""Parses TOML, and finds the lines of its tables and of the elements of its arrays."""

import datetime
import functools
import re
import tomllib
from collections.abc import Mapping, Sequence

from ...core.values import TOO_DEEP, Json, Place, with_scalars
from ..parsed import FENCE, FENCE_HINT, UnreadableError, nearest, positions, text_of

_WHERE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_STRING = r'"""(?:[^\\]|\\.)*?"{3,5}' r"|'''.*?'{3,5}" r'|"(?:[^"\\]|\\.)*"' r"|'[^']*'"
_KEY = r"""(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\w.\- \t])++"""
_STATEMENT = re.compile(rf"(?:\s|#[^\n]*)*+(\[\[?)?({_KEY})(?:=|\]\]?)")
_TOKEN = re.compile(rf"""{_STRING}|#[^\n]*|[^\s"'#\[\]{{}},]+|[^ \t\r]""", re.S)
_HINTS = {
    "\r": "Save the file with LF or CRLF line ends.",
    FENCE: FENCE_HINT,
    "\xa0": "The line has a no-break space (U+00A0). Use a plain one.",
    "\u201c": 'Use straight quotes (").',
}


def parse(data: bytes) -> Json:
    """Returns the document, with dates and times as ISO 8601 text. Raises UnreadableError."""
    return with_scalars(load(data), _date_as_text)


def load(data: bytes, more_hints: Mapping[str, str] | None = None) -> dict[str, Json]:
    """Raises UnreadableError. A hint is for a line that does not parse and holds its key."""
    text, hints = text_of(data), {**_HINTS, **(more_hints or {})}
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UnreadableError((1, 1), TOO_DEEP) from None
    except ValueError as error:
        where = _WHERE.search(str(error))
        end = positions(text, [len(text)])[0]
        position = (int(where[1]), int(where[2])) if where and where[1] else end
        cause = _WHERE.sub("", str(error))
        line = text.split("\n")[position[0] - 1].removesuffix("\r")
        hint = next((hint for mark, hint in hints.items() if mark in line), "")
        raise UnreadableError(
            position, f"this is not valid TOML: {cause}. {hint}".rstrip()
        ) from None


def _date_as_text(value: Json) -> Json:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().replace("+00:00", "Z")
    return value


def lines(data: bytes, places: Sequence[Place]) -> list[int]:
    """Returns the line of each place, or of the nearest one above it. `tomllib` keeps none."""
    text = text_of(data)
    offsets: dict[Place, int] = {(0,): 0}
    lengths: dict[Place, int] = {}
    table: Place = (0,)
    end = 0
    while statement := _STATEMENT.match(text, end):
        brackets, keys, end = statement[1], _keys(statement[2]), statement.end()
        if not brackets:
            offsets[(*table, *keys)] = statement.start(2)
            end = _note_elements(text, end, (*table, *keys), offsets)
            continue
        table = (0,)
        for key in keys[:-1]:
            table += (key,)
            table += (lengths[table] - 1,) if table in lengths else ()
        table += keys[-1:]
        if brackets == "[[":
            lengths[table] = lengths.get(table, 0) + 1
            table += (lengths[table] - 1,)
        offsets[table] = statement.start(2)
    return [line for line, _ in positions(text, nearest(offsets, places))]


@functools.lru_cache(maxsize=1024)
def _keys(dotted: str) -> Place:
    keys, value = [], tomllib.loads(f"{dotted} = 0")
    while isinstance(value, dict):
        ((key, value),) = value.items()
        keys.append(key)
    return tuple(keys)


def _note_elements(text: str, start: int, place: Place, offsets: dict[Place, int]) -> int:
    """Notes where the elements of a value stand, if it is an array. Returns the value's end."""
    opened: list[str] = []
    index = 0
    for found in _TOKEN.finditer(text, start):
        token = found[0]
        if token == "\n" and not opened:
            return found.end()
        if opened == ["["] and token[0] not in "\n#]":
            if token == ",":
                index += 1
            else:
                offsets.setdefault((*place, index), found.start())
        if token in ("[", "{"):
            opened.append(token)
        elif token in ("]", "}"):
            opened.pop()
    return len(text)
