"""Judges a service by playing its client. There is no adapter."""

from __future__ import annotations

from typing import Any

from ...core.plan import Vector, steps_of, unpack
from ...core.values import Json, encode
from ..harness.protocol import Case, Fault, timed_out
from ..http.replaying import replay
from ..http.showing import Comparer
from ..verdict.verdicts import UNAVAILABLE, Ready, Result, terms_of
from .player import Player
from .steps import Played, fill


class ServicePlayer(Player):
    """Sends each vector's requests to `address`. Inputs and expected results play no part."""

    def __init__(self, *parts: Any, address: str) -> None:
        super().__init__(*parts)
        self._comparer = Comparer(address, self.secrets, self.conversation.timeout)

    def _prepare(self, vector: Vector) -> Ready | Result:
        for step in steps_of(vector):
            if step.operation.key in self.coverage.waivers:
                return self._without_adapter(vector, step.operation.key)
        if not any(terms_of(step).get("exchanges") for step in steps_of(vector)):
            return Result(vector, UNAVAILABLE, "the vector has no `httpExchanges` to send")
        return Ready(vector, terms_of(vector), b"", Case(b"null", unpack(vector.case)[3]))

    def _can_batch(self, batch: list[Ready]) -> bool:
        return False

    def _filled(self, step: Vector, results: dict[str, Json]) -> Ready:
        exchanges = fill(terms_of(step).get("exchanges", []), results)
        return Ready(step, {"exchanges": exchanges}, b"", Case(b"null", b"{}"))

    def _step(self, ready: Ready, keep_state: bool) -> Played:
        step, timeout = ready.vector, self.conversation.timeout
        try:
            why, response = replay(ready.terms.get("exchanges", []), self._comparer, timeout)
        except TimeoutError:
            return Played(step, Fault(timed_out(timeout)), timed_out(timeout))
        except ValueError as error:
            return self._faulted(step, f"a request cannot be sent: {error}")
        return Played(step, encode({"value": response}), why, response and response.get("body"))
