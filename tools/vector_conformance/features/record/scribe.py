"""Works out what to write for a vector, from the way that it went."""

import json
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...core.masking import Secrets
from ...core.plan import Vector, unpack
from ...core.values import Json, Place, quote
from ...judge.http.stage import Turn
from ...judge.play.steps import Played
from ...judge.verdict import diff
from ...judge.verdict.answers import observation, read
from ...judge.verdict.compare import differences
from ...judge.verdict.matchers import compile_match
from ...judge.verdict.verdicts import FAIL, Result, terms_of
from ...sources import editing
from ...sources.lowering import Lowering
from . import requests
from .environment import likely_secrets
from .requests import NotRecordableError
from .revising import as_written, revised

_FROM_THE_ENVIRONMENT = "the answer may hold the value of an environment variable"
_UPDATE = "To change what the vector says, add --update."
_OUTAGE = re.compile(
    rb"connect(ion)? ?(refused|reset|aborted|error|exception|timeout)|timed out|deadline.exceeded"
    rb"|(could not|failed to|unable to) connect|error sending request|fetch failed|socket hang up"
    rb"|\bE(CONN[A-Z]+|TIMEDOUT|NOTFOUND|AI_AGAIN)\b|(network|host) is unreachable|i/o timeout"
    rb"|no such host|unknownhost|name or service not known|name resolution|nodename nor servname"
    rb"|service unavailable|bad gateway|gateway time-?out|too many requests",
    re.I,
)


class Change(NamedTuple):
    """A key to set in the object at a place."""

    place: Place
    key: str
    value: Json


class Scribe:
    """Its methods raise NotRecordableError. `public` is the text of the vector files."""

    def __init__(
        self,
        lowering: Lowering,
        documents: Callable[[str], Json],
        update: bool,
        public: str,
        known: Secrets,
    ) -> None:
        self._lowering, self._documents, self._update = lowering, documents, update
        self._public = public
        self.secrets = likely_secrets(public, known)

    def of_result(self, result: Result, place: Place) -> list[Change]:
        """Returns the changes for a single call that did not pass."""
        found = _expectation(result, self.secrets, self._lowering)
        if isinstance(found, str):
            raise NotRecordableError(found)
        (key, value), terms = found, terms_of(result.vector)
        if key == "expected" and "unrecorded" not in terms and self._lowering.services:
            written = editing.at(self._documents(result.vector.operation.source), (*place, key))
            value = as_written(written, json.loads(unpack(result.vector.case)[1]), value)
        changes = [] if "anyError" in terms else [Change(place, key, value)]
        old, items = terms.get("items", []), read(result.answer or b"").get("items", [])
        if old or items:
            rules = compile_match(terms.get("matchItems", {}), old)[0]
            changes.append(Change(place, "itemsBeforeError", revised(old, items, rules)))
        return self._without_leaks(changes, "the answer")

    def of_steps(
        self, played: Sequence[Played], again: Sequence[Played], vector: Vector, place: Place
    ) -> list[Change]:
        """Returns the changes for a vector that ran step by step. `again` is a second run."""
        changes = []
        for number, (step, answer, why, _, turn, gist) in enumerate(played):
            at = (*place, "steps", number) if vector.operation.steps else place
            if gist is not None or observation(answer, step.operation.sync) is None:
                raise NotRecordableError(why)
            if why and not self._update and "unrecorded" not in terms_of(step):
                raise NotRecordableError(f"{why}\n{_UPDATE}")
            if why and b'"$answer"' in unpack(step.case)[1]:
                raise NotRecordableError(f"{why}\nOnly its author can change an `$answer`.")
            if why and "env" in terms_of(vector):
                raise NotRecordableError(_FROM_THE_ENVIRONMENT)
            if why:
                changes += self.of_result(Result(step, FAIL, why, answer=answer), at)
            if turn is not None:
                changes += self._of_turn(
                    turn, again[number].turn if again[number:] else None, step, at
                )
        return changes

    def _of_turn(self, turn: Turn, again: Turn | None, step: Vector, place: Place) -> list[Change]:
        changes = []
        written = editing.at(self._documents(step.operation.source), place)
        for number, exchange in enumerate(terms_of(step).get("exchanges", ())):
            if "request" not in exchange:
                request = requests.new_request(turn, again, number, self._public)
            elif not (why := requests.objection(turn, number, self.secrets)):
                continue
            elif self._update and isinstance(written.get("httpExchanges"), list):
                old = written["httpExchanges"][number]["request"]
                request = requests.revised_request(turn, number, old, self._public)
            else:
                raise NotRecordableError(f"request {number + 1} {why}\n{_UPDATE}")
            changes.append(Change((*place, "httpExchanges", number), "request", request))
        return self._without_leaks(changes, "a request")

    def _without_leaks(self, changes: list[Change], what: str) -> list[Change]:
        for text in (quote(change.value) for change in changes):
            if leaks := self.secrets.find(text):
                raise NotRecordableError(f"{what} holds the value of ${leaks[0][2]}")
        return changes


def _expectation(result: Result, secrets: Secrets, lowering: Lowering) -> tuple[str, Json] | str:
    """Returns the key and value to write, or why there are none."""
    terms, operation = terms_of(result.vector), result.vector.operation
    observed = observation(result.answer, operation.sync)
    if observed is None or result.verdict != FAIL:
        return result.reason
    (kind,) = observed
    answer = read(result.answer or b"")[kind]
    is_error, is_new = kind == "error", "unrecorded" in terms
    if "env" in terms:
        return _FROM_THE_ENVIRONMENT
    if not is_new and is_error != ("error" in terms):
        return f"{result.reason}\nIf that is right, delete the expectation and record again."
    if is_error and _is_outage(result):
        return f"this looks like an outage: {diff.show(answer, secrets)}"

    match, value = terms.get("match", {}), answer
    if not is_new:
        expected = json.loads(unpack(result.vector.case)[1])
        value = revised(expected, answer, compile_match(match, expected)[0])
    elif any(rule in quote(list(match.values())) for rule in ('"regex"', '"oneOf"')):
        return "its `match` needs a pattern or choices, which only its author can give"
    services = lowering.services
    rpc = services.rpc(operation.contract, operation.name) if services else None
    if rpc and not is_error:
        from ...sources.protobuf.services import unfit_answer

        if cause := unfit_answer(rpc, answer, match):
            return cause
        if is_new:  # Its `match` may still spell fields as the .proto file does.
            return "expected", value
    rules, flaws = compile_match(match, value)
    if flaws:
        return flaws[0].cause
    if why := diff.describe(differences(value, answer, rules), secrets):
        return f"only its author can change what its `match` needs: it {why}"
    return ("expectedError" if is_error else "expected"), value


def _is_outage(result: Result) -> bool:
    """Tells whether an error, or its cause, names a failed connection that the vector does not."""
    answer = result.answer if isinstance(result.answer, bytes) else b""
    return bool(_OUTAGE.search(answer)) and not _OUTAGE.search(unpack(result.vector.case)[3])
