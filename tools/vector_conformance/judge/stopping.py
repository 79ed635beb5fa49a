"""Ends work early, on a signal or a timer, by raising in the main thread."""

from __future__ import annotations

import contextlib
import signal
import time
from collections.abc import Iterator

_REQUESTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Stopped(SystemExit):
    """The run must end now. A suite catches this, to keep the verdicts that it has."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(status)
        self.cause = cause


def exit_on_signals() -> None:
    """Turns a request to terminate into Stopped, so that children are ended on the way."""

    def leave(number: int, _frame: object) -> None:
        # Bazel's wrapper passes on a signal that the whole group got, so it comes twice.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise Stopped(128 + number, f"by {signal.Signals(number).name}")

    for number in _REQUESTS:
        signal.signal(number, leave)


@contextlib.contextmanager
def time_limit(seconds: float, error: BaseException) -> Iterator[None]:
    """Raises `error` in a block that takes too long. Of nested limits, the nearest holds."""
    outer = signal.getitimer(signal.ITIMER_REAL)[0]
    if 0 < outer < seconds:
        yield
        return

    def ring(_number: int, _frame: object) -> None:
        raise error

    started, handler = time.monotonic(), signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e8))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if outer:
            signal.setitimer(signal.ITIMER_REAL, max(outer - (time.monotonic() - started), 1e-3))
