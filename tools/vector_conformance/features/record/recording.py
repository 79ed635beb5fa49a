"""Fills in expectations from what a reference adapter answers."""

import functools
import json
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ...core.errors import InputError
from ...core.masking import Secrets
from ...core.plan import Plan, Vector, unpack
from ...core.values import Json, Place, quote
from ...judge.suite import Outcome
from ...judge.verdict import diff
from ...judge.verdict.answers import observation
from ...judge.verdict.compare import differences
from ...judge.verdict.matchers import compile_match
from ...judge.verdict.selection import select
from ...judge.verdict.verdicts import FAIL, PASS, Result, terms_of
from ...sources import editing, reading
from ...sources.lowering import Lowering
from ...sources.vectors.shapes import Series
from .environment import likely_secrets
from .revising import as_written, revised

Judging = Callable[[Plan, Callable[[Vector], bool]], Outcome]

_OUTAGE = re.compile(
    rb"connect(ion)? ?(refused|reset|aborted|error|exception|timeout)|timed out|deadline.exceeded"
    rb"|(could not|failed to|unable to) connect|error sending request|fetch failed|socket hang up"
    rb"|\bE(CONN[A-Z]+|TIMEDOUT|NOTFOUND|AI_AGAIN)\b|(network|host) is unreachable|i/o timeout"
    rb"|no such host|unknownhost|name or service not known|name resolution|nodename nor servname"
    rb"|service unavailable|bad gateway|gateway time-?out|too many requests",
    re.I,
)


@dataclass
class Recording:
    """What was written, by file; the errors among it; what was left, and why; what went wrong."""

    written: dict[str, int] = field(default_factory=dict)
    errors: list[tuple[str, str]] = field(default_factory=list)
    left: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def record(
    paths: Sequence[str], base_dir: str | None, update: bool, filters: Sequence[str], judge: Judging
) -> Recording:
    """Records input-only vectors and, with `update`, those that fail. Raises InputError."""
    for path in paths:
        if reading.is_typespec(path) or reading.is_textproto(path):
            raise InputError(f"{path}: record writes only JSON and YAML files")
    originals = {os.path.normpath(path): reading.read(path, path) for path in paths}
    seen: list[Series] = []
    lowering = Lowering(base_dir, on_series=seen.append, recording=True)
    plan = lowering.plan(paths)
    in_order = (series.place_of(index) for series in seen for index in range(len(series.vectors)))
    places = {vector.id: place for vector, place in zip(plan.vectors, in_order, strict=True)}
    rows = (series.row_of(index) for series in seen for index in range(len(series.vectors)))
    imported = {vector.id: row for vector, row in zip(plan.vectors, rows, strict=True) if row}
    documents = functools.cache(lambda path: reading.parse(originals[path], path).documents)

    outcome = judge(plan, lambda vector: update or "unrecorded" in terms_of(vector))
    if outcome.registry is None:
        return Recording(problems=outcome.problems)
    # Registry errors are the suite's to report: a reference adapter may cover only a part.
    recording = Recording(problems=select(plan.vectors, filters)[1])
    secrets = likely_secrets(b"".join(originals.values()).decode(errors="replace"))
    expectations: dict[str, dict[Place, tuple[str, Json]]] = {}
    for result in outcome.results:
        is_new = "unrecorded" in terms_of(result.vector)
        if result.verdict == PASS or (result.verdict != FAIL and not is_new):
            continue
        id_, path = result.vector.id, result.vector.operation.source
        if id_ in imported:
            why = f"it is imported from {imported[id_]}, and record changes no imported file"
            recording.left.append((id_, why))
            continue
        found = _expectation(result, outcome.secrets, lowering)
        if isinstance(found, str):
            recording.left.append((id_, secrets.mask(found)))
            continue
        key, value = found
        if leaks := outcome.secrets.find(quote(value)) or secrets.find(quote(value)):
            recording.left.append((id_, f"the answer holds the value of ${leaks[0][2]}"))
            continue
        if key == "expectedError":
            recording.errors.append((id_, diff.show(value, secrets)))
        elif not is_new and lowering.services:
            written = editing.at(documents(path), (*places[id_], key))
            value = as_written(written, json.loads(unpack(result.vector.case)[1]), value)
        expectations.setdefault(path, {})[places[id_]] = key, value

    edited = {
        path: editing.with_expectations(originals[path], path, in_file)
        for path, in_file in expectations.items()
    }
    for path, data in edited.items():
        editing.replace_file(path, originals[path], data)
        recording.written[path] = len(expectations[path])
    return recording


def _expectation(result: Result, secrets: Secrets, lowering: Lowering) -> tuple[str, Json] | str:
    """Returns the key and value to write, or why there are none."""
    terms, operation = terms_of(result.vector), result.vector.operation
    observed = observation(result.answer, operation.sync)
    if observed is None or result.verdict != FAIL:
        return result.reason
    ((kind, answer),) = observed.items()
    is_error, is_new = kind == "error", "unrecorded" in terms
    if "env" in terms:
        return "the answer may hold the value of an environment variable"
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
