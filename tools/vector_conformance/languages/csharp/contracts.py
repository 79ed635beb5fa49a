"""Typed contracts in C#: records and interfaces on System.Text.Json."""

import html
import json
import re

from ...contracts import naming, schema
from ...contracts.schema import Contract, Field, Model, Named, Operation, Union
from ...contracts.spelling import Forms, Names
from ...core.errors import InputError
from ...core.values import quote
from ..emitter import Emitter
from .sources import checked

_KEYWORDS = """abstract as base bool break byte case catch char checked class const continue decimal
    default delegate do double else enum event explicit extern false finally fixed float for foreach
    goto if implicit in int interface internal is lock long namespace new null object operator out
    override params private protected public readonly ref return sbyte sealed short sizeof
    stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe
    ushort using virtual void volatile while"""
_OF_OBJECTS = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString"
_OF_RECORDS = f"{_OF_OBJECTS} Clone EqualityContract PrintMembers Load Save SaveResult"
_TYPES: Forms = {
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
    "string": "string",
    "unknown": "{JsonNode}?",
    "array": "IReadOnlyList<{item}>",
    "record": "IReadOnlyDictionary<string, {item}>",
    "nullable": "{item}?",
    "named": "{name}",
}
_NULLABLE_VALUES = ("nullable enum", "nullable integer", "nullable float64", "nullable boolean")
_CODECS: Forms = {
    "scalar": "{codecs}.{Kind}",
    "container": "{item}.{Kind}()",
    **dict.fromkeys(_NULLABLE_VALUES, "{item}.NullableValue()"),
    "named": "{codecs}.For{pascal}",
}
# A generic type is not among these, since a declared type cannot hide it.
_LIBRARIES = """global::System.NotImplementedException
    global::System.Diagnostics.CodeAnalysis.SetsRequiredMembersAttribute
    global::System.Text.Json.Nodes.JsonNode global::System.Text.Json.Nodes.JsonObject
    global::System.Text.Json.Serialization.JsonConverterAttribute
    global::System.Threading.CancellationToken global::System.Threading.Tasks.Task"""


class Contracts(Emitter):
    """C#'s spelling."""

    language, extension = "csharp", "cs"
    types, codecs, libraries = _TYPES, _CODECS, _LIBRARIES
    type_name = Names("pascal", _OF_RECORDS)
    parameter = Names("camel", "cancellationToken", _KEYWORDS, "@{}")
    literal = staticmethod(json.dumps)

    def prepare(self) -> None:
        title = self._title("types")
        self.namespace = checked(self.request.package or ".".join(title))
        self.own_class = "".join(self._title(self.part))
        members = {f.name.pascal for model in self.schema.every_model for f in model.fields}
        self.words["codecs"] = naming.unique(f"{title[-1]}Codec", self.declared | members)
        self.internals = naming.unique(f"{title[-1]}Internals", set(self.declared))
        try:
            token = self.token and f"global::{checked(self.token)}?"
        except InputError:
            raise InputError(f"{quote(self.token)} is not the full name of a C# type.") from None
        token = token or self.words["CancellationToken"]
        self.cancellation = [f"{token} cancellationToken = default"]
        adapters = self.request.import_path or f"{self.namespace}.Conformance"
        self.adapter_namespace = checked(adapters)

    def _title(self, part: str) -> list[str]:
        stem = self.request.paths[part].stem.removesuffix(".g")
        return [naming.pascal(word) for word in stem.split(".")]

    def xml(self, line: str) -> str:
        return html.escape(line, quote=False)

    def attribute(self, name: str) -> str:
        full = f"{name}Attribute"
        return self.words[full] if full in self.declared else name

    def name(self, declared: Named | Contract) -> str:
        name = declared.name.pascal
        if isinstance(declared, Union | Contract) and not re.match("I[A-Z][a-z]", name):
            return f"I{name}" + "_" * (f"I{name}" in self.declared)
        return self.type_name(declared.name)

    def full_name(self, declared: Named | Contract) -> str:
        return f"global::{self.namespace}.{self.name(declared)}"

    def member(self, model: Model, field: Field) -> str:
        """Returns a property's name, which cannot be that of the record that declares it."""
        name = field.name.pascal
        if model.base and any(each.name == field.name for each in model.base.fields):
            return self.member(model.base, field)
        while name in _OF_RECORDS.split() or name == self.name(model):
            name += "_"
        return name

    def method(self, contract: Contract, operation: Operation) -> str:
        name = operation.name.pascal
        if not operation.sync:
            return f"{name}Async"
        others = {self.method(contract, each) for each in contract.operations if not each.sync}
        return name + "_" * (name in {*_OF_OBJECTS.split(), "Effects", *others})

    def default(self, field: Field) -> str:
        text = json.dumps(json.dumps(field.default))
        return _constant(field) or f"{self.codec(field.type)}.Parse({text})"

    def can_omit(self, field: Field) -> bool:
        return _constant(field) is not None

    def declaration(self, field: Field, omissible: bool) -> str:
        default = f" = {_constant(field)}" if omissible else ""
        return f"{self.type(field.held)} {self.parameter(field.name)}{default}"

    def result(self, operation: Operation) -> str:
        if operation.result is None:
            return "void" if operation.sync else self.words["Task"]
        result = self.type(operation.result)
        return result if operation.sync else f"Task<{result}>"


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
