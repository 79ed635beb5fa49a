"""Writes the report in its three forms."""

from collections.abc import Sequence
from pathlib import Path

import orjson

from ...judge.output.results import RESULTS_VERSION
from .changes import Change
from .findings import Finding
from .markdown import markdown
from .matrix import Matrix
from .page import page
from .reading import Results


def write(
    results: Sequence[Results],
    matrix: Matrix,
    changes: Sequence[Change] | None,
    html: Path | None = None,
    markdown_file: Path | None = None,
    json_file: Path | None = None,
    findings: Sequence[Finding] = (),
) -> None:
    """Writes each form that has a path."""
    if html:
        html.write_text(page(matrix, changes, findings), encoding="utf-8")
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
            if row.apart
        ],
        "doubted": [row.id for row in matrix.rows if row.doubted],
        "gaps": [
            {"kind": kind, "column": column.name, "suite": label, "cause": why}
            for column in matrix.columns
            for kind, label, why in column.gaps
        ],
        "changes": None if changes is None else [change._asdict() for change in changes],
        "suites": results,
    }
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)
