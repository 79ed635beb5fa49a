"""Typed contracts in Go: structs, interfaces, and net/http clients and routes."""

import json
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from ...contracts import schema
from ...contracts.request import Request
from ...contracts.schema import Contract, Enum, Field, Model, Operation, Schema, Union
from ...core.errors import InputError
from ...core.values import Json, quote
from ...toolchain.templating import render, source
from . import sources

PARTS = ("types", "adapters", "client", "server")

_SCALARS = {"string": "string", "boolean": "bool", "unknown": "any"}
_CODECS = {"string": "String", "boolean": "Boolean", "float64": "Double", "unknown": "Unknown"}
_METHODS = ("Load", "Save", "SaveResult")
_EXPORTED = """Cancellation Effect MergeAdapters NewHandler RefusedError Routes SampleRoundTrips
    ValueError"""
# A parameter would hide these from the body of a client's method.
_IN_A_CLIENT = re.compile(r"c|context|ctx|err|given|u?int\d+|(load|httpOf)[A-Z]\w*")
_TOKEN = re.compile(r"(?P<pointer>\*?)(?P<path>.+)\.(?P<name>[A-Z]\w*)", re.ASCII)

_Named = Enum | Model | Union | Contract | Operation


def generate(contracts: Schema, request: Request, part: str) -> str:
    """Returns one file. Raises InputError."""
    folder = request.paths[part].parent
    is_apart = folder != request.paths["types"].parent
    if part in ("client", "server") and is_apart:
        raise InputError(f"A Go {part} is in the package of the types. Put it in their folder.")
    if part in ("client", "server") and request.cancellation_type:
        raise InputError(f"A Go {part} cancels with context.Context. Drop the cancellation type.")
    if is_apart and not request.import_path:
        raise InputError(
            "The Go adapters need the import path of the types, such as example.com/sdk/contracts."
            " Set `import_path` (--import-path)."
        )
    if is_apart:
        package = _package(folder, sources.CONVENTIONAL)
    else:
        default = sources.CONVENTIONAL if "adapters" in _beside_types(request) else "contracts"
        package = sources.checked_package_name(request.package or _package(folder, default))
    values = {
        "schema": contracts,
        "operations": [each for contract in contracts.contracts for each in contract.operations],
        "go": _Speller(contracts, "contracts." * is_apart, bool(request.cancellation_type)),
        "import_path": request.import_path and sources.checked_import_path(request.import_path),
        "token": request.cancellation_type and _token(request.cancellation_type),
    }
    files = [f"{part}.go.j2"]
    if part == "types":
        is_http = any(each.is_http for each in contracts.contracts)
        files += ["http.go.j2", "http.go", "codecs.go"] if is_http else ["codecs.go"]
    elif part != "adapters":
        files.append(f"{part}.go")
    paths = [f"go/contracts/{name}" for name in files]
    texts = [render(path, **values) if path.endswith(".j2") else source(path) for path in paths]
    return sources.joined(package, *texts)


def _beside_types(request: Request) -> list[str]:
    folder = request.paths["types"].parent
    return [part for part, path in request.paths.items() if path.parent == folder]


def _package(folder: PurePosixPath, default: str) -> str:
    return folder.name if sources.is_package_name(folder.name) else default


def _token(text: str) -> dict[str, str]:
    found = _TOKEN.fullmatch(text)
    if not found:
        raise InputError(f"{quote(text)} is no Go type. Give one such as example.com/sdk.Token.")
    sources.checked_import_path(found["path"])
    return found.groupdict()


class _Speller:
    """Spells names and types. `qualifier` is what the file puts before a name of the types."""

    def __init__(self, contracts: Schema, qualifier: str, has_token: bool) -> None:
        self.qualifier = qualifier
        self._token = "cancellation Cancellation" if has_token else "ctx context.Context"
        self._taken = set(_EXPORTED.split())
        self._names: dict[tuple[_Named, str], str] = {}
        # A package has one namespace. The user's own names come first, then those made of them.
        declared: list[_Named] = [*contracts.enums, *contracts.models, *contracts.unions]
        for each in (*declared, *contracts.contracts):
            self._declare(each, each.name.pascal, "{}")
        for enum in contracts.enums:
            for member in enum.members.values():
                self._declare(enum, enum.name.pascal, "{}" + member.pascal)
        for union in contracts.unions:
            self._declare(union, union.name.pascal, "Load{}")
        for contract in contracts.contracts:
            forms = ("{}Adapters", "{}Client", "{}Effects", "{}Routes", "New{}Client")
            self._declare(contract, contract.name.pascal, *forms)
            for operation in contract.operations:
                stem = contract.name.pascal + operation.name.pascal
                self._declare(operation, stem, "{}", "httpOf{}")
                self._declare(operation.arguments, operation.arguments.name.pascal, "{}")

    def _declare(self, owner: _Named, stem: str, *forms: str) -> None:
        for form in forms:
            name = form.format(stem)
            while name in self._taken:
                name += "_"
            self._taken.add(name)
            self._names[owner, form] = name

    def name(self, owner: _Named, form: str = "{}") -> str:
        return self._names[owner, form]

    def constants(self, enum: Enum) -> dict[str, str]:
        return {text: self.name(enum, "{}" + name.pascal) for text, name in enum.members.items()}

    def tag(self, model: Model) -> schema.Tag | None:
        return model.tag or (self.tag(model.base) if model.base else None)

    def member(self, field: Field) -> str:
        return field.name.pascal + "_" * (field.name.pascal in _METHODS)

    def padded_member(self, model: Model, field: Field) -> str:
        """Aligns as gofmt does, where each comment starts a new block."""
        blocks: list[list[Field]] = [[]]
        for each in model.fields:
            if each.doc.strip():
                blocks.append([])
            blocks[-1].append(each)
        block = next(each for each in blocks if field in each)
        return self.member(field).ljust(max(len(self.member(each)) for each in block))

    def parameter(self, field: Field) -> str:
        name = field.name.camel
        is_free = sources.is_package_name(name) and name != "cancellation"
        return name if is_free and not _IN_A_CLIENT.fullmatch(name) else name + "_"

    def signature(self, operation: Operation) -> str:
        own = [f"{self.parameter(each)} {self.type(each)}" for each in operation.arguments.fields]
        parameters = ", ".join([self._token] * operation.cancellable + own)
        results = f"({self.type(operation.result)}, error)" if operation.result else "error"
        return f"{operation.name.pascal}({parameters}) {results}"

    def call(self, operation: Operation, token: str) -> str:
        own = [f"given.{self.member(each)}" for each in operation.arguments.fields]
        return f"{operation.name.pascal}({', '.join([token] * operation.cancellable + own)})"

    def type(self, type_: schema.Type | Field) -> str:
        match type_:
            case Field():
                return "*" * _is_boxed(type_) + self.type(_type_of(type_))
            case schema.Array(item):
                return f"[]{self.type(item)}"
            case schema.Record(item):
                return f"map[string]{self.type(item)}"
            case schema.Nullable(item):
                return "*" * (not _has_nil(item)) + self.type(item)
            case schema.Scalar(kind):
                return _SCALARS.get(kind, kind)
        return self.name(type_)

    def codec(self, verb: str, type_: schema.Type | Field) -> str:
        """Returns the function that loads or saves a type. `verb` says which."""
        loads = verb == "load"
        match type_:
            case Field():
                inner = self.codec(verb, _type_of(type_))
                return f"{verb}Pointer({inner})" if _is_boxed(type_) else inner
            case schema.Array(item):
                return f"{verb}List({self.codec(verb, item)})"
            case schema.Record(item):
                return f"{verb}Record({self.codec(verb, item)})"
            case schema.Nullable(item) if _has_nil(item):
                return f"{verb}Nullable({self.codec(verb, item)})"
            case schema.Nullable(item):
                return f"{verb}Nullable({verb}Pointer({self.codec(verb, item)}))"
            case schema.Scalar("boolean") if not loads:
                return "savePlain[bool]"
            case schema.Scalar(kind) if kind in _CODECS:
                return verb + _CODECS[kind]
            case schema.Scalar(kind):
                return f"loadInteger[{kind}]" if loads else f"savePlain[{kind}]"
            case Union():
                return self.name(type_, "Load{}") if loads else f"saveUnion[{self.name(type_)}]"
        return f"loadNamed[{self.name(type_)}]" if loads else f"{self.name(type_)}.Save"

    def literal(self, value: Json) -> str:
        """Spells a JSON value as `Load` takes it."""
        match value:
            case None:
                return "nil"
            case list():
                return f"[]any{{{self.literals(value)}}}"
            case dict():
                members = (f"{self.literal(k)}: {self.literal(v)}" for k, v in value.items())
                return f"map[string]any{{{', '.join(members)}}}"
            case str() | bool():
                # Go allows a byte order mark only at the start of a file.
                return json.dumps(value, ensure_ascii=False).replace("\ufeff", "\\ufeff")
        return f'json.Number("{value}")'

    def literals(self, values: Iterable[Json]) -> str:
        return ", ".join(map(self.literal, values))

    def segments(self, http: schema.Http) -> list[list[str]]:
        """Splits a path at its slashes, and each part into text and names by turns."""
        return [re.split(r"\{(.*?)\}", each) for each in http.path.removeprefix("/").split("/")]

    def json_kind(self, type_: schema.Type) -> str:
        item = type_.item if isinstance(type_, schema.Array) else type_
        return {"enum": "string", "string": "string", "boolean": "boolean"}.get(item.kind, "number")


def _type_of(field: Field) -> schema.Type:
    return schema.nullable(field.type) if field.optional else field.type


def _has_nil(type_: schema.Type) -> bool:
    return isinstance(type_, schema.Array | schema.Record | Union)


def _is_boxed(field: Field) -> bool:
    return field.indirect and isinstance(_type_of(field), Model)
