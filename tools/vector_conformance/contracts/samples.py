"""Turns `@sample` values into round-trip vectors, and says what loading and saving must give."""

from collections.abc import Iterator

from ..core.values import Json
from .schema import Array, Enum, Field, Model, Nullable, Record, Type, Union


def round_trips(model: Model) -> Iterator[dict[str, Json]]:
    """Yields vectors in which each sample of each field stands at least once."""
    for number in range(max(len(field.samples) for field in model.fields)):
        value = _example(model, (), number)
        yield {"name": f"sample-{number + 1}", "input": value, "expected": saved(value, model)}


def saved(value: Json, type_: Type) -> Json:
    """Returns a value as it is after loading and saving. What does not fit its type stays."""
    match type_, value:
        case Nullable(item), _:
            return saved(value, item)
        case Array(item), list():
            return [saved(each, item) for each in value]
        case Record(item), dict():
            return {key: saved(each, item) for key, each in value.items()}
        case Union(key=key, variants=variants), dict():
            fitting = [each for each in variants if each.tag and each.tag.value == value.get(key)]
            return saved(value, fitting[0]) if fitting else value
        case Model(fields=fields), dict():
            return _saved_object(dict(value), fields)
    return value


def _saved_object(value: dict[str, Json], fields: list[Field]) -> Json:
    for field in fields:
        if field.optional and value.get(field.key) is None:
            value.pop(field.key, None)
        elif field.key in value:
            value[field.key] = saved(value[field.key], field.type)
        elif field.has_default:
            value[field.key] = field.default
        elif not field.required:
            value[field.key] = None
    return value


def _example(type_: Type, above: tuple[Type, ...], number: int = 0) -> Json:
    """Returns a value with the type's samples and, where one is required, the plainest filling."""
    match type_:
        case Model() if type_ not in above:
            value = {type_.tag.key: type_.tag.value} if type_.tag else {}
            for field in type_.fields:
                if field.samples:
                    value[field.key] = field.samples[min(number, len(field.samples) - 1)]
                elif not (field.optional or field.has_default):
                    value[field.key] = _example(field.type, (*above, type_))
            return value
        case Union(variants=[_, *_] as variants):
            return _example(min(variants, key=_recursive_fields), above)
        case Enum(members=members):
            return next(iter(members), None)
        case Model() | Union():
            return None
    plainest = {"array": [], "record": {}, "string": "", "boolean": False}
    return None if type_.kind in ("nullable", "unknown") else plainest.get(type_.kind, 0)


def _recursive_fields(model: Model) -> int:
    return sum(field.indirect and not field.optional for field in model.fields)
