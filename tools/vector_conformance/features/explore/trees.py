"""Reads and changes JSON values by place. A change copies only the way down to its place."""

import re
from collections.abc import Callable, Iterator

from ...core.values import Json, Place, members

WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
TOKEN = re.compile(r"[A-Za-z]+|[0-9]+|.", re.S)
_KINDS = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def kind_of(value: Json) -> str:
    """Returns the name of a value's JSON type."""
    return _KINDS[type(value)]


def is_variable(value: Json) -> bool:
    """Tells a `$env` reference, which is never looked into."""
    return type(value) is dict and len(value) == 1 and "$env" in value


def walk(value: Json, place: Place = ()) -> Iterator[tuple[Place, Json]]:
    """Yields the value and all that it holds, parents first."""
    if not is_variable(value):
        yield place, value
        if type(value) is dict or type(value) is list:
            for key, member in members(value):
                yield from walk(member, (*place, key))


def replaced(value: Json, place: Place, new: Json) -> Json:
    """Returns the value with another at one place."""
    if not place:
        return new
    copy = value.copy()
    copy[place[0]] = replaced(value[place[0]], place[1:], new)
    return copy


def renamed(holder: dict[str, Json], old: str, new: str) -> dict[str, Json]:
    """Returns an object in which one key has another name, and the same position."""
    return {new if key == old else key: member for key, member in holder.items()}


def with_texts(value: Json, change: Callable[[str], str], fixed: frozenset[str]) -> Json:
    """Changes every string, and every key that is not `fixed`."""
    if type(value) is str:
        return change(value)
    if type(value) is list:
        return [with_texts(each, change, fixed) for each in value]
    if type(value) is dict and not is_variable(value):
        return {
            key if key in fixed else change(key): with_texts(each, change, fixed)
            for key, each in value.items()
        }
    return value


def texts_in(value: Json, fixed: frozenset[str]) -> Iterator[str]:
    """Yields every string, and every key that is not `fixed`."""
    for _, each in walk(value):
        if type(each) is str:
            yield each
        elif type(each) is dict:
            yield from (key for key in each if key not in fixed)


def with_word(value: Json, old: str, new: str, fixed: frozenset[str]) -> Json:
    """Replaces a word everywhere, so that a name and its uses stay in step."""

    def change(text: str) -> str:
        return WORD.sub(lambda m: new if m[0] == old else m[0], text) if old in text else text

    return with_texts(value, change, fixed)
