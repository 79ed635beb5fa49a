"""Joins the results of several implementations into one table, and one file of each kind."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import orjson

from ...core.text import count, one_line
from ...judge.output.results import RESULTS_VERSION
from ...judge.verdict.verdicts import FAIL, PASS, UNAVAILABLE, WAIVED
from ..report import matrix, reading, suites, writing

_MOST_ROWS = 40
_TOTALS = {"passed": PASS, "failed": FAIL, "waived": WAIVED, "unavailable": UNAVAILABLE}


def join_results(files: Sequence[Path], results: str | None, page: str | None) -> str:
    """Writes the files that have a path, and returns the table."""
    found = reading.read(files)
    laid_out = matrix.lay_out(suites.join(found))
    if results:
        Path(results).write_bytes(files[0].read_bytes() if len(files) == 1 else _joined(files))
    if page:
        writing.write(found, laid_out, None, html=Path(page))
    return _table(laid_out)


def _joined(files: Sequence[Path]) -> bytes:
    """`suites` holds each file whole. `results` and `problems` read as they do in one of them."""
    parts = [orjson.loads(path.read_bytes()) for path in files]
    named = [(part.get("implementation", part["language"]), part) for part in parts]
    document = {
        "version": RESULTS_VERSION,
        "suites": parts,
        "problems": [f"{name}: {each}" for name, part in named for each in part["problems"]],
        "results": [
            {"implementation": name, **{key: each[key] for key in ("id", "verdict", "reason")}}
            for name, part in named
            for each in part["results"]
        ],
    }
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)


def join_junit(files: Sequence[Path], path: str) -> None:
    """Writes one file with a `testsuite` for each implementation."""
    root = ElementTree.Element("testsuites")
    for file in files:
        root.extend(ElementTree.parse(file).getroot())
    ElementTree.ElementTree(root).write(path, "UTF-8", xml_declaration=True)


def _table(laid_out: matrix.Matrix) -> str:
    """Has a row for each operation or, where there are many, for those that do not all pass."""
    columns, operations = laid_out.columns, list(laid_out.operations().items())
    shown = operations
    if len(shown) > _MOST_ROWS:
        shown = [row for row in shown if any(each[PASS] < each.total() for each in row[1])]
        shown = sorted(shown, key=lambda row: not any(each[FAIL] for each in row[1]))[:_MOST_ROWS]
    rows = [["", *(column.name for column in columns)]]
    rows += [[one_line(name), *map(_cell, tallies)] for name, tallies in shown]
    if len(shown) < len(operations):
        rows.append([f"... and {count(len(operations) - len(shown), 'more operation')}"])
    rows.append([])
    tallies = [column.tally() for column in columns]
    rows += [[word, *(f"{each[key]:,}" for each in tallies)] for word, key in _TOTALS.items()]
    rows.append(["errors", *(f"{len(column.problems):,}" for column in columns)])
    red = [each.problems or tally[FAIL] for each, tally in zip(columns, tallies, strict=True)]
    rows.append(["", *("RED" if each else "green" for each in red)])
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(len(rows[0]))]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _cell(tally: Counter[str]) -> str:
    if not tally:
        return "-"
    return f"{tally[PASS]:,}/{tally.total():,}" + (" FAIL" if tally[FAIL] else "")
