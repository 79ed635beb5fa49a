"""Settles, for a whole program, which operation a request is for."""

import collections
import re
from collections.abc import Sequence
from typing import NamedTuple

from .http import Selector


class Settled(NamedTuple):
    """An operation takes what `selector` does, unless one of its `rivals` would."""

    selector: Selector
    rivals: list[Selector]
    is_reachable: bool


def settle(routes: Sequence[Selector]) -> list[Settled]:
    """Returns the outcome for each route, whose `needs` are all that it requires.

    From the left, text wins over a parameter, and more text over less. Of those that share a
    route, the one that requires most wins, and the last takes whatever is left.
    """
    order = sorted(range(len(routes)), key=lambda index: _precedence(routes[index]))
    shapes = [(each.verb, each.pattern) for each in routes]
    last = {shapes[index]: index for index in order}
    alike = collections.Counter(zip(shapes, (each.needs for each in routes), strict=True))
    earlier = collections.defaultdict[tuple[str, int], list[tuple[Selector, list[list[str]]]]](list)
    found = {}
    for index in order:
        route, segments = routes[index], routes[index].segments
        selector = route._replace(needs=()) if last[shapes[index]] == index else route
        peers = earlier[route.verb, len(segments)]
        rivals = [each for each, theirs in peers if all(map(_overlap, segments, theirs))]
        found[index] = Settled(selector, rivals, alike[shapes[index], route.needs] == 1)
        peers.append((selector, segments))
    return [found[index] for index in range(len(routes))]


def _precedence(route: Selector) -> tuple[list[tuple[bool, int]], int]:
    looseness = [(len(each) > 1, -len("".join(each[::2]))) for each in route.segments]
    return looseness, -len(route.needs)


def _overlap(first: list[str], second: list[str]) -> bool:
    """Tells whether one segment could fit both. Two with parameters are taken to."""
    if len(first) == len(second) == 1:
        return first == second
    text, other = sorted([first, second], key=len)
    return len(text) > 1 or bool(re.fullmatch(".+".join(map(re.escape, other[::2])), text[0]))
