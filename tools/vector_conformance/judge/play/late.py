"""Finds the vector that sent a late request.

A client keeps its address and its connections, so nothing in a request names its sender. The
vectors that ran just before it came are run again, by halves, until one alone sends it.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...core.text import one_line
from ..http.showing import Comparer
from ..http.stage import Arrival, Stage, Turn
from ..http.wire import Received
from ..verdict.verdicts import Ready

_HORIZON_SECONDS = 3.0
_MARGIN_SECONDS = 0.3
_SEARCH_SECONDS = 20.0
_IN_FLIGHT_SECONDS = 0.01
_MOST_SHOWN = 5


class Trial(NamedTuple):
    """Runs vectors in a fresh process, and lets that process end."""

    run: Callable[[Sequence[Ready]], Sequence[Turn]]
    end: Callable[[], None]


class _Run(NamedTuple):
    ready: Ready
    started: float
    ended: float


def _kind(request: Received) -> tuple[str, str]:
    return request.method, request.path


def unrepeated(first: Sequence[Arrival], second: Sequence[Arrival]) -> list[Arrival]:
    """Returns the requests that only a first run got, or none if the second got new ones."""
    left = list(first)
    for arrival in second:
        same = [each for each in left if _kind(each.request) == _kind(arrival.request)]
        if not same:
            return []
        left.remove(same[0])
    return left


class Lateness:
    """`arrivals` are the requests that belong to no vector yet."""

    def __init__(self, stage: Stage, comparer: Comparer) -> None:
        self._stage, self._comparer = stage, comparer
        self._runs: list[_Run] = []
        self.arrivals: list[Arrival] = []

    def ran(self, ready: Ready, started: float) -> None:
        """Notes that a vector has just answered."""
        self._runs.append(_Run(ready, started, time.monotonic()))

    def wait_for_quiet(self, seconds: float) -> None:
        """Returns once so long has passed since the last vector answered."""
        if self._runs:
            time.sleep(max(self._runs[-1].ended + seconds - time.monotonic(), 0))

    def trace(self, trial: Trial | None) -> tuple[dict[str, Received], list[str]]:
        """Returns a request for each sender's id, and a problem for each request with no sender."""
        self.arrivals += self._stage.take_late(_IN_FLIGHT_SECONDS)
        untraced = {_kind(each.request): each for each in reversed(self.arrivals)}
        senders: dict[str, Received] = {}
        if trial is not None and untraced:
            suspects = [run for run in self._runs if self._delay(run) is not None]
            groups, deadline = [suspects] if suspects else [], time.monotonic() + _SEARCH_SECONDS
            while groups and time.monotonic() < deadline:
                group = groups.pop()
                sent = self._sent_by(group, trial)
                if sent and len(group) > 1:
                    groups += [group[: len(group) // 2], group[len(group) // 2 :]]
                elif sent:
                    senders[group[0].ready.vector.id] = sent[0]
                    for request in sent:
                        untraced.pop(_kind(request), None)
            if groups and not untraced:
                return senders, [
                    "More vectors may have sent late requests. The search was cut off."
                ]
        first = sorted(untraced.values(), key=lambda each: each.time)[:_MOST_SHOWN]
        return senders, [self._problem(each, trial is not None) for each in first]

    def _delay(self, run: _Run) -> float | None:
        """Returns how late this vector's request was at most, or None if it sent none."""
        delays = [each.time - run.ended for each in self.arrivals if each.time > run.started]
        return max((delay for delay in delays if delay < _HORIZON_SECONDS), default=None)

    def _sent_by(self, group: Sequence[_Run], trial: Trial) -> list[Received]:
        kinds = {_kind(each.request) for each in self.arrivals}
        came = [other for turn in trial.run([run.ready for run in group]) for other in turn.others]
        delay = max(self._delay(run) or 0 for run in group)
        deadline = time.monotonic() + max(delay, 0) + _MARGIN_SECONDS
        sent: list[Received] = []
        has_ended = False
        while True:
            sent += [each.request for each in came if _kind(each.request) in kinds]
            # Of one vector, every kind of request is wanted. Of a group, one is enough.
            is_enough = sent and (len(group) > 1 or kinds <= set(map(_kind, sent)))
            if is_enough or has_ended:
                return sent
            # An event loop stands still while its harness waits for a request.
            if has_ended := time.monotonic() > deadline:
                trial.end()
                deadline = time.monotonic() + _IN_FLIGHT_SECONDS
            came = self._stage.take_late(deadline - time.monotonic())

    def _problem(self, arrival: Arrival, searched: bool) -> str:
        before = [run for run in self._runs if run.ended < arrival.time]
        if not before:
            return (
                f"A request came before the first vector.\n{self._comparer.came(arrival.request)}"
            )
        hint = "It did not recur." if searched else "`vector-conformance run` finds out which."
        return (
            f"A request came late, from {one_line(before[-1].ready.vector.id)} or a vector before"
            f" it. {hint}\n{self._comparer.came(arrival.request)}"
        )
