"""Puts the same inputs to every implementation at once."""

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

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

_BATCH_CASES = 512
_BATCH_BYTES = 256 * 1024
_LEAST_PATIENCE = 0.25
_PATIENCE_FACTOR = 20


class _Question(NamedTuple):
    operation: Operation
    cases: Sequence[Case]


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

    def replies(self, question: _Question, most_losses: int) -> Iterator[Reply | None]:
        """Yields a reply to each case, and None for those left after so many crashes or hangs."""
        key, losses = self.adapters[question.operation.key], 0
        replies = self.conversation.ask("invoke", key, *question)
        for position in range(len(question.cases)):
            if losses >= most_losses:
                yield None
                continue
            started = time.monotonic()
            reply = next(replies)
            if isinstance(reply, Fault):
                # Only a harness that is gone can be left with cases unanswered.
                losses += is_crash(reply) or is_time_out(reply)
                if is_time_out(reply):
                    patience = max(_LEAST_PATIENCE, _PATIENCE_FACTOR * self._slowest)
                    self.conversation.timeout = min(self.timeout, patience)
                    reply = Fault(timed_out(self.timeout))
            elif position and not losses:  # The first reply may have waited for a start.
                self._slowest = max(self._slowest, time.monotonic() - started)
            yield reply

    def has(self, token: str, operation: Operation, case: Case) -> bool:
        """Tells whether a capability is available."""
        if token not in self.capabilities:
            return False
        (reply,) = self.conversation.ask("probe", token, operation, [case._replace(input=b"null")])
        return answers.read(reply).get("value") is True


class Panel:
    """The implementations, in order. Use it in a `with`, which leaves no process behind."""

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

    def __enter__(self) -> "Panel":
        return self

    def __exit__(self, *_: object) -> None:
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
        self, operation: Operation, cases: Sequence[Case], most_losses: int = 1
    ) -> Iterator[Replies | None]:
        """Yields the replies to each case, or None where one was left out after losses."""
        members = self.serving(operation)
        for batch in _batches(cases):
            question = _Question(operation, batch)
            streams = [member.replies(question, most_losses) for member in members]
            # Taking one reply from each sets them all to work.
            columns = [[next(stream)] for stream in streams]
            for column, stream in zip(columns, streams, strict=True):
                column.extend(stream)
            for row in zip(*columns, strict=True):
                yield None if None in row else row


def _batches(cases: Sequence[Case]) -> Iterator[list[Case]]:
    batch: list[Case] = []
    size = 0
    for case in cases:
        batch.append(case)
        size += len(case.input) + len(case.vector)
        if len(batch) == _BATCH_CASES or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
