"""Compiles regular expressions to automata, so that no language's own engine has a say.

The meaning is that of JSON Schema: ECMAScript's syntax, over code points, found anywhere.
"""

import functools
import itertools
import re
import warnings
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from ..core.relations import reachable

# Each state is 1 if it accepts, then (lowest code point, highest, next state) for each way on.
Automaton = list[list[int]]
_Ranges = list[tuple[int, int]]

_LAST = 0x10FFFF
_MOST_STATES = 5000
_LINE_ENDS = [(10, 10), (13, 13), (0x2028, 0x2029)]
_SPACES = (32, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF)
_CLASSES = {
    "DIGIT": [(48, 57)],
    "WORD": [(48, 57), (65, 90), (95, 95), (97, 122)],
    "SPACE": [(9, 13), (0x2000, 0x200A), *((point, point) for point in _SPACES)],
}


class PatternError(ValueError):
    """Says what a pattern has that cannot be compiled."""


@functools.cache
def compiled(pattern: str) -> list[Automaton]:
    """Returns automata that all accept just the strings that match. Raises PatternError."""
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = _parser.parse(re.sub(r"(?<!\\)\(\?<(?=\w)", "(?P<", pattern))
    except (re.error, OverflowError) as error:
        raise PatternError(str(error)) from None
    if parsed.state.flags != re.UNICODE:
        raise PatternError("it has flags")
    items, found = list(parsed), []
    if items and str(items[0][1]) == "AT_BEGINNING":
        while items[1:] and str(items[1][0]).startswith("ASSERT") and items[1][1][0] == 1:
            kind, (_, ahead) = items.pop(1)
            found.append(_automaton([items[0], *ahead], negated=str(kind) == "ASSERT_NOT"))
    return [*found, _automaton(items)]


def example(automaton: Automaton, least: int = 0) -> str:
    """Returns a shortest accepted string of at least some length, printable if it can be."""
    reached = {0: ""}
    for length in range(least + len(automaton)):
        following: dict[int, str] = {}
        for number, text in reached.items():
            accepts, *ways = automaton[number]
            if accepts and length >= least:
                return text
            for low, high, target in sorted(
                zip(ways[::3], ways[1::3], ways[2::3], strict=True), key=lambda way: way[1] < 48
            ):
                following.setdefault(target, text + chr(min(max(low, 48), high)))
        reached = following
    return ""


def _others(ranges: _Ranges) -> _Ranges:
    found, start = [], 0
    for low, high in sorted(ranges):
        found.append((start, low - 1))
        start = max(start, high + 1)
    return [(low, high) for low, high in [*found, (start, _LAST)] if low <= high]


def _ranges(kind: str, value: Any) -> _Ranges:
    match kind:
        case "LITERAL":
            return [(value, value)]
        case "NOT_LITERAL":
            return _others([(value, value)])
        case "RANGE":
            return [value]
        case "ANY":
            return _others(_LINE_ENDS)
        case "CATEGORY":
            ranges = _CLASSES[str(value).rpartition("_")[2]]
            return _others(ranges) if "_NOT_" in str(value) else ranges
        case "IN":
            negated = str(value[0][0]) == "NEGATE"
            ranges = [each for k, v in value[negated:] for each in _ranges(str(k), v)]
            return _others(ranges) if negated else ranges
    raise PatternError("it has a back-reference, a word boundary, flags or an inner look-around")


class _Graph:
    """An automaton with choices. A free step has no condition, or `^` or `$`."""

    def __init__(self) -> None:
        self.steps: list[list[tuple[int, int, int]]] = []
        self.free: list[list[tuple[str, int]]] = []

    def node(self, *before: int, when: str = "") -> int:
        if len(self.steps) > 4 * _MOST_STATES:
            raise PatternError("it is too large")
        for each in before:
            self.free[each].append((when, len(self.steps)))
        self.steps.append([])
        self.free.append([])
        return len(self.steps) - 1

    def follow(self, at: int, items: Any) -> int:
        """Adds a sequence after a node, and returns the node at its end."""
        for kind, value in items:
            at = self._item(at, str(kind), value)
        return at

    def _item(self, at: int, kind: str, value: Any) -> int:
        if kind == "SUBPATTERN" and not (value[1] or value[2]):
            return self.follow(at, value[3])
        if kind == "BRANCH":
            return self.node(*(self.follow(self.node(at), each) for each in value[1]))
        if kind == "AT" and str(value) in ("AT_BEGINNING", "AT_END"):
            return self.node(at, when="$" if str(value) == "AT_END" else "^")
        if kind in ("MAX_REPEAT", "MIN_REPEAT"):
            least, most, items = value
            for _ in range(least):
                at = self.follow(self.node(at), items)
            ends = [self.node(at)]
            if most == _parser.MAXREPEAT:
                self.free[self.follow(self.node(ends[0]), items)].append(("", ends[0]))
            else:
                for _ in range(most - least):
                    ends.append(self.follow(self.node(ends[-1]), items))
            return self.node(*ends)
        end = self.node()
        self.steps[at] += [(low, high, end) for low, high in _ranges(kind, value)]
        return end

    def closure(self, nodes: set[int] | frozenset[int], conditions: str = "") -> frozenset[int]:
        return frozenset(
            reachable(
                nodes, lambda node: (to for when, to in self.free[node] if when in conditions)
            )
        )


def _automaton(items: Any, negated: bool = False) -> Automaton:
    graph = _Graph()
    start = graph.node()
    end = graph.node(graph.follow(graph.node(start), items))
    graph.steps[start].append((0, _LAST, start))
    graph.steps[end].append((0, _LAST, end))
    edges = {edge for each in graph.steps for low, high, _ in each for edge in (low, high + 1)}
    letters = list(itertools.pairwise(sorted(edges)))
    states, rows, accepting = [graph.closure({start}, "^")], [], []
    numbers: dict[frozenset[int], int] = {}
    for state in states:
        accepting.append((end in graph.closure(state, "$" if numbers else "^$")) != negated)
        steps, row = [step for node in state for step in graph.steps[node]], []
        for point, _ in letters:
            target = graph.closure({to for low, high, to in steps if low <= point <= high})
            target = frozenset({end}) if end in target else target
            if numbers.setdefault(target, len(states)) == len(states):
                states.append(target)
            row.append(numbers[target])
        rows.append(row)
        if len(states) > _MOST_STATES:
            raise PatternError("it is too large")
    return _smallest(rows, accepting, letters)


def _smallest(rows: list[list[int]], accepting: list[bool], letters: _Ranges) -> Automaton:
    """Merges the states that no string tells apart, and drops the ways that lead nowhere."""
    groups, count = list(map(int, accepting)), 0
    while count != len(set(groups)):
        count, seen = len(set(groups)), dict[tuple[int, ...], int]()
        marks = [(groups[n], *(groups[to] for to in row)) for n, row in enumerate(rows)]
        groups = [seen.setdefault(mark, len(seen)) for mark in marks]
    merged = {groups[n]: (accepting[n], [groups[to] for to in row]) for n, row in enumerate(rows)}
    dead = {n for n, (accepts, row) in merged.items() if not accepts and set(row) == {n}}
    automaton = []
    for accepts, row in merged.values():
        state = [int(accepts)]
        for target, run in itertools.groupby(zip(row, letters, strict=True), lambda way: way[0]):
            spans = [span for _, span in run]
            if target not in dead:
                state += [spans[0][0], spans[-1][1] - 1, target]
        automaton.append(state)
    return automaton
