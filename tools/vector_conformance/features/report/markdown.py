"""The report as Markdown, short enough for a CI summary."""

import re
from collections import Counter
from collections.abc import Sequence

from ...core.text import cut_middle, one_line, printable
from ...judge.verdict.verdicts import FAIL, NOT_RUN, PASS, UNAVAILABLE, VERDICTS, WAIVED
from ...toolchain.templating import render
from .causes import Symptom
from .changes import Change
from .matrix import Column, Matrix

URL = re.compile(r"(https?://[\w./:?=&#%~+-]*[\w/])", re.ASCII)
_PUNCTUATION = re.compile(r"[\\`*_{}\[\]<>|~&#!$@]")
_MOST = 50
_LONGEST = 1000


def markdown(matrix: Matrix, changes: Sequence[Change] | None) -> str:
    """Returns the page."""
    names = [column.title for column in matrix.columns]
    groups: dict[tuple[str, str, str], list[str]] = {}
    for column in matrix.columns:
        for id_, entry in column.entries.items():
            if entry["verdict"] != PASS:
                groups.setdefault((entry["verdict"], column.name, entry["reason"]), []).append(id_)

    causes = matrix.causes()
    entries = (entry for column in matrix.columns for entry in column.entries.values())
    failed = Counter(causes[Symptom.of(entry)] for entry in entries if entry["verdict"] == FAIL)

    def having(*verdicts: str) -> list[tuple[str, str, list[str]]]:
        return [(name, why, ids) for (kind, name, why), ids in groups.items() if kind in verdicts]

    return render(
        "report/report.md.j2",
        text=_text,
        block=_block,
        cell=_cell,
        most=_MOST,
        names=names,
        totals=[_total(column) for column in matrix.columns],
        operations=list(matrix.operations().items()),
        problems=[(column.name, each) for column in matrix.columns for each in column.errors()],
        changes=changes,
        differing=[row for row in matrix.rows if row.apart],
        doubted=[row.id for row in matrix.rows if row.doubted],
        causes=failed.most_common(),
        failures=having(FAIL),
        skips={"Waivers": having(WAIVED), "Not run": having(UNAVAILABLE, NOT_RUN)},
    )


def _text(text: str) -> str:
    """Keeps users' text from being markup. Only a web address stays one."""
    parts = URL.split(one_line(cut_middle(text, _LONGEST)))
    return "".join(
        f"<{part}>" if number % 2 else _PUNCTUATION.sub(r"\\\g<0>", part)
        for number, part in enumerate(parts)
    )


def _block(text: str) -> str:
    text = printable(cut_middle(text, _LONGEST))
    fence = "`" * (1 + max(map(len, re.findall("`+", text + " ``"))))
    return f"{fence}\n{text}\n{fence}"


def _total(column: Column) -> str:
    kinds = sorted({f"**{kind}**" for kind, _, _ in column.gaps})
    return ", ".join([*kinds, _cell(column.tally())] if column.entries or not kinds else kinds)


def _cell(tally: Counter[str]) -> str:
    text = ", ".join(f"{tally[verdict]} {verdict}" for verdict in VERDICTS if tally[verdict])
    return f"**{text}**" if tally[FAIL] else text or "-"
