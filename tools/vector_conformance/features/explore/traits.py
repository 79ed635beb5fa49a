"""Names what is remarkable in an input. In a shrunk input, all that is left is needed."""

import functools
import math
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ...core.values import Json
from .shapes import Shape
from .trees import is_variable

_PART = re.compile(r"[a-z]{2,}|[0-9]{10,}|[^a-z]", re.S)
ORDINARY = frozenset(
    ("plain", "word", "mark", "digit", "integer", "null", "array", "object", "several", "nested")
)
NUMERIC = frozenset(("tiny", "half", "fraction", "whole double", "large"))
_SIZES = ((1e21, "1e21"), (2**53 + 1, "2^53"), (2**31, "2^31"), (10**6, "1e6"))


class Trait(NamedTuple):
    """Something in one field. Traits that differ only in `detail` are kin, like `(` and `*`."""

    field: str
    family: str
    detail: str = ""


def traits_of(value: Json, shape: Shape, field: str = "") -> Iterator[Trait]:
    """Yields the traits of a value. Within a field, it does not matter where they are."""
    if is_variable(value):
        return
    if isinstance(value, str):
        yield from _in_text(value, field)
    elif isinstance(value, dict):
        yield from _in_object(value, shape.of(value), field)
    elif isinstance(value, list):
        yield Trait(field, "array" if value else "empty array")
        if len(value) > 1:
            yield Trait(field, "several")
        for member in value:
            yield from traits_of(member, shape.below(0), field)
    elif value is None or isinstance(value, bool):
        yield Trait(field, "null" if value is None else "boolean")
    else:
        yield from (Trait(field, *each.split(": ")) for each in number_families(value))


def _in_object(value: dict[str, Json], shape: Shape, field: str) -> Iterator[Trait]:
    yield from (Trait(f"{field}/{key}", "absent") for key in shape.required - value.keys())
    if not shape.fields:
        yield Trait(field, "object" if value else "empty object")
    free = [key for key in value if key not in shape.fields]
    if free != sorted(free):
        yield Trait(field, "unsorted")
    for key, member in value.items():
        if key in shape.fields:
            yield from traits_of(member, shape.fields[key], f"{field}/{key}")
            continue
        yield from _in_text(key, field)
        if isinstance(member, dict):
            yield Trait(field, "nested")
        yield from traits_of(member, shape.below(key), field)


@functools.lru_cache(maxsize=1 << 14)
def _in_text(text: str, field: str) -> frozenset[Trait]:
    if not text:
        return frozenset([Trait(field, "empty")])
    return frozenset(_of_part(part, field) for part in set(_PART.findall(text)))


def _of_part(part: str, field: str) -> Trait:
    if not part.strip("a"):  # What shrinking leaves where only the length matters.
        return Trait(field, "plain")
    if len(part) > 1:
        return Trait(field, "long numeral") if part.isdigit() else Trait(field, "word", part)
    family = family_of(part)
    return Trait(field, family, part if family == "mark" else "")


@functools.cache
def family_of(character: str) -> str:
    """Returns the class of characters that languages tend to treat alike."""
    if character.isascii():
        if character.isalnum():
            return "digit" if character.isdigit() else "upper" if character.isupper() else "plain"
        if character in " \t\n\r":
            return "space" if character in " \t" else "line break"
        return "mark" if character.isprintable() else "control"
    if character > "\uffff":
        return "astral"
    category = unicodedata.category(character)
    if category[0] in "ZC":
        return "wide space"
    if len(character.upper()) > 1 or len(character.lower()) > 1:
        return "odd case"
    return {"M": "combining", "N": "wide digit"}.get(category[0], "wide")


def number_families(number: float) -> list[str]:
    """Returns what sets a number apart from a small count."""
    size = abs(number)
    if number == 0:
        return ["negative zero" if math.copysign(1, number) < 0 else "zero"]
    families = ["negative"] if number < 0 else []
    if size < 1e-3:
        return [*families, "tiny"]
    if size % 1:
        return [*families, "half" if size % 1 == 0.5 else "fraction"]
    families += ["whole double"] if isinstance(number, float) else []
    return [
        *families,
        next((f"large: {name}" for least, name in _SIZES if size >= least), "integer"),
    ]
