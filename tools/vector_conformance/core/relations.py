"""Gathers things by a key, or by the links between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

_Key = TypeVar("_Key")
_Item = TypeVar("_Item")


def by_key(pairs: Iterable[tuple[_Key, _Item]]) -> dict[_Key, list[_Item]]:
    """Returns the items of each key. Keys and items keep their order."""
    groups: dict[_Key, list[_Item]] = {}
    for key, item in pairs:
        groups.setdefault(key, []).append(item)
    return groups


def reachable(roots: Iterable[_Item], links: Callable[[_Item], Iterable[_Item]]) -> set[_Item]:
    """Returns the roots, and all that their links lead to in any number of steps."""
    found = set(roots)
    waiting = list(found)
    while waiting:
        new = set(links(waiting.pop())) - found
        found |= new
        waiting += new
    return found
