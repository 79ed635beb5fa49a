"""Chooses the vectors to run: filters, then shards."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...core.plan import Vector
from ...core.text import one_line


def select(vectors: Sequence[Vector], patterns: Sequence[str]) -> tuple[list[Vector], list[str]]:
    """Returns the vectors that any pattern matches, and a problem for each that matches none."""
    if not patterns:
        return list(vectors), []
    chosen: set[str] = set()
    problems = []
    for pattern in patterns:
        ids = _matching(vectors, pattern)
        chosen.update(ids)
        if not ids:
            problems.append(
                f'The filter "{one_line(pattern)}" matches no vector. It takes an id'
                " (Contract.operation:name), a contract, an operation, or a glob with * and ?."
            )
    return [vector for vector in vectors if vector.id in chosen], problems


def shard(vectors: list[Vector], index: int, total: int) -> list[Vector]:
    """Deals vectors round the shards, which spreads a slow operation over all of them."""
    return vectors[index::total]


def _matching(vectors: Sequence[Vector], pattern: str) -> list[str]:
    """An exact id wins over a name, and a name over a glob: an id may itself hold `*`."""
    return (
        [v.id for v in vectors if v.id == pattern]
        or [v.id for v in vectors if one_line(v.id) == pattern]
        or [v.id for v in vectors if pattern in _names(v)]
        or _globbed(vectors, pattern)
    )


def _names(vector: Vector) -> tuple[str, ...]:
    operation = vector.operation
    short_id = vector.id[len(operation.contract) + 1 :]
    return operation.contract, operation.key, operation.name, short_id, vector.id


def _globbed(vectors: Sequence[Vector], pattern: str) -> list[str]:
    import fnmatch

    glob = re.compile(fnmatch.translate(pattern.replace("[", "[[]")))
    return [v.id for v in vectors if any(glob.match(name) for name in _names(v))]
