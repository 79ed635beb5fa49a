"""Optional features that an implementation says it lacks, and whether that still holds."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...core.plan import Vector
from ...core.text import did_you_mean, one_line
from .waivers import WaiverFile


class Unsupported:
    """The features of a waiver file. One is stale only once each of its vectors has passed."""

    def __init__(self, file: WaiverFile, vectors: Sequence[Vector], others: Sequence[Vector]):
        self._file = file
        self._unproven: dict[str, dict[str, Vector]] = {name: {} for name in file.unsupported}
        self._known: set[str] = set()
        for vector in (*vectors, *others) if file.unsupported else ():
            self._known.update(vector.features)
            for name in self._unproven.keys() & vector.features:
                self._unproven[name][vector.id] = vector
        self._first = {name: next(iter(own)) for name, own in self._unproven.items() if own}

    def reason(self, vector: Vector) -> str:
        """Returns the reason of the vector's first unsupported feature, or nothing."""
        for name in vector.features:
            if name in self._file.unsupported:
                return f"{one_line(name)} is unsupported: {self._file.unsupported[name]}"
        return ""

    def passed(self, vector: Vector) -> None:
        """Notes that a vector gave the right answer."""
        for name in self._unproven.keys() & vector.features:
            self._unproven[name].pop(vector.id, None)

    def of_first(self, ids: Collection[str]) -> list[str]:
        """Returns the features whose first vector is among these."""
        return [name for name, id_ in self._first.items() if id_ in ids]

    def unproven(self, name: str) -> list[Vector]:
        """Returns a feature's vectors that have not passed so far."""
        return list(self._unproven[name].values())

    def unknown(self) -> dict[str, str]:
        """Returns a problem for each feature that no vector has."""
        return {
            name: self._stale(name, f"no vector has it.{did_you_mean(name, sorted(self._known))}")
            for name in self._unproven
            if name not in self._known
        }

    def supported(self) -> dict[str, str]:
        """Returns a problem for each feature whose vectors have all passed."""
        return {
            name: self._stale(name, "all of its vectors pass.")
            for name, left in self._unproven.items()
            if name in self._known and not left
        }

    def _stale(self, name: str, cause: str) -> str:
        feature = f'The unsupported feature "{one_line(name)}"'
        return f"{one_line(self._file.path)}: {feature} is stale: {cause} Remove it."
