"""Fills in expectations from what a reference adapter answers."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .judge.answers import observation
from .judge.errors import InputError
from .judge.plan import Plan, Vector
from .judge.rules import compile_match
from .judge.selection import select
from .judge.suite import Outcome
from .judge.values import Json, Place, quote
from .judge.verdicts import FAIL, PASS, Result, terms_of
from .sources import editing, reading
from .sources.lowering import Lowering
from .sources.shapes import Run

Judging = Callable[[Plan, Callable[[Vector], bool]], Outcome]


@dataclass
class Recording:
    """What was written, by file; what was left, with the reason; and why nothing ran, if so."""

    written: dict[str, int] = field(default_factory=dict)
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
    runs: list[Run] = []
    lowering = Lowering(base_dir, on_run=runs.append, recording=True)
    plan = lowering.plan(paths)
    in_order = (run.place_of(index) for run in runs for index in range(len(run.vectors)))
    places = {vector.id: place for vector, place in zip(plan.vectors, in_order, strict=True)}

    outcome = judge(plan, lambda vector: update or "unrecorded" in terms_of(vector))
    if outcome.registry is None:
        return Recording(problems=outcome.problems)
    # Registry errors are the suite's to report: a reference adapter may cover only a part.
    recording = Recording(problems=select(plan.vectors, filters)[1])
    expectations: dict[str, dict[Place, tuple[str, Json]]] = {}
    for result in outcome.results:
        is_new = "unrecorded" in terms_of(result.vector)
        if result.verdict == PASS or (result.verdict != FAIL and not is_new):
            continue
        found = _expectation(result, outcome, lowering)
        if isinstance(found, str):
            recording.left.append((result.vector.id, found))
        else:
            in_file = expectations.setdefault(result.vector.operation.source, {})
            in_file[places[result.vector.id]] = found

    edited = {
        path: editing.with_expectations(originals[path], path, in_file)
        for path, in_file in expectations.items()
    }
    for path, data in edited.items():
        editing.replace_file(path, originals[path], data)
        recording.written[path] = len(expectations[path])
    return recording


def _expectation(result: Result, outcome: Outcome, lowering: Lowering) -> tuple[str, Json] | str:
    """Returns the key and value to write, or why there are none."""
    terms = terms_of(result.vector)
    observed = observation(result.answer, result.vector.operation.sync)
    if observed is None or result.verdict != FAIL:
        return result.reason
    ((kind, value),) = observed.items()
    if "env" in terms or outcome.secrets.mask(quote(value)) != quote(value):
        return "the answer may hold the value of an environment variable"
    if "match" in terms:
        rules = quote(list(terms["match"].values()))
        if '"regex"' in rules or '"oneOf"' in rules:
            return "its `match` needs a pattern or choices, which only its author can give"
    operation, services = result.vector.operation, lowering.services
    rpc = services.rpc(operation.contract, operation.name) if services else None
    if rpc and kind != "error":
        from .protobuf.services import unfit_answer

        if cause := unfit_answer(rpc, value, terms.get("match")):
            return cause
    elif "match" in terms and (flaws := compile_match(terms["match"], value)[1]):
        return flaws[0].cause
    return ("expectedError" if kind == "error" else "expected"), value
