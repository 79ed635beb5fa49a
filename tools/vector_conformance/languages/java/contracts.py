"""Typed contracts in Java: records and interfaces on Jackson, nested in one class."""

import html
import json
from pathlib import PurePosixPath

from ...contracts import naming, schema
from ...contracts.request import Request
from ...contracts.schema import Field, Name, Operation
from ...contracts.spelling import Forms, Names
from ...core.errors import InputError
from ..emitter import Emitter
from . import names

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
_TYPES: Forms = {
    "void": "{Void}",
    **{kind: f"{{{name}}}" for kind, name in _SCALARS.items()},
    "array": "{List}<{item}>",
    "record": "{Map}<{String}, {item}>",
    "nullable": "{item}",
    "named": "{name}",
}
_CODECS: Forms = {
    "scalar": "{codecs}.{KIND}",
    "container": "{item}.{kind}()",
    "named": "{codecs}.of({name}::load, {name}::save)",
}
_LIBRARIES = """java.lang.Boolean java.lang.Double java.lang.Integer java.lang.Long java.lang.String
    java.lang.Override java.lang.UnsupportedOperationException java.lang.Void java.math.BigInteger
    java.util.List java.util.Map java.util.concurrent.CompletableFuture
    java.util.function.BooleanSupplier
    com.fasterxml.jackson.annotation.JsonCreator com.fasterxml.jackson.annotation.JsonValue
    com.fasterxml.jackson.databind.JsonNode com.fasterxml.jackson.databind.node.ObjectNode"""
_IN_JAVADOC = str.maketrans({"\\": "&#92;", "@": "&#64;"})


class Contracts(Emitter):
    """Java's spelling. `holder` is the class of the types, and it too hides a library's."""

    language, extension = "java", "java"
    types, codecs, libraries, scalars = _TYPES, _CODECS, _LIBRARIES, _SCALARS
    type_name = Names("pascal", "")
    literal = staticmethod(json.dumps)

    def prepare(self) -> None:
        request = self.request
        holder, self.types_package = _class(request, "types"), _package(request, "types")
        self.own_class, self.package = _class(request, self.part), _package(request, self.part)
        if holder in self.declared:
            cause = f"its class would hold a type that is also named {holder}"
            raise InputError(f"{request.paths['types']}: {cause}. Give the file another name.")
        if self.package and not self.types_package:
            raise InputError(f"{self.package} cannot import {holder}, which has no package.")
        self.holder = holder
        self.words["codecs"] = naming.unique(f"{holder}Codec", set(self.declared))
        self.declare(holder)
        own = names.qualified(self.package, self.own_class)
        runner = request.import_path or names.runner_package(own)
        self.runner = names.qualified(runner and names.checked(runner, "package"), "VectorRunner")
        token = names.checked(self.token, "class") if self.token else self.words["BooleanSupplier"]
        self.cancellation = [f"{token} cancellation"]

    def identifier(self, name: Name) -> str:
        return name.camel + "_" * (name.camel in _RESERVED or names.is_keyword(name.camel))

    def javadoc(self, line: str) -> str:
        return html.escape(line, quote=False).replace("*/", "*&#47;").translate(_IN_JAVADOC)

    def plain(self, type_: schema.Type | None) -> str:
        if isinstance(type_, schema.Scalar) and _SCALARS[type_.kind] in _PRIMITIVES:
            return _PRIMITIVES[_SCALARS[type_.kind]]
        return self.type(type_) if type_ else "void"

    def declaration(self, field: Field, omissible: bool = False) -> str:
        type_ = self.type(field.type) if field.optional else self.plain(field.type)
        return f"{type_} {self.identifier(field.name)}"

    def result(self, operation: Operation) -> str:
        if operation.sync:
            return self.plain(operation.result)
        return f"{self.words['CompletableFuture']}<{self.type(operation.result)}>"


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
