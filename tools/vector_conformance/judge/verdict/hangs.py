"""Gives up an operation that only hangs."""

from __future__ import annotations

from collections import Counter

# How many time-outs in a row end an operation that has never answered, and one that has.
_AT_FIRST, _LATER = 3, 10


class Hangs:
    """Counts each operation's time-outs, in the vectors' order."""

    def __init__(self) -> None:
        self._in_a_row: Counter[str] = Counter()
        self._answered: set[str] = set()

    def answered(self, key: str) -> None:
        """Notes that a vector did not time out."""
        self._answered.add(key)
        self._in_a_row.pop(key, 0)

    def hung(self, key: str) -> None:
        """Notes a time-out that no waiver covers."""
        self._in_a_row[key] += 1

    def refusal(self, key: str) -> str:
        """Returns why the operation's next vector is not run, or nothing."""
        hangs = self._in_a_row.get(key, 0)
        if hangs < _AT_FIRST or (hangs < _LATER and key in self._answered):
            return ""
        return f"not run: {key} timed out {hangs} times in a row"
