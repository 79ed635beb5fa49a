"""Typed contracts in Swift: Codable types and protocols."""

from pathlib import PurePosixPath

from ...contracts import layout, naming, schema
from ...contracts.schema import Enum, Field, Model, Named, Operation, Schema
from ...contracts.spelling import Forms, Names
from ...core.values import Json
from ...toolchain.templating import braced_string
from ..emitter import Emitter, matched
from . import style

_KEYWORDS = """as associatedtype await break case catch class continue default defer deinit do else
    enum extension fallthrough false fileprivate for func guard if import in internal is nil
    operator precedencegroup private protocol public repeat rethrows return static struct subscript
    super switch throw throws true try typealias where while"""
# Backticks do not serve everywhere for these, or they are taken by the generated code.
_RESERVED_METHODS = "init inout let self var"
_RESERVED = f"{_RESERVED_METHODS} allCases cancellation hashValue load rawValue save"
# A type hides its namesake from the whole module, which may hold the harness too.
_RESERVED_TYPES = """Any AnyHashable AnyObject Array BinaryFloatingPoint BinaryInteger Bool
    CancellationError Character Codable CodingKey CodingKeys ContractSupport CustomStringConvertible
    Data Decodable Decoder DecodingError Dictionary Double Encodable Encoder EncodingError Equatable
    Error FileHandle Float Foundation Hashable Int Int8 Int16 Int32 Int64 KeyedDecodingContainer
    LocalizedError Mirror ObjectIdentifier Optional Pipe Process ProcessInfo Protocol RawValue
    Result Self Sendable Set String StringProtocol Swift Task Type Unicode UnsafeBufferPointer
    UnsafeMutablePointer UnsafeRawBufferPointer VectorAdapter VectorAdapters VectorCase
    VectorConformanceTests VectorContext VectorDefaults VectorError VectorFault VectorHarness
    VectorBackground VectorJudge VectorObject VectorReader VectorTables VectorWriter Void
    VectorState UInt8 UInt16 UInt32 UInt64"""
_TYPES: Forms = {
    "string": "String",
    "boolean": "Bool",
    **{kind: kind.replace("u", "U").replace("i", "I") for kind in schema.INTEGER_RANGES},
    "float64": "Double",
    "decimal": "ContractSupport.Decimal",
    "unknown": "ContractSupport.JSON",
    "array": "[{item}]",
    "record": "ContractSupport.Record<{item}>",
    "nullable": "{item}?",
    "omissible": "ContractSupport.Omissible<{item}>",
    "named": "{name}",
}
_RUNTIME = ("Support", "Record", "JSON", "Engine", "Models")
_NAME = r"[^\W\d]\w*"
# The most fields of a model that another holds inline.
_MOST_INLINE = 4


class Contracts(Emitter):
    """Swift's spelling."""

    language, extension = "swift", "swift"
    runtime_file = "ContractSupport.swift"
    types = _TYPES
    type_name = Names("pascal", _RESERVED_TYPES)
    identifier = Names("camel", _RESERVED, _KEYWORDS, "`{}`")
    method = Names("camel", _RESERVED_METHODS, _KEYWORDS, "`{}`")
    # A name as it stands in a call, or after a dot.
    label = Names("camel", _RESERVED)
    literal = staticmethod(braced_string)

    def prepare(self) -> None:
        library = naming.pascal(self.request.paths["types"].stem or "Contracts")
        self.table_name = f"{naming.camel(library)}Entries"
        self.samples_name = naming.unique(f"{library}Samples", set(self.declared))
        self.module = self.request.import_path
        if self.module:
            matched(_NAME, self.module, "is not the name of a Swift module.")
        if self.token:
            hint = "is no Swift type. Give one such as Token or Sdk.Token."
            matched(rf"{_NAME}(\.{_NAME})*", self.token, hint)
            self.cancellation = [f"cancellation: {self.token}?"]

    def text(self) -> str:
        return self.render(self.part, with_table=True)

    def render(self, name: str, schema: Schema | None = None, **values: object) -> str:
        return super().render(name, schema, style=style, **values)

    def runtime_text(self) -> str:
        return "\n".join(self.runtime(f"{each}.swift") for each in _RUNTIME)

    def files(self) -> dict[str, str]:
        """Returns no folders, since the files of a module need different names anyway."""
        files = {
            f"{self.type_name(unit.name)}.swift": self.render(
                "types", unit.schema, with_table=False
            )
            for unit in layout.units(self.schema)
        }
        table = self.render("types", Schema(), with_table=True)
        return {**files, f"ContractSupport+{self.table_name}.swift": table}

    @classmethod
    def sources_in(cls, folder: PurePosixPath, package: str | None) -> PurePosixPath:
        return folder / "Sources" / package if package else folder

    def declaration(self, field: Field, omissible: bool = False) -> str:
        return f"{self.identifier(field.name)}: {self.type(field.wrapped)}"

    def is_boxed(self, field: Field) -> bool:
        """Whether a field holds its model on the heap, as a union always does.

        For each struct, the compiler writes code that copies all that it holds inline, at any
        depth. Only a small model that holds no other is cheaper inline than in a box.
        """
        held = field.present
        if not isinstance(held, Model):
            return False
        is_flat = not any(isinstance(each.present, Model) for each in held.fields)
        return len(held.fields) > _MOST_INLINE or not is_flat

    def arguments(self, operation: Operation) -> list[str]:
        """Spells what an adapter passes to a method."""
        fields = operation.arguments.fields
        given = [f"{self.label(each.name)}: given[{self.literal(each.key)}]" for each in fields]
        return [*given, "cancellation: nil"] if self.token and operation.cancellable else given

    def inherited(self, each: Enum) -> list[str]:
        """Spells an enum's raw type and its protocols. One with no members can have no raw type."""
        raw = ["Int32" if each.is_numeric else "String"] if each.members else []
        return [*raw, "Swift.CaseIterable", "ContractSupport.Value"]

    def place(self, declared: Named) -> list[str]:
        """Spells the arguments that make a type's entry of the table."""
        return [f".{self.table_name}", self.literal(declared.name.pascal)]

    def initializer(self, model: Model) -> list[str]:
        return [self.declaration(field) + self._default(model, field) for field in model.fields]

    def _default(self, model: Model, field: Field) -> str:
        if field.is_rest:
            return " = [:]"
        if field.required:
            return ""
        if field.optional:
            return " = .absent" if field.clearable else " = nil"
        loaded = f"{self.name(model)}._entry.fallback({self.literal(field.key)})"
        return f" = {self._value(field.default, field.type) or loaded}"

    def _value(self, value: Json, type_: schema.Type) -> str | None:
        """Spells a value in its saved form, if it is a simple one."""
        match type_, value:
            case schema.Nullable(item), _:
                return "nil" if value is None else self._value(value, item)
            case schema.Array(), []:
                return "[]"
            case Enum(), str() | int() if value in type_.members:
                return f"{self.type(type_)}.{self.identifier(type_.members[value])}"
            case schema.Scalar("string"), str():
                return self.literal(value)
            case schema.Scalar("boolean"), bool():
                return str(value).lower()
            case schema.Scalar("float64"), int() | float():
                return style.number(float(value))
            case schema.Scalar(kind), int() if kind in schema.INTEGER_RANGES:
                return style.number(value)
        return None
