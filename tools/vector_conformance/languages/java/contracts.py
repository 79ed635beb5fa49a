"""Typed contracts in Java: records and interfaces on Jackson, in one class or in a file each."""

import json
import re
from pathlib import PurePosixPath

from ...contracts import naming, schema, variants
from ...contracts.request import Request
from ...contracts.schema import Contract, Field, Helper, Model, Name, Named, Operation, Union
from ...contracts.spelling import Forms, Names
from ...contracts.table import Table
from ...core.errors import InputError
from ...toolchain.templating import render
from ..emitter import Emitter
from . import names, style

_SOURCE_ROOTS = ("java", "javatests", "src")
_RUNTIME = "VectorRuntime"
_OF_OBJECTS = "clone equals finalize getClass hashCode notify notifyAll toString wait"
# Every model has these methods, and a variable named like a package would hide the package.
_OF_MODELS = "load save fromJson toJson toWire builder toBuilder cancellation java com"
# A class of one of these names would hide java.lang's from the runtime.
_OF_THE_RUNTIME = """Boolean Class Double IllegalArgumentException IllegalStateException Integer
    NoSuchMethodException NumberFormatException Object Override ReflectiveOperationException
    RuntimeException String SuppressWarnings"""
# A constructor takes 255 slots, of which `this` is one. A long or a double is two.
_MOST_SLOTS = 254
_SCALARS = {
    **dict.fromkeys(("int8", "int16", "int32", "uint8", "uint16"), "Integer"),
    **dict.fromkeys(("int64", "uint32"), "Long"),
    "uint64": "BigInteger",
    "float64": "Double",
    "decimal": "BigDecimal",
    "boolean": "Boolean",
    "string": "String",
    "unknown": "JsonNode",
}
_PRIMITIVES = {"Integer": "int", "Long": "long", "Double": "double", "Boolean": "boolean"}
_TYPES: Forms = {
    "void": "{Void}",
    **{kind: f"{{{name}}}" for kind, name in _SCALARS.items()},
    "array": "{List}<{item}>",
    "record": "{Map}<{String}, {item}>",
    "nullable": "{item}",
    "omissible": "{Omissible}<{item}>",
    "named": "{name}",
}
_LIBRARIES = """java.lang.AssertionError java.lang.Boolean java.lang.Class java.lang.Double
    java.lang.Integer java.lang.Long java.lang.Object java.lang.Override java.lang.RuntimeException
    java.lang.SafeVarargs java.lang.String java.lang.UnsupportedOperationException java.lang.Void
    java.math.BigDecimal java.math.BigInteger java.util.LinkedHashMap java.util.List java.util.Map
    java.util.Objects java.util.concurrent.CompletableFuture java.util.function.BooleanSupplier
    com.fasterxml.jackson.databind.JsonNode com.fasterxml.jackson.databind.node.JsonNodeFactory
    com.fasterxml.jackson.databind.node.ObjectNode"""
_NOT_CODE = re.compile(r'(?s)""".*?"""|"(?:[^"\\]|\\.)*"|/\*.*?\*/')


class Contracts(Emitter):
    """Java's spelling. `holder` is the class of the table and, in one file, of the types."""

    language, extension = "java", "java"
    runtime_file = f"{_RUNTIME}.java"
    types, libraries = _TYPES, _LIBRARIES
    type_name = Names("pascal", _RUNTIME)
    literal = staticmethod(json.dumps)
    has_common_tag = staticmethod(variants.has_common_tag)

    def prepare(self) -> None:
        request = self.request
        self.types_package, self.package = _package(request, "types"), _package(request, self.part)
        if request.is_split:
            self.type_name = Names("pascal", f"{_RUNTIME} {_OF_THE_RUNTIME}")
            self.declared -= set(_OF_THE_RUNTIME.split())
        self.holder = self._holder()
        if self.package and not self.types_package:
            raise InputError(f"{self.package} cannot import {self.holder}, which has no package.")
        self.declare(self.holder)
        self.words["Builder"] = naming.unique("Builder", set(self.declared))
        self.style = style.Style(2 if self.part == "types" and not request.is_split else 0)
        self.imports = {
            full.rpartition(".")[2]: full
            for full in _LIBRARIES.split()
            if not full.startswith("java.lang.") and full not in self.words.values()
        }
        for name in ("LoadContext", "Omissible", "SaveContext"):
            self._nested(names.qualified(self.types_package, _RUNTIME), name)
        if self.part == "adapters":
            self._prepare_adapters()
        token = names.checked(self.token, "class") if self.token else self.words["BooleanSupplier"]
        self.cancellation = [f"{token} cancellation"]
        self._above = variants.unions_above(self.schema)

    def _holder(self) -> str:
        path = self.request.paths["types"]
        if self.request.is_split:
            title = naming.pascal(self.types_package.rpartition(".")[2] or "model")
            return naming.unique(f"{title}Table", set(self.declared))
        if (holder := names.checked(path.stem, "class")) in self.declared:
            cause = f"its class would hold a type that is also named {holder}"
            raise InputError(f"{path}: {cause}. Give the file another name.")
        if holder in _OF_THE_RUNTIME.split():
            cause = f"its class would hide java.lang.{holder}"
            raise InputError(f"{path}: {cause}. Give the file another name.")
        return holder

    def _prepare_adapters(self) -> None:
        self.own_class = names.checked(self.request.paths["adapters"].stem, "class")
        own = names.qualified(self.package, self.own_class)
        runner = self.request.import_path or names.runner_package(own)
        runner = runner and names.checked(runner, "package")
        self._nested(names.qualified(runner, "VectorRunner"), "VectorAdapter")
        if self.package != self.types_package:
            apart = self.schema.declared if self.request.is_split else []
            used = [self.holder, *map(self.name, apart)]
            self.imports |= {name: f"{self.types_package}.{name}" for name in used}

    def _nested(self, outer: str, name: str) -> None:
        """Imports a nested class, unless its name is taken or it is in no package."""
        if "." in outer and name not in self.declared:
            self.words[name], self.imports[name] = name, f"{outer}.{name}"
        else:
            self.words[name] = f"{outer}.{name}"

    def make_table(self) -> Table:
        return Table(self.schema, lambda field: self.identifier(field.name))

    def text(self) -> str:
        return self._file(self.render(self.part))

    def files(self) -> dict[str, str]:
        """Java wants a file for each public type, and a sealed hierarchy in one package."""
        files = {f"{self.holder}.java": self._file(self.render("table"))}
        for kind, each in self.declared_types():
            name = self.helpers_name(each) if kind == "helpers" else self.name(each)
            files[f"{name}.java"] = self._file(self.render("unit", kind=kind, each=each))
        return files

    def runtime_text(self) -> str:
        return render(f"java/runtime/{_RUNTIME}.java.j2", package=self.types_package)

    def _file(self, body: str) -> str:
        """Puts the package and the imports that are used before some code."""
        used = set(re.findall(r"(?<![\w.])[A-Za-z]\w*", _NOT_CODE.sub("", body)))
        imports = sorted(self.imports[name] for name in used & self.imports.keys())
        head = "// Code generated by vector-conformance. DO NOT EDIT.\n"
        head += f"package {self.package};\n" if self.package else ""
        return "\n".join(filter(None, [head, "".join(f"import {e};\n" for e in imports), body]))

    def declared_types(self) -> list[tuple[str, Named | Contract]]:
        """Returns each type with the name of the macro that declares it."""
        found: list[tuple[str, Named | Contract]] = [(e.kind, e) for e in self.schema.named]
        found += [("helpers", each) for each in self.schema.with_helpers]
        return [*found, *(("contract", each) for each in self.schema.contracts)]

    def table_pieces(self) -> list[list[str]]:
        return style.text_blocks(self.table.lines())

    def name(self, declared: Named | Contract) -> str:
        is_nested = self.part != "types" and not self.request.is_split
        return f"{self.holder}." * is_nested + self.type_name(declared.name)

    def helpers_name(self, owner: Named | Contract) -> str:
        return self.free(f"{owner.name.pascal}Helpers")

    def case_name(self, case: Name) -> str:
        return self.free(f"{case.pascal}Case")

    def method(self, name: Name) -> str:
        return name.camel + "_" * (
            name.camel in _OF_OBJECTS.split() or names.is_keyword(name.camel)
        )

    def identifier(self, name: Name) -> str:
        return f"{name.camel}_" if name.camel in _OF_MODELS.split() else self.method(name)

    def doc(self, text: str, margin: int, fields: list[Field] | None = None) -> str:
        parameters = {self.identifier(each.name): each.doc.strip() for each in fields or ()}
        return self.style.javadoc(text, margin, parameters)

    def plain(self, type_: schema.Type | None) -> str:
        if isinstance(type_, schema.Scalar) and _SCALARS[type_.kind] in _PRIMITIVES:
            return _PRIMITIVES[_SCALARS[type_.kind]]
        return self.type(type_) if type_ else "void"

    def declaration(self, field: Field, omissible: bool = False) -> str:
        return f"{self.plain(field.held)} {self.identifier(field.name)}"

    def identifiers(self, model: Model) -> list[str]:
        return [self.identifier(field.name) for field in model.fields]

    def is_wide(self, model: Model) -> bool:
        slots = (1 + (self.plain(field.held) in ("long", "double")) for field in model.fields)
        return sum(slots) > _MOST_SLOTS

    def supertypes(self, each: Model | Union) -> list[str]:
        return list(map(self.name, self._above.get(each, ()))) or [f"{_RUNTIME}.Model"]

    def subtypes(self, union: Union) -> list[str]:
        return list(map(self.name, union.branches))

    def helper_parameters(self, owner: Model | Union, helper: Helper) -> list[str]:
        """A record cannot be extended, so a helper takes it first."""
        own = naming.unique(self.identifier(owner.name), set(self.identifiers(helper.arguments)))
        return [f"{self.name(owner)} {own}", *self.declarations(helper.arguments.fields)]

    def effects(self, contract: Contract) -> list[str]:
        map_ = self.words["Map"]
        return [
            f"{map_}.entry({json.dumps(each.name.text)}, {map_}.of("
            f'"atomic", {json.dumps(each.atomic)}, "nonFatal", {json.dumps(each.non_fatal)}))'
            for each in contract.with_effects
        ]

    def result(self, operation: Operation) -> str:
        if operation.sync:
            return self.plain(operation.result)
        return f"{self.words['CompletableFuture']}<{self.type(operation.result)}>"

    def given(self, operation: Operation) -> list[str]:
        """Returns the arguments with which an adapter calls an operation."""
        token = ["null" if self.token else "() -> false"] * operation.cancellable
        return [*(f"given.{each}()" for each in self.identifiers(operation.arguments)), *token]


def _package(request: Request, part: str) -> str:
    """Returns the package of the folders below a source root, or below the types' package."""
    home = request.paths["types"] if request.is_split else request.paths["types"].parent
    folder = home if part == "types" else request.paths[part].parent
    if request.package and folder.is_relative_to(home):
        below = PurePosixPath(request.package, folder.relative_to(home)).parts
    else:
        roots = [index for index, name in enumerate(folder.parts) if name in _SOURCE_ROOTS]
        below = folder.parts[max(roots, default=-1) + 1 :]
    try:
        return names.checked(".".join(below), "package") if below else ""
    except InputError as error:
        hint = f"Name the package of {request.paths[part]}, or move it below a folder named java."
        raise InputError(f"{error} {hint}") from None
