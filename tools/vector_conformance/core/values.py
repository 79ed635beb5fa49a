"""JSON values that mean the same in every language, and what keeps a value from being one."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, Union

Json = Any
Place = tuple[Union[str, int], ...]

MAX_DEPTH = 100
MAX_FILE_BYTES = 256 * 1024 * 1024
TOO_DEEP = f"values are nested more than {MAX_DEPTH} deep"
TOO_LARGE = f"the file is larger than {MAX_FILE_BYTES >> 20} MiB"

_SURROGATE = re.compile("[\ud800-\udfff]")
_INT64_MIN = -(2**63)
_UINT64_MAX = 2**64 - 1


class FlawError(ValueError):
    """A value has no portable JSON form."""

    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(f"at {show_pointer(place)}: {cause}" if place else cause)
        self.place = place
        self.cause = cause


def pointer(place: Place) -> str:
    """Returns the JSON Pointer (RFC 6901) of a place."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in place)


def steps_in(pointer: str) -> list[str]:
    """Splits a JSON Pointer."""
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def show_pointer(place: Place) -> str:
    """Returns the pointer for a message, where an empty one would be invisible."""
    return pointer(place) or "the top level"


def members(value: Json) -> Iterator[tuple[Any, Json]]:
    """Yields the members of an object or the elements of an array, each with its key."""
    if isinstance(value, dict):
        return iter(value.items())
    return enumerate(value if isinstance(value, list) else ())


def with_scalars(value: Json, change: Callable[[Json], Json]) -> Json:
    """Returns a copy in which all but the objects and arrays has been changed."""
    if isinstance(value, dict):
        return {key: with_scalars(member, change) for key, member in value.items()}
    if isinstance(value, list):
        return [with_scalars(member, change) for member in value]
    return change(value)


def with_numbers(value: Json, change: Callable[[float], float]) -> Json:
    """Returns a copy in which each number has been changed."""
    return with_scalars(value, lambda each: change(each) if is_number(each) else each)


def is_number(value: Json) -> bool:
    """Tells numbers from everything else, booleans included."""
    return type(value) is int or type(value) is float


def decimal_of(number: float) -> Decimal:
    """Returns an integer's exact value, or the value of a double's shortest spelling."""
    return Decimal(repr(number))


def double_of(number: float) -> float:
    """Returns the nearest double, which is infinite for an integer past their range."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def flaws(value: Json, place: Place = (), depth: int = 0) -> Iterator[FlawError]:
    """Yields each non-finite number, each lone surrogate, and nesting past the limit."""
    kind = type(value)
    if kind is float and not math.isfinite(value):
        yield FlawError(place, "the number is not finite as a double")
    elif kind is str and not value.isascii() and _SURROGATE.search(value):
        yield FlawError(place, "the string holds a lone surrogate")
    elif kind is dict or kind is list:
        if depth >= MAX_DEPTH:
            yield FlawError(place, TOO_DEEP)
            return
        for key, member in members(value):
            if kind is dict and not key.isascii() and _SURROGATE.search(key):
                yield FlawError((*place, key), "the key holds a lone surrogate")
            kind_below = type(member)
            if kind_below is not int and not (kind_below is str and member.isascii()):
                yield from flaws(member, (*place, key), depth + 1)


def portable_input(value: Json, found: list[FlawError], place: Place = ()) -> Json:
    """Turns each integer past 64 bits into its double, noting those that no double spells."""
    if isinstance(value, dict):
        return {key: portable_input(item, found, (*place, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [portable_input(item, found, (*place, i)) for i, item in enumerate(value)]
    if type(value) is int and not _INT64_MIN <= value <= _UINT64_MAX:
        double = double_of(value)
        if decimal_of(double) == value:
            return double
        cause = "the integer is outside 64 bits and is no double's shortest spelling"
        found.append(FlawError(place, f"{cause}; write it as a string"))
    return value


def _object(pairs: list[tuple[str, Json]]) -> Json:
    result = dict(pairs)
    if len(result) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {quote(key)} is repeated in one object")
            seen.add(key)
    return result


_DECODER = json.JSONDecoder(object_pairs_hook=_object)
# No integer type has a negative zero, so `-0` is how Go and C# write that double.
_SIGNED_ZERO_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=lambda digits: -0.0 if digits == "-0" else int(digits)
)
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def decode(data: bytes, signed_zero: bool = False) -> Json:
    """Parses UTF-8 JSON. Raises ValueError for bad syntax or a repeated key."""
    try:
        return (_SIGNED_ZERO_DECODER if signed_zero else _DECODER).decode(data.decode("utf-8-sig"))
    except RecursionError:
        raise ValueError(TOO_DEEP) from None


def quote(value: Json) -> str:
    """Returns a value as compact JSON text."""
    return _ENCODER.encode(value)


def encode(value: Json) -> bytes:
    """Returns a value as compact UTF-8 JSON, on one line."""
    return quote(value).encode("utf-8", "backslashreplace")
