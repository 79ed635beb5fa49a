"""Compares a matrix with its baseline."""

from collections.abc import Iterator
from typing import NamedTuple

from ...judge.verdict.verdicts import FAIL, NOT_RUN, PASS, UNAVAILABLE, WAIVED
from .matrix import Column, Matrix
from .reading import Entry, is_stale
from .suites import PARTIAL, Suite

KINDS = ("regression", "new failing vector", "new waiver", "fix")
REGRESSION, NEW_FAILURE, NEW_WAIVER, FIX = KINDS
ABSENT, STALE = "absent", "stale waiver"


class Change(NamedTuple):
    """What happened to one vector, or to a whole column, since the baseline."""

    kind: str
    column: str
    id: str
    before: str
    after: str


def since(baseline: Matrix, matrix: Matrix) -> list[Change]:
    """Returns the changes, the worst kind first."""
    before: dict[str, list[Suite]] = {}
    names = {suite.implementation for column in baseline.columns for suite in column.suites}
    for column in baseline.columns:
        for suite in column.suites:
            before.setdefault(_column_now(suite, matrix, names) or column.name, []).append(suite)
    ids = {row.id for row in matrix.rows}
    changes: list[Change] = []
    for new in matrix.columns:
        old = Column(new.name, before.pop(new.name, []))
        changes += [*_suites(old, new, ids), *_vectors(old, new, ids)]
    changes += [
        Change(REGRESSION, name, "(every vector)", "run", ABSENT)
        for name, suites in before.items()
        if any(suite.language for suite in suites)
    ]
    return sorted(changes, key=lambda change: KINDS.index(change.kind))


def _column_now(old: Suite, matrix: Matrix, old_names: set[str]) -> str | None:
    """Follows a suite to its column, which a second suite or its first name may have changed."""
    same_label = [
        (column.name, suite)
        for column in matrix.columns
        for suite in column.suites
        if suite.label == old.label
    ]
    named = [name for name, suite in same_label if suite.implementation == old.implementation]
    if not named and old.implementation == old.language:
        named = [
            name
            for name, suite in same_label
            if suite.language == old.language and suite.implementation not in old_names
        ]
    if not old.language:  # It did not build, so it had no name.
        named = [name for name, _ in same_label]
    return named[0] if named else None


def _suites(old: Column, new: Column, ids: set[str]) -> Iterator[Change]:
    if new.problems and not old.problems:
        yield Change(REGRESSION, new.name, "(the registry)", PASS, FAIL)
    for kind, label, why in new.gaps:
        if kind == PARTIAL or (kind, label, why) not in old.gaps:
            yield Change(REGRESSION, new.name, label, "run", kind)
    # Vectors that no column has any more were deleted, unless their whole suite is missing.
    labels = {suite.label for suite in new.suites}
    for suite in old.suites:
        if suite.label not in labels and suite.entries and ids.isdisjoint(suite.entries):
            yield Change(REGRESSION, new.name, suite.label, "run", ABSENT)


def _vectors(old: Column, new: Column, ids: set[str]) -> Iterator[Change]:
    # A new vector of an operation that was waived whole brings no new waiver.
    waived_whole: dict[str, bool] = {}
    for id_, entry in old.entries.items():
        operation = id_.partition(":")[0]
        waived_whole[operation] = waived_whole.get(operation, True) and entry["verdict"] == WAIVED
    # A suite that is not whole is one regression, not one for each vector that it lacks.
    excused = {label for _, label, _ in new.gaps}
    for suite in old.suites:
        for id_, entry in suite.entries.items():
            lost = id_ in ids and id_ not in new.entries and suite.label not in excused
            if lost and _state(entry) in (PASS, STALE):
                yield Change(REGRESSION, new.name, id_, _state(entry), ABSENT)
    for id_, entry in new.entries.items():
        before = _state(old.entries[id_]) if id_ in old.entries else ABSENT
        after = _state(entry)
        covered = "observed" not in entry and waived_whole.get(id_.partition(":")[0])
        if (kind := _kind(before, after)) and not (after == WAIVED and covered):
            yield Change(kind, new.name, id_, before, after)


def _state(entry: Entry) -> str:
    return STALE if is_stale(entry) else entry["verdict"]


def _kind(before: str, after: str) -> str | None:
    if before == after:
        return None
    if (before, after) == (ABSENT, FAIL):
        return NEW_FAILURE
    if after == FAIL or (after in (UNAVAILABLE, NOT_RUN) and before in (PASS, STALE)):
        return REGRESSION
    if after in (PASS, STALE) and before in (FAIL, WAIVED, STALE):
        return FIX
    return NEW_WAIVER if after in (WAIVED, STALE) else None
