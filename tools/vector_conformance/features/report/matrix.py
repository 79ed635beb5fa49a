"""Lays results out as vectors by implementation, and finds where they disagree."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...judge.verdict.verdicts import FAIL, PASS
from .causes import Symptom, causes_of
from .reading import Entry, is_stale
from .suites import Suite


class Column:
    """One implementation or, where two suites of that name share a vector, one suite."""

    def __init__(self, name: str, suites: Sequence[Suite]) -> None:
        self.name = name
        self.suites = suites
        self.entries = {id_: entry for suite in suites for id_, entry in suite.entries.items()}
        self.problems = list(dict.fromkeys(each for suite in suites for each in suite.problems))
        self.gaps = [(kind, each.label, why) for each in suites for kind, why in each.gaps.items()]

    @property
    def title(self) -> str:
        """The name, with a warning if the column is not whole."""
        kinds = sorted({kind for kind, _, _ in self.gaps})
        return f"{self.name} ({', '.join(kinds)})" if kinds else self.name

    def errors(self) -> list[str]:
        """Says which suites are not whole, and what is wrong with the registries."""
        return [f"{label} is {kind}. {why}" for kind, label, why in self.gaps] + self.problems

    def tally(self) -> Counter[str]:
        """Counts the entries by verdict."""
        return Counter(entry["verdict"] for entry in self.entries.values())


class Row(NamedTuple):
    """One vector. A cell is None where a column has no such vector.

    Where answers differ, `apart` lists the columns outside the majority, or all if there is none.
    `odd` has those outside a majority that are also wrong. `doubted` says that all the columns,
    or all but one, agree against the expectation.
    """

    id: str
    cells: list[Entry | None]
    apart: list[int]
    odd: list[int]
    doubted: bool

    @property
    def operation(self) -> str:
        """`Contract.operation`."""
        return self.id.partition(":")[0]


class Matrix(NamedTuple):
    """Every vector, by every column."""

    columns: list[Column]
    rows: list[Row]

    def operations(self) -> dict[str, list[Counter[str]]]:
        """Counts each operation's verdicts, for each column."""
        totals: dict[str, list[Counter[str]]] = {}
        for row in self.rows:
            if row.operation not in totals:
                totals[row.operation] = [Counter() for _ in self.columns]
            for tally, cell in zip(totals[row.operation], row.cells, strict=True):
                if cell:
                    tally[cell["verdict"]] += 1
        return totals

    def causes(self) -> dict[Symptom, str]:
        """Returns the likely cause of each failure."""
        entries = (entry for column in self.columns for entry in column.entries.values())
        return causes_of(entry for entry in entries if entry["verdict"] == FAIL)


def lay_out(suites: Sequence[Suite]) -> Matrix:
    """Puts suites into columns."""
    counts = Counter((suite.implementation, id_) for suite in suites for id_ in suite.entries)
    members: dict[str, list[Suite]] = {}
    for suite in suites:
        name = suite.implementation
        shares = any(counts[name, id_] > 1 for id_ in suite.entries)
        members.setdefault(f"{name} ({suite.label})" if shares else name, []).append(suite)
    columns = [Column(name, own) for name, own in members.items()]
    ids = dict.fromkeys(id_ for column in columns for id_ in column.entries)
    rows = [_row(id_, [column.entries.get(id_) for column in columns]) for id_ in ids]
    return Matrix(columns, rows)


def _row(id_: str, cells: list[Entry | None]) -> Row:
    answers: dict[str, list[int]] = {}
    for index, cell in enumerate(cells):
        if cell and (cell["verdict"] == PASS or is_stale(cell) or "observed" in cell):
            answers.setdefault(cell.get("observed", PASS), []).append(index)
    right = answers.get(PASS, [])
    wrong = [group for answer, group in answers.items() if answer != PASS]
    doubted = len(wrong) == 1 and len(wrong[0]) > 1 >= len(right)
    if len(answers) < 2:
        return Row(id_, cells, [], [], doubted)
    most, *others = sorted(answers.values(), key=len, reverse=True)
    apart = sorted(index for group in others for index in group)
    if len(most) == len(others[0]):
        return Row(id_, cells, sorted(most + apart), [], doubted)
    return Row(id_, cells, apart, [index for index in apart if index not in right], doubted)
