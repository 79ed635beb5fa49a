"""Typed contracts in TypeScript: interfaces, functions that load and save, and fetch clients."""

import json
import posixpath
import re
from urllib.parse import quote

from ...contracts import schema
from ...contracts.request import Request
from ...contracts.schema import Binding, Field, Http, Name, Operation, Schema
from ...core.errors import InputError
from ...core.values import Json
from ...toolchain.templating import render, source

PARTS = ("types", "adapters", "client")
CLIENT_IS_ASYNC = True

_KEYWORDS = re.compile(
    "arguments|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum"
    "|eval|export|extends|false|finally|for|function|if|implements|import|in|instanceof|interface"
    "|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try"
    "|typeof|undefined|var|void|while|with|yield|signal|cancellation"
)
_INHERITED = {
    *("constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"),
    *("toLocaleString", "toString", "valueOf"),
}
# The types that the generated file itself declares or mentions.
_TYPES = {
    *("AbortSignal", "CancellationToken", "HttpError", "Promise", "Record", "ShapeError"),
    "Uint8Array",
}
_IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_WIDTH = 80


def generate(contracts: Schema, request: Request, part: str) -> str:
    """Returns one file. Raises InputError."""
    return render(
        f"typescript/contracts/{part}.ts.j2",
        schema=contracts,
        has_http=any(contract.is_http for contract in contracts.contracts),
        types_module=request.import_path or _specifier(request, part),
        token=request.cancellation_type and _token(request.cancellation_type),
        source=lambda name: source(f"typescript/contracts/{name}").rstrip(),
        type_name=_type_name,
        member_name=_member_name,
        method_name=_method_name,
        parameter_name=_parameter_name,
        annotation=_annotation,
        converter=_converter,
        parameters=_parameters,
        literal=_literal,
        key=_key,
        listed=_listed,
        route=_route,
    )


def _specifier(request: Request, part: str) -> str:
    """With the extension of its output, tsc finds a file under each way to resolve modules."""
    path = posixpath.relpath(request.paths["types"], request.paths[part].parent)
    return re.sub(r"\.([cm]?)tsx?$", r".\1js", path if path.startswith("../") else f"./{path}")


def _token(given: str) -> str:
    module, _, name = given.rpartition("#")
    if not all(map(_IDENTIFIER.fullmatch, name.split("."))):
        raise InputError(f"{given!r} is no TypeScript type. Give one such as ./cancel.js#Token.")
    return f"import({_literal(module)}).{name}" if module else f"globalThis.{name}"


def _type_name(name: Name) -> str:
    return name.pascal + "_" * (name.pascal in _TYPES)


def _member_name(name: Name) -> str:
    return name.camel + "_" * (name.camel in _INHERITED)


def _method_name(name: Name) -> str:
    """`new` would declare a constructor, and `then` would make a promise of the object."""
    return _member_name(name) + "_" * (name.camel in ("new", "then"))


def _parameter_name(name: Name) -> str:
    return _member_name(name) + "_" * bool(_KEYWORDS.fullmatch(name.camel))


def _annotation(type_: schema.Type | None, module: str = "") -> str:
    match type_:
        case None:
            return "void"
        case schema.Array(item):
            spelled = _annotation(item, module)
            is_union = isinstance(item, schema.Nullable) or spelled == "number | bigint"
            return f"({spelled})[]" if is_union else f"{spelled}[]"
        case schema.Record(item):
            return f"Record<string, {_annotation(item, module)}>"
        case schema.Nullable(item):
            return f"{_annotation(item, module)} | null"
        case schema.Scalar("int64" | "uint64"):
            return "number | bigint"
        case schema.Scalar(kind):
            return kind if kind in ("string", "boolean", "unknown") else "number"
    return module + _type_name(type_.name)


def _converter(type_: schema.Type, verb: str, module: str = "") -> str:
    """Spells the function that does `verb`, which is load or save, to a value of a type."""
    match type_:
        case schema.Array(item) | schema.Record(item) | schema.Nullable(item):
            return f"{module}convert.{type_.kind}({_converter(item, verb, module)})"
        case schema.Scalar(kind):
            return f"{module}convert.{kind}"
    return f"{module}{verb}{type_.name.pascal}"


def _parameters(operation: Operation, own_token: bool, module: str = "") -> list[str]:
    """Returns the parameters of an interface's method or, from outside `module`, of a client's."""
    spelled = []
    fields = operation.arguments.fields
    for index, field in enumerate(fields):
        name, type_ = _parameter_name(field.name), _annotation(field.type, module)
        if all(later.optional for later in fields[index:]):
            spelled.append(f"{name}?: {type_}")
        elif field.optional:
            spelled.append(f"{name}: {type_} | undefined")
        elif module and field.has_default and _is_plain(field):
            spelled.append(f"{name}: {type_} = {_literal(field.default)}")
        else:
            spelled.append(f"{name}: {type_}")
    if operation.cancellable:
        own = f"cancellation?: {module}CancellationToken"
        spelled.append(own if own_token else "signal?: AbortSignal")
    return spelled


def _is_plain(field: Field) -> bool:
    """Whether the default is the same loaded as saved."""
    type_ = field.type.item if isinstance(field.type, schema.Array) else field.type
    return isinstance(type_, schema.Scalar | schema.Enum)


def _literal(value: Json) -> str:
    match value:
        case dict() if value:
            members = (f"{_key(key)}: {_literal(each)}" for key, each in value.items())
            return f"{{ {', '.join(members)} }}"
        case list():
            return f"[{', '.join(map(_literal, value))}]"
        case int() if abs(value) > 2**53:
            return f"{value}n"
    return json.dumps(value)


def _key(text: str) -> str:
    """In an object literal, a plain `__proto__` would set the prototype."""
    if text == "__proto__":
        return f"[{_literal(text)}]"
    return text if _IDENTIFIER.fullmatch(text) else _literal(text)


def _listed(depth: int, before: str, items: list[str], after: str) -> str:
    """Lays out a list as Prettier does: on one line if it fits, or else one item a line."""
    margin, gap = "  " * depth, " " * (before.endswith("{") and bool(items))
    line = f"{margin}{before}{gap}{', '.join(items)}{gap}{after}"
    if len(line) <= _WIDTH or not items:
        return line
    return f"\n{margin}".join([margin + before, *(f"  {item}," for item in items), after])


def _route(http: Http) -> list[str | Binding]:
    """Splits a path into its bindings and the encoded text between them."""
    bindings = {each.name: each for each in http.bindings if each.where == "path"}
    return [
        bindings[piece] if index % 2 else quote(piece, safe="/?%:@!$&'()*+,;=")
        for index, piece in enumerate(re.split(r"\{([^{}]*)\}", http.path))
        if piece
    ]
