"""Typed contracts in C#: records and interfaces on System.Text.Json."""

import html
import json
import re
from collections.abc import Sequence

from ...contracts import layout, naming, schema, variants
from ...contracts.schema import Contract, Factory, Field, Model, Name, Named, Operation, Union
from ...contracts.spelling import Forms, Names
from ...contracts.table import Table
from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.templating import render
from ..emitter import Emitter
from .sources import checked

_KEYWORDS = """abstract as base bool break byte case catch char checked class const continue decimal
    default delegate do double else enum event explicit extern false finally fixed float for foreach
    goto if implicit in int interface internal is lock long namespace new null object operator out
    override params private protected public readonly ref return sbyte sealed short sizeof
    stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe
    ushort using virtual void volatile while"""
_OF_OBJECTS = "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString"
_OF_RECORDS = f"{_OF_OBJECTS} Clone EqualityContract PrintMembers Load Save FromJson ToJson ToWire"
_OF_THE_RUNTIME = """CollectionFormat ExactDecimal IVectorModel LoadContext ModelException
    SaveContext VectorRuntime"""
# The namespace of a runtime that serves files with a namespace each.
_SHARED = "VectorContracts"
_TYPES: Forms = {
    "void": "void",
    "int8": "sbyte",
    "int16": "short",
    "int32": "int",
    "int64": "long",
    "uint8": "byte",
    "uint16": "ushort",
    "uint32": "uint",
    "uint64": "ulong",
    "float64": "double",
    "decimal": "{runtime}ExactDecimal",
    "boolean": "bool",
    "string": "string",
    "unknown": "{JsonNode}?",
    "array": "IReadOnlyList<{item}>",
    "record": "IReadOnlyDictionary<string, {item}>",
    "nullable": "{item}?",
    "omissible": "{runtime}Omissible<{item}>",
    "named": "{name}",
}
_USINGS = {
    "System": "NotImplementedException",
    "System.Collections.Generic": "IReadOnlyList|IReadOnlyDictionary",
    "System.Text.Json.Nodes": "JsonNode|JsonObject",
    "System.Text.Json.Serialization": "JsonConverter",
    "System.Threading": "CancellationToken",
    "System.Threading.Tasks": "Task",
}
# A generic type is not among these, since a declared type cannot hide it.
_LIBRARIES = """global::System.NotImplementedException
    global::System.Text.Json.Nodes.JsonNode global::System.Text.Json.Nodes.JsonObject
    global::System.Text.Json.Serialization.JsonConverterAttribute
    global::System.Threading.CancellationToken global::System.Threading.Tasks.Task"""


class Contracts(Emitter):
    """C#'s spelling. `holder` is the class of the table."""

    language, extension = "csharp", "cs"
    runtime_file = "VectorRuntime.cs"
    types, libraries = _TYPES, _LIBRARIES
    type_name = Names("pascal", f"{_OF_RECORDS} {_OF_THE_RUNTIME}")
    parameter = Names("camel", "cancellationToken", _KEYWORDS, "@{}")
    literal = staticmethod(json.dumps)

    def prepare(self) -> None:
        title = self._title("types")
        self.namespace = checked(self.request.package or ".".join(title))
        self.own_class = "".join(self._title(self.part))
        self.home = self.namespace if self.request.package or self.request.is_split else _SHARED
        self.words["runtime"] = "" if self.part == "types" else f"global::{self.home}."
        self.runtime_namespace = f"global::{_SHARED}." * (self.home == _SHARED) + "VectorRuntime"
        self.declare("IVectorModel")
        self.members = _members(self.schema)
        self.holder = naming.unique(f"{title[-1]}Table", self.declared | self.members)
        self.above = variants.unions_above(self.schema)
        self.bases = {each.base for each in self.schema.models}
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
        if part == "types" and self.request.is_split:
            stem = self.request.paths[part].name.strip(".") or "Model"
        return [naming.pascal(word) for word in stem.split(".")]

    def make_table(self) -> Table:
        return Table(self.schema, lambda field: field.name.pascal)

    def files(self) -> dict[str, str]:
        """Folders follow TypeSpec's namespaces, but all types have one namespace in C#."""
        files = {f"{self.holder}.cs": self.render("types", schema.Schema())}
        for unit in layout.units(self.schema):
            path = "/".join(each.pascal for each in (*unit.folder, unit.name))
            path += "_" * (f"{path}.cs" == self.runtime_file)
            files[f"{path}.cs"] = self.render("types", unit.schema, has_table=False)
        return files

    def runtime_text(self) -> str:
        return render("csharp/runtime/VectorRuntime.cs.j2", namespace=self.home)

    def usings(self, code: str) -> list[str]:
        used = [name for name, types in _USINGS.items() if re.search(rf"\b({types})\b", code)]
        return used + [self.home] * (self.home != self.namespace)

    def xml(self, line: str) -> str:
        return html.escape(line, quote=False)

    def attribute(self, name: str) -> str:
        full = f"{name}Attribute"
        return self.words[full] if full in self.declared else name

    def name(self, declared: Named | Contract) -> str:
        return self._short_name(declared) if self.part == "types" else self._full_name(declared)

    def _short_name(self, declared: Named | Contract) -> str:
        name = declared.name.pascal
        if isinstance(declared, Union | Contract) and not re.match("I[A-Z][a-z]", name):
            return self.free(f"I{name}")
        return self.type_name(declared.name)

    def _full_name(self, declared: Named | Contract) -> str:
        return f"global::{self.namespace}.{self._short_name(declared)}"

    def supertypes(self, each: Model | Union) -> str:
        base = [self.name(each.base)] if isinstance(each, Model) and each.base else []
        unions = list(map(self.name, self.above.get(each, ())))
        return ", ".join([*base, *(unions or ["IVectorModel"])])

    def common_members(self, union: Union) -> dict[str, tuple[str, str]]:
        """Returns the type and the doc of each property that all variants have under one name."""
        found = [(each.name, self.type(each.held), each.doc) for each in union.fields]
        if union.tag_name and variants.has_common_tag(union):
            found.insert(0, (union.tag_name, "string", "The tag."))
        owners: list[Model | Union] = [union, *union.variants]
        return {
            name.pascal: (type_, doc)
            for name, type_, doc in found
            if all(self.own_name(each, name) == name.pascal for each in owners)
        }

    def inherited_members(self, union: Union) -> set[str]:
        return {
            name
            for each in self.above.get(union, ())
            for name in (*self.common_members(each), *self.inherited_members(each))
        }

    def hides(self, owner: Model | Union, factory: Factory) -> bool:
        """Whether a supertype has a factory of the same signature."""
        above: Sequence[Model | Union | None]
        above = [owner.base] if isinstance(owner, Model) else self.above.get(owner, [])
        return any(
            _signature(factory) in map(_signature, each.factories) or self.hides(each, factory)
            for each in above
            if each
        )

    def member(self, model: Model, field: Field) -> str:
        if model.base and any(each.name == field.name for each in model.base.fields):
            return self.member(model.base, field)
        return self.own_name(model, field.name)

    def own_name(self, owner: Model | Union, name: Name) -> str:
        """Returns a member's name, which cannot be that of the type that declares it."""
        word = name.pascal
        while word in _OF_RECORDS.split() or word == self._short_name(owner):
            word += "_"
        return word

    def method(self, contract: Contract, operation: Operation) -> str:
        name = operation.name.pascal
        if not operation.sync:
            return f"{name}Async"
        others = {self.method(contract, each) for each in contract.operations if not each.sync}
        return name + "_" * (name in {*_OF_OBJECTS.split(), "Effects", *others})

    def initial(self, field: Field) -> str | None:
        """Returns what a property starts with, if C# can spell that."""
        type_ = field.present
        if isinstance(type_, schema.Record) and (field.is_rest or field.default == {}):
            return f"new Dictionary<string, {self.type(type_.item)}>()"
        if not field.has_default or field.default is None:
            return None
        if isinstance(type_, schema.Array) and not field.default:
            return f"new List<{self.type(type_.item)}>()"
        if isinstance(type_, schema.Enum):
            name = self.name(type_)
            # A member hides a type of its name, unless it has that very type.
            if name in self.members and (name != field.name.pascal or field.type is not type_):
                name = self._full_name(type_)
            return f"{name}.{type_.members[field.default].pascal}"
        return _constant(field)

    def computed(self, fields: list[Field]) -> list[Field]:
        """Returns those whose default has to be loaded."""
        return [
            f for f in fields if f.has_default and f.default is not None and not self.initial(f)
        ]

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


def _members(types: schema.Schema) -> set[str]:
    """Returns the names that may hide a type from an expression."""
    names = [each.name for model in types.every_model for each in model.fields]
    names += [tag.name for model in types.models for tag in model.tags]
    names += [each.name for owner in types.loadables for each in owner.factories]
    names += [each.name for owner in types.loadables for each in owner.helpers]
    return {each.pascal for each in names}


def _signature(factory: Factory) -> tuple[str, list[schema.Type]]:
    return factory.name.pascal, [each.type for each in factory.arguments.fields]


def _constant(field: Field) -> str | None:
    """Returns a default that C# can write as a constant."""
    type_ = field.present
    if field.clearable:
        return "default"
    if field.optional or (field.has_default and field.default is None):
        return "null"
    if not field.has_default or not isinstance(type_, schema.Scalar) or type_ == schema.UNKNOWN:
        return None
    if type_.kind == "decimal" or type_.limits.quoted:
        return None
    if type_.kind in schema.INTEGER_RANGES and isinstance(field.default, float):
        return str(int(field.default))
    return json.dumps(field.default) + "d" * (type_.kind == "float64")
