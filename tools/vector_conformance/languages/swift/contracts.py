"""Typed contracts in Swift: Codable types and protocols."""

from ...contracts import schema
from ...contracts.schema import Field
from ...contracts.spelling import Forms, Names
from ...core.errors import InputError
from ...core.values import Json
from ...toolchain.templating import braced_string
from ..emitter import Emitter, matched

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
_TYPES: Forms = {
    "string": "String",
    "boolean": "Bool",
    **{kind: kind.replace("u", "U").replace("i", "I") for kind in schema.INTEGER_RANGES},
    "float64": "Double",
    "unknown": "ContractSupport.JSON",
    "array": "[{item}]",
    "record": "[String: {item}]",
    "nullable": "{item}?",
    "named": "{name}",
}
_NAME = r"[^\W\d]\w*"


class Contracts(Emitter):
    """Swift's spelling."""

    language, extension = "swift", "swift"
    types = _TYPES
    type_name = Names("pascal", _RESERVED_TYPES)
    identifier = Names("camel", _RESERVED, _KEYWORDS, "`{}`")
    # A name as it stands in a call, or after a dot.
    label = Names("camel", _RESERVED)
    literal = staticmethod(braced_string)

    def prepare(self) -> None:
        self.module = self.request.import_path
        if self.module:
            matched(_NAME, self.module, "is not the name of a Swift module.")
        if self.token:
            hint = "is no Swift type. Give one such as Token or Sdk.Token."
            matched(rf"{_NAME}(\.{_NAME})*", self.token, hint)
            self.cancellation = [f"cancellation: {self.token}?"]

    def declaration(self, field: Field, omissible: bool = False) -> str:
        optional = "?" if field.optional else ""
        return f"{self.identifier(field.name)}: {self.type(field.type)}{optional}"

    def fallback(self, field: Field) -> str | None:
        """Returns what stands for a field that is absent, unless it is required."""
        if field.required:
            return None
        return "nil" if field.optional else self._value(field.default, field.type)

    def initializer(self, model: schema.Model) -> list[str]:
        return [
            self.declaration(field) + ("" if field.required else f" = {self.fallback(field)}")
            for field in model.fields
        ]

    def _value(self, value: Json, type_: schema.Type) -> str:
        """Spells a value in its saved form. Raises InputError."""
        match type_, value:
            case schema.Scalar("unknown"), _:
                return self._unknown(value)
            case schema.Nullable(item), _:
                return "nil" if value is None else self._value(value, item)
            case schema.Array(item), list():
                return f"[{', '.join(self._value(each, item) for each in value)}]"
            case schema.Record(item), dict():
                members = (f"{self.literal(k)}: {self._value(v, item)}" for k, v in value.items())
                return f"[{', '.join(members) or ':'}]"
            case schema.Enum(), str() if value in type_.members:
                return f"{self.type(type_)}.{self.identifier(type_.members[value])}"
            case schema.Model(), dict():
                given = [(f, value[f.key]) for f in type_.fields if f.key in value]
                arguments = (f"{self.label(f.name)}: {self._value(v, f.type)}" for f, v in given)
                return f"{self.type(type_)}({', '.join(arguments)})"
            case schema.Union(), dict() if value.get(type_.key) in dict(type_.cases):
                name, model = dict(type_.cases)[value[type_.key]]
                return f"{self.type(type_)}.{self.identifier(name)}({self._value(value, model)})"
            case schema.Scalar("string"), str():
                return self.literal(value)
            case schema.Scalar("boolean"), bool():
                return str(value).lower()
            case schema.Scalar(kind), int() | float():
                return repr(float(value) if kind == "float64" else int(value))
        raise InputError(f"The default {value!r} is no {self.type(type_)}.")

    def _unknown(self, value: Json) -> str:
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
        return f".{case}({self._value(value, type_)})"
