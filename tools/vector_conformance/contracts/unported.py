"""What a language cannot generate until its runtime applies the table."""

from collections.abc import Iterator

from .schema import Array, Enum, Limits, Nullable, Record, Scalar, Schema, Type


def constructs(schema: Schema) -> Iterator[str]:
    """Yields each construct that needs the table, with its place."""
    for choice in schema.choices:
        yield f"{choice.name.text}: an untagged union"
    for union in schema.unions:
        if union.coercions or union.untagged or not all(len(v.tags) == 1 for v in union.variants):
            yield f"{union.name.text}: a union with open, nested or coerced tags"
    for model in schema.every_model:
        if model.coercions or model.factories:
            yield f"{model.name.text}: @coerce or @factory"
        for field in model.fields:
            if field.clearable or field.is_rest or field.known_as or _is_new(field.type):
                yield f"{model.name.text}.{field.key}: a field of this type, or with its decorators"
    for operation in schema.operations:
        if operation.result and _is_new(operation.result):
            yield f"{operation.key}: a result of this type"


def _is_new(type_: Type) -> bool:
    match type_:
        case Enum():
            return type_.is_numeric or bool(type_.aliases)
        case Scalar(kind):
            return kind == "decimal" or type_.limits != Limits(format=type_.limits.format)
        case Array(item) | Record(item):
            return type_.limits != Limits() or bool(getattr(type_, "keyed", 0)) or _is_new(item)
        case Nullable(item):
            return _is_new(item)
    return False
