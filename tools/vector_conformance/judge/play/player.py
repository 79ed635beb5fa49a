"""Takes a scenario through its steps, in one process and with one state."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...core.plan import Vector, steps_of, unpack
from ...core.text import one_line
from ...core.values import FlawError, Json, encode
from ..harness.protocol import Case, Fault, is_crash
from ..verdict import answers
from ..verdict.verdicts import FAIL, UNAVAILABLE, Attempt, Judge, Ready, Result, terms_of
from . import steps
from .steps import Played

Witness = Callable[[Vector, Sequence[Played]], None]
_FOR_A_SERVICE = "the vector has no input, so only a service can be held to it"


class Player(Judge):
    """The judge of a suite with scenarios. A plain vector is one step.

    A `witness` is recording: it sees every step, and only a fault ends a scenario early.
    """

    def __init__(self, *parts: Any, witness: Witness | None = None) -> None:
        super().__init__(*parts)
        self.witness = witness

    def _prepare(self, vector: Vector) -> Ready | Result:
        if not vector.operation.steps:
            if "requestsOnly" in terms_of(vector):
                return Result(vector, UNAVAILABLE, _FOR_A_SERVICE)
            return super()._prepare(vector)
        gaps = [
            self._without_adapter(vector, operation.key)
            for operation in vector.operation.steps
            if operation.key not in self.coverage.adapters
        ]
        if gaps:
            return next((gap for gap in gaps if gap.verdict == FAIL), gaps[0])
        if any("requestsOnly" in terms_of(step) for step in steps_of(vector)):
            return Result(vector, UNAVAILABLE, _FOR_A_SERVICE)
        return Ready(vector, terms_of(vector), b"", Case(b"null", unpack(vector.case)[3]))

    def _attempts(self, batch: list[Ready]) -> Iterator[Attempt]:
        if self._can_batch(batch):
            yield from super()._attempts(batch)
            return
        for ready in batch:
            played = self._confirmed(ready)
            if self.witness is not None:
                self.witness(ready.vector, played)
            yield _attempt(ready.vector, played)

    def _can_batch(self, batch: list[Ready]) -> bool:
        return not batch[0].vector.operation.steps

    def _confirmed(self, ready: Ready) -> list[Played]:
        """A crash is a vector's own only if it recurs where no other vector has run."""
        was_fresh = self.conversation.is_fresh
        played = self.play(ready)
        if isinstance(answer := played[-1].answer, Fault) and is_crash(answer):
            suspicion = self.conversation.examine(answer)
            if not was_fresh:
                played = self.play(ready)
                if suspicion and not is_crash(played[-1].answer):
                    self.conversation.note(suspicion)
        return played

    def play(self, ready: Ready) -> list[Played]:
        """Runs the steps, up to the first that fails."""
        if not ready.vector.operation.steps:
            return [self._step(ready, keep_state=False)]
        played: list[Played] = []
        results: dict[str, Json] = {}
        for step in steps_of(ready.vector):
            try:
                prepared = self._filled(step, results)
            except FlawError as error:
                return [*played, self._faulted(step, f"it cannot be resolved: {error}")]
            played.append(last := self._step(prepared, keep_state=bool(played)))
            if last.why and (self.witness is None or "fault" in answers.read(last.answer)):
                break
            if step.named:
                results[_name(step)] = last.result
        return played

    def _filled(self, step: Vector, results: dict[str, Json]) -> Ready:
        return steps.prepare(step, results, self.secrets)

    def _step(self, ready: Ready, keep_state: bool) -> Played:
        return self._judged(ready, self._ask(ready, keep_state))

    def _ask(self, ready: Ready, keep_state: bool) -> bytes | Fault:
        operation = ready.vector.operation
        key = self.coverage.adapters[operation.key]
        return self.conversation.ask_one(key, operation, ready.case, keep_state)

    def _judged(self, ready: Ready, answer: bytes | Fault) -> Played:
        step, sync, timeout = ready.vector, ready.vector.operation.sync, self.conversation.timeout
        why = answers.objection(answer, ready.expected, ready.terms, sync, self.secrets, timeout)
        message = answers.read(answer)
        return Played(step, answer, why, message.get("value", message.get("error")))

    def _faulted(self, step: Vector, cause: str) -> Played:
        return Played(step, Fault(cause), answers.free_text(cause, self.secrets))


def _name(step: Vector) -> str:
    return str(json.loads(unpack(step.case)[3])["name"])


def _attempt(vector: Vector, played: Sequence[Played]) -> Attempt:
    """Returns one answer for the whole vector. It differs wherever its failure does."""
    number, failed = next((each for each in enumerate(played, 1) if each[1].why), (0, played[-1]))
    answer, why = failed.answer, failed.why
    observed = answers.observation(answer, failed.step.operation.sync)
    if failed.gist is not None and observed is not None:
        observed = failed.gist
        answer = encode({"value": observed})
    if not (why and vector.operation.steps):
        return answer, why
    if observed is not None:
        answer = encode({"value": {"step": number, **observed}})
    step, total = failed.step, len(vector.operation.steps)
    label = f"{step.operation.name}:{_name(step)}" if step.named else step.operation.name
    return answer, f"step {number} of {total} ({one_line(label)}): {why}"
