"""Typed contracts in Python: pydantic models and protocols."""

import keyword
import re

from ...contracts import schema
from ...contracts.schema import Binding, Field, Http
from ...contracts.spelling import Forms, Names
from ...core.errors import InputError
from ..emitter import Emitter

_KEYWORDS = " ".join(keyword.kwlist)
# In a class body, a field would hide these from the annotations or from pydantic.
_RESERVED = """bool dict float int list str asyncio enum pydantic typing abc construct copy from_orm
    json load save schema schema_json self parse_file parse_obj parse_raw update_forward_refs
    validate cancellation model_.*"""
_TYPES: Forms = {
    "void": "None",
    "string": "str",
    "boolean": "bool",
    "integer": "int",
    "float64": "float",
    "unknown": "pydantic.JsonValue",
    "array": "list[{item}]",
    "record": "dict[str, {item}]",
    "nullable": "{item} | None",
    "named": "{module}{name}",
}
# The annotations that pydantic enforces.
_CODECS: Forms = {
    **_TYPES,
    "string": "pydantic.StrictStr",
    "boolean": "pydantic.StrictBool",
    "integer": "{module}{kind}",
    "float64": "pydantic.StrictFloat",
}
_DOTTED = re.compile(r"(\.*)((?:[^\W\d]\w*\.)*)([^\W\d]\w*)")


class Contracts(Emitter):
    """Python's spelling."""

    language, extension = "python", "py"
    parts = ("types", "adapters", "client", "server")
    client_is_async = True
    types, codecs = _TYPES, _CODECS
    type_name = Names("pascal", f"{_KEYWORDS} HttpError RefusedError")
    identifier = Names("snake", f"{_KEYWORDS} {_RESERVED}")
    receiver = ("self",)
    literal = staticmethod(ascii)

    def prepare(self) -> None:
        module = self.words["module"] = "" if self.part == "types" else "_types."
        self.types_import = self._types_import()
        self.token_import = self.token and _import(self.token, "_Token")
        self.cancellation = ["*", f"cancellation: {module}cancellation_token | None = None"]

    def _types_import(self) -> str:
        """A build rule may put the files' folder on the import path, or any folder above it."""
        types = self.request.paths["types"]
        plain = _import(self.request.import_path or types.stem, "_types")
        if self.request.import_path or self.request.paths[self.part].parent != types.parent:
            return plain
        relative = f"from . import {types.stem} as _types"
        return f"if typing.TYPE_CHECKING or not __package__:\n    {plain}\nelse:\n    {relative}"

    def can_omit(self, field: Field) -> bool:
        is_plain = isinstance(field.type, schema.Scalar) and field.type != schema.UNKNOWN
        return field.optional or (field.has_default and is_plain)

    def declaration(self, field: Field, omissible: bool) -> str:
        default = f" = {field.default!a}" if omissible else ""
        return f"{self.identifier(field.name)}: {self.type(field.held)}{default}"

    def field_options(self, field: Field) -> list[str]:
        options = []
        if field.has_default:
            options += [f"default={field.default!a}", "validate_default=True"]
        elif not field.required:
            options.append("default=None")
        if field.optional:
            options.append("exclude_if=_is_none")
        if self.identifier(field.name) != field.key:
            options += [f"validation_alias={field.key!a}", f"serialization_alias={field.key!a}"]
        return options

    def docstring(self, lines: list[str]) -> str:
        text = "\n".join(lines).replace("\\", "\\\\").replace('"', '\\"')
        return f'"""{text}\n"""' if lines[1:] else f'"""{text}"""'

    def path(self, http: Http, numbered: bool = False) -> str:
        """Spells a route. Starlette needs identifiers as placeholders: `p` and an index."""

        def placeholder(binding: Binding) -> str:
            return f"{{p{http.bindings.index(binding)}}}" if numbered else f"{{{binding.name}}}"

        return "".join(each if isinstance(each, str) else placeholder(each) for each in http.pieces)

    def binding_arguments(self, binding: Binding) -> list[str]:
        """Returns the arguments of the server's `_Binding`."""
        flags = {
            "is_text=False": binding.json_kind != "string",
            "is_list=True": isinstance(binding.parameter.type, schema.Array),
            "explode=True": binding.repeats,
            "required=True": binding.absent_is_empty,
        }
        names = map(ascii, (binding.where, binding.name, binding.parameter.key))
        return [*names, *(flag for flag, holds in flags.items() if holds)]


def _import(dotted: str, alias: str) -> str:
    found = _DOTTED.fullmatch(dotted)
    if not found:
        raise InputError(f"{dotted!r} is no Python name. Give one such as sdk.contracts.")
    package = found[1] + found[2].removesuffix(".")
    return f"{f'from {package} ' if package else ''}import {found[3]} as {alias}"
