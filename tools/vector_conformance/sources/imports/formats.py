"""Parses another suite's file, and finds the lines of its rows."""

import codecs
import functools
import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from ...core.errors import InputError
from ...core.values import Json, Place
from .. import reading
from ..json import json_parser
from ..parsed import Parsed, UnreadableError
from . import csv_parser, toml_parser

_members = msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw]).decode


class Upstream(NamedTuple):
    """A file's documents, of which only YAML can have several, and the line of each place."""

    documents: list[Json]
    lines: Callable[[Sequence[Place]], list[int]]


def is_known(path: str) -> bool:
    """Tells whether a file has a `document`, by its name."""
    return _ending(path) in _PARSERS


def parse(data: bytes, path: str) -> Upstream:
    """Raises InputError."""
    if not is_known(path):
        raise InputError(
            f"{path}: only a file that ends in {', '.join(_PARSERS)} has a `document`."
            " For any other, use read_text(file.path), read_json or read_base64."
        )
    with reading.located(path):
        return _PARSERS[_ending(path)](data, path)


def _ending(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def sound(parsed: Parsed, path: str) -> Parsed:
    """Returns a file that has no flaw. Raises InputError."""
    if parsed.flaws:
        raise reading.refusal(path, parsed, parsed.flaws)
    return parsed


def _located(parsed: Parsed, places: Sequence[Place]) -> list[int]:
    return [line for line, _ in parsed.locate(places)]


def _json(data: bytes, path: str) -> Upstream:
    parsed = sound(json_parser.parse(data), path)

    def lines(places: Sequence[Place]) -> list[int]:
        try:
            return _json_lines(data.removeprefix(codecs.BOM_UTF8), places)
        except msgspec.DecodeError:  # It has NaN, or a lone surrogate.
            return _located(parsed, places)

    return Upstream(parsed.documents, lines)


def _json_lines(data: bytes, places: Sequence[Place]) -> list[int]:
    """Each member is the next stretch of its holder that has its text."""

    @functools.cache
    def inside(place: Place) -> dict[str | int, tuple[int, int, Json]]:
        if not place:
            start = len(data) - len(data.lstrip())
            return {0: (1 + data.count(b"\n", 0, start), start, data)}
        line, start, raw = inside(place[:-1])[place[-1]]
        held, found, end = _members(raw), {}, start + 1
        for key, member in held.items() if isinstance(held, dict) else enumerate(held):
            offset = data.find(member, end)
            line += data.count(b"\n", start, offset)
            found[key] = line, offset, member
            start, end = offset, offset + len(member)
        return found

    return [inside(place[:-1])[place[-1]][0] for place in places]


def _json_by_line(data: bytes, path: str) -> Upstream:
    rows, lines = [], []
    for number, line in enumerate(data.removeprefix(codecs.BOM_UTF8).split(b"\n"), 1):
        if line.strip():
            lines.append(number)
            rows.append(line)
    # One parse of the whole is many times quicker. Brackets keep each line to itself.
    try:
        whole = json_parser.parse(b"[[%b]]" % b"]\n,[".join(rows))
        values = [value for (value,) in whole.documents[0]]
        if not whole.flaws and len(values) == len(rows):
            return _listed(values, lines)
    except (UnreadableError, ValueError, TypeError):
        pass
    return _listed([_json_line(*each) for each in zip(rows, lines, strict=True)], lines)


def _json_line(line: bytes, number: int) -> Json:
    try:
        parsed = json_parser.parse(line)
    except UnreadableError as error:
        cause = str(error).replace("The file ends", "The line ends")
        raise UnreadableError((number, error.position[1]), cause) from None
    for flaw in parsed.flaws:
        raise UnreadableError((number, 1), flaw.cause)
    return parsed.documents[0]


def _listed(rows: list[Json], lines: list[int]) -> Upstream:
    return Upstream([rows], lambda places: [lines[int(p[1])] if p[1:] else 1 for p in places])


def _yaml(data: bytes, path: str) -> Upstream:
    from ..yaml import yaml_parser

    parsed = sound(yaml_parser.parse(data, of_vectors=False), path)

    def lines(places: Sequence[Place]) -> list[int]:
        if all(place[:-1] in parsed.lists for place in places):
            return [parsed.lists[place[:-1]][int(place[-1])] for place in places]
        return _located(parsed, places)

    return Upstream(parsed.documents, lines)


def _toml(data: bytes, path: str) -> Upstream:
    return Upstream([toml_parser.parse(data)], functools.partial(toml_parser.lines, data))


_PARSERS: dict[str, Callable[[bytes, str], Upstream]] = {
    ".json": _json,
    ".jsonl": _json_by_line,
    ".ndjson": _json_by_line,
    ".yaml": _yaml,
    ".yml": _yaml,
    ".toml": _toml,
    ".csv": lambda data, _: _listed(*csv_parser.parse(data, ",;\t")),
    ".tsv": lambda data, _: _listed(*csv_parser.parse(data, "\t")),
}
