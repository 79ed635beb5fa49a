"""The log of a run, for people."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from .protocol import Fault
from .suite import Outcome
from .text import count, indent, one_line
from .verdicts import FAIL, PASS, UNAVAILABLE, WAIVED, Result

_MOST_CAUSES = 25
_MOST_IDS = 5


def log(outcome: Outcome, rerun: Callable[[str], str]) -> str:
    """Returns the log. `rerun` gives the command that runs one vector, from its printed id."""
    return "\n".join(_lines(outcome, rerun))


def show_problems(problems: Iterable[str]) -> str:
    """Returns the problems of a suite, a paragraph each."""
    return "".join(f"ERROR {indent(problem, 6).lstrip()}\n\n" for problem in problems)


def _lines(outcome: Outcome, rerun: Callable[[str], str]) -> Iterator[str]:
    for result in outcome.results:
        if result.output and result.verdict != FAIL:
            yield f"OUTPUT {one_line(result.vector.id)}\n{indent(result.output)}\n"

    skips = _by_cause(outcome.results, (WAIVED, UNAVAILABLE))
    for results in skips:
        yield f"SKIP {_ids(results)}\n{indent(results[0].reason)}"
    if skips:
        yield ""

    failures = _by_cause(outcome.results, (FAIL,))
    for results in failures[:_MOST_CAUSES]:
        first = results[0]
        yield f"FAIL {_ids(results)}\n{indent(first.reason)}"
        if first.output:
            yield f"  output:\n{indent(first.output, 4)}"
        yield f"  in: {one_line(first.vector.operation.source)}"
        yield f"  rerun: {rerun(one_line(first.vector.id))}\n"
    unshown = sum(map(len, failures[_MOST_CAUSES:]))
    if unshown:
        yield f"... and {count(unshown, 'more failure')}. The results file has every one.\n"

    yield from _waiver_lines(outcome)

    tally = outcome.tally()
    summary = f"{tally[PASS]} passed, {tally[FAIL]} failed"
    summary += f", {tally[WAIVED]} waived, {tally[UNAVAILABLE]} unavailable"
    if outcome.problems:
        summary += f"; {count(len(outcome.problems), 'error')}"
    yield show_problems(outcome.problems) + summary


def _waiver_lines(outcome: Outcome) -> Iterator[str]:
    waivable = [result.vector.id for result in outcome.results if result.waivable]
    if waivable and outcome.registry:
        yield "For a failure that is a tracked gap, add its line to the adapter's waivers:"
        for id_ in waivable[:_MOST_CAUSES]:
            yield f"    {outcome.registry.line('waiver', id_)}"
        yield ""


def _by_cause(results: list[Result], verdicts: tuple[str, ...]) -> list[list[Result]]:
    """A crash's reason is only its exit status, so its output tells the cause."""
    groups: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        if result.verdict in verdicts:
            output = result.output if isinstance(result.answer, Fault) else ""
            groups.setdefault((result.reason, output), []).append(result)
    return list(groups.values())


def _ids(results: list[Result]) -> str:
    ids = [one_line(result.vector.id) for result in results[:_MOST_IDS]]
    if len(results) > _MOST_IDS:
        ids.append(f"and {len(results) - _MOST_IDS:,} more, for the same cause")
    return "\n     ".join(ids)
