"""Writes the report in its three forms."""

from collections.abc import Sequence
from pathlib import Path

import orjson

from ...core.text import one_line
from ...judge.output.results import RESULTS_VERSION
from ...toolchain.templating import render, source
from .changes import Change
from .markdown import URL, markdown
from .matrix import Matrix
from .reading import Results


def write(
    results: Sequence[Results],
    matrix: Matrix,
    changes: Sequence[Change] | None,
    html: Path | None = None,
    markdown_file: Path | None = None,
    json_file: Path | None = None,
) -> None:
    """Writes each form that has a path."""
    if html:
        html.write_text(_html(matrix, changes), encoding="utf-8")
    if markdown_file:
        markdown_file.write_text(markdown(matrix, changes), encoding="utf-8")
    if json_file:
        json_file.write_bytes(_json(results, matrix, changes))


def _json(results: Sequence[Results], matrix: Matrix, changes: Sequence[Change] | None) -> bytes:
    names = [column.name for column in matrix.columns]
    document = {
        "version": RESULTS_VERSION,
        "operations": {
            operation: dict(zip(names, map(dict, tallies), strict=True))
            for operation, tallies in matrix.operations().items()
        },
        "differences": [
            {"id": row.id, "odd": [names[index] for index in row.odd]}
            for row in matrix.rows
            if row.differs
        ],
        "gaps": [
            {"kind": kind, "column": column.name, "suite": label, "cause": why}
            for column in matrix.columns
            for kind, label, why in column.gaps
        ],
        "changes": _listed(changes),
        "suites": results,
    }
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)


def _html(matrix: Matrix, changes: Sequence[Change] | None) -> str:
    """Most cells are alike, so a row holds their numbers in one table of distinct cells."""
    cells: dict[tuple[str, str, str], int] = {("absent", "", ""): 0}
    rows = []
    for row in matrix.rows:
        keys = [
            each and (each["verdict"], each["reason"], each.get("observed", ""))
            for each in row.cells
        ]
        numbers = [cells.setdefault(key, len(cells)) if key else 0 for key in keys]
        rows.append([one_line(row.id), numbers, row.odd if row.differs else None])
    data = {
        "columns": [{"name": each.title, "problems": each.errors()} for each in matrix.columns],
        "cells": list(cells),
        "rows": rows,
        "changes": _listed(changes),
        "url": URL.pattern,
    }
    return render(
        "report/report.html.j2",
        data=orjson.dumps(data).decode().replace("<", "\\u003c"),
        script=source("report/report.js"),
        style=source("report/report.css"),
    )


def _listed(changes: Sequence[Change] | None) -> list[dict[str, str]] | None:
    return None if changes is None else [change._asdict() for change in changes]
