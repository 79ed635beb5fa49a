"""Typed contracts in Swift: Codable types and protocols."""

import re

from ...contracts import schema
from ...contracts.request import Request
from ...contracts.schema import Field, Name, Operation, Schema
from ...core.errors import InputError
from ...core.values import Json, quote
from ...toolchain.templating import braced_string, render, source

PARTS = ("types", "adapters")

_KEYWORDS = """as associatedtype await break case catch class continue default defer deinit do else
    enum extension fallthrough false fileprivate for func guard if import in internal is nil
    operator precedencegroup private protocol public repeat rethrows return static struct subscript
    super switch throw throws true try typealias where while"""
# Backticks do not serve everywhere for these, or they are taken by the generated code.
_RESERVED = "cancellation hashValue init inout let load rawValue save self var"
# A type hides its namesake from the whole module, which may hold the harness too.
_RESERVED_TYPES = """Any AnyHashable AnyObject Array BinaryFloatingPoint BinaryInteger Bool
    CancellationError Character Codable CodingKey CodingKeys ContractSupport CustomStringConvertible
    Data Decodable Decoder DecodingError Dictionary Double Encodable Encoder EncodingError Equatable
    Error FileHandle Float Foundation Hashable Int Int8 Int16 Int32 Int64 KeyedDecodingContainer
    LocalizedError Mirror ObjectIdentifier Optional Pipe Process ProcessInfo Protocol RawValue
    Result Self Sendable Set String StringProtocol Swift Task Type Unicode UnsafeBufferPointer
    UnsafeMutablePointer UnsafeRawBufferPointer VectorAdapter VectorAdapters VectorCase
    VectorConformanceTests VectorContext VectorDefaults VectorError VectorFault VectorHarness
    VectorBackground VectorJudge VectorObject VectorReader VectorTables VectorWriter Void"""
_SCALARS = {
    "string": "String",
    "boolean": "Bool",
    "float64": "Double",
    "unknown": "ContractSupport.JSON",
}
_NAME = r"[^\W\d]\w*"


def generate(contracts: Schema, request: Request, part: str) -> str:
    """Returns one file. Raises InputError."""
    module, token = request.import_path, request.cancellation_type
    if module and not re.fullmatch(_NAME, module):
        raise InputError(f"{quote(module)} is not the name of a Swift module.")
    if token and not re.fullmatch(rf"{_NAME}(\.{_NAME})*", token):
        raise InputError(f"{quote(token)} is no Swift type. Give one such as Token or Sdk.Token.")
    return render(
        f"swift/contracts/{part}.swift.j2",
        schema=contracts,
        support=source("swift/contracts/Support.swift"),
        module=module,
        token=token,
        label=_label,
        identifier=_identifier,
        type_name=_type_name,
        spelled=_type,
        field_type=_field_type,
        fallback=_fallback,
        initializer=_initializer,
        parameters=lambda operation: _parameters(operation, token),
        cases=_cases,
        swift=braced_string,
    )


def _label(name: Name) -> str:
    """Returns a name as it stands in a call, or after a dot."""
    return name.camel + "_" * (name.camel in _RESERVED.split())


def _identifier(name: Name) -> str:
    return f"`{name.camel}`" if name.camel in _KEYWORDS.split() else _label(name)


def _type_name(name: Name) -> str:
    return name.pascal + "_" * (name.pascal in _RESERVED_TYPES.split())


def _type(type_: schema.Type) -> str:
    match type_:
        case schema.Array(item):
            return f"[{_type(item)}]"
        case schema.Record(item):
            return f"[String: {_type(item)}]"
        case schema.Nullable(item):
            return f"{_type(item)}?"
        case schema.Scalar(kind):
            return _SCALARS.get(kind) or kind.replace("u", "U").replace("i", "I")
    return _type_name(type_.name)


def _field_type(field: Field) -> str:
    return _type(field.type) + "?" * field.optional


def _fallback(field: Field) -> str | None:
    """Returns what stands for a field that is absent, unless it is required."""
    if field.optional:
        return "nil"
    if field.has_default or schema.nullable(field.type) == field.type:
        return _literal(field.default, field.type)
    return None


def _initializer(model: schema.Model) -> list[str]:
    return [
        f"{_identifier(field.name)}: {_field_type(field)}"
        + (f" = {fallback}" if (fallback := _fallback(field)) else "")
        for field in model.fields
    ]


def _parameters(operation: Operation, token: str | None) -> list[str]:
    own = [f"{_identifier(f.name)}: {_field_type(f)}" for f in operation.arguments.fields]
    return [*own, f"cancellation: {token}?"] if token and operation.cancellable else own


def _cases(union: schema.Union) -> dict[str, tuple[Name, schema.Model]]:
    """Returns each variant's name and model, by its tag."""
    taken: set[str] = set()
    return {
        each.tag.value: (schema.name_among(each.tag.value, taken), each)
        for each in union.variants
        if each.tag
    }


def _literal(value: Json, type_: schema.Type) -> str:
    """Spells a value in its saved form. Raises InputError."""
    match type_, value:
        case schema.Scalar("unknown"), _:
            return _unknown(value)
        case schema.Nullable(item), _:
            return "nil" if value is None else _literal(value, item)
        case schema.Array(item), list():
            return f"[{', '.join(_literal(each, item) for each in value)}]"
        case schema.Record(item), dict():
            members = (f"{braced_string(k)}: {_literal(v, item)}" for k, v in value.items())
            return f"[{', '.join(members) or ':'}]"
        case schema.Enum(), str() if value in type_.members:
            return f"{_type(type_)}.{_identifier(type_.members[value])}"
        case schema.Model(), dict():
            given = [(f, value[f.key]) for f in type_.fields if f.key in value]
            arguments = (f"{_label(f.name)}: {_literal(each, f.type)}" for f, each in given)
            return f"{_type(type_)}({', '.join(arguments)})"
        case schema.Union(), dict() if value.get(type_.key) in _cases(type_):
            name, model = _cases(type_)[value[type_.key]]
            return f"{_type(type_)}.{_identifier(name)}({_literal(value, model)})"
        case schema.Scalar("string"), str():
            return braced_string(value)
        case schema.Scalar("boolean"), bool():
            return str(value).lower()
        case schema.Scalar(kind), int() | float():
            return repr(float(value) if kind == "float64" else int(value))
    raise InputError(f"The default {value!r} is no {_type(type_)}.")


def _unknown(value: Json) -> str:
    kinds: dict[type, tuple[str, schema.Type]] = {
        bool: ("bool", schema.Scalar("boolean")),
        str: ("string", schema.STRING),
        list: ("array", schema.Array(schema.UNKNOWN)),
        dict: ("object", schema.Record(schema.UNKNOWN)),
    }
    if value is None:
        return "ContractSupport.JSON.null"
    case, type_ = kinds.get(type(value), ("double", schema.Scalar("float64")))
    if type(value) is int and -(2**63) <= value < 2**64:
        case, type_ = "int" if value < 2**63 else "uint", schema.Scalar("int64")
    return f".{case}({_literal(value, type_)})"
