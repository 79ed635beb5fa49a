"""The judge under a language's own test framework, which starts it and runs the adapter itself.

It reads the folder `suite` that `emit` writes beside the judge.
"""

from __future__ import annotations

import json
import os
import re
import sys
import time
from typing import TypedDict

from ...core.errors import GREEN, RED, HarnessLostError, HarnessStartError, InputError
from ...core.plan import Plan, assemble, read_library
from ...core.text import one_line
from ...core.values import decode, encode
from ..harness.address import URL_VARIABLE, variables_for
from ..harness.protocol import Channel, Conversation, timed_out
from ..output import console
from ..output.explanation import with_explanation
from ..suite import Settings, open_judge, secrets_of
from ..verdict.verdicts import FAIL, PASS, Judge
from ..verdict.waivers import read_stored
from .staleness import new_imports, stale_sources

REGISTRY_TEST = "registry"
_ASKS_FOR_ENV = re.compile(rb'\{\s*"type"\s*:\s*"environment"\s*\}')
_LOOPBACK = re.compile(r"http://127\.0\.0\.1:([0-9]{1,5})/?")


class EmittedSuite(TypedDict):
    """suite.json. Paths start at the emitted folder; `fingerprints` are those of the sources."""

    fingerprints: dict[str, str]
    place: str
    base_dir: str | None
    must_have: list[str]
    vector_timeout: float


class _Parent(Channel):
    """The test process. The judge cannot interrupt it, so a late answer fails when it comes."""

    can_restart = False

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        # An adapter that reads the variable before the judge starts needs a port that is known.
        if chosen := _LOOPBACK.fullmatch(os.environ.get(URL_VARIABLE, "")):
            self.port = int(chosen[1])

    def point_at(self, address: str) -> None:
        self.env = variables_for(address, os.environ)

    def send(self, line: bytes, deadline: float = 0.0) -> None:
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()

    def receive(self, deadline: float, awaited: int = 1) -> bytes:
        line = sys.stdin.buffer.readline().rstrip(b"\r\n")
        if not line:
            raise SystemExit("The test process ended in the middle of a vector.")
        if _ASKS_FOR_ENV.fullmatch(line):
            self.send(encode({"type": "environment", "env": self.env}))
            return self.receive(deadline)
        if time.monotonic() > deadline and "seq" in (message := json.loads(line)):
            return encode({"seq": message["seq"], "fault": timed_out(self._timeout)})
        return line


def main(_command: str) -> int:
    """Lists the tests, then judges each one that the framework asks for."""
    here = os.path.abspath(sys.argv[0])
    out, stored = os.path.dirname(here), os.path.join(here, "suite")
    with open(os.path.join(stored, "suite.json"), "rb") as stream:
        suite: EmittedSuite = json.load(stream)
    base_dir = suite["base_dir"] and os.path.join(out, suite["base_dir"])
    library = read_library(os.path.join(stored, "index.json"), os.path.join(stored, "cases.tsv"))
    plan = assemble([library], out, base_dir)
    settings = Settings(
        timeout=suite["vector_timeout"],
        must_have=suite["must_have"],
        other_vectors=assemble([read_library(os.path.join(stored, "others.json"))]).vectors,
        waivers=read_stored(os.path.join(stored, "waivers.json")),
    )
    parent, secrets = _Parent(settings.timeout), secrets_of(plan, settings)
    try:
        judge = open_judge(plan, Conversation(parent, secrets, settings.timeout), secrets, settings)
        stale = list(stale_sources(suite["fingerprints"], out, suite["place"]))
        stale += new_imports(library.sources, suite["fingerprints"], out)
        _take_requests(parent, judge, plan, stale)
    except (HarnessStartError, HarnessLostError) as error:
        raise InputError(str(error)) from None
    problems = [*judge.conversation.strays, *judge.coverage.unsupported.supported().values()]
    problems += judge.review([])
    judge.conversation.close()
    sys.stderr.write(console.show_problems(problems))
    return RED if problems else GREEN


def _take_requests(parent: _Parent, judge: Judge, plan: Plan, stale: list[str]) -> None:
    names = [REGISTRY_TEST, *(one_line(vector.id) for vector in plan.vectors)]
    parent.send(encode({"type": "suite", "tests": names}))
    for line in sys.stdin.buffer:
        if judge.conversation.is_stray(request := decode(line)):
            continue
        number = request["test"]
        if number and not stale:
            (result,) = judge.judge([plan.vectors[number - 1]])
            outcome = result.verdict if result.verdict in (PASS, FAIL) else "skip"
            reason = result.reason
            if outcome == FAIL:
                reason = with_explanation(reason, result.vector, judge.secrets)
        else:
            reason = console.show_problems(stale or judge.coverage.problems).rstrip()
            outcome = FAIL if reason else PASS
        parent.send(encode({"type": "verdict", "outcome": outcome, "reason": reason}))
