"""Plays the server's part in one step's exchanges, and judges the requests that came."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

from ...core.text import count
from ...core.values import Json, pointer
from ..verdict.compare import ABSENT
from ..verdict.matchers import NO_RULES
from . import messages
from .listening import Listener, Reply
from .messages import Message
from .showing import ANY_REQUEST, Comparer
from .wire import Received

_MOST_KEPT = 100


class Arrival(NamedTuple):
    """A request that no exchange took, its time, and how many exchanges were over by then."""

    request: Received
    time: float
    after: int = 0


class Wrong(NamedTuple):
    """Why some exchanges fail, and the gist of that as a value, which a waiver can pin."""

    reason: str
    gist: Json


class Turn:
    """The exchanges of one step. A request that is not the next one uses up no response.

    An exchange that is still to be recorded takes any request, as all do if `lenient`.
    """

    def __init__(self, exchanges: Sequence[Json], address: str, lenient: bool = False) -> None:
        """Raises ValueError if a response cannot be sent."""
        self.address, self._lenient = address, lenient
        self.expected = [
            messages.message_of(each["request"])[0] if "request" in each else ANY_REQUEST
            for each in exchanges
        ]
        self._replies = [_reply(each["response"], address) for each in exchanges]
        self.taken: list[Received] = []
        self.others: list[Arrival] = []

    def reply_to(self, request: Received) -> Reply:
        """Takes note of a request, and returns its response."""
        number = len(self.taken)
        if self.take(request):
            return self._replies[number]
        if len(self.others) < _MOST_KEPT:
            self.others.append(Arrival(request, time.monotonic(), number))
        return _REFUSAL

    def take(self, request: Received) -> bool:
        """Takes a request if it is the next one."""
        if self.is_waiting and (
            self._lenient or self._fits(request, self.expected[len(self.taken)])
        ):
            self.taken.append(request)
            return True
        return False

    def _fits(self, request: Received, message: Message) -> bool:
        """Leaves patterns to `wrong`: on this thread, nothing could stop one that backtracks."""
        if message is ANY_REQUEST:
            return True
        if message.rules is not NO_RULES:
            message = message._replace(rules=messages.without_patterns(message.rules))
        return next(messages.mismatches(request, message, self.address), None) is None

    @property
    def is_waiting(self) -> bool:
        """Tells whether an expected request has not come."""
        return len(self.taken) < len(self.expected)

    def may_hold_a_stranger(self) -> bool:
        """Tells whether a request from an earlier vector could be all that went wrong."""
        met = self.expected[: len(self.taken)]
        return any(
            not self.is_waiting or any(self._fits(other.request, message) for message in met)
            for other in self.others
        )

    def wrong(self, comparer: Comparer) -> Wrong | None:
        """Returns the first thing that went wrong."""
        total = len(self.expected)
        # Of the requests that were taken, only the patterns are left to compare.
        pairs = enumerate(zip(() if self._lenient else self.taken, self.expected))
        doubtful = [(n, request) for n, (request, each) in pairs if each.rules is not NO_RULES]
        if self.is_waiting:
            doubtful += [(o.after, o.request) for o in self.others[:1]]
        for number, request in doubtful:
            if why := comparer.objection(request, self.expected[number]):
                gist = self._gist(request, self.expected[number])
                return Wrong(f"request {number + 1} of {total} {why}", {"wrongRequest": gist})
        if self.others:
            request, _, after = self.others[0]
            place = f"after {after} of {total}" if total else "where it expects none"
            reason = f"{count(len(self.others), 'request')} too many, {place}"
            gist = sorted({f"{o.request.method} {o.request.path}" for o in self.others})
            return Wrong(f"{reason}\n{comparer.came(request)}", {"extraRequests": gist})
        if self.is_waiting:
            number = len(self.taken)
            reason = f"request {number + 1} of {total} did not come"
            if self.expected[number] is not ANY_REQUEST:
                reason += f"\n{comparer.expected(self.expected[number])}"
            return Wrong(reason, {"missingRequest": number + 1})
        return None

    def _gist(self, request: Received, message: Message) -> Json:
        """Holds only the parts that differ, since those under a rule may vary."""
        loose = message._replace(rules=messages.without_patterns(message.rules))
        return {
            pointer(each.place): None if each.observed is ABSENT else each.observed
            for each in messages.mismatches(request, loose, self.address)
        }


def _reply(written: Json, address: str) -> Reply:
    message = messages.message_of(written)[0]
    value = messages.example(message, address)
    return Reply(value.get("status"), messages.outgoing(message, value, address))


# A status that clients do not retry.
_REFUSAL = _reply(
    {"status": 400, "body": {"error": {"message": "The vector does not expect this request."}}}, ""
)


class Stage:
    """The server of one run. `late` gathers the requests that come outside every turn."""

    def __init__(self, port: int = 0) -> None:
        self._changed = threading.Condition()
        self._turn: Turn | None = None
        self._late: list[Arrival] = []
        self._listener = Listener(self._reply_to, port)
        self.address = self._listener.address

    def _reply_to(self, request: Received) -> Reply:
        with self._changed:
            if self._turn is not None:
                return self._turn.reply_to(request)
            if len(self._late) < _MOST_KEPT:
                self._late.append(Arrival(request, time.monotonic()))
            self._changed.notify()
            return _REFUSAL

    def play(self, turn: Turn | None) -> None:
        """Gives the requests from now on to a turn, or to none."""
        with self._changed:
            self._turn = turn

    def take_late(self, patience: float = 0.0) -> list[Arrival]:
        """Takes the late requests. If there are none, it waits so long for one."""
        with self._changed:
            self._changed.wait_for(lambda: self._late, patience)
            late, self._late = self._late, []
        return late

    def close(self) -> None:
        """Leaves no port open."""
        self._listener.close()
