"""Judges a client while playing its server."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Sequence
from typing import Any

from ...core.values import Json, decode, encode
from .. import bugs
from ..harness.protocol import Fault
from ..http.messages import ADDRESS
from ..http.showing import Comparer
from ..http.stage import Stage, Turn
from ..http.wire import Received
from ..verdict.answers import observation
from ..verdict.verdicts import PASS, STALE, Ready, Result
from .late import Lateness, Trial, unrepeated
from .player import Player, Witness
from .steps import Played

# As long as a harness waits for background work.
_PATIENCE_SECONDS = 1.0
_MOST_VAIN_WAITS = 3
_MOST_RERUNS = 3


class ClientPlayer(Player):
    """The judge of a suite with exchanges. Its vectors run one by one, each in a turn."""

    def __init__(self, *parts: Any, stage: Stage, witness: Witness | None) -> None:
        super().__init__(*parts, witness=witness)
        self._stage = stage
        self._comparer = Comparer(stage.address, self.secrets, self.conversation.timeout)
        self._lateness = Lateness(stage, self._comparer)
        self._vain_waits = 0
        self._convictions = 0  # Of vectors in a row, for their requests.

    def _can_batch(self, batch: list[Ready]) -> bool:
        return False

    def _confirmed(self, ready: Ready) -> list[Played]:
        """An unexpected request is a vector's own only if it recurs once the others are quiet."""
        was_fresh, started = self.conversation.is_fresh, time.monotonic()
        played = super()._confirmed(ready)
        turn = played[-1].turn
        if turn and turn.others and not was_fresh and self.conversation.is_running:
            played = self._without_strangers(ready, turn) or played
        self._convictions = self._convictions + 1 if played[-1].gist else 0
        if self.conversation.is_running:
            self._lateness.ran(ready, started)
        is_waived = ready.vector.id in self.coverage.waivers
        if is_waived and not played[-1].why and (request := self._own_late_request(ready)):
            why, gist = self._late(request)
            played[-1] = played[-1]._replace(why=why, gist=gist)
        return played

    def _own_late_request(self, ready: Ready) -> Received | None:
        """A waiver is not stale if its vector sends a late request."""
        if self._vain_waits == _MOST_VAIN_WAITS:
            return None
        time.sleep(_PATIENCE_SECONDS)
        first, own = self._stage.take_late(), []
        if first:
            self.play(ready)
            time.sleep(_PATIENCE_SECONDS)
            own = self._stage.take_late()
            self._lateness.arrivals += unrepeated(first, own)
        self._vain_waits = 0 if own else self._vain_waits + 1
        return own[0].request if own else None

    def _late(self, request: Received) -> tuple[str, Json]:
        why = f"a request too many came late\n{self._comparer.came(request)}"
        return why, {"exchanges": {"lateRequest": f"{request.method} {request.path}"}}

    def _without_strangers(self, ready: Ready, first: Turn) -> list[Played] | None:
        """Runs a vector again. Returns that run if it shows some requests to be another's."""
        may_be_right = first.may_hold_a_stranger()
        if may_be_right and self._convictions < _MOST_VAIN_WAITS:
            self._lateness.wait_for_quiet(_PATIENCE_SECONDS)
        # An event loop stands still during that wait, and sends what is overdue in the next run.
        earlier = list(first.others)
        for _ in range(_MOST_RERUNS if may_be_right else 1):
            again = self.play(ready)
            last = again[-1].turn
            if last is None or (last.is_waiting and not first.is_waiting):
                return None
            if again[-1].gist is None:
                if not may_be_right:  # What it expects did not come the first time.
                    return None
                self._lateness.arrivals += earlier
                return again
            earlier += last.others
        strangers = unrepeated(first.others, last.others) if last else []
        self._lateness.arrivals += strangers
        return again if strangers else None

    def _step(self, ready: Ready, keep_state: bool) -> Played:
        address, exchanges = self._stage.address, ready.terms.get("exchanges", [])
        try:
            turn = Turn(exchanges, address, lenient=self.witness is not None)
        except ValueError as error:
            return self._faulted(ready.vector, f"a response cannot be sent: {error}")
        self.conversation.make_ready()
        self._stage.play(turn)
        try:
            answer = self._ask(ready, keep_state)
            if not self.conversation.is_running:
                self.conversation.drop()  # After a time-out, it would go on sending.
        finally:
            self._stage.play(None)
        if isinstance(answer, bytes):
            answer = answer.replace(address.encode(), ADDRESS.encode())
            if any(each["response"].get("cutShort") for each in exchanges[: len(turn.taken)]):
                answer = _with_lost_connections_excused(answer)
        played = self._judged(ready, answer)._replace(turn=turn)
        wrong = turn.wrong(self._comparer)
        if wrong is None:
            return played
        why, gist = wrong.reason, {"exchanges": wrong.gist}
        if played.why:
            gist.update(observation(answer, ready.vector.operation.sync) or {})
            is_lost = isinstance(answer, Fault)
            why = f"{played.why}\nand: {why}" if is_lost else f"{why}\nand the result: {played.why}"
        elif turn.is_waiting and not turn.others and self._comes_late(turn):
            why = why.replace("did not come", "came only after the adapter had answered", 1)
        return played._replace(why=why, gist=gist)

    def _comes_late(self, turn: Turn) -> bool:
        """Waits for a missing request, which the next vector might take for its own."""
        if self._vain_waits == _MOST_VAIN_WAITS:
            return False
        deadline, came = time.monotonic() + _PATIENCE_SECONDS, False
        while turn.is_waiting and (late := self._stage.take_late(deadline - time.monotonic())):
            for arrival in late:
                if turn.take(arrival.request):
                    came = True
                else:
                    self._lateness.arrivals.append(arrival)
        self._vain_waits = 0 if came else self._vain_waits + 1
        return came

    def review(self, results: list[Result]) -> list[str]:
        """Fails the vectors that sent late requests, and returns those requests that have none."""
        can_restart = self.conversation.channel.can_restart
        trial = Trial(self._trial, self.conversation.finish) if can_restart else None
        senders, problems = self._lateness.trace(trial)
        for number, result in enumerate(results if senders else ()):
            request = senders.get(result.vector.id)
            if request and (result.verdict == PASS or result.reason == STALE):
                why, gist = self._late(request)
                settled = self._settle(result.vector, encode({"value": gist}), why, result.seconds)
                results[number] = settled._replace(output="")
        return problems

    def _trial(self, group: Sequence[Ready]) -> list[Turn]:
        """Runs vectors in a process of their own."""
        self.conversation.drop()
        self._stage.take_late()
        return [each.turn for ready in group for each in self.play(ready) if each.turn]


def _with_lost_connections_excused(answer: bytes) -> bytes:
    """Where the judge itself cut a response short, the error for that is no bug."""
    with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):
        message = decode(answer)
        message["raised"] = [e for e in message["raised"] if not bugs.is_lost_connection(e)]
        return encode(message)
    return answer
