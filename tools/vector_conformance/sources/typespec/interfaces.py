"""Translates a whole dump into the contract schema."""

import collections

from ...contracts import schema
from ...contracts.schema import Contract, Operation, name_among
from ...core.relations import reachable
from . import finishing, picking, transport, views
from .dump import Complaint, Dump, Interface
from .dump import Operation as Declared
from .shapes import Shapes
from .types import Types


def translate(dump: Dump, picks: picking.Picks = picking.EVERYTHING) -> Types:
    """Returns the schema, with what keeps it from being generated. Raises InputError."""
    dump = views.applied(dump)
    transport.settle(dump)
    dump, notes = picking.applied(dump, picks)
    types = _without_unused_faults(dump)
    types.notes += notes
    return types


def _without_unused_faults(dump: Dump) -> Types:
    types = _translate(dump, dump.declared)
    if not types.faulty:
        return types
    reached = {id_: reachable([id_], types.shapes.mentioned) for id_ in dump.declared}
    broken = {id_ for id_ in dump.declared if reached[id_] & types.faulty.keys()}
    broken -= _used(dump, types.shapes, reached, broken)
    if not broken:
        return types
    without = _translate(dump, [id_ for id_ in dump.declared if id_ not in broken])
    for id_ in sorted(broken):
        at, cause = types.faulty[min(reached[id_] & types.faulty.keys())]
        note = f"{dump.types[id_].name} is left out, as nothing uses it and {cause}"
        without.notes.append(Complaint(at, note))
    return without


def _translate(dump: Dump, declared: list[int]) -> Types:
    types = Types(dump)
    for namespace, version in dump.versioned:
        types.notes.append(Complaint(None, f"{namespace} is taken at its last version, {version}"))
    for id_ in declared:
        if _is_data(types.shapes, id_):
            types.type(id_, "", dump.types[id_].at)
    for loose in dump.loose_operations:
        types.refuse(loose.at, "an operation outside an interface")
    counts = collections.Counter(each.name for each in dump.interfaces)
    for interface in dump.interfaces:
        is_namesake = counts[interface.name] > 1
        # Vectors know a contract by its bare name.
        if is_namesake and any(op.vectors or not op.http for op in interface.operations):
            types.refuse(interface.at, f"a second interface named {interface.name}")
        types.schema.contracts.append(_contract(types, interface, is_namesake))
    finishing.finish(types)
    return types


def _used(dump: Dump, shapes: Shapes, reached: dict[int, set[int]], broken: set[int]) -> set[int]:
    """Returns what operations and samples use. With no interface, any other type's use counts."""
    operations = [each for interface in dump.interfaces for each in interface.operations]
    roots = [id_ for each in operations for id_ in (each.parameters, each.returns)]
    roots += [id_ for id_ in reached if any(each.samples for each in shapes[id_].properties)]
    if not operations:
        held = {each for id_ in broken for each in reached[id_]}
        if not any(shapes[id_].kind == "Model" for id_ in reached.keys() - held):
            return broken
        roots += [each for id_ in broken for each in reached[id_] - {id_}]
    return reachable(roots, shapes.mentioned)


def _is_data(shapes: Shapes, id_: int) -> bool:
    """Leaves out what only describes HTTP messages."""
    models = [id_] if shapes[id_].kind == "Model" else [v for _, v in shapes[id_].variants]
    return not any(each.is_http for model in models for each in shapes.properties(model))


def _contract(types: Types, interface: Interface, is_namesake: bool) -> Contract:
    types.review(interface)
    name, taken = types.name(interface, ""), set[str]()
    owner = name.pascal if is_namesake else interface.name
    operations = [_operation(types, owner, each, taken) for each in interface.operations]
    return Contract(name, interface.doc, operations, namespace=interface.namespace)


def _operation(types: Types, owner: str, each: Declared, taken: set[str]) -> Operation:
    types.review(each)
    title = f"{owner} {each.name}"
    if each.http:
        parameters, implied = types.shapes[each.parameters], transport.implied(each.http)
        parameters.properties = [p for p in parameters.properties if p.name not in implied]
    arguments = types.model(each.parameters, types.name(None, f"{title} arguments"), listed=False)
    for source in types.shapes[each.parameters].spreads:
        if types.hierarchies.key(source):
            types.refuse(each.at, "a discriminated base spread into parameters", "Make it one.")
    route = transport.Route(types, each, arguments) if each.http else None
    return Operation(
        name=name_among(each.name, taken),
        key=f"{owner}.{each.name}",
        doc=each.doc,
        arguments=arguments,
        result=route.result if route else _result(types, each, f"{title} result"),
        sync="@sync" in each.decorators,
        cancellable="@runtimeCancellable" in each.decorators,
        optional="@optionalOperation" in each.decorators,
        atomic=each.effects.get("atomic", False),
        non_fatal=each.effects.get("nonFatal", False),
        http=route.http if route else None,
    )


def _result(types: Types, each: Declared, title: str) -> schema.Type | None:
    """An `@error` model beside the result is raised, not returned."""
    variants = [variant for _, variant in types.shapes[each.returns].variants]
    returned = [variant for variant in variants if not types.shapes[variant].is_error]
    id_ = returned[0] if len(returned) == 1 < len(variants) else each.returns
    return None if types.shapes.is_intrinsic(id_, "void") else types.type(id_, title, each.at)
