"""Translates a whole dump into the contract schema."""

from ...contracts import schema
from ...contracts.schema import Contract, Operation, name_among
from . import transport
from .dump import Dump, Interface
from .dump import Operation as Declared
from .types import Types


def translate(dump: Dump) -> Types:
    """Returns the schema, with what keeps it from being generated."""
    types = Types(dump)
    for id_ in dump.declared:
        if _is_data(types, id_):
            types.type(id_, "", dump.types[id_].at)
    for loose in dump.loose_operations:
        types.refuse(loose.at, "an operation outside an interface")
    types.schema.contracts = [_contract(types, interface) for interface in dump.interfaces]
    types.finish()
    return types


def _is_data(types: Types, id_: int) -> bool:
    """Leaves out what only describes HTTP messages, and bases that only share properties."""
    shapes = types.shapes
    models = [id_] if shapes[id_].kind == "Model" else [v for _, v in shapes[id_].variants]
    if any(each.is_http for model in models for each in shapes.properties(model)):
        return False
    key = shapes.discriminator_above(id_)
    return not (key and shapes[id_].derived and key not in shapes.constants(id_))


def _contract(types: Types, interface: Interface) -> Contract:
    types.review(interface)
    name, taken = types.name(interface, ""), set[str]()
    operations = [_operation(types, interface, each, taken) for each in interface.operations]
    return Contract(name, interface.doc, operations)


def _operation(types: Types, interface: Interface, each: Declared, taken: set[str]) -> Operation:
    types.review(each)
    title = f"{interface.name} {each.name}"
    arguments = types.model(each.parameters, types.name(None, f"{title} arguments"), listed=False)
    route = transport.Route(types, each, each.http, arguments) if each.http else None
    return Operation(
        name=name_among(each.name, taken),
        key=f"{interface.name}.{each.name}",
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
