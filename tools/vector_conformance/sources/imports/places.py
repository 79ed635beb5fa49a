"""Finds where in a document the rows of a `for` came from."""

from collections import deque

from ...core.values import Json, Place, members


class Places:
    """Knows objects and arrays by identity. It looks only as deep as it must."""

    def __init__(self, document: Json, top: Place) -> None:
        self._known = {id(document): top}
        self._unopened = deque([document])

    def of_items(self, items: list[Json], otherwise: Place) -> list[Place]:
        """Returns the place of each item of a list, which an expression may have made."""
        if (place := self._of(items)) is not None:
            return [(*place, index) for index in range(len(items))]
        return [self._of(item) or self._of_pair(item) or otherwise for item in items]

    def _of_pair(self, item: Json) -> Place | None:
        """`items` and `dictsort` give a key with its value."""
        return self._of(item[-1]) if isinstance(item, list) and item else None

    def _of(self, value: Json) -> Place | None:
        if not isinstance(value, dict | list):
            return None
        while id(value) not in self._known and self._unopened:
            holder = self._unopened.popleft()
            place = self._known[id(holder)]
            for key, member in members(holder):
                if isinstance(member, dict | list) and id(member) not in self._known:
                    self._known[id(member)] = (*place, key)
                    self._unopened.append(member)
        return self._known.get(id(value))
