"""Puts the same inputs to every implementation at once."""

import contextlib
import itertools
import time
from collections.abc import Iterator, Mapping, Sequence

from ...core.errors import HarnessStartError
from ...core.masking import Secrets
from ...core.plan import Operation, Vector
from ...judge.harness.protocol import (
    Case,
    Channel,
    Conversation,
    Fault,
    is_crash,
    is_time_out,
    timed_out,
)
from ...judge.verdict import answers
from ...judge.verdict.registry import cover

Reply = bytes | Fault
Replies = tuple[Reply, ...]

_FIRST_BATCH, _BATCH_CASES = 8, 512
_BATCH_SECONDS = 0.3
_BATCH_BYTES = 256 * 1024
_LEAST_PATIENCE = 0.25
_PATIENCE_FACTOR = 20


class Member:
    """One implementation. After it has hung once, it gets far less time than the time-out."""

    def __init__(self, name: str, conversation: Conversation) -> None:
        self.name = name
        self.conversation = conversation
        self.timeout = conversation.timeout
        self.adapters: dict[str, str] = {}
        self.capabilities: Sequence[str] = ()
        self._slowest = 0.0

    def start(self, vectors: Sequence[Vector]) -> None:
        """Starts the harness, afresh. Raises HarnessStartError."""
        try:
            registry = self.conversation.start()
        except HarnessStartError as error:
            raise HarnessStartError(f"{self.name}: {error}") from None
        self.adapters = cover(registry, vectors).adapters
        self.capabilities = registry.capabilities

    def replies(
        self, operation: Operation, cases: Sequence[Case], spare_losses: bool
    ) -> Iterator[Reply]:
        """Yields a reply to each case or, with `spare_losses`, up to a crash or a hang."""
        started = None  # Unknown while the harness may have to start.
        for reply in self.conversation.ask(
            "invoke", self.adapters[operation.key], operation, cases
        ):
            if is_time_out(reply):
                patience = max(_LEAST_PATIENCE, _PATIENCE_FACTOR * self._slowest)
                self.conversation.timeout = min(self.timeout, patience)
                reply = Fault(timed_out(self.timeout))
            elif started and not isinstance(reply, Fault):
                self._slowest = max(self._slowest, time.monotonic() - started)
            yield reply
            if spare_losses and not self.conversation.is_running:
                return
            started = time.monotonic() if self.conversation.is_running else None

    def has(self, token: str, operation: Operation, case: Case) -> bool:
        """Tells whether a capability is available."""
        if token not in self.capabilities:
            return False
        (reply,) = self.conversation.ask("probe", token, operation, [case._replace(input=b"null")])
        return answers.read(reply).get("value") is True


class Panel:
    """The implementations, in order."""

    def __init__(
        self,
        channels: Mapping[str, Channel],
        vectors: Sequence[Vector],
        secrets: Secrets,
        timeout: float,
    ) -> None:
        self.members = [
            Member(name, Conversation(channel, secrets, timeout))
            for name, channel in channels.items()
        ]
        self.secrets = secrets
        self._vectors = vectors
        self._batch_sizes: dict[str, int] = {}

    def close(self) -> None:
        """Leaves no process behind."""
        with contextlib.ExitStack() as stack:
            for member in self.members:
                stack.callback(member.conversation.close)

    def start(self) -> None:
        """Starts every harness, afresh. Raises HarnessStartError."""
        self.be_patient()
        for member in self.members:
            member.start(self._vectors)

    def be_patient(self) -> None:
        """Gives every implementation the whole time-out again."""
        for member in self.members:
            member.conversation.timeout = member.timeout

    def serving(self, operation: Operation) -> list[Member]:
        """Returns those that have an adapter for an operation."""
        return [member for member in self.members if operation.key in member.adapters]

    def ask(
        self, operation: Operation, cases: Sequence[Case], spare_losses: bool = False
    ) -> Iterator[Replies]:
        """Yields the replies to each case. `spare_losses` ends it after a crash or a hang."""
        members, done = self.serving(operation), 0
        while done < len(cases):
            size = self._batch_sizes.get(operation.key, _FIRST_BATCH)
            batch, started = _within_bytes(cases[done : done + size]), time.monotonic()
            streams = [member.replies(operation, batch, spare_losses) for member in members]
            # Taking one reply from each sets them all to work.
            columns = [[next(stream)] for stream in streams]
            for column, stream in zip(columns, streams, strict=True):
                column.extend(stream)
            # A slow operation gets small batches, so that progress shows.
            if len(batch) == size and time.monotonic() - started < _BATCH_SECONDS:
                self._batch_sizes[operation.key] = min(4 * size, _BATCH_CASES)
            for row in zip(*columns, strict=False):
                yield row
                if spare_losses and is_loss(row):
                    return
            done += len(batch)


def is_loss(replies: Replies | None) -> bool:
    """Tells whether an implementation crashed or hung."""
    if replies is None or Fault not in map(type, replies):
        return False
    return any(is_crash(reply) or is_time_out(reply) for reply in replies)


def _within_bytes(cases: Sequence[Case]) -> Sequence[Case]:
    sizes = itertools.accumulate(len(case.input) + len(case.vector) for case in cases)
    return cases[: 1 + sum(size <= _BATCH_BYTES for size in sizes)]
