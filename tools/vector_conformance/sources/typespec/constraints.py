"""What decorators do to a type. One that changes what is valid is applied here, or refused."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...contracts import patterns, schema
from ...contracts.formats import FORMATS
from ...contracts.schema import INTEGER_RANGES, Array, Limits, Nullable, Record, Scalar
from .dump import Declaration

_FORMATTED = {
    "bytes": "base64",
    "url": "uri",
    "duration": "duration",
    "plainDate": "date",
    "plainTime": "time",
    "utcDateTime": "date-time",
    "offsetDateTime": "date-time",
}
SCALARS = {
    **{name: Scalar(name) for name in (*INTEGER_RANGES, "boolean", "string")},
    "integer": Scalar("int64"),
    "safeint": Scalar("int64", Limits(low=1 - 2**53, high=2**53 - 1)),
    **dict.fromkeys(("numeric", "float", "float32", "float64"), Scalar("float64")),
    **dict.fromkeys(("decimal", "decimal128"), Scalar("decimal")),
    # These keep the text that they have in JSON.
    **{name: Scalar("string", Limits(format=each)) for name, each in _FORMATTED.items()},
}
_ENCODINGS = {
    "rfc3339": "date-time",
    "rfc7231": "http-date",
    "ISO8601": "duration",
    "base64": "base64",
    "base64url": "base64url",
}
_NUMERIC_ENCODINGS = ("unixTimestamp", "seconds", "milliseconds")
_NUMBERS = (*INTEGER_RANGES, "float64", "decimal")
# The limit that each sets, and the kinds of type to which it applies.
_BOUNDS = {
    "@minValue": ("low", _NUMBERS),
    "@maxValue": ("high", _NUMBERS),
    "@minValueExclusive": ("above", _NUMBERS),
    "@maxValueExclusive": ("below", _NUMBERS),
    "@minLength": ("low", ("string",)),
    "@maxLength": ("high", ("string",)),
    "@minItems": ("low", ("array",)),
    "@maxItems": ("high", ("array",)),
    "@minProperties": ("low", ("record",)),
    "@maxProperties": ("high", ("record",)),
}
_REFUSED = """visibility invisible removeVisibility defaultVisibility parameterVisibility
    returnTypeVisibility added removed renamedFrom madeOptional madeRequired typeChangedFrom
    returnTypeChangedFrom multipleOf uniqueItems contains minContains maxContains prefixItems
    oneOf contentEncoding contentSchema"""
_HONOURED = """doc summary example opExample sample encodedName error discriminator discriminated
    indexer vector sync runtimeCancellable effect optionalOperation abstract coerce entryShorthand
    factory knownAs method parseAlias encode pattern format withOptionalProperties
    withoutOmittedProperties withPickedProperties withoutDefaultValues friendlyName
    service mediaTypeHint"""


class UnsupportedError(Exception):
    """Names a construct that cannot be generated."""


def refused(declaration: Declaration) -> list[str]:
    """Returns the decorators that change what is valid, and are not implemented."""
    return [each for each in declaration.decorators if each[1:] in _REFUSED.split()]


def ignored(declaration: Declaration) -> Iterator[str]:
    """Yields the decorators that have no effect."""
    known = ["", *_REFUSED.split(), *_HONOURED.split()]
    for each in declaration.decorators:
        if each[1:] not in known and each not in _BOUNDS:
            yield each
    for name, *_ in declaration.given("@format"):
        if _format(name) not in FORMATS:
            yield f'@format("{name}")'


def encoded(type_: schema.Type, encoding: str, target: schema.Type) -> schema.Type:
    """Returns a type as `@encode` has it in JSON. Raises UnsupportedError."""
    if isinstance(type_, Nullable):
        return Nullable(encoded(type_.item, encoding, target))
    if isinstance(type_, Scalar):
        if encoding in _NUMERIC_ENCODINGS and target.kind in _NUMBERS:
            return target
        if encoding in _ENCODINGS and target.kind == "string":
            return Scalar("string", Limits(format=_ENCODINGS[encoding]))
        if encoding in ("", "string") and type_.kind in _NUMBERS and target.kind == "string":
            kind = "decimal" if type_.kind == "float64" else type_.kind
            return Scalar(kind, replace(type_.limits, quoted=True))
    raise UnsupportedError(f"@encode as {encoding or target.kind}")


def narrowed(type_: schema.Type, declaration: Declaration) -> schema.Type:
    """Returns a type with the constraints of a declaration. Raises UnsupportedError."""
    if isinstance(type_, Nullable):
        return Nullable(narrowed(type_.item, declaration))
    for name in dict(declaration.uses):
        if name in _BOUNDS or name in ("@pattern", "@format"):
            kinds = _BOUNDS[name][1] if name in _BOUNDS else ("string",)
            if not isinstance(type_, Scalar | Array | Record) or type_.kind not in kinds:
                raise UnsupportedError(f"{name} on this type")
            for value, *_ in declaration.given(name):
                type_ = replace(type_, limits=_with(type_.limits, name, value))
    return type_


def _with(limits: Limits, name: str, value: Any) -> Limits:
    if name == "@format":
        return replace(limits, format=_format(value)) if _format(value) in FORMATS else limits
    if name == "@pattern":
        try:
            patterns.compiled(value)
        except patterns.PatternError as error:
            raise UnsupportedError(f"the pattern {value} ({error})") from None
        return replace(limits, patterns=(*limits.patterns, value))
    if isinstance(value, str) or limits.format == "base64":
        raise UnsupportedError(f"{name} on this type")
    limit = _BOUNDS[name][0]
    both = [each for each in (value, getattr(limits, limit)) if each is not None]
    return replace(limits, **{limit: max(both) if limit in ("low", "above") else min(both)})


def _format(name: str) -> str:
    return "uri" if name == "url" else name
