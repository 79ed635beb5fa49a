"""Decides which implementations agree, when nobody has said what is right."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.values import Json, Place, members, steps_in
from ...judge.harness.protocol import Fault
from ...judge.verdict import answers
from ...judge.verdict.compare import Difference, differences
from ...judge.verdict.matchers import EXACT, NO_RULES, compile_match
from .trees import replaced, walk

VALUE, ERROR, FAULT = "value", "error", "fault"
_FREE = ("any", "oneOf", "regex")


class Answer(NamedTuple):
    """A value, an error, or the text of a fault. `lost` marks a crash or a time-out."""

    kind: str
    content: Json
    lost: bool = False

    @property
    def has_payload(self) -> bool:
        """Tells an error that says more than its message."""
        is_bare = isinstance(self.content, dict) and self.content.keys() == {"message"}
        return self.kind == ERROR and not is_bare


def answer_of(reply: bytes | Fault, sync: bool) -> Answer:
    """Reads a harness's reply as the judge does."""
    if isinstance(reply, Fault):
        return Answer(FAULT, reply.cause, lost=True)
    message = answers.read(reply)
    if FAULT in message:
        return Answer(FAULT, str(message[FAULT]))
    if sync and message.get("awaited"):
        return Answer(FAULT, "the operation is sync, but its adapter returned an awaitable")
    kind = VALUE if VALUE in message else ERROR
    return Answer(kind, message[kind])


class Leeway:
    """A vector's `match`, for answers to other inputs.

    `oneOf` and `regex` say that answers may differ, but not how, so they count as `any`. Under
    `subset`, only the keys that the expected value mentions are compared.
    """

    def __init__(self, match: dict[str, Json], expected: Json) -> None:
        self.rules = {
            pointer: given if isinstance(given, list) else [given]
            for pointer, given in match.items()
        }
        is_subset = any("subset" in rules for rules in self.rules.values())
        self.keys = sorted({str(p[-1]) for p, _ in walk(expected) if p}) if is_subset else []

    def first_difference(self, one: Json, other: Json) -> Difference | None:
        """Returns where two answers differ."""
        if not self.rules:
            return next(differences(one, other), None)
        one, other = self._plain(one), self._plain(other)
        match = self.holding(one, ("unordered", "tolerance", EXACT))
        rules, flaws = compile_match(match, one)
        return next(differences(one, other, NO_RULES if flaws else rules), None)

    def holding(self, value: Json, names: Sequence[str]) -> dict[str, Json]:
        """Returns the rules of these names that have something to hold for in a value."""
        match: dict[str, Json] = {}
        for pointer, rules in self.rules.items():
            for rule in rules:
                if ("tolerance" if isinstance(rule, dict) else rule) not in names:
                    continue
                if not compile_match({pointer: rule}, value)[1]:
                    match.setdefault(pointer, []).append(rule)
        return match

    def _plain(self, value: Json) -> Json:
        """Takes out what may differ."""
        for pointer, rules in self.rules.items():
            for place, part in list(_pointed_at(steps_in(pointer), value)):
                if any(name in rules for name in _FREE):
                    value = replaced(value, place, None)
                elif "subset" in rules:
                    value = replaced(value, place, self._mentioned(part))
        return value

    def _mentioned(self, value: Json) -> Json:
        if isinstance(value, dict):
            return {key: self._mentioned(value[key]) for key in value if key in self.keys}
        return list(map(self._mentioned, value)) if isinstance(value, list) else value


def _pointed_at(steps: list[str], value: Json, place: Place = ()) -> Iterator[tuple[Place, Json]]:
    if not steps:
        yield place, value
        return
    for key, member in members(value):
        if steps[0] in ("*", str(key)):
            yield from _pointed_at(steps[1:], member, (*place, key))


class Standard(NamedTuple):
    """How values are compared, and how payloads are."""

    for_values: Leeway
    for_errors: Leeway

    def difference(self, one: Answer, other: Answer) -> Difference | None:
        """Returns where two values, or two payloads, differ."""
        if one.kind == other.kind == VALUE:
            return self.for_values.first_difference(one.content, other.content)
        if one.has_payload and other.has_payload:
            return self.for_errors.first_difference(one.content, other.content)
        return None

    def camps(self, given: Sequence[Answer]) -> tuple[int, ...]:
        """Returns for each answer the position of the first one that it agrees with."""
        leaders: list[int] = []
        camps = []
        for position, answer in enumerate(given):
            for leader in leaders:
                if self._is_same(given[leader], answer):
                    camps.append(leader)
                    break
            else:
                leaders.append(position)
                camps.append(position)
        return tuple(camps)

    def _is_same(self, one: Answer, other: Answer) -> bool:
        if (one.kind, one.has_payload, one.lost) != (other.kind, other.has_payload, other.lost):
            return False
        return self.difference(one, other) is None


def is_conflict(one: Answer, other: Answer) -> bool:
    """Of two answers in different camps, tells whether they are worth a person's time."""
    return VALUE in (one.kind, other.kind) or (one.has_payload and other.has_payload)
