"""Writes the results file, which docs/command.md describes."""

from __future__ import annotations

from .suite import Outcome
from .values import encode

RESULTS_VERSION = 1


def write_results(outcome: Outcome, suite_name: str, path: str) -> None:
    """Writes an outcome as JSON. Nothing in it depends on the clock."""
    document = {
        "version": RESULTS_VERSION,
        "suite": suite_name,
        "language": outcome.registry.language if outcome.registry else "",
        "problems": outcome.problems,
        "results": [
            {"id": result.vector.id, "verdict": result.verdict, "reason": result.reason}
            for result in outcome.results
        ],
    }
    with open(path, "wb") as stream:
        stream.write(encode(document) + b"\n")
