"""One step of a scenario: what it takes from earlier answers, and how it went."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from ...core import references
from ...core.masking import Secrets
from ...core.plan import Vector, unpack
from ...core.values import FlawError, Json, Place, encode, members, portable_input, quote, steps_in
from ..harness.protocol import Case, Fault
from ..verdict.verdicts import Ready, terms_of

if TYPE_CHECKING:
    from ..http.stage import Turn

ANSWER = "$answer"


class Played(NamedTuple):
    """How a step went. `result` is what later steps can refer to, and `turn` has its requests.

    `answer` is the adapter's own. If the exchanges went wrong, `gist` says how.
    """

    step: Vector
    answer: bytes | Fault
    why: str
    result: Json = None
    turn: Turn | None = None
    gist: Json = None


def is_answer(value: Json) -> bool:
    """Tells whether a value is a reference to an earlier step's answer."""
    return isinstance(value, dict) and len(value) == 1 and ANSWER in value


def fill(value: Json, results: dict[str, Json]) -> Json:
    """Replaces each `$answer`. Raises FlawError."""
    return references.substitute(value, lambda _, at, __: _look_up(at, results), kinds=[ANSWER])


def prepare(step: Vector, results: dict[str, Json], secrets: Secrets) -> Ready:
    """Fills in all of a step's references. What they bring is data. Raises FlawError."""

    def fetch(kind: str, target: str, _place: Place) -> Json:
        if kind == ANSWER:
            return _look_up(target, results)
        return references.resolve({kind: target}, step.operation.base_dir, secrets)

    _, expected, input_, whole = unpack(step.case)
    found: list[FlawError] = []
    value = references.substitute(json.loads(input_), fetch, kinds=[ANSWER, *references.KINDS])
    input_ = encode(portable_input(value, found))
    if found:
        raise found[0]
    if ANSWER.encode() in expected:
        expected = encode(fill(json.loads(expected), results))
    return Ready(step, fill(terms_of(step), results), expected, Case(input_, whole))


def _look_up(pointer: str, results: dict[str, Json]) -> Json:
    value: Json = results
    for step in steps_in(pointer):
        inside = {str(key): each for key, each in members(value)}
        if step not in inside:
            raise FlawError((), f"{ANSWER} {quote(pointer)} points at nothing in that answer")
        value = inside[step]
    return value
