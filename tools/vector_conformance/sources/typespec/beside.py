"""Checks the vectors of other files against the interfaces that they name."""

from collections.abc import Iterator

from ...core.text import did_you_mean, one_line
from ...core.values import FlawError, Place
from ..vectors.scenarios import steps_written
from ..vectors.shapes import Series
from .dump import Dump


def unknown_operations(dump: Dump, series: Series) -> Iterator[FlawError]:
    """A contract that is no interface may have any operation."""
    declared = [each for each in dump.interfaces if each.name == series.contract]
    known = [operation.name for each in declared for operation in each.operations]
    for place, name in _named(series) if declared else ():
        if name not in known:
            cause = f'the interface {series.contract} has no operation "{one_line(name)}".'
            yield FlawError(place, cause + did_you_mean(name, known))


def _named(series: Series) -> Iterator[tuple[Place, str]]:
    if series.sync_steps is None:
        yield series.place, series.operation
        return
    for index, scenario in enumerate(series.vectors):
        for step in steps_written(scenario):
            if isinstance(name := step.get("operation"), str):
                yield series.place_of(index), name
