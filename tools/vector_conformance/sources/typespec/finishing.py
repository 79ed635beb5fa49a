"""Works out what needs every type: order, recursion, shared fields and the form of defaults."""

import contextlib
import functools
import graphlib
import itertools
from collections.abc import Iterable

from ...contracts import samples, schema
from ...contracts.engine import ModelError
from ...contracts.schema import Choice, Model, Type, Union
from ...contracts.table import Table
from ...core.relations import reachable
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
        inner = field.present
        if isinstance(inner, schema.Scalar) and inner.limits.quoted and field.default is not None:
            field.default = str(field.default)
        try:
            field.default = samples.saved(field.default, field.type, table)
        except ModelError as error:
            types.complain(types.places.get(field), f"the default of `{field.key}`: {error}")


def _inside(type_: Type, through_lists: bool = False) -> Iterable[Type]:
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


def _contained(type_: Type) -> set[Type]:
    """Returns a type and those that its values hold."""
    return reachable([type_], lambda each: _inside(each, through_lists=True))


def _mark_indirect(models: list[Model]) -> None:
    """Peels off the types that hold no cycle, so that only the others need a search."""
    holds = {each: set(_inside(each)) for each in reachable(set[Type](models), _inside)}
    sorter, peeled = graphlib.TopologicalSorter(holds), set[Type]()
    with contextlib.suppress(graphlib.CycleError):
        sorter.prepare()
    while leaves := sorter.get_ready():
        sorter.done(*leaves)
        peeled.update(leaves)
    reached = functools.cache(lambda type_: reachable([type_], lambda each: holds[each] - peeled))
    for model in models:
        for field in model.fields:
            field.indirect |= model in reached(field.type)


def _is_ambiguous(choice: Choice) -> bool:
    """Tells whether trying each case could take time that doubles with every level of a value."""

    def places(case: Type) -> set[str]:
        if isinstance(case, Model):
            fields = [f for f in case.fields if choice in _contained(f.type)]
            return {"{}" if each.is_rest else f".{each.key}" for each in fields}
        if isinstance(case, Union | Choice):
            return set().union(*(places(e) for e in _inside(case) if e is not choice))
        is_recursive = choice in _contained(case)
        return {"{}" if case.kind == "record" else "[]"} if is_recursive else set()

    def overlap(first: set[str], second: set[str]) -> bool:
        return bool(first & second or ("{}" in first and second - {"[]"}))

    found = [places(case) for _, case in choice.cases]
    return any(itertools.starmap(overlap, itertools.permutations(found, 2)))
