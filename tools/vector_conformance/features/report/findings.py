"""Reads the vector file that `explore --out` writes."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.errors import InputError
from ...core.relations import by_key
from ...core.text import cut_middle, one_line
from ...core.values import Json
from ...sources import reading
from ...sources.vectors.shapes import series_in

_LONGEST = 2000


class Finding(NamedTuple):
    """An input on which implementations differ. Each answer follows the names that gave it."""

    operation: str
    input: str
    answers: list[tuple[str, str]]


def read(paths: Sequence[str]) -> Iterator[Finding]:
    """Yields each vector that has `x-answers`. Raises InputError."""
    for path in paths:
        parsed = reading.parse(reading.read(path, path), path)
        found = list(parsed.flaws)
        every = [s for n, each in enumerate(parsed.documents) for s in series_in(each, n, found)]
        if found:
            raise reading.refusal(path, parsed, found)
        for series in every:
            for vector in series.vectors:
                if "x-answers" in vector:
                    yield _finding(path, f"{series.contract}.{series.operation}", vector)


def _finding(path: str, operation: str, vector: Json) -> Finding:
    if not isinstance(vector["x-answers"], dict):
        raise InputError(f"{path}: `x-answers` of {operation} must map names to answers")
    names = by_key((_answer(answer), name) for name, answer in vector["x-answers"].items())
    answers = [(", ".join(each), answer) for answer, each in names.items()]
    return Finding(operation, _shown(vector.get("input")), answers)


def _answer(answer: Json) -> str:
    match answer:
        case {"expected": value}:
            return _shown(value)
        case {"expectedError": error}:
            return f"the error {_shown(error)}"
    return _shown(answer)


def _shown(value: Json) -> str:
    return one_line(cut_middle(json.dumps(value, ensure_ascii=False), _LONGEST))
