"""Pairs the elements of two arrays in any order.

With rules inside the elements this is bipartite matching, and a first fit can be wrong. To stay
near linear, elements are first put in buckets by the parts that must be equal. Only candidates
from one bucket are compared, in numeric order, and a failed first fit searches for an augmenting
path.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from ...core.values import Json, double_of, is_number
from .matchers import Rules

# A mask says which parts of an element go into its fingerprint: one of these three, or a
# ("object" | "array" | "bag", masks below) pair.
Mask = Any
_WHOLE, _NEAR, _IGNORED = "whole", "near", "ignored"


class Leftover(NamedTuple):
    """The index of an element that has no partner, on either side or both."""

    expected: int | None
    observed: int | None


def find_leftover(
    expected: list[Json],
    observed: list[Json],
    rules: Rules,
    subset: bool,
    matches: Callable[[Json, Json, Rules, bool], bool],
) -> Leftover | None:
    """Returns None when every element on both sides has a partner."""
    # Unlike `==`, `repr` tells 1 from true. A rule below may make an expected value a pattern.
    if not rules.below and sorted(map(repr, expected)) == sorted(map(repr, observed)):
        return None
    masks = [_mask(element, rules.at(i), subset) for i, element in enumerate(expected)]
    wanted = [_describe(mask, element) for mask, element in zip(masks, expected)]
    buckets: dict[Hashable, list[int]] = {}
    for mask in dict.fromkeys(masks):
        described = [_describe(mask, element) for element in observed]
        for index in _in_numeric_order(described):
            buckets.setdefault(described[index][0], []).append(index)

    pairing = _Pairing(
        [bucket for bucket, _ in wanted],
        buckets,
        lambda i, j: matches(expected[i], observed[j], rules.at(i), subset),
    )
    lonely = next((i for i in _in_numeric_order(wanted) if not pairing.pair(i)), None)
    free = (j for j in range(len(observed)) if j not in pairing.owner)
    if lonely is None:
        spare = next(free, None)
        return None if spare is None else Leftover(None, spare)
    demand = Counter(bucket for bucket, _ in wanted)
    needed = {j for bucket, count in demand.items() for j in buckets.get(bucket, [])[:count]}
    return Leftover(lonely, next((j for j in free if j not in needed), None))


class _Pairing:
    """A matching that grows by one expected element at a time."""

    def __init__(
        self,
        bucket_of: list[Hashable],
        buckets: dict[Hashable, list[int]],
        fits: Callable[[int, int], bool],
    ) -> None:
        self.owner: dict[int, int] = {}
        self._partner: dict[int, int] = {}
        self._bucket_of = bucket_of
        self._buckets = buckets
        self._fits = fits
        self._free = {bucket: deque(buckets.get(bucket, ())) for bucket in set(bucket_of)}

    def pair(self, index: int) -> bool:
        """Finds a partner for one expected element, moving earlier pairs if it must."""
        free = self._free[self._bucket_of[index]]
        while free and free[0] in self.owner:
            free.popleft()
        for candidate in free:
            if candidate not in self.owner and self._fits(index, candidate):
                self.owner[candidate], self._partner[index] = index, candidate
                return True
        return self._augment(index)

    def _augment(self, start: int) -> bool:
        reached_from: dict[int, int] = {}
        unreached: dict[Hashable, list[int]] = {}
        queue = deque([start])
        while queue:
            index = queue.popleft()
            bucket = self._bucket_of[index]
            rest = []
            for candidate in unreached.get(bucket, self._buckets.get(bucket, [])):
                if candidate in reached_from:
                    continue
                if not self._fits(index, candidate):
                    rest.append(candidate)
                    continue
                reached_from[candidate] = index
                if candidate not in self.owner:
                    self._flip(candidate, reached_from)
                    return True
                queue.append(self.owner[candidate])
            unreached[bucket] = rest
        return False

    def _flip(self, last: int, reached_from: dict[int, int]) -> None:
        candidate: int | None = last
        while candidate is not None:
            index = reached_from[candidate]
            released = self._partner.get(index)
            self.owner[candidate], self._partner[index] = index, candidate
            candidate = released


def _in_numeric_order(described: list[tuple[Hashable, list[float]]]) -> list[int]:
    return sorted(range(len(described)), key=lambda index: described[index][1])


def _mask(expected: Json, rules: Rules, subset: bool) -> Mask:
    if rules.names & {"any", "oneOf", "regex"}:
        return _IGNORED
    if rules.tolerance is not None:
        return _NEAR
    subset = subset or "subset" in rules.names
    if not (subset or rules.below or rules.names):
        return _WHOLE
    if isinstance(expected, dict):
        return "object", tuple(
            (k, _mask(expected[k], rules.at(k), subset)) for k in sorted(expected)
        )
    if not isinstance(expected, list):
        return _WHOLE
    masks = tuple(_mask(element, rules.at(i), subset) for i, element in enumerate(expected))
    if "unordered" not in rules.names:
        return "array", masks
    return "bag", masks[0] if len(set(masks)) == 1 else _IGNORED


def _describe(mask: Mask, value: Json) -> tuple[Hashable, list[float]]:
    """Returns an element's bucket, and its numbers, by which the bucket is sorted."""
    numbers: list[float] = []
    return (mask, _fingerprint(mask, value, numbers)), numbers


def _fingerprint(mask: Mask, value: Json, numbers: list[float]) -> Hashable:
    """Values that match have equal fingerprints. The reverse need not hold."""
    if mask == _IGNORED:
        return None
    if is_number(value):
        numbers.append(value)
        return double_of(value) if mask == _WHOLE else None
    kind, below = mask if isinstance(mask, tuple) else (mask, None)
    if isinstance(value, dict):
        if kind == _WHOLE:
            return tuple((k, _fingerprint(mask, value[k], numbers)) for k in sorted(value))
        if kind == "object":
            return tuple(_fingerprint(m, value.get(k), numbers) for k, m in below)
    elif isinstance(value, list):
        if kind == _WHOLE:
            return tuple(_fingerprint(mask, element, numbers) for element in value)
        if kind == "array":
            return tuple(_fingerprint(m, element, numbers) for m, element in zip(below, value))
        if kind == "bag":
            return frozenset(Counter(_fingerprint(below, item, []) for item in value).items())
    elif kind == _WHOLE:
        return (value,) if isinstance(value, bool) else value
    return None
