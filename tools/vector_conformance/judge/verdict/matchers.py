"""Compiles a vector's `match` into a tree of rules that mirrors its expected value."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.text import did_you_mean
from ...core.values import FlawError, Json, Place, is_number, members, quote, show_pointer, steps_in

EXACT = "exactNumbers"
NAMES = ("any", "subset", "unordered", "oneOf", "regex", EXACT)
_POINTER = re.compile(r"(/([^~/]|~[01])*)*")
_INDEX = re.compile(r"0|[1-9][0-9]{0,9}")


class Rules(NamedTuple):
    """The rules at one place, and the places below it that have any.

    With `any`, only the places below are compared.
    """

    names: frozenset[str]
    tolerance: float | None
    below: dict[str | int, Rules]

    def at(self, key: str | int) -> Rules:
        """Returns the rules of a member or element."""
        return self.below.get(key, NO_RULES)


NO_RULES = Rules(frozenset(), None, {})
_ANYTHING = Rules(frozenset({"any"}), None, {})


class _Claim(NamedTuple):
    """One rule of one pointer. `rank` counts the pointer's steps that are not `*`."""

    pointer: str
    rank: int
    name: str
    tolerance: float = 0.0

    def precedence(self) -> tuple[int, bool, float]:
        """The more specific pointer comes first, and then the stricter rule."""
        return -self.rank, self.name == "any", self.tolerance

    def yields_to(self, other: _Claim) -> bool:
        """Tells whether the two cannot hold at one place."""
        if self.name == other.name:
            return self.tolerance != other.tolerance
        names = {self.name, other.name}
        return "any" in names or names == {EXACT, "tolerance"}


class _Claims(NamedTuple):
    """Every rule that points at one place, and at the places below it."""

    here: list[_Claim]
    below: dict[str | int, _Claims]


def compile_match(match: dict[str, Json], expected: Json) -> tuple[Rules, list[FlawError]]:
    """Returns the rules, and what is wrong with them. A flaw's place is inside `match`."""
    root, settlement = _Claims([], {}), _Settlement()
    for text, given in match.items():
        try:
            claims = _parse(text, given)
            targets = list(_follow(steps_in(text), root, expected))
            if not targets:
                raise ValueError("points at nothing in the expected value")
        except ValueError as error:
            settlement.flaws.append(FlawError((text,), f"match {quote(text)} {error}"))
            continue
        settlement.idle.update(dict.fromkeys(claims))
        for target in targets:
            target.here.extend(claims)
    rules = settlement.settle(root, [], expected, ())
    return rules, settlement.flaws or list(map(_no_effect, settlement.idle))


def _parse(pointer: str, given: Json) -> list[_Claim]:
    rank = sum(step != "*" for step in pointer.split("/")[1:])
    claims = []
    for rule in given if isinstance(given, list) else [given]:
        if isinstance(rule, str) and rule in NAMES:
            claims.append(_Claim(pointer, rank, rule))
        elif isinstance(rule, dict) and list(rule) == ["tolerance"]:
            if not is_number(rule["tolerance"]) or not 0 <= rule["tolerance"] < math.inf:
                raise ValueError("needs a tolerance that is a number, 0 or more")
            claims.append(_Claim(pointer, rank, "tolerance", rule["tolerance"]))
        else:
            raise ValueError(
                f"has the unknown rule {quote(rule)}. The rules are {', '.join(NAMES)}"
                f" and {{tolerance: T}}.{did_you_mean(str(rule), NAMES)}"
            )
    if not claims:
        raise ValueError("has an empty list of rules")
    if not _POINTER.fullmatch(pointer):
        raise ValueError('is no JSON Pointer; one starts with "/", and "" is the whole value')
    return claims


def _follow(steps: list[str], claims: _Claims, value: Json) -> Iterator[_Claims]:
    if not steps:
        yield claims
        return
    step = steps[0]
    keys: list[str | int] = []
    if step == "*":
        keys = [key for key, _ in members(value)]
    elif isinstance(value, dict) and step in value:
        keys = [step]
    elif isinstance(value, list) and _INDEX.fullmatch(step) and int(step) < len(value):
        keys = [int(step)]
    for key in keys:
        yield from _follow(steps[1:], claims.below.setdefault(key, _Claims([], {})), value[key])


class _Settlement:
    """Decides which rules hold at each place. `idle` has those that have held nowhere."""

    def __init__(self) -> None:
        self.idle: dict[_Claim, None] = {}
        self.flaws: list[FlawError] = []

    def settle(self, claims: _Claims, handed: list[_Claim], value: Json, place: Place) -> Rules:
        """`handed` is an `any` or `exactNumbers` from further up, or a `oneOf`'s companions."""
        kept = _winners([*claims.here, *handed], value)
        names = {claim.name for claim in kept}
        below, handing = claims.below, [claim for claim in kept if claim.name in ("any", EXACT)]
        if "oneOf" in names:
            handing = [claim for claim in kept if claim.name != "oneOf"]
            kept = [claim for claim in kept if claim.name == "oneOf"]
        if "oneOf" in names or EXACT in names:
            below = {key: below.get(key, _Claims([], {})) for key, _ in members(value)}
        for claim in kept:
            if need := _need(claim.name, value):
                where = f"at {show_pointer(place)} of the expected value"
                cause = f"the match rule {claim.name} needs {need[0]} {where}{need[1]}"
                self.flaws.append(FlawError((), cause))
            if claim.name != "subset" or isinstance(value, (dict, list)):
                self.idle.pop(claim, None)
        settled = {}
        for key, inner in below.items():
            rules = self.settle(inner, handing, value[key], (*place, key))
            is_free = "any" in names and all(c.yields_to(handing[0]) for c in inner.here)
            if not (is_free and rules == _ANYTHING):
                settled[key] = rules
        tolerance = next((claim.tolerance for claim in kept if claim.name == "tolerance"), None)
        return Rules(frozenset(claim.name for claim in kept), tolerance, settled)


def _winners(claims: list[_Claim], value: Json) -> list[_Claim]:
    """Returns the most specific rules, and each other one that can hold beside them."""
    kept: list[_Claim] = []
    for claim in sorted(claims, key=_Claim.precedence):
        if any(claim.yields_to(other) for other in kept):
            continue
        if not kept or claim.rank == kept[0].rank or _can_hold([*kept, claim], value):
            kept.append(claim)
    return kept


def _can_hold(claims: Sequence[_Claim], value: Json) -> bool:
    names = {claim.name for claim in claims}
    if "oneOf" not in names:
        return not any(_need(name, value) for name in names)
    others = names - {"oneOf"}
    return not _need("oneOf", value) and not any(_need(n, one) for n in others for one in value)


def _need(name: str, value: Json) -> tuple[str, str] | None:
    """Returns what a rule needs that the value is not, and any detail."""
    if name == "oneOf" and not (isinstance(value, list) and value):
        return "a list of choices", ""
    if name == "unordered" and not isinstance(value, list):
        return "an array", ""
    if name == "tolerance" and not is_number(value):
        return "a number", ""
    if name == "regex":
        try:
            re.compile(value)
        except TypeError:
            return "a string", ""
        except (re.error, OverflowError) as error:
            return "a valid pattern", f": {error}"
    return None


def _no_effect(claim: _Claim) -> FlawError:
    why = "wherever it points, a more specific or a stricter rule takes its place"
    if claim.name == "subset":
        why += ", or the value has no members"
    cause = f"the rule {claim.name} of match {quote(claim.pointer)} can have no effect: {why}"
    return FlawError((claim.pointer,), cause)
