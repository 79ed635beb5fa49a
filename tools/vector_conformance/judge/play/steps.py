"""One step of a scenario: what it takes from earlier answers, and how it went."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from ...core import references
from ...core.masking import Secrets
from ...core.plan import Terms, Vector, unpack
from ...core.values import FlawError, Json, encode, members, portable_input, quote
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


def steps_in(pointer: str) -> list[str]:
    """Splits a JSON Pointer."""
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def prepare(step: Vector, results: dict[str, Json], secrets: Secrets) -> Ready:
    """Fills in a step's references. What they bring is data. Raises FlawError."""

    def filled(value: Json, is_input: bool = False) -> Json:
        if is_answer(value):
            return _look_up(value[ANSWER], results)
        if isinstance(value, list):
            return [filled(each, is_input) for each in value]
        if not isinstance(value, dict):
            return value
        if is_input and len(value) == 1 and next(iter(value)) in references.KINDS:
            return references.resolve(value, step.operation.base_dir, secrets)
        return {key: filled(each, is_input) for key, each in value.items()}

    _, expected, input_, whole = unpack(step.case)
    terms: Terms = filled(terms_of(step))
    found: list[FlawError] = []
    input_ = encode(portable_input(filled(json.loads(input_), is_input=True), found))
    if found:
        raise found[0]
    if ANSWER.encode() in expected:
        expected = encode(filled(json.loads(expected)))
    return Ready(step, terms, expected, Case(input_, whole))


def _look_up(pointer: str, results: dict[str, Json]) -> Json:
    value: Json = results
    for step in steps_in(pointer):
        inside = {str(key): each for key, each in members(value)}
        if step not in inside:
            raise FlawError((), f"{ANSWER} {quote(pointer)} points at nothing in that answer")
        value = inside[step]
    return value
