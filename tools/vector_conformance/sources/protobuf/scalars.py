"""Prints the values that have no fields in JSON: scalars, enums and well-known types."""

import math
import re
import struct
from decimal import Decimal

from google.protobuf import json_format
from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message_factory import GetMessageClass

from ...core.text import did_you_mean
from ...core.values import Json, double_of, is_number, with_numbers

_LARGEST_EXACT = 2**53
_REAL = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,9})?")
_ENUM = re.compile(r"-?[0-9]+|[A-Za-z_]\w*", re.ASCII)
_BASE64 = re.compile(r"([\w+/-]{4})*([\w+/-]{2}(==)?|[\w+/-]{3}=?)?", re.ASCII)
RANGES = {
    Field.CPPTYPE_INT32: range(-(2**31), 2**31),
    Field.CPPTYPE_INT64: range(-(2**63), 2**63),
    Field.CPPTYPE_UINT32: range(2**32),
    Field.CPPTYPE_UINT64: range(2**64),
}
_AS_TEXT = (Field.CPPTYPE_STRING, Field.CPPTYPE_ENUM, Field.CPPTYPE_INT64, Field.CPPTYPE_UINT64)
TEXTUAL = {
    "google.protobuf.Timestamp": 'a time such as "2024-01-31T12:00:00Z"',
    "google.protobuf.Duration": 'a duration such as "1.5s"',
    "google.protobuf.FieldMask": 'paths such as "user.displayName,photo"',
}
# Python's parser also takes "1_0s", "1.5e3s" and "+99:99", which other languages refuse.
_SPELLINGS = {
    "Timestamp": r"\d{4}-\d\d-\d\dT\d\d:\d\d:[0-5]\d(\.\d{1,9})?(Z|[-+]([01]\d|2[0-3]):[0-5]\d)",
    "Duration": r"-?\d+(\.\d{1,9})?s",
    "FieldMask": r"([A-Za-z]\w*([.,][A-Za-z]\w*)*)?",
}
FREE_FORM: dict[str, tuple[type, str]] = {
    "google.protobuf.Struct": (dict, "an object"),
    "google.protobuf.ListValue": (list, "a list"),
    "google.protobuf.Value": (object, "a value"),
}


class MisfitError(Exception):
    """A value does not fit its type. The text says what it must be."""


def json_key(field: Field) -> str:
    """Returns the key under which a field is printed."""
    return f"[{field.full_name}]" if field.is_extension else field.json_name


def is_wrapper(message: Descriptor) -> bool:
    """Tells whether a message is printed as its one field's value."""
    return bool(message.file.name == "google/protobuf/wrappers.proto")


def is_text(field: Field) -> bool:
    """Tells whether a scalar field is printed as a string."""
    return field.cpp_type in _AS_TEXT


def scalar(field: Field, value: Json) -> Json:
    """Returns one value of a field that is no message, as it is printed. Raises MisfitError."""
    holder = GetMessageClass(field.containing_type)()  # type: ignore[arg-type]
    key, value = json_key(field), _strict(field, value)
    is_bare = is_wrapper(field.containing_type)  # type: ignore[arg-type]
    try:
        json_format.ParseDict(
            value if is_bare else {key: [value] if field.is_repeated else value}, holder
        )
    except (json_format.ParseError, ValueError):
        if field.enum_type is None:
            raise MisfitError("a value in its type's range") from None
        names = list(field.enum_type.values_by_name)
        hint = did_you_mean(str(value).upper(), names)
        raise MisfitError(f"a value of {field.enum_type.full_name}", hint) from None
    printed = json_format.MessageToDict(holder, always_print_fields_with_no_presence=True)
    if is_bare:
        return printed
    return printed[key][0] if field.is_repeated else printed[key]


def _strict(field: Field, value: Json) -> Json:
    """Refuses what Python's parser would let pass, with a change of meaning."""
    if field.cpp_type in RANGES:
        return _integer(value, RANGES[field.cpp_type])
    if field.cpp_type in (Field.CPPTYPE_FLOAT, Field.CPPTYPE_DOUBLE):
        return _real(value, "<f" if field.cpp_type == Field.CPPTYPE_FLOAT else "<d")
    if field.enum_type is not None:
        is_null = value is None and field.enum_type.full_name == "google.protobuf.NullValue"
        is_word = isinstance(value, str) and _ENUM.fullmatch(value)
        if type(value) is not int and not is_word and not is_null:
            raise MisfitError(f"a value of {field.enum_type.full_name}")
        return 0 if is_null else value
    if field.type == Field.TYPE_BOOL and not isinstance(value, bool):
        raise MisfitError("true or false")
    if field.type == Field.TYPE_STRING and not isinstance(value, str):
        raise MisfitError("a string")
    if field.type == Field.TYPE_BYTES and not (isinstance(value, str) and _BASE64.fullmatch(value)):
        raise MisfitError("bytes, in base64")
    return value


def _integer(value: Json, allowed: range) -> int:
    is_exact = isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT
    if isinstance(value, str) and _REAL.fullmatch(value):
        number = Decimal(value)  # A double would round "9007199254740993.0".
        is_exact = allowed[0] <= number <= allowed[-1] and number == int(number)
        value = number
    if is_exact:
        value = int(value)
    if type(value) is not int or value not in allowed:
        raise MisfitError(f"an integer from {allowed[0]} to {allowed[-1]}")
    return value


def _real(value: Json, width: str) -> Json:
    if value in ("NaN", "Infinity", "-Infinity"):
        return value
    if isinstance(value, str) and _REAL.fullmatch(value):
        value = float(value)
    if not is_number(value) or not math.isfinite(double_of(value)):
        raise MisfitError('a number, "NaN", "Infinity" or "-Infinity"')
    try:  # Rounding comes first: the largest float is printed as 3.4028235e38, a little above it.
        return struct.unpack(width, struct.pack(width, double_of(value)))[0]
    except OverflowError:
        raise MisfitError("a value in its type's range") from None


def textual(message: Descriptor, value: Json) -> Json:
    """Returns a time, a duration or a field mask as it is printed. Raises MisfitError."""
    try:
        if isinstance(value, str) and re.fullmatch(_SPELLINGS[message.name], value, re.ASCII):
            parsed = json_format.ParseDict(value, GetMessageClass(message)())  # type: ignore[arg-type]
            return json_format.MessageToDict(parsed)
    except (json_format.Error, ValueError):
        pass
    raise MisfitError(TEXTUAL[message.full_name])


def free_form(message: Descriptor, value: Json) -> Json:
    """Returns a Struct, a ListValue or a Value, whose numbers are doubles. Raises MisfitError."""
    kind, wanted = FREE_FORM[message.full_name]
    if not isinstance(value, kind):
        raise MisfitError(wanted)
    return with_numbers(value, lambda n: double_of(n) if abs(n) > _LARGEST_EXACT else n)
