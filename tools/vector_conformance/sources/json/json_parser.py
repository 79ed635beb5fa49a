"""Parses a JSON vector file."""

import codecs
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator

import msgspec
import orjson

from ...core.values import TOO_DEEP, FlawError, Json, Place, members, quote
from ..parsed import FENCE, FENCE_HINT, Parsed, UnreadableError, need_room, positions, text_of
from .spans import spans

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"|([\[{])|([\]}])')
# orjson's limit. Below it, the other flaws of a file that is too deep are reported too.
_PARSED_DEPTH = 254
_HINTS = {
    "/": "JSON has no comments. Use `description`, or write the file in YAML.",
    "#": "JSON has no comments. Use `description`, or write the file in YAML.",
    **dict.fromkeys("'\u2018\u2019\u201c\u201d", "JSON needs straight double quotes."),
    FENCE[0]: FENCE_HINT,
    "": "The file ends too early.",
}


def parse(data: bytes) -> Parsed:
    """Returns the file's one document. Raises UnreadableError."""
    need_room(len(data))
    try:
        value = _parse_quickly(data.removeprefix(codecs.BOM_UTF8))
    except (ValueError, RecursionError, msgspec.DecodeError, orjson.JSONEncodeError):
        # The standard parser is slower, but lets all flaws be reported at once.
        value = _parse_leniently(text_of(data))
        return Parsed([value], data, spans, list(_repeated_keys(value, (0,))))
    return Parsed([value], data, spans)


def _parse_quickly(data: bytes) -> Json:
    """Returns the value, or raises at the first doubt. orjson's own parser rounds integers."""
    value = msgspec.json.decode(data)
    try:
        written = orjson.dumps(value)
    except orjson.JSONEncodeError:  # The value is too deep, or has an integer past 64 bits.
        orjson.dumps(orjson.loads(data))  # With integers rounded, only the depth can fail.
        written = msgspec.json.encode(value)
    # A repeated key drops a member without a word, and with it the quotes around its name.
    if written.count(b'"') != data.count(b'"') + data.count(rb"\u0022"):
        raise ValueError
    return value


class _Repeating(dict[str, Json]):
    """An object in which some keys stood more than once."""

    repeated: list[str]


def _object(pairs: list[tuple[str, Json]]) -> Json:
    result = dict(pairs)
    if len(result) < len(pairs):
        result = _Repeating(pairs)
        result.repeated = [key for key, n in Counter(key for key, _ in pairs).items() if n > 1]
    return result


def _integer(digits: str) -> float:
    fits = len(digits.lstrip("-")) <= sys.int_info.default_max_str_digits
    return int(digits) if fits else math.inf


def _parse_leniently(text: str) -> Json:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += bool(token[1]) - bool(token[2])
        if depth > _PARSED_DEPTH:
            raise UnreadableError(positions(text, [token.start()])[0], TOO_DEEP)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        raise _syntax_error(text, error) from None


def _syntax_error(text: str, error: json.JSONDecodeError) -> UnreadableError:
    offset, here = error.pos, text[error.pos : error.pos + 1]
    before = text[:offset].rstrip()
    if not text.strip():
        cause = "the file is empty, so it has no vectors"
    elif "trailing comma" in error.msg or (here in ("]", "}") and before.endswith(",")):
        offset = offset if here == "," else len(before) - 1
        cause = "JSON allows no trailing comma. Remove it."
    else:
        found = "" if here.isascii() else f" (found U+{ord(here):04X})"
        complaint = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        cause = f"this is not valid JSON: {complaint}{found}. {_HINTS.get(here, '')}".rstrip()
    return UnreadableError(positions(text, [offset])[0], cause)


def _repeated_keys(value: Json, place: Place) -> Iterator[FlawError]:
    for key in getattr(value, "repeated", ()):
        yield FlawError((*place, key), f"the key {quote(key)} is repeated in one object")
    for key, member in members(value):
        if isinstance(member, dict | list):
            yield from _repeated_keys(member, (*place, key))
