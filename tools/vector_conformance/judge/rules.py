"""Compiles a vector's `match` into a tree of rules that mirrors its expected value."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from .text import did_you_mean
from .values import FlawError, Json, Place, is_number, members, quote, show_pointer

NAMES = ("any", "subset", "unordered", "oneOf", "regex")
_POINTER = re.compile(r"(/([^~/]|~[01])*)*")
_INDEX = re.compile(r"0|[1-9][0-9]{0,9}")


class Rules:
    """The rules at one place, and the places below it that have any."""

    __slots__ = ("below", "names", "tolerance")

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.tolerance: float | None = None
        self.below: dict[str | int, Rules] = {}

    def at(self, key: str | int) -> Rules:
        """Returns the rules of a member or element."""
        return self.below.get(key, NO_RULES)

    def grow(self, key: str | int) -> Rules:
        """Returns the rules of a member or element, for adding to them."""
        return self.below.setdefault(key, Rules())

    def add(self, names: set[str], tolerance: float | None) -> None:
        """Adds rules. Of two tolerances the tighter one holds."""
        self.names |= names
        if tolerance is not None and (self.tolerance is None or tolerance < self.tolerance):
            self.tolerance = tolerance


NO_RULES = Rules()


def compile_match(match: dict[str, Json], expected: Json) -> tuple[Rules, list[FlawError]]:
    """Returns the rules, and what is wrong with them. A flaw's place is inside `match`."""
    root = Rules()
    found = []
    for text, given in match.items():
        try:
            names, tolerance = _parse_rules(given)
            if not _POINTER.fullmatch(text):
                raise ValueError(
                    'is no JSON Pointer; one starts with "/", and "" is the whole value'
                )
            targets = list(_follow(text.split("/")[1:], root, expected))
            if not targets:
                raise ValueError("points at nothing in the expected value")
        except ValueError as error:
            found.append(FlawError((text,), f"match {quote(text)} {error}"))
            continue
        for target in targets:
            target.add(names, tolerance)
    found.extend(FlawError((), cause) for cause in _settle(root, expected, ()))
    return root, found


def _parse_rules(given: Json) -> tuple[set[str], float | None]:
    rules = Rules()
    if given == []:
        raise ValueError("has an empty list of rules")
    for rule in given if isinstance(given, list) else [given]:
        if isinstance(rule, str) and rule in NAMES:
            rules.add({rule}, None)
        elif isinstance(rule, dict) and list(rule) == ["tolerance"]:
            if not is_number(rule["tolerance"]) or not 0 <= rule["tolerance"] < math.inf:
                raise ValueError("needs a tolerance that is a number, 0 or more")
            rules.add(set(), rule["tolerance"])
        else:
            raise ValueError(
                f"has the unknown rule {quote(rule)}. The rules are {', '.join(NAMES)}"
                f" and {{tolerance: T}}.{did_you_mean(str(rule), NAMES)}"
            )
    return rules.names, rules.tolerance


def _follow(steps: list[str], rules: Rules, value: Json) -> Iterator[Rules]:
    if not steps:
        yield rules
        return
    step = steps[0].replace("~1", "/").replace("~0", "~")
    keys: list[str | int] = []
    if step == "*":
        keys = [key for key, _ in members(value)]
    elif isinstance(value, dict) and step in value:
        keys = [step]
    elif isinstance(value, list) and _INDEX.fullmatch(step) and int(step) < len(value):
        keys = [int(step)]
    for key in keys:
        yield from _follow(steps[1:], rules.grow(key), value[key])


def _settle(rules: Rules, value: Json, place: Place) -> Iterator[str]:
    """Hands the companions of `oneOf` to its choices, and yields each rule that cannot apply."""
    if "any" in rules.names:
        return
    if "oneOf" in rules.names:
        if not isinstance(value, list) or not value:
            yield _needs("oneOf", "a list of choices", place)
            return
        for index in range(len(value)):
            rules.grow(index).add(rules.names - {"oneOf"}, rules.tolerance)
        rules.names, rules.tolerance = {"oneOf"}, None
    if "unordered" in rules.names and not isinstance(value, list):
        yield _needs("unordered", "an array", place)
    if rules.tolerance is not None and not is_number(value):
        yield _needs("tolerance", "a number", place)
    if "regex" in rules.names:
        try:
            re.compile(value)
        except TypeError:
            yield _needs("regex", "a string", place)
        except (re.error, OverflowError) as error:
            yield f"{_needs('regex', 'a valid pattern', place)}: {error}"
    for key, below in rules.below.items():
        yield from _settle(below, value[key], (*place, key))


def _needs(rule: str, what: str, place: Place) -> str:
    return f"the match rule {rule} needs {what} at {show_pointer(place)} of the expected value"
