"""Typed contracts in TypeScript: interfaces, functions that load and save, and fetch clients."""

import json
import posixpath
import re

from ...contracts import schema
from ...contracts.schema import Field
from ...contracts.spelling import Forms, Names
from ...core.errors import InputError
from ...core.values import Json
from ..emitter import Emitter

_KEYWORDS = """arguments await break case catch class const continue debugger default delete do else
    enum eval export extends false finally for function if implements import in instanceof interface
    let new null package private protected public return static super switch this throw true try
    typeof undefined var void while with yield signal cancellation"""
_INHERITED = """constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString
    toString valueOf"""
# The types that the generated file itself declares or mentions.
_OWN_TYPES = "AbortSignal CancellationToken HttpError Promise Record ShapeError Uint8Array"
_TYPES: Forms = {
    "void": "void",
    "scalar": "{kind}",
    **dict.fromkeys(("integer", "float64"), "number"),
    **dict.fromkeys(("int64", "uint64"), "number | bigint"),
    "array": "{item}[]",
    **dict.fromkeys(("array nullable", "array int64", "array uint64"), "({item})[]"),
    "record": "Record<string, {item}>",
    "nullable": "{item} | null",
    "named": "{module}{name}",
}
_CODECS: Forms = {
    "scalar": "{module}convert.{kind}",
    "container": "{module}convert.{kind}({item})",
    "named": "{module}{verb}{pascal}",
}
_IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_WIDTH = 80


class Contracts(Emitter):
    """TypeScript's spelling."""

    language, extension = "typescript", "ts"
    parts = ("types", "adapters", "client")
    client_is_async = True
    types, codecs = _TYPES, _CODECS
    type_name = Names("pascal", _OWN_TYPES)
    member_name = Names("camel", _INHERITED)
    # `new` would declare a constructor, and `then` would make a promise of the object.
    method_name = Names("camel", f"{_INHERITED} new then")
    parameter_name = Names("camel", f"{_INHERITED} {_KEYWORDS}")

    def prepare(self) -> None:
        module = self.words["module"] = "" if self.part == "types" else "_types."
        self.types_module = self.request.import_path or self._specifier()
        self.cancellation = ["signal?: AbortSignal"]
        if self.token:
            self.token = self._token(self.token)
            self.cancellation = [f"cancellation?: {module}CancellationToken"]

    def _specifier(self) -> str:
        """With the extension of its output, tsc finds a file under each way to resolve modules."""
        paths = self.request.paths
        path = posixpath.relpath(paths["types"], paths[self.part].parent)
        return re.sub(r"\.([cm]?)tsx?$", r".\1js", path if path.startswith("../") else f"./{path}")

    def _token(self, given: str) -> str:
        module, _, name = given.rpartition("#")
        if not all(map(_IDENTIFIER.fullmatch, name.split("."))):
            raise InputError(
                f"{given!r} is no TypeScript type. Give one such as ./cancel.js#Token."
            )
        return f"import({self.literal(module)}).{name}" if module else f"globalThis.{name}"

    def declaration(self, field: Field, omissible: bool) -> str:
        name, type_ = self.parameter_name(field.name), self.type(field.type)
        if field.optional:
            return f"{name}?: {type_}" if omissible else f"{name}: {type_} | undefined"
        is_same_when_loaded = isinstance(schema.element(field.type), schema.Scalar | schema.Enum)
        if self.part == "client" and field.has_default and is_same_when_loaded:
            return f"{name}: {type_} = {self.literal(field.default)}"
        return f"{name}: {type_}"

    def literal(self, value: Json) -> str:
        match value:
            case dict() if value:
                members = (f"{self.key(key)}: {self.literal(each)}" for key, each in value.items())
                return f"{{ {', '.join(members)} }}"
            case list():
                return f"[{', '.join(map(self.literal, value))}]"
            case int() if abs(value) > 2**53:
                return f"{value}n"
        return json.dumps(value)

    def key(self, text: str) -> str:
        """In an object literal, a plain `__proto__` would set the prototype."""
        if text == "__proto__":
            return f"[{self.literal(text)}]"
        return text if _IDENTIFIER.fullmatch(text) else self.literal(text)

    def listed(self, depth: int, before: str, items: list[str], after: str) -> str:
        """Lays out a list as Prettier does: on one line if it fits, or else one item a line."""
        margin, gap = "  " * depth, " " * (before.endswith("{") and bool(items))
        line = f"{margin}{before}{gap}{', '.join(items)}{gap}{after}"
        if len(line) <= _WIDTH or not items:
            return line
        return f"\n{margin}".join([margin + before, *(f"  {item}," for item in items), after])
