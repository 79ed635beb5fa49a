"""Takes each vector through its steps: adapter, requirements, invocation, comparison, waiver."""

from __future__ import annotations

import functools
import json
import time
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, Union

from ...core import references
from ...core.masking import Secrets
from ...core.plan import Terms, Vector, unpack
from ...core.text import one_line, printable
from ...core.values import FlawError, encode
from ..harness.hello import Registry
from ..harness.protocol import Case, Conversation, Fault, is_time_out
from . import answers, waivers
from .hangs import Hangs
from .registry import Coverage

PASS, FAIL, WAIVED, UNAVAILABLE = "pass", "fail", "waived", "unavailable"
NOT_RUN = "not-run"  # Only in a report that a build made.
VERDICTS = (PASS, FAIL, WAIVED, UNAVAILABLE, NOT_RUN)

# A batch spreads the cost of a round trip. After a crash, the rest of it is sent again.
# A harness parses it whole, which is slower once the values outgrow the processor's cache.
_BATCH_CASES = 512
_BATCH_BYTES = 64 * 1024
STALE = "the vector passes, so its waiver is stale: remove the waiver"


class Result(NamedTuple):
    """The verdict on one vector. `waivable` marks a failure that a waiver by id would cover.

    `answer` is kept when it was not the expected one.
    """

    vector: Vector
    verdict: str
    reason: str = ""
    output: str = ""
    seconds: float = 0.0
    waivable: bool = False
    answer: bytes | Fault | None = None


# An answer, and why it is wrong if it is.
Attempt = tuple[Union[bytes, Fault], str]


class Ready(NamedTuple):
    """A vector whose references are resolved."""

    vector: Vector
    terms: Terms
    expected: bytes
    case: Case


@functools.lru_cache(maxsize=256)
def _terms(text: bytes) -> Terms:
    return json.loads(text) if text else {}


def terms_of(vector: Vector) -> Terms:
    """Returns a vector's terms."""
    return _terms(unpack(vector.case)[0])


class Judge:
    """Judges vectors against one running harness."""

    def __init__(
        self,
        conversation: Conversation,
        registry: Registry,
        coverage: Coverage,
        secrets: Secrets,
        must_have: Collection[str] = (),
    ) -> None:
        self.conversation = conversation
        self.registry = registry
        self.coverage = coverage
        self.secrets = secrets
        self.must_have = must_have
        self.keep_all_output = False
        self.hangs = Hangs()

    def judge(self, vectors: Iterable[Vector]) -> Iterator[Result]:
        """Yields a result for each vector, in order. Raises HarnessStartError."""
        batch: list[Ready] = []
        size = 0
        for vector in vectors:
            step = self._prepare(vector)
            if batch and (
                isinstance(step, Result)
                or "requires" in step.terms
                or vector.operation is not batch[0].vector.operation
                or len(batch) == _BATCH_CASES
                or size > _BATCH_BYTES
            ):
                yield from self._invoke(batch)
                batch, size = [], 0
            if isinstance(step, Ready) and "requires" in step.terms:
                step = self._guard(step) or step
            if isinstance(step, Result):
                yield step
            else:
                batch.append(step)
                size += len(step.case.input) + len(step.case.vector)
        if batch:
            yield from self._invoke(batch)

    def _prepare(self, vector: Vector) -> Ready | Result:
        operation = vector.operation
        if operation.key not in self.coverage.adapters:
            return self._without_adapter(vector, operation.key)
        packed_terms, expected, input_, whole = unpack(vector.case)
        terms = _terms(packed_terms)
        if "references" in terms:
            try:
                value, data = json.loads(input_), set(terms.get("data", ()))
                value = references.resolve(value, operation.base_dir, self.secrets, data)
            except FlawError as error:
                return Result(vector, FAIL, f"the input cannot be resolved: {one_line(str(error))}")
            input_ = encode(value)
        return Ready(vector, terms, expected, Case(input_, whole))

    def _without_adapter(self, vector: Vector, key: str) -> Result:
        if key in self.coverage.waivers:
            return Result(vector, WAIVED, self._waived(self.coverage.waivers[key]))
        if reason := self.coverage.unsupported.reason(vector):
            return Result(vector, WAIVED, self._waived(reason))
        return Result(vector, FAIL, f"no adapter and no waiver for {key}")

    def _guard(self, ready: Ready) -> Result | None:
        """Returns the verdict of a vector whose requirements keep it from running."""
        vector, tokens = ready.vector, ready.terms["requires"]
        if abandoned := self._abandoned(vector):
            return abandoned
        for token in tokens:
            if token not in self.registry.capabilities:
                reason = (
                    f'No capability predicate registered for requirement token "{one_line(token)}".'
                    " Add it to the adapter module's capabilities."
                )
                return Result(vector, FAIL, reason)
        for token in tokens:
            probe = Case(b"null", ready.case.vector)
            (answer,) = self.conversation.ask("probe", token, vector.operation, [probe])
            message = answers.read(answer)
            if message.get("value") is True:
                continue
            if is_time_out(answer):
                self.hangs.hung(vector.operation.key)
            reason = f"requirement unavailable: {one_line(token)}"
            if message.get("value") is not False:
                cause = answers.free_text(message.get("fault", "it gave no boolean"), self.secrets)
                reason = f"the predicate for {one_line(token)} failed: {cause}"
            elif token in self.must_have:
                reason += ", which this run must have"
            else:
                return Result(vector, UNAVAILABLE, reason)
            return Result(vector, FAIL, reason, self.conversation.output())
        return None

    def _invoke(self, batch: list[Ready]) -> Iterator[Result]:
        attempts = self._attempts(batch)
        started = time.monotonic()
        for vector, _, _, _ in batch:
            if abandoned := self._abandoned(vector):
                yield abandoned
                continue
            answer, why = next(attempts)
            now = time.monotonic()
            yield self._settle(vector, answer, why, now - started)
            started = now

    def _attempts(self, batch: list[Ready]) -> Iterator[Attempt]:
        operation, timeout = batch[0].vector.operation, self.conversation.timeout
        key = self.coverage.adapters[operation.key]
        replies = self.conversation.ask("invoke", key, operation, [ready.case for ready in batch])
        for (_, terms, expected, _), answer in zip(batch, replies):
            why = answers.objection(answer, expected, terms, operation.sync, self.secrets, timeout)
            yield answer, why

    def _settle(self, vector: Vector, answer: bytes | Fault, why: str, seconds: float) -> Result:
        """Applies the waivers to an attempt."""
        key = vector.operation.key
        verdict, waivable = (FAIL, vector.named) if why else (PASS, False)
        wrong = answer if why else None
        if vector.features and not why:
            self.coverage.unsupported.passed(vector)
        if vector.id in self.coverage.waivers:
            (verdict, why), waivable = self._under_waiver(vector, answer, why), False
        elif why and (reason := self.coverage.unsupported.reason(vector)):
            verdict, why, waivable = WAIVED, self._waived(reason), False
        if not why or not is_time_out(answer):
            self.hangs.answered(key)
        elif verdict == FAIL:
            self.hangs.hung(key)
        output = self.conversation.output() if verdict == FAIL or self.keep_all_output else ""
        return Result(vector, verdict, why, output, seconds, waivable, wrong)

    def review(self, results: list[Result]) -> list[str]:
        """Corrects the results by what came to light later, and returns any further problems."""
        return []

    def _abandoned(self, vector: Vector) -> Result | None:
        """Returns the verdict of a vector whose operation only hangs. No waiver covers it."""
        refusal = self.hangs.refusal(vector.operation.key)
        return Result(vector, FAIL, refusal) if refusal else None

    def _under_waiver(self, vector: Vector, answer: bytes | Fault, why: str) -> tuple[str, str]:
        """Returns the verdict and reason of a vector that is waived by its id."""
        if not why:
            return FAIL, STALE
        if pin := self.coverage.pins.get(vector.id):
            sync, timeout = vector.operation.sync, self.conversation.timeout
            if changed := waivers.change(pin, answer, why, sync, self.secrets, timeout):
                return FAIL, changed
        return WAIVED, self._waived(self.coverage.waivers[vector.id])

    def _waived(self, reason: str) -> str:
        return f"waived: {printable(self.secrets.mask(reason))}"
