"""Chooses the vectors to run: filters, then shards."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Sequence

from ...core.plan import Vector
from ...core.relations import by_key
from ...core.text import one_line

_FEATURE = "feature:"
_MOST_COMMAS_IN_A_NAME = 32
_HELP = (
    "It takes an id (Contract.operation:name), a contract, an operation, feature:NAME, or a glob"
    " with * and ?. Commas join patterns, and a - before one leaves its vectors out."
)


def select(vectors: Sequence[Vector], filters: Sequence[str]) -> tuple[list[Vector], list[str]]:
    """Returns the vectors that the filters choose, and a problem for each idle pattern."""
    if not filters:
        return list(vectors), []
    finder = _Finder(vectors)
    included: set[str] = set()
    excluded: set[str] = set()
    problems, only_exclusions = [], True
    for pattern in (each for text in filters for each in finder.patterns(text)):
        ids = finder.matching(pattern)
        if not ids and pattern.startswith(("-", "!")):
            excluded.update(ids := finder.matching(pattern[1:]))
        else:
            included.update(ids)
            only_exclusions = False
        if not ids:
            problems.append(f'The filter "{one_line(pattern)}" matches no vector. {_HELP}')
    chosen = [v for v in vectors if (only_exclusions or v.id in included) and v.id not in excluded]
    if not chosen and not problems:
        problems.append("The filter leaves out every vector.")
    return chosen, problems


def shard(vectors: list[Vector], index: int, total: int) -> list[Vector]:
    """Deals vectors round the shards, which spreads a slow operation over all of them."""
    return vectors[index::total]


class _Finder:
    """An id wins over a name, and a name over the syntax of filters: an id may hold anything."""

    def __init__(self, vectors: Sequence[Vector]) -> None:
        self._vectors = vectors
        self._ids = {spell(v.id): v.id for spell in (one_line, str) for v in vectors}

    def patterns(self, text: str) -> Iterator[str]:
        """Splits a filter at each comma that is not inside a name."""
        if "," not in text or self.matching(text):
            yield text
            return
        pieces, start = text.split(","), 0
        while start < len(pieces):
            ends = range(min(len(pieces), start + _MOST_COMMAS_IN_A_NAME), start + 1, -1)
            end = next((n for n in ends if self._is_name(",".join(pieces[start:n]))), start + 1)
            pattern = ",".join(pieces[start:end])
            yield pattern if self._named(pattern) else pattern.strip()
            start = end

    def matching(self, pattern: str) -> list[str]:
        """Returns the ids that one pattern stands for."""
        return self._named(pattern) or self._globbed(pattern)

    def _is_name(self, text: str) -> bool:
        return bool(self._named(text) or self._named(text.lstrip().lstrip("-!")))

    def _named(self, name: str) -> list[str]:
        if name in self._ids:
            return [self._ids[name]]
        return self._by_name.get(name) or self._by_feature.get(name.removeprefix(_FEATURE), [])

    @functools.cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return by_key((name, v.id) for v in self._vectors for name in _names(v)[:-1])

    @functools.cached_property
    def _by_feature(self) -> dict[str, list[str]]:
        return by_key((name, v.id) for v in self._vectors for name in v.features)

    def _globbed(self, pattern: str) -> list[str]:
        if "*" not in pattern and "?" not in pattern:
            return []
        import fnmatch

        glob = re.compile(fnmatch.translate(pattern.replace("[", "[[]"))).match
        ids = [v.id for v in self._vectors if any(map(glob, _names(v)))]
        if pattern.startswith(_FEATURE):
            ids += [
                i for name, own in self._by_feature.items() if glob(_FEATURE + name) for i in own
            ]
        return ids


def _names(vector: Vector) -> tuple[str, ...]:
    operation = vector.operation
    short_id = vector.id[len(operation.contract) + 1 :]
    return operation.contract, operation.key, operation.name, short_id, vector.id
