"""Checks JSON against a message, and gives it the form that protobuf's JSON printers write.

The protobuf package parses and prints each single value. The walk between them is ours, because
references and `match` put things into a message that do not parse, and each flaw needs its place.
"""

import functools
from collections.abc import Callable

from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor import FieldDescriptor as Field

from ...core import references
from ...core.text import cut_end, did_you_mean
from ...core.values import FlawError, Json, Place, is_number, quote
from . import scalars
from .pointers import Cursor
from .scalars import MisfitError, json_key

_ANY = "google.protobuf.Any"
_VALUE = "google.protobuf.Value"
_LEFT_OUT = "which protobuf's JSON leaves out"
_LONGEST_SHOWN = 40

_Convert = Callable[[Json, Place, Cursor], Json]
ReadJson = Callable[[Json, Place], Json]


def is_map(field: Field) -> bool:
    """Tells a map from other repeated fields."""
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def has_own_form(message: Descriptor) -> bool:
    """Tells whether a message is printed as something other than its fields."""
    name = message.full_name
    return scalars.is_wrapper(message) or name in (_ANY, *scalars.TEXTUAL, *scalars.FREE_FORM)


@functools.cache
def fields_of(message: Descriptor) -> dict[str, Field]:
    """Returns the fields and extensions of a message, under each of their names."""
    printed = [*message.fields, *message.file.pool.FindAllExtensions(message)]
    return {**message.fields_by_name, **{json_key(field): field for field in printed}}


class Printer:
    """Converts one input or one expected value. Flaws go to `found`.

    `read_json` resolves `$json`. Without it the value is one that has no references.
    """

    def __init__(self, found: list[FlawError], read_json: ReadJson | None = None) -> None:
        self._found = found
        self._read_json = read_json

    def whole(self, message: Descriptor, value: Json, place: Place, cursor: Cursor) -> Json:
        """Returns a request or a response. Null stands for an empty one."""
        if value is None and not has_own_form(message):
            value = {}
        return self._value(message, value, place, cursor)

    def _value(self, kind: Descriptor | Field, value: Json, place: Place, cursor: Cursor) -> Json:
        """Converts a message, or one value of a field."""
        if isinstance(kind, Field) and kind.message_type is not None:
            kind = kind.message_type
        if isinstance(kind, Descriptor) and scalars.is_wrapper(kind):
            kind = kind.fields_by_name["value"]
        if isinstance(kind, Field):
            takes_text, is_text = kind.type == Field.TYPE_STRING, scalars.is_text(kind)
        else:
            takes_text = kind.full_name == _VALUE
            is_text = takes_text or kind.full_name in scalars.TEXTUAL
        convert = functools.partial(self._plain, kind)
        return self._slot(convert, value, place, cursor, takes_text, is_text)

    def _slot(
        self,
        convert: _Convert,
        value: Json,
        place: Place,
        cursor: Cursor,
        takes_text: bool = False,
        is_text: bool = False,
    ) -> Json:
        """Converts what stands for a value: a placeholder, choices, a pattern or a reference."""
        rules = cursor.rules
        if "any" in rules:
            return value
        if "oneOf" in rules:
            if not isinstance(value, list):
                return value  # The check of `match` reports it.
            return [
                self._slot(convert, each, (*place, n), cursor.choice(n), takes_text, is_text)
                for n, each in enumerate(value)
            ]
        if "regex" in rules:
            if not is_text:
                self._flaw(place, "is not printed as a string, so `regex` can never match")
            return value
        if self._read_json and isinstance(value, dict) and len(value) == 1:
            if "$json" in value:
                return self._brought(convert, value["$json"], place, self._read_json)
            if value.keys() & references.KINDS:
                if not takes_text:
                    self._flaw(place, f"is no string field, so it cannot take {next(iter(value))}")
                return value
        return self._converted(convert, value, place, cursor)

    def _converted(self, convert: _Convert, value: Json, place: Place, cursor: Cursor) -> Json:
        try:
            return convert(value, place, cursor)
        except MisfitError as error:
            shown = cut_end(quote(value), _LONGEST_SHOWN)
            wanted, *hints = filter(None, error.args)
            self._flaw(place, ".".join([f"must be {wanted}, not {shown}", *hints]))
            return value

    def _brought(self, convert: _Convert, target: Json, place: Place, read: ReadJson) -> Json:
        """Returns what a `$json` brings, checked like the rest."""
        try:
            value = read(target, place[1:])
            for kind, _, _ in references.found_in(value):
                cause = f"$json {quote(target)} holds {kind}, and a fixture can have no references"
                raise FlawError(place, cause)
        except FlawError as flaw:
            self._found.append(FlawError(place, flaw.cause))
            return None
        known = len(self._found)
        value = self._converted(convert, value, place, Cursor())
        self._found[known:] = [
            FlawError(place, f"in $json {quote(target)}: {flaw.cause}")
            for flaw in self._found[known:]
        ]
        return value

    def _plain(self, kind: Descriptor | Field, value: Json, place: Place, cursor: Cursor) -> Json:
        if isinstance(kind, Field):
            return scalars.scalar(kind, value)
        if kind.full_name in scalars.TEXTUAL:
            return scalars.textual(kind, value)
        if kind.full_name in scalars.FREE_FORM:
            return scalars.free_form(kind, value)
        if not isinstance(value, dict):
            raise MisfitError(f"an object, for {kind.full_name}")
        if kind.full_name == _ANY:
            return self._any(kind, value, place, cursor)
        return self._fields(kind, value, place, cursor)

    def _any(self, kind: Descriptor, value: Json, place: Place, cursor: Cursor) -> Json:
        if not value:
            return {}
        rest = dict(value)
        url = rest.pop("@type", None)
        try:
            packed = kind.file.pool.FindMessageTypeByName(str(url).rpartition("/")[2])
        except KeyError:
            raise MisfitError('an Any whose "@type" is in the descriptor sets') from None
        if not has_own_form(packed):
            return {"@type": url, **self._fields(packed, rest, place, cursor)}
        if list(rest) != ["value"]:
            raise MisfitError('an Any with "@type" and "value" alone')
        inner = self._value(packed, rest["value"], (*place, "value"), cursor.enter("value"))
        return {"@type": url, "value": inner}

    def _fields(self, message: Descriptor, value: Json, place: Place, cursor: Cursor) -> Json:
        known, printed = fields_of(message), dict[str, Json]()
        taken: dict[object, str] = {}
        for key, member in value.items():
            here, field = (*place, key), known.get(key)
            if field is None:
                hint = did_you_mean(key, list(known))
                self._flaw(here, f"is no field of {message.full_name}" + (hint and f".{hint}"))
                continue
            oneof = field.containing_oneof if member is not None else None
            if taken.setdefault(field, key) != key:
                self._flaw(here, f"is the same field as `{taken[field]}`")
            elif oneof is not None and taken.setdefault(oneof, key) != key:
                self._flaw(here, f"and `{taken[oneof]}` are both in the oneof {oneof.name}")
            inner = cursor.enter(json_key(field), field.name)
            printed |= self._member(field, member, here, inner)
        for field in message.fields:
            if field.is_required and json_key(field) not in printed and not cursor.in_subset:
                self._flaw(place, f"lacks the required field `{field.name}`")
        return printed

    def _member(self, field: Field, value: Json, place: Place, cursor: Cursor) -> dict[str, Json]:
        """Returns a field's key and value, or nothing if printers leave it out."""
        rules, known = cursor.rules, len(self._found)
        if "any" in rules:
            return {json_key(field): value}
        if value is not None or _takes_null(field):
            if field.is_repeated:
                convert = functools.partial(self._map if is_map(field) else self._list, field)
                value = self._slot(convert, value, place, cursor)
            else:
                value = self._value(field, value, place, cursor)
            choices = value if "oneOf" in rules and isinstance(value, list) else [value]
            if len(self._found) > known or "regex" in rules:
                return {json_key(field): value}
            if not any(_may_be_default(field, each, cursor.tolerance) for each in choices):
                return {json_key(field): value}
        if "oneOf" in rules or cursor.tolerance is not None:
            cause = f"may have its default value, {_LEFT_OUT}, so its `match` rule cannot hold."
            self._flaw(place, f"{cause} Give choices for the whole message, or another value.")
            return {json_key(field): value}
        if cursor.in_subset:
            cause = f"has its default value, {_LEFT_OUT}, so `subset` would not check it."
            self._flaw(place, f"{cause} Remove it, or use `any` on the fields that vary.")
        return {}

    def _list(self, field: Field, value: Json, place: Place, cursor: Cursor) -> Json:
        if not isinstance(value, list):
            raise MisfitError("a list")
        return [
            self._value(field, each, (*place, n), cursor.enter(n)) for n, each in enumerate(value)
        ]

    def _map(self, field: Field, value: Json, place: Place, cursor: Cursor) -> Json:
        if not isinstance(value, dict):
            raise MisfitError("an object")
        entry, printed = field.message_type.fields_by_name, {}  # type: ignore[union-attr]
        for written, member in value.items():
            here = (*place, written)
            try:
                key = _map_key(entry["key"], written)
            except MisfitError as error:
                self._flaw(here, f"needs a key that is {error}")
                continue
            if key in printed:
                self._flaw(here, f"repeats the key {key}")
            printed[key] = self._value(entry["value"], member, here, cursor.enter(key, written))
        return printed

    def _flaw(self, place: Place, cause: str) -> None:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
        self._found.append(FlawError(place, f"`{path[1:]}` {cause}"))


def _takes_null(field: Field) -> bool:
    named = field.message_type or field.enum_type
    name = named.full_name if named and not field.is_repeated else ""
    return name in (_VALUE, "google.protobuf.NullValue")


def _may_be_default(field: Field, printed: Json, tolerance: float | None) -> bool:
    if field.is_repeated:
        return printed in ([], {})
    if field.has_presence:
        return False
    if tolerance is not None and is_number(printed):
        return bool(abs(printed) <= tolerance)
    return quote(printed) == _printed_default(field)  # As text, since -0.0 is no default.


@functools.cache
def _printed_default(field: Field) -> str:
    default = "" if field.type == Field.TYPE_BYTES else field.default_value
    return quote(scalars.scalar(field, default))


def _map_key(field: Field, written: str) -> str:
    is_bool = field.type == Field.TYPE_BOOL
    value = {"true": True, "false": False}.get(written) if is_bool else written
    printed = scalars.scalar(field, value)
    return printed if isinstance(printed, str) else quote(printed)
