"""The shape of a protobuf message in JSON. The printer of vectors has the last word on a value."""

from google.protobuf.descriptor import Descriptor
from google.protobuf.descriptor import FieldDescriptor as Field

from ...core.values import FlawError, Json
from ...sources.protobuf import scalars
from ...sources.protobuf.messages import Printer, has_own_form, is_map
from ...sources.protobuf.pointers import Cursor
from .seeds import Typing
from .shapes import Shape, anything


def typing_of(message: Descriptor) -> Typing:
    """Returns the type of a request."""

    def conform(value: Json) -> Json:
        found: list[FlawError] = []
        printed = Printer(found, lambda *_: None).whole(message, value, ("input",), Cursor())
        if found:
            raise found[0]
        return printed

    return Typing(_of_message(message, {}), conform)


def _of_message(message: Descriptor, made: dict[Descriptor, Shape]) -> Shape:
    if scalars.is_wrapper(message):
        return _of_value(message.fields_by_name["value"], made)
    if has_own_form(message):
        return anything()
    if message not in made:
        made[message] = Shape(frozenset({"object"}))
        for field in message.fields:
            made[message].fields[scalars.json_key(field)] = _of_field(field, made)
    return made[message]


def _of_field(field: Field, made: dict[Descriptor, Shape]) -> Shape:
    if field.message_type and is_map(field):
        entries = _of_value(field.message_type.fields_by_name["value"], made)
        return Shape(frozenset({"object"}), entries=entries)
    shape = _of_value(field, made)
    return Shape(frozenset({"array"}), items=shape) if field.is_repeated else shape


def _of_value(field: Field, made: dict[Descriptor, Shape]) -> Shape:
    if field.message_type:
        return _of_message(field.message_type, made)
    if field.enum_type:
        return Shape(frozenset({"string"}), choices=list(field.enum_type.values_by_name))
    if allowed := scalars.RANGES.get(field.cpp_type):  # One of 64 bits is printed as a string.
        kinds = {"number", "string"} if scalars.is_text(field) else {"number"}
        return Shape(frozenset(kinds), bounds=(allowed[0], allowed[-1]))
    kind = {Field.CPPTYPE_BOOL: "boolean", Field.CPPTYPE_STRING: "string"}
    return Shape(frozenset({kind.get(field.cpp_type, "number")}))
