"""Spells out, in the dump's own terms, the types that a program only implies."""

from typing import NamedTuple

from .dump import Property
from .shapes import Shapes


class Naming(NamedTuple):
    """`Record<T> | Named<T>[]`, which `is_collection`, or `T | Named<T>`. `key` names a T."""

    item: int
    key: Property
    is_collection: bool


def namings(shapes: Shapes) -> dict[int, Naming]:
    """Finds the unions that name a model, and gives each such model the property for its name."""
    found = {id_: naming for id_ in range(len(shapes)) if (naming := _naming(shapes, id_))}
    for item, key, _ in found.values():
        if not shapes.property(item, key.name):
            name = key.model_copy(update={"default": key.default or '""', "optional": False})
            shapes[item].properties = [name, *shapes[item].properties]
    return found


def _naming(shapes: Shapes, id_: int) -> Naming | None:
    variants = [variant for _, variant in shapes.without_null(shapes[id_].variants)]
    if len(variants) != 2 or shapes[id_].discriminator:
        return None
    for first, second in (variants, variants[::-1]):
        record, array = shapes.indexed(first), shapes.indexed(second)
        if record and array and (record[0], array[0]) == ("string", "integer"):
            if key := _key(shapes, record[1], array[1]):
                return Naming(record[1], key, is_collection=True)
        elif shapes[second].arguments and (key := _key(shapes, first, second)):
            return Naming(first, key, is_collection=False)
    return None


def _key(shapes: Shapes, item: int, named: int) -> Property | None:
    """Returns the one string that a model has beside what it spreads or extends."""
    if item not in (*shapes[named].spreads, shapes[named].base):
        return None
    added = [each for each in shapes.properties(named) if not shapes.property(item, each.name)]
    return added[0] if len(added) == 1 and "string" in shapes.scalar_names(added[0].type) else None


def spread_hierarchies(shapes: Shapes, parameters: set[int]) -> None:
    """Makes a model that spreads a discriminated base a base too, with a copy of each subtype."""
    done = set(parameters)

    def spread(id_: int) -> None:
        if id_ in done:
            return
        done.add(id_)
        type_ = shapes[id_]
        for source in type_.spreads:
            spread(source)
            key = shapes[source].discriminator
            if key and shapes[source].derived and not type_.derived and _keeps(id_, source, key):
                type_.discriminator = key
                type_.decorators = [
                    *type_.decorators,
                    *{"@abstract"} & {*shapes[source].decorators},
                ]
                _copy_subtypes(shapes, source, id_, shapes.title(id_))

    def _keeps(id_: int, source: int, key: str) -> bool:
        own, theirs = shapes.property(id_, key), shapes.property(source, key)
        return (own and own.type) == (theirs and theirs.type) and shapes[id_].base is None

    for id_ in range(len(shapes)):
        spread(id_)


def _copy_subtypes(shapes: Shapes, source: int, target: int, title: str) -> None:
    copies = []
    for child in shapes[source].derived:
        changes = {"base": target, "name": f"{title} {shapes.title(child)}", "arguments": []}
        copies.append(shapes.add(shapes[child].model_copy(update=changes)))
        _copy_subtypes(shapes, child, copies[-1], title)
    shapes[target].derived = copies
