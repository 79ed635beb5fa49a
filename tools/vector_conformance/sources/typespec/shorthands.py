"""Works out what a scalar stands for: `@coerce`, and the entries of a named collection."""

from ...contracts.schema import Keyed
from ...core.values import Json
from .constraints import SCALARS
from .rewrites import Naming
from .shapes import Shapes

_VALUE = "{value}"
_SCALAR_TYPES = ("string", "boolean", "integer", "fraction", "null")


def json_types(shapes: Shapes, scalar: int) -> list[str]:
    """Returns the JSON types of a scalar's values."""
    kinds = [SCALARS[name].kind for name in shapes.scalar_names(scalar) if name in SCALARS]
    if not kinds or kinds[0] in ("string", "boolean"):
        return kinds[:1]
    return ["fraction", "integer"] if kinds[0] in ("float64", "decimal") else ["integer"]


def coercions(shapes: Shapes, id_: int) -> dict[str, Json]:
    """Returns a model's templates, by JSON type. One for integers goes before one for numbers."""
    given = [(json_types(shapes, each[0]), each[1]) for each in shapes[id_].given("@coerce")]
    found: dict[str, Json] = {}
    for kinds, template in sorted(given, key=lambda each: len(each[0])):
        for kind in kinds:
            found.setdefault(kind, _on_wire(shapes, id_, template))
    return found


def _on_wire(shapes: Shapes, id_: int, template: Json) -> Json:
    """A template may name a property where `@encodedName` has given it another key."""
    keys = {each.name: each.wire_name for each in shapes.properties(id_)}
    if not isinstance(template, dict):
        return template
    return {keys.get(name, name): value for name, value in template.items()}


def keyed(shapes: Shapes, naming: Naming) -> Keyed:
    """Returns how a named collection loads and saves as an object."""
    item, key = naming.item, naming.key.wire_name
    templates = {k: v for k, v in coercions(shapes, item).items() if isinstance(v, dict)}
    keys = {each.name: each.wire_name for each in shapes.properties(item)}
    chosen = [keys.get(each[0], each[0]) for each in shapes[item].given("@entryShorthand")]
    short = [name for each in templates.values() for name in each if each[name] == _VALUE]
    fields = [*chosen, *short, *(each for each in keys.values() if each != key)]
    entries: dict[str, Json] = {}
    for kind in _SCALAR_TYPES if fields else ():
        constants = {k: v for k, v in templates.get(kind, {}).items() if chosen and v != _VALUE}
        entries[kind] = {**constants, fields[0]: _VALUE}
    # An entry collapses only where loading gives it back.
    is_exact = (chosen or short) and all(each == {fields[0]: _VALUE} for each in entries.values())
    return Keyed(key, entries, fields[0] if is_exact else None)
