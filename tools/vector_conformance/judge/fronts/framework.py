"""The judge under a language's own test framework, which starts it and runs the adapter itself.

It reads the folder `suite` that `emit` writes beside the judge.
"""

from __future__ import annotations

import functools
import gc
import json
import os
import re
import sys
import time
from typing import TypedDict

from ...core.errors import GREEN, RED, HarnessLostError, HarnessStartError, InputError
from ...core.plan import Plan, Vector, assemble, read_library
from ...core.text import one_line
from ...core.values import decode, encode
from ..harness.address import URL_VARIABLE, variables_for
from ..harness.protocol import Channel, Conversation, timed_out
from ..suite import Settings, open_judge, secrets_of
from ..verdict.verdicts import FAIL, PASS, Judge, Result, terms_of
from ..verdict.waivers import read_stored
from .staleness import new_imports, stale_sources
from .stored_cases import StoredCases

REGISTRY_TEST = "registry"
_ASKS_FOR_ENV = re.compile(rb'\{\s*"type"\s*:\s*"environment"\s*\}')
_DECLINES = re.compile(rb'\{\s*"type"\s*:\s*"decline"\s*\}')
_LOOPBACK = re.compile(r"http://127\.0\.0\.1:([0-9]{1,5})/?")
# The time between an offer and its test is no vector's, so an offer lapses soon.
_OFFER_MILLISECONDS = 5
# An offer fits any pipe, so the judge is not left writing one when the test process ends.
_OFFER_BYTES = 4096


class EmittedSuite(TypedDict):
    """suite.json. Paths start at the emitted folder; `fingerprints` are those of the sources."""

    fingerprints: dict[str, str]
    place: str
    base_dir: str | None
    must_have: list[str]
    vector_timeout: float


class _NotTakenError(Exception):
    """A vector's first batch is not going to be answered."""


class _Parent(Channel):
    """The test process. The judge cannot interrupt it, so a late answer fails when it comes."""

    can_restart = False

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self.lines = sys.stdin.buffer
        self._requests = sys.stdout.buffer
        self._offer = b""  # What goes out with the next batch, and makes an offer of it.
        self._grace = 0.0
        # An adapter that reads the variable before the judge starts needs a port that is known.
        if chosen := _LOOPBACK.fullmatch(os.environ.get(URL_VARIABLE, "")):
            self.port = int(chosen[1])

    def point_at(self, address: str) -> None:
        self.env = variables_for(address, os.environ)

    def send(self, line: bytes, deadline: float = 0.0) -> None:
        if self._offer:
            if len(line) >= _OFFER_BYTES:
                raise _NotTakenError
            line, self._offer = self._offer + line, b""
        self._requests.write(line + b"\n")
        self._requests.flush()

    def receive(self, deadline: float, awaited: int = 1) -> bytes:
        line = self.lines.readline().rstrip(b"\r\n")
        if not line.startswith(b'{"seq":'):
            if not line:
                raise SystemExit("The test process ended in the middle of a vector.")
            if self._grace and _DECLINES.fullmatch(line):
                raise _NotTakenError
            if _ASKS_FOR_ENV.fullmatch(line):
                self.send(encode({"type": "environment", "env": self.env}))
                return self.receive(deadline)
        if time.monotonic() > deadline + self._grace and "seq" in (message := json.loads(line)):
            return encode({"seq": message["seq"], "fault": timed_out(self._timeout)})
        return line

    def send_with_offer(
        self, verdict: bytes, number: int, judge: Judge, vector: Vector
    ) -> Result | None:
        """Sends a verdict and the next test's first batch. Returns its result, if it ran."""
        self._offer = b'%b,"next":%d,"withinMs":%d}\n' % (verdict[:-1], number, _OFFER_MILLISECONDS)
        self._grace = _OFFER_MILLISECONDS / 1000
        result: Result | None
        try:
            (result,) = judge.judge([vector])
        except _NotTakenError:
            result = None
        self._grace = 0.0
        if not self._offer:
            return result
        self._offer = b""
        self.send(verdict)
        return None


def main(_command: str) -> int:
    """Lists the tests, then judges each one that the framework asks for."""
    gc.disable()  # Loading makes many objects, and no cycles.
    here = os.path.abspath(sys.argv[0])
    out, stored = os.path.dirname(here), os.path.join(here, "suite")
    with open(os.path.join(stored, "suite.json"), "rb") as stream:
        suite: EmittedSuite = json.load(stream)
    base_dir = suite["base_dir"] and os.path.join(out, suite["base_dir"])
    library = read_library(os.path.join(stored, "index.json"))
    plan = assemble([library], out, base_dir)
    settings = Settings(
        timeout=suite["vector_timeout"],
        must_have=suite["must_have"],
        other_vectors=assemble([read_library(os.path.join(stored, "others.json"))]).vectors,
        waivers=read_stored(os.path.join(stored, "waivers.json")),
    )
    gc.freeze()
    gc.enable()
    parent, secrets = _Parent(settings.timeout), secrets_of(plan, settings)
    with open(os.path.join(stored, "cases.tsv"), "rb") as stream:
        cases = StoredCases(stream, len(plan.vectors))
        conversation = Conversation(parent, secrets, settings.timeout)
        try:
            judge = open_judge(plan, conversation, secrets, settings)
            stale = list(stale_sources(suite["fingerprints"], out, suite["place"]))
            stale += new_imports(library.sources, suite["fingerprints"], out)
            _Tests(parent, judge, plan, cases, stale).serve()
        except (HarnessStartError, HarnessLostError) as error:
            raise InputError(str(error)) from None
    problems = [*conversation.strays, *judge.coverage.unsupported.supported().values()]
    problems += judge.review([])
    conversation.close()
    sys.stderr.write(_shown(problems))
    return RED if problems else GREEN


class _Tests:
    """The registry's test, whose number is 0, and then one for each vector."""

    def __init__(
        self, parent: _Parent, judge: Judge, plan: Plan, cases: StoredCases, stale: list[str]
    ) -> None:
        self._parent, self._judge, self._vectors = parent, judge, plan.vectors
        self._cases, self._stale = cases, stale

    def serve(self) -> None:
        """Lists the tests, and gives verdicts until the requests end."""
        names = [REGISTRY_TEST, *(one_line(vector.id) for vector in self._vectors)]
        self._parent.send(encode({"type": "suite", "tests": names}))
        following = None
        for line in self._parent.lines:
            if self._judge.conversation.is_stray(request := decode(line)):
                continue
            number = request["test"]
            if not number or self._stale:
                reason = _shown(self._stale or self._judge.coverage.problems).rstrip()
                self._parent.send(_verdict(FAIL if reason else PASS, reason))
            else:
                (result,) = self._judge.judge([self._vector(number)])
                # A framework that has taken two tests in order is likely to go on so.
                if request.get("offers") and number == following:
                    number = self._keep_offering(number, result)
                else:
                    self._parent.send(self._verdict_on(result))
            following = number + 1

    def _keep_offering(self, number: int, result: Result | None) -> int:
        """Gives a verdict, and runs tests while each offer is taken. Returns the last one run."""
        while result is not None:
            verdict = self._verdict_on(result)
            vector = self._vector(number + 1) if number < len(self._vectors) else None
            if vector is None or not self._can_offer(vector):
                self._parent.send(verdict)
                break
            result = self._parent.send_with_offer(verdict, number + 1, self._judge, vector)
            number += result is not None
        return number

    def _can_offer(self, vector: Vector) -> bool:
        """No file may be read, and no server's turn begin, before the test itself has begun."""
        return not (self._parent.env or vector.operation.steps or "references" in terms_of(vector))

    def _vector(self, number: int) -> Vector:
        id_, named, operation, _, features = self._vectors[number - 1]
        return Vector(id_, named, operation, self._cases.read(number - 1), features)

    def _verdict_on(self, result: Result) -> bytes:
        if result.verdict == PASS:
            return _verdict(PASS, "")
        if result.verdict != FAIL:
            return _verdict("skip", result.reason)
        from ..output.explanation import with_explanation

        return _verdict(FAIL, with_explanation(result.reason, result.vector, self._judge.secrets))


@functools.lru_cache(maxsize=1)
def _verdict(outcome: str, reason: str) -> bytes:
    return encode({"type": "verdict", "outcome": outcome, "reason": reason})


def _shown(problems: list[str]) -> str:
    """The judge is compiled at each start, so a green run does not load the code for output."""
    if not problems:
        return ""
    from ..output.console import show_problems

    return show_problems(problems)
