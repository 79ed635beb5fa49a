"""Turns `@sample` values into round-trip vectors, and says what loading and saving must give."""

import math
from collections.abc import Iterator

from ..core.values import Json, with_scalars
from . import engine, patterns
from .formats import FORMATS
from .schema import Array, Choice, Enum, Model, Record, Scalar, Type, Union
from .table import Table, bounds


def round_trips(model: Model, table: Table) -> Iterator[dict[str, Json]]:
    """Yields vectors in which each sample of each field stands at least once."""
    for number in range(max(len(field.samples) for field in model.fields)):
        value = example(model, number=number)
        try:
            expected = saved(value, model, table)
        except engine.ModelError:
            expected = value  # The vector then fails, with the loader's own words.
        yield {"name": f"sample-{number + 1}", "input": value, "expected": expected}


def saved(value: Json, type_: Type, table: Table) -> Json:
    """Returns a value as it is after loading and saving. Raises ModelError."""
    name = table.name(type_)
    plain = engine.Loading(table.entries).walk(name, value)
    written = engine.Saving(table.entries).walk(name, plain)
    return with_scalars(written, lambda each: float(each) if isinstance(each, float) else each)


def example(type_: Type, above: tuple[Type, ...] = (), number: int | None = 0) -> Json:
    """Returns a value with the type's samples and, where one is required, the plainest filling.

    With no `number`, it has no samples.
    """
    inner = None if number is None else 0
    match type_:
        case Model() if type_ not in above:
            value: dict[str, Json] = {tag.key: tag.value for tag in type_.tags}
            for field in type_.fields:
                if field.samples and number is not None:
                    value[field.key] = field.samples[min(number, len(field.samples) - 1)]
                elif not (field.optional or field.has_default or field.is_rest):
                    value[field.key] = example(field.type, (*above, type_), inner)
            return value
        case Union(variants=[_, *_] as variants):
            return example(min(variants, key=_recursive_fields), above, inner)
        case Choice(cases=cases) if type_ not in above:
            plainest = min((case for _, case in cases), key=lambda each: each.kind == "model")
            return example(plainest, (*above, type_), inner)
        case Enum(members=members):
            return next(iter(members), None)
        case Array(item):
            return [example(item, above, inner) for _ in range(int(type_.limits.low or 0))]
        case Record(item):
            return {str(n): example(item, above, inner) for n in range(int(type_.limits.low or 0))}
        case Scalar(kind) if kind != "unknown":
            return _scalar(type_)
    return None


def _scalar(type_: Scalar) -> Json:
    limits = type_.limits
    low, high = bounds(type_.kind, limits)
    if limits.values or type_.kind == "boolean":
        return next(iter(limits.values), False)
    if limits.format:
        return FORMATS[limits.format].example
    if limits.patterns:
        return patterns.example(patterns.compiled(limits.patterns[0])[-1], int(low or 0))
    if type_.kind == "string":
        return "x" * int(low or 0)
    number = min(max(0, -math.inf if low is None else low), math.inf if high is None else high)
    return str(number) if limits.quoted else number


def _recursive_fields(model: Model) -> int:
    return sum(field.indirect and not field.optional for field in model.fields)
