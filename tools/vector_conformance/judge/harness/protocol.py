"""The judge's side of the protocol, which docs/protocol.md defines."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...core import references
from ...core.errors import HarnessLostError, HarnessStartError
from ...core.masking import Secrets
from ...core.plan import Operation
from ...core.text import cut_middle, indent, printable
from ...core.values import FlawError, Json, decode, encode
from .. import bugs
from .hello import Registry, registry_in

DEFAULT_TIMEOUT = 30.0
NO_HELLO = "it gave no answer"
_TIMED_OUT = "timed out: "
_CRASHED = "crashed: "
_START_SECONDS = 60.0
_MOST_STRAYS = 10
_OUTPUT_CHARACTERS = 4000


class Channel:
    """A way to exchange lines with a harness. Deadlines are on the monotonic clock.

    `port` is where a server of the judge's must listen, and `env` goes out with each batch.
    """

    has_adapter = True
    can_restart = True
    port = 0
    env: Mapping[str, str] = {}

    def point_at(self, address: str) -> None:
        """Tells the harness, which has not started, where the server is."""

    def start(self) -> None:
        """Makes the harness ready to say hello."""

    def send(self, line: bytes, deadline: float) -> None:
        """Writes one line."""
        raise NotImplementedError

    def receive(self, deadline: float, awaited: int = 1) -> bytes:
        """Reads one line."""
        raise NotImplementedError

    def unread(self) -> list[bytes]:
        """Takes the lines that have come, and waits for none."""
        return []

    def output(self, turn: int) -> str:
        """Returns what the adapter printed in one turn."""
        return ""

    def finish(self) -> None:
        """Lets the harness end by itself."""

    def stop(self) -> None:
        """Ends the harness."""


class Case(NamedTuple):
    """What the harness needs to know of one vector, as JSON."""

    input: bytes
    vector: bytes


class Fault(NamedTuple):
    """Stands for the answer to a case that went wrong outside the adapter's own error path."""

    cause: str


class Conversation:
    """Puts questions to a harness, and starts it again whenever it is lost.

    `strays` holds the failures that belong to no vector. `resources` are closed with it.
    """

    def __init__(
        self, channel: Channel, secrets: Secrets, timeout: float = DEFAULT_TIMEOUT
    ) -> None:
        self.channel = channel
        self._secrets = secrets
        self.timeout = timeout
        self.strays: list[str] = []
        self.resources = contextlib.ExitStack()
        self._language = ""
        self._running = False
        self._turn = 0
        self._output: str | None = None

    def start(self) -> Registry:
        """Starts the harness and returns its registry. Raises HarnessStartError."""
        self.channel.stop()
        self.channel.start()
        self._turn, self._output = 0, None
        patience = max(_START_SECONDS, self.timeout)
        try:
            deadline = time.monotonic() + patience
            while self.is_stray(hello := decode(self.channel.receive(deadline))):
                pass
            registry = registry_in(hello)
        except TimeoutError:
            raise self._not_started(f"{NO_HELLO} in {patience:g} s") from None
        except (HarnessLostError, ValueError) as error:
            raise self._not_started(str(error)) from None
        self._running, self._language = True, registry.language
        return registry

    def _not_started(self, cause: str) -> HarnessStartError:
        return HarnessStartError(self._with_output(f"The adapter module did not load: {cause}."))

    def _with_output(self, message: str) -> str:
        return f"{self._secrets.mask(message)}\n{indent(self.output(), 4)}".rstrip()

    def is_stray(self, message: Json) -> bool:
        """Takes note of a message that tells of a failure in the background."""
        if not isinstance(message, dict) or message.get("type") != "stray":
            return False
        detail = indent(self._fit(str(message.get("detail", ""))), 4)
        self.note(f"Background work failed, and nothing caught it:\n{detail}")
        return True

    def note(self, stray: str) -> None:
        """Adds a failure that belongs to no vector."""
        if stray not in self.strays and len(self.strays) < _MOST_STRAYS:
            self.strays.append(stray)

    def _take_last_words(self) -> None:
        self._running = False
        for line in self.channel.unread():
            with contextlib.suppress(ValueError):
                self.is_stray(decode(line))

    def finish(self) -> None:
        """Lets the harness end. A failure on its way out is a stray."""
        if self._running:
            self._turn, self._output = self._turn + 1, None
            try:
                self.channel.finish()
            except HarnessLostError as error:
                self.note(self._with_output(f"After its last answer, {error}."))
            self._take_last_words()

    def close(self) -> None:
        """Leaves no process behind, and no port open."""
        with self.resources:
            self.channel.stop()

    def drop(self) -> None:
        """Ends the harness at once. The next question starts it again."""
        self.output()
        self._running = False
        self.channel.stop()

    def make_ready(self) -> None:
        """Starts the harness, unless it runs."""
        if not self._running:
            self.start()

    @property
    def is_running(self) -> bool:
        """Tells whether the harness outlived its last case."""
        return self._running

    @property
    def is_fresh(self) -> bool:
        """Tells whether the next case is the first of its process."""
        return not (self._running and self._turn)

    def output(self) -> str:
        """Returns what the adapter printed during the case that was answered last."""
        if self._output is None:
            self._output = self._fit(self.channel.output(self._turn))
        return self._output

    def _fit(self, text: str) -> str:
        text = self._secrets.mask(text)
        return text and printable(cut_middle(text, _OUTPUT_CHARACTERS)).strip("\n")

    def ask(
        self, kind: str, key: str, operation: Operation, cases: Sequence[Case]
    ) -> Iterator[bytes | Fault]:
        """Yields the answer to each case, as a JSON object, as it arrives.

        A harness answers in order, so the first case without an answer was running at a crash.
        The crash is that case's own only if it recurs where no other case has run.
        """
        done, suspicion = 0, ""
        while done < len(cases):
            self.make_ready()
            unsent = self._batch(kind, key, operation, cases[done:])
            while self._running and done < len(cases):
                answer = self._exchange(unsent, operation, len(cases) - done)
                unsent = b""
                if isinstance(answer, Fault) and is_crash(answer):
                    suspicion = self.examine(answer)
                    if self._turn > 1:
                        continue
                elif suspicion:
                    self.note(suspicion)
                done, suspicion = done + 1, ""
                yield answer

    def ask_one(
        self, key: str, operation: Operation, case: Case, keep_state: bool
    ) -> bytes | Fault:
        """Invokes an adapter once, even if it crashes."""
        self.make_ready()
        mark = b'"keepState":true,' if keep_state else b""
        return self._exchange(self._batch("invoke", key, operation, [case], mark), operation, 1)

    def examine(self, crash: Fault) -> str:
        """Returns what to say of a crash, should it not recur."""
        cause = crash.cause.removeprefix(_CRASHED)
        if bugs.died_of_a_stray(self._language, cause, self.output()):
            self.is_stray({"type": "stray", "detail": self.output()})
            return ""
        return self._with_output(f"Because of what an earlier vector left behind, {cause}.")

    def _batch(
        self, kind: str, key: str, operation: Operation, cases: Sequence[Case], mark: bytes = b""
    ) -> bytes:
        head: dict[str, Json] = {
            "type": kind,
            "key": key,
            "contract": operation.contract,
            "operation": operation.name,
            "baseDir": operation.base_dir,
        }
        if self.channel.env:
            head["env"] = self.channel.env
        body = b",".join(
            b'{"seq":%d,%b"input":%b,"vector":%b}' % (seq, mark, case.input, case.vector)
            for seq, case in enumerate(cases, self._turn + 1)
        )
        return b'%b,"cases":[%b]}' % (encode(head)[:-1], body)

    def _exchange(self, unsent: bytes, operation: Operation, awaited: int) -> bytes | Fault:
        self._turn, self._output = self._turn + 1, None
        deadline = time.monotonic() + self.timeout
        try:
            if unsent:
                self.channel.send(unsent, deadline)
            return self._answer(operation, deadline, awaited)
        except TimeoutError:
            cause = timed_out(self.timeout)
        except HarnessLostError as error:
            cause = f"{_CRASHED}{error}"
        self._take_last_words()
        return Fault(cause)

    def _answer(self, operation: Operation, deadline: float, awaited: int) -> bytes | Fault:
        """Returns the next answer, serving any `resolveInput` calls that come before it."""
        prefix = b'{"seq":%d,' % self._turn
        fault = None
        while True:
            line = self.channel.receive(deadline, awaited)
            if line.startswith(prefix):
                return fault or b"{" + line[len(prefix) :]
            message = _message(line)
            if message.get("seq") == self._turn:
                return fault or line
            if self.is_stray(message):
                continue
            if message.get("type") != "resolve":
                raise HarnessLostError(
                    f"the harness broke the protocol: answer {self._turn} is due"
                )
            try:
                value = references.resolve(message.get("value"), operation.base_dir, self._secrets)
                reply = {"type": "resolved", "value": value}
            except FlawError as error:
                # The adapter sees an error, which must not pass for an expected one.
                fault = Fault(f"resolveInput failed: {error}")
                reply = {"type": "resolved", "fault": fault.cause}
            self.channel.send(encode(reply), deadline)
            awaited = 1


def timed_out(seconds: float) -> str:
    """Returns the reason for an answer that did not come in time."""
    return f"{_TIMED_OUT}no answer in {seconds:g} s"


def is_time_out(answer: bytes | Fault | None) -> bool:
    """Tells a time-out from every other answer."""
    return isinstance(answer, Fault) and answer.cause.startswith(_TIMED_OUT)


def is_crash(answer: bytes | Fault | None) -> bool:
    """Tells whether the harness was lost in place of an answer."""
    return isinstance(answer, Fault) and answer.cause.startswith(_CRASHED)


def _message(line: bytes) -> dict[str, Json]:
    try:
        message = decode(line)
    except ValueError as error:
        raise HarnessLostError(f"the harness wrote a line that is not JSON: {error}") from None
    return message if isinstance(message, dict) else {}
