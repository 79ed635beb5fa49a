"""Lays results out as vectors by language, and finds where the languages disagree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..judge.verdicts import FAIL, NOT_RUN, PASS, UNAVAILABLE, WAIVED
from .reading import Entry, Results

# Of two results for one vector of one suite, the later in this list is shown.
_PRECEDENCE = [NOT_RUN, UNAVAILABLE, PASS, WAIVED, FAIL]


@dataclass
class Column:
    """One language or, where two suites of a language share a vector, one suite."""

    name: str
    entries: dict[str, Entry]
    problems: list[str]

    def tally(self) -> Counter[str]:
        """Counts the entries by verdict."""
        return Counter(entry["verdict"] for entry in self.entries.values())


class Row(NamedTuple):
    """One vector. A cell is None where a column has no such vector.

    Where answers differ, `odd` lists the columns outside a majority, if there is one.
    """

    id: str
    cells: list[Entry | None]
    differs: bool
    odd: list[int]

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


def lay_out(results: Sequence[Results]) -> Matrix:
    """Joins shards and runs into columns."""
    suites: dict[tuple[str, str], Column] = {}
    for each in results:
        key = (each["language"], each["suite"])
        _add(suites.setdefault(key, Column("", {}, [])), each["results"], each["problems"])
    counts = Counter((language, id_) for (language, _), s in suites.items() for id_ in s.entries)
    overlapping = {language for (language, _), count in counts.items() if count > 1}
    columns: dict[str, Column] = {}
    for (language, name), suite in suites.items():
        title = f"{language} ({name})" if language in overlapping else language
        column = columns.setdefault(title, Column(title, {}, []))
        _add(column, list(suite.entries.values()), suite.problems)
    ids = dict.fromkeys(id_ for column in columns.values() for id_ in column.entries)
    rows = [_row(id_, [column.entries.get(id_) for column in columns.values()]) for id_ in ids]
    return Matrix(list(columns.values()), rows)


def _add(column: Column, entries: Sequence[Entry], problems: Sequence[str]) -> None:
    column.problems += [problem for problem in problems if problem not in column.problems]
    for entry in entries:
        other = column.entries.setdefault(entry["id"], entry)
        if _PRECEDENCE.index(entry["verdict"]) > _PRECEDENCE.index(other["verdict"]):
            column.entries[entry["id"]] = entry


def _row(id_: str, cells: list[Entry | None]) -> Row:
    answers: dict[str, list[int]] = {}
    for index, cell in enumerate(cells):
        if cell and (cell["verdict"] == PASS or "observed" in cell):
            answers.setdefault(cell.get("observed", PASS), []).append(index)
    if len(answers) < 2:
        return Row(id_, cells, False, [])
    most, *others = sorted(answers.values(), key=len, reverse=True)
    odd = sorted(index for group in others for index in group)
    return Row(id_, cells, True, odd if len(most) > len(others[0]) else [])
