"""Typed contracts in Python: pydantic models and protocols."""

import keyword
import re

from ...contracts import schema
from ...contracts.request import Request
from ...contracts.schema import Field, Name, Operation, Schema
from ...core.errors import InputError
from ...toolchain.templating import render
from . import http

PARTS = ("types", "adapters", "client", "server")
CLIENT_IS_ASYNC = True

# In a class body, a field would hide these from the annotations or from pydantic.
_RESERVED = {
    *(
        "bool",
        "dict",
        "float",
        "int",
        "list",
        "str",
        "asyncio",
        "enum",
        "pydantic",
        "typing",
        "abc",
    ),
    *("construct", "copy", "from_orm", "json", "load", "save", "schema", "schema_json", "self"),
    *("parse_file", "parse_obj", "parse_raw", "update_forward_refs", "validate", "cancellation"),
}
_OWN_TYPES = ("HttpError", "RefusedError")
_SCALARS = {"string": "str", "boolean": "bool", "float64": "float", "unknown": "pydantic.JsonValue"}
_CHECKED = {"string": "StrictStr", "boolean": "StrictBool", "float64": "StrictFloat"}
_DOTTED = re.compile(r"(\.*)((?:[^\W\d]\w*\.)*)([^\W\d]\w*)")


def generate(contracts: Schema, request: Request, part: str) -> str:
    """Returns one file. Raises InputError."""
    token = request.cancellation_type
    return render(
        f"python/contracts/{part}.py.j2",
        schema=contracts,
        ranges=schema.INTEGER_RANGES,
        types_import=_import(request.import_path or request.paths["types"].stem, "_types"),
        token_import=token and _import(token, "_Token"),
        identifier=identifier,
        type_name=type_name,
        annotation=annotation,
        field_options=_field_options,
        parameters=parameters,
        docstring=_docstring,
        python=ascii,
        http_operations=[op for each in contracts.contracts for op in each.operations if op.http],
        escaped_path=http.escaped_path,
        numbered_path=http.numbered_path,
        by_precedence=http.by_precedence,
        binding_arguments=http.binding_arguments,
    )


def _import(dotted: str, alias: str) -> str:
    found = _DOTTED.fullmatch(dotted)
    if not found:
        raise InputError(f"{dotted!r} is no Python name. Give one such as sdk.contracts.")
    package = found[1] + found[2].removesuffix(".")
    return f"{f'from {package} ' if package else ''}import {found[3]} as {alias}"


def identifier(name: Name) -> str:
    """Returns the name of a field, a parameter or a method."""
    clashes = keyword.iskeyword(name.snake) or name.snake in _RESERVED
    return name.snake + "_" * (clashes or name.snake.startswith("model_"))


def type_name(name: Name) -> str:
    """Returns the name of a class."""
    return name.pascal + "_" * (keyword.iskeyword(name.pascal) or name.pascal in _OWN_TYPES)


def annotation(type_: schema.Type | None, module: str = "", checked: bool = False) -> str:
    """Spells a type, from outside `module` if given. pydantic enforces a `checked` one."""
    match type_:
        case None:
            return "None"
        case schema.Array(item):
            return f"list[{annotation(item, module, checked)}]"
        case schema.Record(item):
            return f"dict[str, {annotation(item, module, checked)}]"
        case schema.Nullable(item):
            return f"{annotation(item, module, checked)} | None"
        case schema.Scalar(kind) if kind in schema.INTEGER_RANGES:
            return f"{module}{kind}" if checked else "int"
        case schema.Scalar(kind):
            return f"pydantic.{_CHECKED[kind]}" if checked and kind in _CHECKED else _SCALARS[kind]
    return module + type_name(type_.name)


def parameters(operation: Operation, module: str = "") -> list[str]:
    """Returns a method's parameters. Those at the end that can be left out have defaults."""
    spelled: list[str] = []
    trailing = True
    for field in reversed(operation.arguments.fields):
        plain_default = field.has_default and isinstance(field.type, schema.Scalar)
        trailing = trailing and (field.optional or (plain_default and field.type != schema.UNKNOWN))
        type_ = schema.nullable(field.type) if field.optional else field.type
        default = f" = {field.default!a}" if trailing else ""
        spelled.insert(0, f"{identifier(field.name)}: {annotation(type_, module)}{default}")
    if operation.cancellable:
        spelled += ["*", f"cancellation: {module}cancellation_token | None = None"]
    return ["self", *spelled]


def _field_options(field: Field) -> list[str]:
    options = []
    if field.has_default:
        options += [f"default={field.default!a}", "validate_default=True"]
    elif field.optional or schema.nullable(field.type) == field.type:
        options.append("default=None")
    if field.optional:
        options.append("exclude_if=_is_none")
    if identifier(field.name) != field.key:
        options += [f"validation_alias={field.key!a}", f"serialization_alias={field.key!a}"]
    return options


def _docstring(lines: list[str]) -> str:
    text = "\n".join(lines).replace("\\", "\\\\").replace('"', '\\"')
    return f'"""{text}\n"""' if lines[1:] else f'"""{text}"""'
