"""Splits a schema into a file for each type, hierarchy or interface."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from . import schema as s
from .schema import Contract, Named, Schema


@dataclass(eq=False)
class Unit:
    """One file. `schema` has what it declares, and `uses` what it needs of the other files.

    `folder` is its namespace, less the part that all share.
    """

    name: s.Name
    folder: tuple[s.Name, ...]
    schema: Schema = field(default_factory=Schema)
    uses: dict[Named, "Unit"] = field(default_factory=dict)


def units(schema: Schema) -> list[Unit]:
    """Returns the files. A type is in the file of the first ancestor that it has."""
    spaces = {_root(each).namespace for each in schema.declared} - {()}
    shared = 0
    while all(each[shared:] for each in spaces) and len({e[shared] for e in spaces}) == 1:
        shared += 1
    found: dict[Named | Contract, Unit] = {}
    for each in schema.declared:
        root = _root(each)
        folder = tuple(s.name_among(part, set()) for part in root.namespace[shared:])
        found.setdefault(root, Unit(root.name, folder)).schema.add(each)
    for unit in found.values():
        homes = {each: found[_root(each)] for each in _mentioned(unit.schema)}
        unit.uses = {each: home for each, home in homes.items() if home is not unit}
    return list(found.values())


def _root(each: Named | Contract) -> Named | Contract:
    return _root(each.parent) if isinstance(each, s.Model | s.Union) and each.parent else each


def _mentioned(schema: Schema) -> Iterator[Named]:
    helpers = [helper for each in schema.with_helpers for helper in each.helpers]
    models = [*schema.every_model, *(helper.arguments for helper in helpers)]
    types = [field.type for model in models for field in model.fields]
    types += [each.result for each in schema.operations if each.result]
    types += [each.result for each in helpers if each.result]
    types += [variant for union in schema.unions for variant in union.variants]
    types += [type_ for choice in schema.choices for _, type_ in choice.cases]
    return (each for each in map(s.innermost, types) if not isinstance(each, s.Scalar))
