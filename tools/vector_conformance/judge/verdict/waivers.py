"""A waiver file as the judge gets it, and the known wrong answers that it pins."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from ...core.masking import Secrets
from ...core.plan import Terms
from ...core.text import indent
from ...core.values import Json, encode
from ..harness.protocol import Fault, is_crash, is_time_out
from . import answers

# The ways to fail, as `failsWith` names them.
KINDS = {
    "value": "a wrong value",
    "error": "an error",
    "fault": "a fault",
    "crash": "a crash",
    "timeout": "a time-out",
}
CHANGED = "the vector is waived, but it now fails in another way"


class Waiver(TypedDict, total=False):
    """An entry has a reason, and at most one of `observed`, `observedError` and `failsWith`."""

    reason: str
    observed: Json
    observedError: Json
    match: dict[str, Json]
    failsWith: str


class WaiverFile(NamedTuple):
    """Waivers by their keys as written, and the reason for each unsupported feature."""

    path: str = ""
    waivers: Mapping[str, Waiver] = {}
    unsupported: Mapping[str, str] = {}

    def unpinned(self) -> WaiverFile:
        """Returns the same waivers, each for any wrong answer."""
        bare = {key: Waiver(reason=each["reason"]) for key, each in self.waivers.items()}
        return self._replace(waivers=bare)

    def stored(self) -> bytes:
        """Returns what `read_stored` reads."""
        return encode(self._asdict()) + b"\n"


NO_WAIVERS = WaiverFile()


def read_stored(path: str | None) -> WaiverFile:
    """Loads a lowered waiver file. With no path there are no waivers."""
    if not path:
        return NO_WAIVERS
    with open(path, "rb") as stream:
        return WaiverFile(**json.load(stream))


def kind_of(answer: bytes | Fault, sync: bool) -> str:
    """Returns the key of KINDS for an answer."""
    if is_time_out(answer):
        return "timeout"
    if is_crash(answer):
        return "crash"
    return next(iter(answers.observation(answer, sync) or ["fault"]))


def change(
    waiver: Waiver, answer: bytes | Fault, why: str, sync: bool, secrets: Secrets, timeout: float
) -> str:
    """Returns why a waiver does not cover a failure, or nothing if it does."""
    kind = kind_of(answer, sync)
    pinned = "value" if "observed" in waiver else "error" if "observedError" in waiver else ""
    known = pinned or waiver.get("failsWith")
    if kind != known and (known or kind not in ("value", "error")):
        was = KINDS[known] if known else "a wrong answer"
        return f"{CHANGED}: with {KINDS[kind]}, where its waiver has {was}\n{why}"
    if not pinned:
        return ""
    terms = Terms(error=True) if pinned == "error" else Terms()
    if "match" in waiver:
        terms["match"] = waiver["match"]
    wanted = encode(waiver["observedError"] if pinned == "error" else waiver["observed"])
    observed = encode(answers.observation(answer, sync))
    if not (differs := answers.objection(observed, wanted, terms, sync, secrets, timeout)):
        return ""
    return (
        f"{CHANGED}\nagainst its waiver, it\n{indent(differs)}\nagainst the vector:\n{indent(why)}"
    )
