"""Typed contracts in Java: records and interfaces on Jackson, nested in one class."""

import html
import json
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...contracts import naming, schema
from ...contracts.request import Request
from ...contracts.schema import Field, Name, Operation, Schema
from ...core.errors import InputError
from ...toolchain.templating import render
from . import names

PARTS = ("types", "adapters")

_SOURCE_ROOTS = ("java", "javatests", "src")
# Every record has these methods, and a variable named like a package would hide the package.
_RESERVED = {
    *("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString"),
    *("wait", "load", "save", "cancellation", "java", "com"),
}
_SCALARS = {
    **dict.fromkeys(("int8", "int16", "int32", "uint8", "uint16"), "Integer"),
    **dict.fromkeys(("int64", "uint32"), "Long"),
    "uint64": "BigInteger",
    "float64": "Double",
    "boolean": "Boolean",
    "string": "String",
    "unknown": "JsonNode",
}
_PRIMITIVES = {"Integer": "int", "Long": "long", "Double": "double", "Boolean": "boolean"}
# The library types that the class names, other than those of java.lang.
_PACKAGES = {
    "BigInteger": "java.math",
    "BooleanSupplier": "java.util.function",
    "CompletableFuture": "java.util.concurrent",
    **dict.fromkeys(("List", "Map"), "java.util"),
    **dict.fromkeys(("JsonCreator", "JsonValue"), "com.fasterxml.jackson.annotation"),
    "JsonNode": "com.fasterxml.jackson.databind",
    "ObjectNode": "com.fasterxml.jackson.databind.node",
}
_IN_JAVADOC = str.maketrans({"\\": "&#92;", "@": "&#64;"})


def generate(contracts: Schema, request: Request, part: str) -> str:
    """Returns one file. Raises InputError."""
    holder, package = _class(request, "types"), _package(request, "types")
    own_class, own_package = _class(request, part), _package(request, part)
    declared = contracts.type_names
    if holder in declared:
        cause = f"its class would hold a type that is also named {holder}"
        raise InputError(f"{request.paths['types']}: {cause}. Give the file another name.")
    if own_package and not package:
        raise InputError(f"{own_package} cannot import {holder}, which has no package.")
    token = request.cancellation_type
    runner = request.import_path or names.runner_package(names.qualified(own_package, own_class))
    return render(
        f"java/contracts/{part}.java.j2",
        schema=contracts,
        ranges=schema.INTEGER_RANGES,
        scalars=_SCALARS,
        holder=holder,
        types_package=package,
        own_class=own_class,
        package=own_package,
        runner=names.qualified(runner and names.checked(runner, "package"), "VectorRunner"),
        java=_Spelling(
            frozenset({*declared, holder}),
            naming.unique(f"{holder}Codec", set(declared)),
            token and names.checked(token, "class"),
        ),
        identifier=_identifier,
        javadoc=_javadoc,
        literal=json.dumps,
    )


def _class(request: Request, part: str) -> str:
    return names.checked(request.paths[part].stem, "class")


def _package(request: Request, part: str) -> str:
    """Returns the package of the folders below a source root, or below the types' package."""
    folder, home = request.paths[part].parent, request.paths["types"].parent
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


def _identifier(name: Name) -> str:
    return name.camel + "_" * (name.camel in _RESERVED or names.is_keyword(name.camel))


def _javadoc(line: str) -> str:
    return html.escape(line, quote=False).replace("*/", "*&#47;").translate(_IN_JAVADOC)


@dataclass(frozen=True)
class _Spelling:
    """Spells types inside the class, where the `declared` ones hide those of the libraries."""

    declared: frozenset[str]
    codecs: str
    token: str | None

    def library(self, name: str) -> str:
        return f"{_PACKAGES.get(name, 'java.lang')}.{name}" if name in self.declared else name

    def boxed(self, type_: schema.Type | None) -> str:
        match type_:
            case None:
                return self.library("Void")
            case schema.Array(item):
                return f"{self.library('List')}<{self.boxed(item)}>"
            case schema.Record(item):
                return f"{self.library('Map')}<{self.library('String')}, {self.boxed(item)}>"
            case schema.Nullable(item):
                return self.boxed(item)
            case schema.Scalar(kind):
                return self.library(_SCALARS[kind])
        return type_.name.pascal

    def plain(self, type_: schema.Type | None) -> str:
        if isinstance(type_, schema.Scalar) and _SCALARS[type_.kind] in _PRIMITIVES:
            return _PRIMITIVES[_SCALARS[type_.kind]]
        return self.boxed(type_) if type_ else "void"

    def declaration(self, field: Field) -> str:
        type_ = self.boxed(field.type) if field.optional else self.plain(field.type)
        return f"{type_} {_identifier(field.name)}"

    def parameters(self, operation: Operation) -> list[str]:
        token = f"{self.token or self.library('BooleanSupplier')} cancellation"
        return [
            *map(self.declaration, operation.arguments.fields),
            *[token] * operation.cancellable,
        ]

    def result(self, operation: Operation) -> str:
        if operation.sync:
            return self.plain(operation.result)
        return f"{self.library('CompletableFuture')}<{self.boxed(operation.result)}>"

    def codec(self, type_: schema.Type) -> str:
        match type_:
            case schema.Array(item) | schema.Record(item) | schema.Nullable(item):
                return f"{self.codec(item)}.{type_.kind}()"
            case schema.Scalar(kind):
                return f"{self.codecs}.{kind.upper()}"
        return f"{self.codecs}.of({type_.name.pascal}::load, {type_.name.pascal}::save)"
