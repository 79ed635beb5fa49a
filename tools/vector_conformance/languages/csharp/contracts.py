"""Typed contracts in C#: records and interfaces on System.Text.Json."""

import html
import json
import re

from ...contracts import naming, schema
from ...contracts.request import Request
from ...contracts.schema import Contract, Enum, Field, Model, Operation, Schema, Union
from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.templating import render
from .sources import checked

PARTS = ("types", "adapters")

_KEYWORD = re.compile(
    "abstract|as|base|bool|break|byte|case|catch|char|checked|class|const|continue|decimal|default"
    "|delegate|do|double|else|enum|event|explicit|extern|false|finally|fixed|float|for|foreach|goto"
    "|if|implicit|in|int|interface|internal|is|lock|long|namespace|new|null|object|operator|out"
    "|override|params|private|protected|public|readonly|ref|return|sbyte|sealed|short|sizeof"
    "|stackalloc|static|string|struct|switch|this|throw|true|try|typeof|uint|ulong|unchecked|unsafe"
    "|ushort|using|virtual|void|volatile|while"
)
_OF_OBJECTS = {
    *("Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals"),
    "ToString",
}
_OF_RECORDS = {
    *_OF_OBJECTS,
    *("Clone", "EqualityContract", "PrintMembers", "Load", "Save", "SaveResult"),
}
_VALUES = {
    "int8": "sbyte",
    "int16": "short",
    "int32": "int",
    "int64": "long",
    "uint8": "byte",
    "uint16": "ushort",
    "uint32": "uint",
    "uint64": "ulong",
    "float64": "double",
    "boolean": "bool",
}
# A generic type is not among these, since a declared type cannot hide it.
_NAMESPACES = {
    "CancellationToken": "System.Threading",
    "JsonConverterAttribute": "System.Text.Json.Serialization",
    "JsonNode": "System.Text.Json.Nodes",
    "JsonObject": "System.Text.Json.Nodes",
    "NotImplementedException": "System",
    "SetsRequiredMembersAttribute": "System.Diagnostics.CodeAnalysis",
    "Task": "System.Threading.Tasks",
}


def generate(contracts: Schema, request: Request, part: str) -> str:
    """Returns one file. Raises InputError."""
    spelling = _Spelling(contracts, request)
    return render(
        f"csharp/contracts/{part}.cs.j2",
        schema=contracts,
        integers={kind: _VALUES[kind] for kind in schema.INTEGER_RANGES},
        cs=spelling,
        own_class="".join(_title(request, part)),
        adapter_namespace=checked(request.import_path or f"{spelling.namespace}.Conformance"),
        xml=lambda line: html.escape(line, quote=False),
        literal=json.dumps,
    )


def _title(request: Request, part: str) -> list[str]:
    return [naming.pascal(word) for word in request.paths[part].stem.removesuffix(".g").split(".")]


def _constant(field: Field) -> str | None:
    """Returns a default that C# can write as a constant."""
    type_ = field.type.item if isinstance(field.type, schema.Nullable) else field.type
    if field.optional or (field.has_default and field.default is None):
        return "null"
    if not field.has_default or not isinstance(type_, schema.Scalar) or type_ == schema.UNKNOWN:
        return None
    if type_.kind in schema.INTEGER_RANGES and isinstance(field.default, float):
        return str(int(field.default))
    return json.dumps(field.default) + "d" * (type_.kind == "float64")


class _Spelling:
    """Spells names inside the types' namespace, where they hide those of the libraries."""

    def __init__(self, contracts: Schema, request: Request) -> None:
        title = _title(request, "types")
        self.namespace = checked(request.package or ".".join(title))
        self._declared = contracts.type_names
        arguments = [each.arguments for owner in contracts.contracts for each in owner.operations]
        members = {f.name.pascal for model in (*contracts.models, *arguments) for f in model.fields}
        self.codecs = naming.unique(f"{title[-1]}Codec", self._declared | members)
        self.internals = naming.unique(f"{title[-1]}Internals", set(self._declared))
        self._token = self.library("CancellationToken")
        if token := request.cancellation_type:
            try:
                self._token = f"global::{checked(token)}?"
            except InputError:
                raise InputError(f"{quote(token)} is not the full name of a C# type.") from None

    def library(self, name: str) -> str:
        return f"global::{_NAMESPACES[name]}.{name}" if name in self._declared else name

    def attribute(self, name: str) -> str:
        full = f"{name}Attribute"
        return self.library(full) if full in self._declared else name

    def name(self, declared: Enum | Model | Union | Contract) -> str:
        name = declared.name.pascal
        if isinstance(declared, Union | Contract) and not re.match("I[A-Z][a-z]", name):
            return f"I{name}" + "_" * (f"I{name}" in self._declared)
        return name + "_" * (name in _OF_RECORDS)

    def full_name(self, declared: Enum | Model | Union | Contract) -> str:
        return f"global::{self.namespace}.{self.name(declared)}"

    def member(self, model: Model, field: Field) -> str:
        """Returns a property's name, which cannot be that of the record that declares it."""
        name = field.name.pascal
        if model.base and any(each.name == field.name for each in model.base.fields):
            return self.member(model.base, field)
        while name in _OF_RECORDS or name == self.name(model):
            name += "_"
        return name

    def method(self, contract: Contract, operation: Operation) -> str:
        name = operation.name.pascal
        if not operation.sync:
            return f"{name}Async"
        others = {self.method(contract, each) for each in contract.operations if not each.sync}
        return name + "_" * (name in {*_OF_OBJECTS, "Effects", *others})

    def parameter(self, field: Field) -> str:
        name = field.name.camel
        return "@" * bool(_KEYWORD.fullmatch(name)) + name + "_" * (name == "cancellationToken")

    def held(self, field: Field) -> schema.Type:
        return schema.nullable(field.type) if field.optional else field.type

    def type(self, type_: schema.Type) -> str:
        match type_:
            case schema.Array(item):
                return f"IReadOnlyList<{self.type(item)}>"
            case schema.Record(item):
                return f"IReadOnlyDictionary<string, {self.type(item)}>"
            case schema.Nullable(item):
                return f"{self.type(item)}?"
            case schema.Scalar("unknown"):
                return f"{self.library('JsonNode')}?"
            case schema.Scalar(kind):
                return _VALUES.get(kind, kind)
        return self.name(type_)

    def is_required(self, field: Field) -> bool:
        return not (
            field.optional or field.has_default or schema.nullable(field.type) == field.type
        )

    def default(self, field: Field) -> str:
        text = json.dumps(json.dumps(field.default))
        return _constant(field) or f"{self.codec(field.type)}.Parse({text})"

    def parameters(self, operation: Operation) -> list[str]:
        """Those at the end that can be left out have defaults."""
        spelled = [f"{self._token} cancellationToken = default"] * operation.cancellable
        trailing = True
        for field in reversed(operation.arguments.fields):
            trailing = trailing and _constant(field) is not None
            default = f" = {_constant(field)}" * trailing
            spelled.insert(0, f"{self.type(self.held(field))} {self.parameter(field)}{default}")
        return spelled

    def result(self, operation: Operation) -> str:
        if operation.result is None:
            return "void" if operation.sync else self.library("Task")
        result = self.type(operation.result)
        return result if operation.sync else f"Task<{result}>"

    def codec(self, type_: schema.Type) -> str:
        match type_:
            case schema.Nullable(item) if isinstance(item, Enum) or item.kind in _VALUES:
                return f"{self.codec(item)}.NullableValue()"
            case schema.Array(item) | schema.Record(item) | schema.Nullable(item):
                return f"{self.codec(item)}.{type_.kind.capitalize()}()"
            case schema.Scalar(kind):
                return f"{self.codecs}.{kind.capitalize()}"
        return f"{self.codecs}.For{type_.name.pascal}"
