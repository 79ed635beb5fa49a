"""Works out what needs every type: order, recursion, shared fields and the form of defaults."""

import collections
import itertools
from collections.abc import Iterable

from ...contracts import samples, schema
from ...contracts.engine import ModelError
from ...contracts.schema import Choice, Model, Type, Union
from ...contracts.table import Table
from .members import Members
from .types import Types


def finish(types: Types) -> None:
    """Completes the schema."""
    found = types.schema
    found.models.sort(key=schema.depth)
    for union in found.unions:
        variants = union.variants
        union.fields = [f for f in union.fields if all(f in each.fields for each in variants)]
    for model in found.models:
        model.base = model.base if model.base and not model.base.tags else None
    _mark_indirect(found.every_model)
    members = Members(types)
    for owner, id_ in types.sources.items():
        with types.within(id_):
            members.add(owner, id_)
    for choice in found.choices:
        if _is_ambiguous(choice):
            what = (
                f"{choice.name.pascal}, a union in which several cases hold it in the same place,"
            )
            types.refuse(types.places[choice], what, "Give its models a tag.")
    if not types.errors:
        _settle_defaults(types)


def _settle_defaults(types: Types) -> None:
    table = Table(types.schema)
    for field in dict.fromkeys(f for model in types.schema.every_model for f in model.fields):
        if not field.has_default:
            continue
        inner = field.type.item if isinstance(field.type, schema.Nullable) else field.type
        if isinstance(inner, schema.Scalar) and inner.limits.quoted and field.default is not None:
            field.default = str(field.default)
        try:
            field.default = samples.saved(field.default, field.type, table)
        except ModelError as error:
            types.complain(types.places.get(field), f"the default of `{field.key}`: {error}")


def _inside(type_: Type, through_lists: bool) -> Iterable[Type]:
    match type_:
        case schema.Nullable(item):
            return [item]
        case schema.Array(item) | schema.Record(item) if through_lists:
            return [item]
        case Model():
            return [field.type for field in type_.fields]
        case Union():
            return type_.variants
        case Choice():
            return [case for _, case in type_.cases]
    return []


def _contained(type_: Type, through_lists: bool = False) -> set[Type]:
    """Returns a type and those that its values hold."""
    found, waiting = {type_}, [type_]
    while waiting:
        new = set(_inside(waiting.pop(), through_lists)) - found
        found |= new
        waiting += new
    return found


def _mark_indirect(models: list[Model]) -> None:
    """Peels off the types that hold no cycle, so that only the others need a search."""
    holders: dict[Type, list[Type]] = collections.defaultdict(list)
    holds: dict[Type, set[Type]] = {}
    waiting: list[Type] = list(models)
    for each in waiting:
        if each not in holds:
            holds[each] = set(_inside(each, False))
            waiting += holds[each]
            for inner in holds[each]:
                holders[inner].append(each)
    leaves = [each for each in holds if not holds[each]]
    for leaf in leaves:
        for holder in holders[leaf]:
            holds[holder].remove(leaf)
            leaves += [] if holds[holder] else [holder]
    reached: dict[Type, set[Type]] = {}
    for model, field in [(each, field) for each in models for field in each.fields]:
        if holds[field.type] and field.type not in reached:
            found = reached[field.type] = {field.type}
            queue = [field.type]
            for each in queue:
                queue += holds[each] - found
                found |= holds[each]
        field.indirect |= model in reached.get(field.type, ())


def _is_ambiguous(choice: Choice) -> bool:
    """Tells whether trying each case could take time that doubles with every level of a value."""

    def places(case: Type) -> set[str]:
        if isinstance(case, Model):
            fields = [f for f in case.fields if choice in _contained(f.type, through_lists=True)]
            return {"{}" if each.is_rest else f".{each.key}" for each in fields}
        if isinstance(case, Union | Choice):
            return set().union(*(places(e) for e in _inside(case, False) if e is not choice))
        is_recursive = choice in _contained(case, through_lists=True)
        return {"{}" if case.kind == "record" else "[]"} if is_recursive else set()

    def overlap(first: set[str], second: set[str]) -> bool:
        return bool(first & second or ("{}" in first and second - {"[]"}))

    found = [places(case) for _, case in choice.cases]
    return any(itertools.starmap(overlap, itertools.permutations(found, 2)))
