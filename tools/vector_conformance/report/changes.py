"""Compares a matrix with its baseline."""

from collections.abc import Iterator
from typing import NamedTuple

from ..judge.verdicts import FAIL, PASS, WAIVED
from .matrix import Column, Matrix

REGRESSION, NEW_WAIVER, FIX = "regression", "new waiver", "fix"
ABSENT = "absent"


class Change(NamedTuple):
    """What happened to one vector, or to a whole column, since the baseline."""

    kind: str
    column: str
    id: str
    before: str
    after: str


def since(baseline: Matrix, matrix: Matrix) -> list[Change]:
    """Returns the changes: regressions first, then new waivers, then fixes."""
    before = {column.name: column for column in baseline.columns}
    ids = {row.id for row in matrix.rows}
    changes = [
        change
        for column in matrix.columns
        for change in _column(before.pop(column.name, Column("", {}, [])), column, ids)
    ]
    changes += [Change(REGRESSION, name, "(every vector)", "run", ABSENT) for name in before]
    return sorted(changes, key=lambda change: [REGRESSION, NEW_WAIVER, FIX].index(change.kind))


def _column(old: Column, new: Column, ids: set[str]) -> Iterator[Change]:
    if new.problems and not old.problems:
        yield Change(REGRESSION, new.name, "(the registry)", PASS, FAIL)
    # A new vector of an operation that was waived whole brings no new waiver.
    waived_whole: dict[str, bool] = {}
    for id_, entry in old.entries.items():
        operation = id_.partition(":")[0]
        waived_whole[operation] = waived_whole.get(operation, True) and entry["verdict"] == WAIVED
        if id_ in ids and id_ not in new.entries and entry["verdict"] == PASS:
            yield Change(REGRESSION, new.name, id_, PASS, ABSENT)
    for id_, entry in new.entries.items():
        before = old.entries[id_]["verdict"] if id_ in old.entries else ABSENT
        after = entry["verdict"]
        if after == before:
            continue
        if after == FAIL:
            yield Change(REGRESSION, new.name, id_, before, after)
        elif after == PASS and before in (FAIL, WAIVED):
            yield Change(FIX, new.name, id_, before, after)
        elif after == WAIVED and (
            "observed" in entry or not waived_whole.get(id_.partition(":")[0])
        ):
            yield Change(NEW_WAIVER, new.name, id_, before, after)
