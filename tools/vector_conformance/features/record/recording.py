"""Fills in expectations from what a reference adapter answers."""

import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ...core.errors import InputError
from ...core.plan import Plan, Vector
from ...judge.play.player import Witness
from ...judge.play.steps import Played
from ...judge.suite import Outcome
from ...judge.verdict import diff
from ...judge.verdict.selection import select
from ...judge.verdict.verdicts import FAIL, PASS, WAIVED, terms_of
from ...sources import editing, reading
from ...sources.lowering import Lowering
from ...sources.vectors.shapes import Series
from .requests import NotRecordableError
from .scribe import Change, Scribe

Judging = Callable[[Plan, Callable[[Vector], bool], Witness], Outcome]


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

    def is_wanted(vector: Vector) -> bool:
        return update or not terms_of(vector).keys().isdisjoint(("unrecorded", "unrequested"))

    first: dict[Vector, Sequence[Played]] = {}
    second: dict[Vector, Sequence[Played]] = {}
    outcome = judge(plan, is_wanted, first.__setitem__)
    if outcome.registry is None:
        return Recording(problems=outcome.problems)
    if twice := {vector for vector in first if "unrequested" in terms_of(vector)}:
        judge(plan, twice.__contains__, second.__setitem__)
    # Registry errors are the suite's to report: a reference adapter may cover only a part.
    recording = Recording(problems=select(plan.vectors, filters)[1])
    public = b"".join(originals.values()).decode(errors="replace")
    scribe = Scribe(lowering, documents, update, public, outcome.secrets)
    changes: dict[str, list[Change]] = {}
    for result in outcome.results:
        vector, played = result.vector, first.get(result.vector)
        is_new = not terms_of(vector).keys().isdisjoint(("unrecorded", "unrequested"))
        is_waived = outcome.coverage is not None and vector.id in outcome.coverage.waivers
        if not is_new and (is_waived or result.verdict not in (FAIL, PASS)):
            continue
        try:
            if played is not None and (is_waived or result.verdict == WAIVED):
                raise NotRecordableError("it is waived, so this implementation is no reference")
            if played is not None:
                own = scribe.of_steps(played, second.get(vector, ()), vector, places[vector.id])
            else:
                own = [] if result.verdict == PASS else scribe.of_result(result, places[vector.id])
            if own and vector.id in imported:
                why = f"it is imported from {imported[vector.id]}"
                raise NotRecordableError(f"{why}, and record changes no imported file")
        except NotRecordableError as error:
            recording.left.append((vector.id, scribe.secrets.mask(str(error))))
            continue
        errors = [change.value for change in own if change.key == "expectedError"]
        recording.errors += [(vector.id, diff.show(error, scribe.secrets)) for error in errors]
        if own:
            changes.setdefault(vector.operation.source, []).extend(own)

    edited = {path: _edited(originals[path], path, in_file) for path, in_file in changes.items()}
    for path, data in edited.items():
        editing.replace_file(path, originals[path], data)
        recording.written[path] = len(changes[path])
    return recording


def _edited(data: bytes, path: str, changes: Sequence[Change]) -> bytes:
    """One edit sets one key at each place, and no place may lie inside another."""
    for keys in (("request",), ("expected", "expectedError"), ("itemsBeforeError",)):
        if edits := {place: (key, value) for place, key, value in changes if key in keys}:
            data = editing.with_expectations(data, path, edits)
    return data
