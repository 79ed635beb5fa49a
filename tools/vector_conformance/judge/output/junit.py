"""Writes an outcome as JUnit XML, one case a vector."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from ...core.masking import Secrets
from ...core.plan import place_of
from ...core.text import one_line, printable
from ..suite import Outcome
from ..verdict.verdicts import FAIL, PASS, UNAVAILABLE, WAIVED, Result
from .explanation import with_explanation


def write_junit(outcome: Outcome, suite_name: str, path: str) -> None:
    """Streams the file: a tree of 100,000 cases would cost more than judging them."""
    with open(path, "w", encoding="utf-8") as stream:
        stream.writelines(_document(outcome, _attribute(suite_name)))


def _document(outcome: Outcome, name: str) -> Iterator[str]:
    tally = outcome.tally()
    errors = len(outcome.problems)
    totals = (
        f'name="{name}" tests="{len(outcome.results) + errors}" failures="{tally[FAIL]}"'
        f' errors="{errors}" skipped="{tally[WAIVED] + tally[UNAVAILABLE]}"'
        f' time="{sum(result.seconds for result in outcome.results):.3f}"'
    )
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>\n<testsuite {totals}>\n'
    for number, problem in enumerate(outcome.problems, 1):
        error = _element("error", problem)
        yield f'<testcase name="suite error {number}" classname="{name}">{error}</testcase>\n'
    yield from (_case(result, outcome.secrets) for result in outcome.results)
    yield "</testsuite>\n</testsuites>\n"


def _case(result: Result, secrets: Secrets) -> str:
    vector = result.vector
    body = where = ""
    if result.verdict == FAIL:
        body = _element("failure", with_explanation(result.reason, vector, secrets))
        file, _, line = place_of(vector).rpartition(":")
        where = f' file="{_attribute(file)}" line="{_attribute(line)}"'
    elif result.verdict != PASS:
        body = _element("skipped", result.reason)
    if result.output:
        body += f"<system-out>{_content(result.output)}</system-out>"
    return (
        f'<testcase name="{_attribute(vector.id)}" classname="{_attribute(vector.operation.key)}"'
        f'{where} time="{result.seconds:.3f}">{body}</testcase>\n'
    )


def _element(tag: str, text: str) -> str:
    first_line = text.partition("\n")[0]
    return f'<{tag} message="{_attribute(first_line)}">{_content(text)}</{tag}>'


def _attribute(text: str) -> str:
    return escape(one_line(text))


def _content(text: str) -> str:
    return escape(printable(text), quote=False)
