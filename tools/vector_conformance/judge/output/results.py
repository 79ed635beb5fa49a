"""Writes the results file, which docs/report.md describes."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from typing import NamedTuple

from ...core.masking import Secrets
from ...core.text import one_line
from ...core.values import Json, decimal_of, encode, with_numbers
from ..suite import Outcome, Settings
from ..verdict.answers import observation
from ..verdict.verdicts import PASS, STALE, Result
from .explanation import explain

RESULTS_VERSION = 2
_SHOWN_CHARACTERS = 2000


class Heading(NamedTuple):
    """Whose results they are. An implementation with no name goes by its language."""

    suite: str
    language: str = ""
    implementation: str = ""


def write_results(
    outcome: Outcome, heading: Heading, settings: Settings, path: str, rerun: Callable[[str], str]
) -> None:
    """Writes an outcome as JSON. Nothing in it depends on the clock."""
    head = {"version": RESULTS_VERSION, "suite": heading.suite, "language": heading.language}
    if heading.implementation:
        head["implementation"] = heading.implementation
    if settings.filters or outcome.stopped:
        head["partial"] = True
    if settings.shard_total > 1:
        head["shard"] = [settings.shard_index, settings.shard_total]
    with open(path, "wb") as stream:
        stream.write(encode({**head, "problems": outcome.problems})[:-1] + b',"results":[')
        for number, result in enumerate(outcome.results):
            entry = _entry(result, outcome.secrets, rerun)
            stream.write((b",\n" if number else b"\n") + encode(entry))
        stream.write(b"\n]}\n")


def _entry(result: Result, secrets: Secrets, rerun: Callable[[str], str]) -> dict[str, Json]:
    entry: dict[str, Json] = {
        "id": result.vector.id,
        "verdict": result.verdict,
        "reason": result.reason,
    }
    if result.vector.features:
        entry["features"] = result.vector.features
    if result.verdict != PASS:
        entry |= {
            key: text for key, text in explain(result.vector, secrets)._asdict().items() if text
        }
        entry["rerun"] = rerun(one_line(result.vector.id))
    if result.reason == STALE:
        entry["stale"] = True
    observed = observation(result.answer, result.vector.operation.sync)
    if observed is not None:
        observed = with_numbers(observed, _canonical)
        text = secrets.mask(json.dumps(observed, ensure_ascii=False, sort_keys=True))
        entry["observed"] = text if len(text) <= _SHOWN_CHARACTERS else _abridged(text)
    return entry


def _canonical(number: float) -> float:
    """Spells equal numbers alike, whichever language gave them."""
    return int(decimal_of(number)) if isinstance(number, float) and number.is_integer() else number


def _abridged(text: str) -> str:
    """Cuts a long answer, but keeps it distinct from others that start the same."""
    return f"{text[:_SHOWN_CHARACTERS]}... (#{hashlib.sha256(text.encode()).hexdigest()[:12]})"
