"""Does work in copies of this process, each with its own main thread, signals and timers."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

from ...core.errors import RED, HarnessStartError, InputError
from ..stopping import Stopped
from .children import ending

Work = Callable[[], Iterable[Any]]
_FORK = multiprocessing.get_context("fork")


class Forks:
    """Copies at work. None waits for its messages to be taken."""

    def __init__(self) -> None:
        self._copies: list[Any] = []
        self._messages: list[deque[Any]] = []
        self._open: dict[Any, int] = {}

    def take(self, number: int) -> Any:
        """Returns what one copy yields next. Raises what it raised, or HarnessStartError."""
        while not self._messages[number]:
            if number not in self._open.values():
                self._copies[number].join()
                how = ending(self._copies[number].exitcode)
                raise HarnessStartError(f"A process of the judge {how}.")
            for connection in wait(list(self._open)):
                self._receive(connection)
        message = self._messages[number].popleft()
        if isinstance(message, Exception):
            raise message
        return message

    def _receive(self, connection: Any) -> None:
        try:
            self._messages[self._open[connection]].append(connection.recv())
        except (EOFError, OSError):
            del self._open[connection]
            connection.close()

    def start(self, work: Work, lifeline: tuple[int, int]) -> None:
        """Starts one more copy."""
        ours, theirs = _FORK.Pipe(duplex=False)
        with theirs:
            copy = _FORK.Process(target=_serve, args=(work, theirs, lifeline))
            copy.start()
        self._open[ours] = len(self._copies)
        self._copies.append(copy)
        self._messages.append(deque())

    def join(self) -> None:
        """Waits for each copy to end, and keeps what it says on its way out."""
        while self._open:
            for connection in wait(list(self._open)):
                self._receive(connection)
        for copy in self._copies:
            copy.join()


@contextlib.contextmanager
def forked(works: Sequence[Work]) -> Iterator[Forks]:
    """Starts a copy for each piece of work. None outlives the block, or this process."""
    forks, lifeline = Forks(), os.pipe()
    try:
        for work in works:
            forks.start(work, lifeline)
        yield forks
    finally:
        for end in lifeline:
            os.close(end)
        forks.join()


def _serve(work: Work, connection: Connection, lifeline: tuple[int, int]) -> None:
    """A terminal signals the whole group, but only the first process decides what follows."""
    os.close(lifeline[1])
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    signal.signal(signal.SIGUSR1, _leave)
    threading.Thread(target=_watch, args=(lifeline[0],), daemon=True).start()
    with contextlib.suppress(BrokenPipeError):
        try:
            for message in work():
                connection.send(message)
        except (HarnessStartError, InputError, OSError, MemoryError, RecursionError) as error:
            connection.send(error)
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)


def _leave(_number: int, _frame: object) -> None:
    raise Stopped(RED, "from outside")


def _watch(lifeline: int) -> None:
    """The pipe ends even if the first process is killed outright."""
    os.read(lifeline, 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
