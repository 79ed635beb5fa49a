"""The report as one self-contained page. Its script only filters and draws what is decided here."""

from collections.abc import Hashable, Sequence

import orjson

from ...core.text import one_line
from ...core.values import Json
from ...judge.verdict.verdicts import FAIL
from ...toolchain.templating import render, source
from .causes import Symptom
from .changes import Change
from .findings import Finding
from .markdown import URL
from .matrix import Matrix, Row
from .reading import Entry

_EXPLANATION = ("place", "description", "input", "expected")


class _Table(dict[Hashable, int]):
    """Numbers the distinct values. Most cells are alike, so a row holds only their numbers."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def page(matrix: Matrix, changes: Sequence[Change] | None, findings: Sequence[Finding]) -> str:
    """Returns the HTML."""
    cells, commands = _Table({("absent", "", "", ""): 0}), _Table({(): 0})
    causes = matrix.causes()

    def cell(entry: Entry | None) -> int:
        if entry is None:
            return 0
        cause = causes[Symptom.of(entry)] if entry["verdict"] == FAIL else ""
        return cells[entry["verdict"], entry["reason"], entry.get("observed", ""), cause]

    def row(each: Row) -> Json:
        id_, present = one_line(each.id), list(filter(None, each.cells))
        drawn: Json = {"id": id_, "cells": list(map(cell, each.cells))}
        for entry in reversed(present):
            drawn |= {key: entry.get(key) for key in (*_EXPLANATION, "features") if key in entry}
        if "input" in drawn:
            reruns = [entry and entry.get("rerun") for entry in each.cells]
            drawn["reruns"] = [commands[tuple(text.split(id_))] if text else 0 for text in reruns]
        marks = {"apart": each.apart, "odd": each.odd, "doubted": each.doubted}
        return drawn | {key: mark for key, mark in marks.items() if mark}

    rows = list(map(row, matrix.rows))
    listed = [{**each._asdict(), "id": one_line(each.id)} for each in changes or ()]
    data = {
        "columns": [{"name": each.title, "problems": each.errors()} for each in matrix.columns],
        "cells": list(cells),
        "commands": list(commands),
        "rows": rows,
        "changes": None if changes is None else listed,
        "findings": [each._asdict() for each in findings],
        "url": URL.pattern,
    }
    return render(
        "report/report.html.j2",
        data=orjson.dumps(data).decode().replace("<", "\\u003c"),
        script="\n".join(source(f"report/{name}.js") for name in ("page", "summary", "vectors")),
        style=source("report/report.css"),
    )
