"""Finds where an observed value differs from the expected one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.values import Json, Place, decimal_of, double_of, is_number, members, quote
from .matchers import EXACT, NO_RULES, Rules
from .unordered import find_leftover

ABSENT = object()
_NOT_A_FLOAT = (
    "it is written as an integer. Some languages write a whole float so: see exactNumbers in"
    " docs/vectors.md"
)


class Difference(NamedTuple):
    """One difference. A side that has nothing there is ABSENT."""

    place: Place
    expected: Json
    observed: Json
    note: str = ""


def matches(expected: Json, observed: Json, rules: Rules = NO_RULES, subset: bool = False) -> bool:
    """Tells whether there is no difference."""
    return next(differences(expected, observed, rules, subset), None) is None


def differences(
    expected: Json, observed: Json, rules: Rules = NO_RULES, subset: bool = False, place: Place = ()
) -> Iterator[Difference]:
    """Yields the differences, in an order that does not depend on the order of keys."""
    names = rules.names
    subset = subset or "subset" in names
    if "any" in names:
        yield from _below_any(expected, observed, rules, subset, place)
    elif "oneOf" in names:
        if not any(matches(one, observed, rules.at(i), subset) for i, one in enumerate(expected)):
            yield Difference(place, expected, observed, "it is none of the choices")
    elif "regex" in names:
        if not (isinstance(observed, str) and re.fullmatch(expected, observed)):
            yield Difference(place, expected, observed, "the pattern does not match it whole")
    elif rules.tolerance is not None:
        if not (is_number(observed) and _within(expected, observed, rules.tolerance)):
            yield Difference(place, expected, observed, f"not within {quote(rules.tolerance)}")
    elif isinstance(expected, dict) and isinstance(observed, dict):
        yield from _in_objects(expected, observed, rules, subset, place)
    elif isinstance(expected, list) and isinstance(observed, list):
        yield from _in_arrays(expected, observed, rules, subset, place)
    elif not _same_scalar(expected, observed):
        yield Difference(place, expected, observed)
    elif EXACT in names and repr(expected) != repr(observed):
        yield Difference(place, expected, observed, _inexact(expected, observed))


def _inexact(expected: float, observed: float) -> str:
    if type(expected) is type(observed):
        return "the zero has the other sign"
    return _NOT_A_FLOAT if type(observed) is int else "it is a float, not an integer"


def _below_any(
    expected: Json, observed: Json, rules: Rules, subset: bool, place: Place
) -> Iterator[Difference]:
    """A more specific pointer still holds inside a value that may be anything."""
    found = dict(members(observed)) if rules.below else {}
    for key, below in rules.below.items():
        if key in found:
            yield from differences(expected[key], found[key], below, subset, (*place, key))
        else:
            yield Difference((*place, key), expected[key], ABSENT, "the key is missing")


def _in_objects(
    expected: Json, observed: Json, rules: Rules, subset: bool, place: Place
) -> Iterator[Difference]:
    for key in sorted(expected if subset else expected.keys() | observed.keys()):
        wanted, got = expected.get(key, ABSENT), observed.get(key, ABSENT)
        if got is ABSENT:
            yield Difference((*place, key), wanted, got, "the key is missing")
        elif wanted is ABSENT:
            yield Difference((*place, key), wanted, got, "the key is not expected")
        elif key in rules.below or not _plainly_same(wanted, got):
            yield from differences(wanted, got, rules.at(key), subset, (*place, key))


def _in_arrays(
    expected: Json, observed: Json, rules: Rules, subset: bool, place: Place
) -> Iterator[Difference]:
    lengths = f"the array has length {len(observed)}, not {len(expected)}"
    if "unordered" in rules.names:
        leftover = find_leftover(expected, observed, rules, subset, matches)
        if leftover is not None:
            note = "in any order, an element has no partner"
            yield Difference(
                place,
                ABSENT if leftover.expected is None else expected[leftover.expected],
                ABSENT if leftover.observed is None else observed[leftover.observed],
                note if len(expected) == len(observed) else f"{note}; {lengths}",
            )
        return
    for index, (wanted, got) in enumerate(zip(expected, observed)):
        if index in rules.below or not _plainly_same(wanted, got):
            yield from differences(wanted, got, rules.at(index), subset, (*place, index))
    if len(observed) < len(expected):
        yield Difference((*place, len(observed)), expected[len(observed)], ABSENT, lengths)
    elif len(observed) > len(expected):
        yield Difference((*place, len(expected)), ABSENT, observed[len(expected)], lengths)


def _plainly_same(expected: Json, observed: Json) -> bool:
    """A quick way to pass over what does not differ. Unlike `==`, `repr` tells 1 from true."""
    return bool(expected == observed) and repr(expected) == repr(observed)


def _same_scalar(expected: Json, observed: Json) -> bool:
    kind = type(expected)
    if kind is type(observed):
        return kind is not dict and kind is not list and bool(expected == observed)
    if kind is int and type(observed) is float:
        return bool(decimal_of(observed) == expected)
    return kind is float and type(observed) is int and bool(double_of(observed) == expected)


def _within(expected: float, observed: float, tolerance: float) -> bool:
    """Measures in exact decimals, so that 0.4 is within 0.1 of 0.3."""
    from fractions import Fraction

    distance = abs(Fraction(decimal_of(expected)) - Fraction(decimal_of(observed)))
    return distance <= Fraction(decimal_of(tolerance)) or _same_scalar(expected, observed)
