"""Finds where the members and elements of valid YAML text stand."""

from collections.abc import Sequence
from typing import Any

from yaml import events

from ...core.values import Json, Place
from ..parsed import Span, nearest
from .builder import Builder

_ENDS = (events.MappingEndEvent, events.SequenceEndEvent)


def spans(text: str, places: Sequence[Place]) -> list[Span]:
    """Returns the span of each place or, if it is absent, of the nearest one above it."""
    finder = _Finder(text, {place[:n] for place in places for n in range(len(place) + 1)})
    finder.documents()
    return nearest(finder.found, places)


class _Finder(Builder):
    def __init__(self, text: str, wanted: set[Place]) -> None:
        super().__init__(text)
        self.found: dict[Place, Span] = {}
        self._wanted = wanted
        self._read, self._next = self._next, self._note_next
        self._previous_start = self._start = self._end = 0

    def _note_next(self) -> Any:
        event = self._read()
        self._previous_start, self._start = self._start, event.start_mark.index
        # A block ends only where the next one starts, after any comments between them.
        if type(event) not in _ENDS or event.end_mark.index > self._start:
            self._end = event.end_mark.index
        return event

    def _value(self, event: Any) -> Json:
        place = tuple(self._place)
        if place not in self._wanted:
            return super()._value(event)
        start = self._previous_start if isinstance(place[-1], str) else self._start
        value = super()._value(event)
        self.found[place] = Span(start, event.start_mark.index, self._end)
        return value
