"""The log of a run, for people."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator

from ...core.masking import Secrets
from ...core.relations import by_key
from ...core.text import count, indent, one_line
from ..harness.protocol import Fault
from ..suite import Outcome
from ..verdict.verdicts import FAIL, PASS, UNAVAILABLE, WAIVED, Result
from ..verdict.waivers import CHANGED
from .explanation import explain

_MOST_CAUSES = 25
_MOST_IDS = 4
_PROGRESS_SECONDS = 0.1
_CLEAR_LINE = "\r\x1b[K"


class Progress:
    """A line that counts vectors, on a terminal only."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._due = 0.0

    def show(self, _result: Result, done: int, total: int) -> None:
        """Counts one more."""
        if self._on_terminal and (done == total or time.monotonic() > self._due):
            self._due = time.monotonic() + _PROGRESS_SECONDS
            self.replace(f"{done:,} of {total:,} vectors" if done < total else "")

    def replace(self, text: str = "") -> None:
        """Puts a text in the line's place."""
        if self._on_terminal:
            print(_CLEAR_LINE + text, end="", file=sys.stderr, flush=True)


class Log:
    """Prints each cause of failure when it first comes, and the rest at the end.

    `rerun` gives the command that runs one vector, from its printed id.
    """

    def __init__(self, rerun: Callable[[str], str], secrets: Secrets) -> None:
        self._secrets = secrets
        self._rerun = rerun
        self._progress = Progress()
        self._shown: set[tuple[str, str]] = set()

    def unset(self, names: Iterable[str]) -> None:
        """Names the `$env` variables that have no value."""
        for name in sorted(set(names)):
            self._print(f'NOTE {one_line(name)} is not set, so $env gives "" for it.\n')

    def result(self, result: Result, done: int, total: int) -> None:
        """Takes each result as it comes."""
        if result.verdict == FAIL:
            if len(self._shown) < _MOST_CAUSES and _cause(result) not in self._shown:
                self._shown.add(_cause(result))
                self._print("\n".join(self._failure([result])))
        elif result.output:
            self._print(f"OUTPUT {one_line(result.vector.id)}\n{indent(result.output)}\n")
        self._progress.show(result, done, total)

    def summary(self, outcome: Outcome, waive: str = "") -> None:
        """Prints what `result` has not. `waive` is the command that updates the waiver file."""
        self._print("\n".join(self._summary(outcome, waive)))

    def _print(self, text: str) -> None:
        self._progress.replace()
        print(text, flush=True)

    def _failure(self, results: list[Result]) -> Iterator[str]:
        first = results[0]
        yield f"FAIL {_ids(results)}\n{indent(first.reason)}"
        if first.output:
            yield f"  output:\n{indent(first.output, 4)}"
        yield indent("\n".join(explain(first.vector, self._secrets).lines()))
        yield f"  rerun: {self._rerun(one_line(first.vector.id))}\n"

    def _summary(self, outcome: Outcome, waive: str) -> Iterator[str]:
        failures = _by_cause(outcome.results, (FAIL,))
        for first, *rest in failures[:_MOST_CAUSES]:
            if _cause(first) not in self._shown:
                yield from self._failure([first, *rest])
            elif rest:
                yield f"FAIL {_ids(rest)}\n  as {one_line(first.vector.id)}, above\n"
        if unshown := sum(map(len, failures[_MOST_CAUSES:])):
            yield f"... and {count(unshown, 'more failure')}. The results file has every one.\n"

        skips = _by_cause(outcome.results, (WAIVED, UNAVAILABLE))
        for results in skips:
            yield f"SKIP {_ids(results)}\n{indent(results[0].reason)}"
        if skips:
            yield ""
        yield from _waive_advice(outcome, waive) if waive else _waiver_lines(outcome)

        tally = outcome.tally()
        summary = f"{tally[PASS]} passed, {tally[FAIL]} failed"
        summary += f", {tally[WAIVED]} waived, {tally[UNAVAILABLE]} unavailable"
        if outcome.problems:
            summary += f"; {count(len(outcome.problems), 'error')}"
        yield show_problems(outcome.problems) + summary


def show_problems(problems: Iterable[str]) -> str:
    """Returns the problems of a suite, a paragraph each."""
    return "".join(f"ERROR {indent(problem, 6).lstrip()}\n\n" for problem in problems)


def _waive_advice(outcome: Outcome, waive: str) -> Iterator[str]:
    if (coverage := outcome.coverage) is None:
        return
    failed = [result for result in outcome.results if result.verdict == FAIL]
    is_stale = coverage.gone or coverage.unsupported.unknown() or coverage.unsupported.supported()
    if coverage.missing or any(r.waivable or r.reason.startswith(CHANGED) for r in failed):
        yield "If these failures are tracked gaps, waive them:"
        yield f"    {waive} --reason 'why, and a link to the issue'\n"
    elif is_stale or any(result.vector.id in coverage.keys for result in failed):
        yield f"To remove the stale waivers:\n    {waive}\n"


def _waiver_lines(outcome: Outcome) -> Iterator[str]:
    waivable = [result.vector.id for result in outcome.results if result.waivable]
    if waivable and outcome.registry:
        yield "For a failure that is a tracked gap, add its line to the adapter's waivers:"
        for id_ in waivable:
            yield f"    {outcome.registry.line('waiver', id_)}"
        yield ""


def _cause(result: Result) -> tuple[str, str]:
    """A crash's reason is only its exit status, so its output tells the cause."""
    return result.reason, result.output if isinstance(result.answer, Fault) else ""


def _by_cause(results: list[Result], verdicts: tuple[str, ...]) -> list[list[Result]]:
    return list(
        by_key((_cause(each), each) for each in results if each.verdict in verdicts).values()
    )


def _ids(results: list[Result]) -> str:
    ids = [one_line(result.vector.id) for result in results[:_MOST_IDS]]
    if len(results) > _MOST_IDS:
        ids.append(f"and {len(results) - _MOST_IDS:,} more, for the same cause")
    return "\n     ".join(ids)
