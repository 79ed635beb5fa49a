"""Typed contracts in Go: structs, interfaces, and net/http clients and routes."""

import json
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from ...contracts import schema
from ...contracts.schema import Contract, Enum, Field, Model, Named, Operation
from ...contracts.spelling import Forms, Names, spell
from ...core.errors import InputError
from ...core.values import Json
from ..emitter import Emitter, matched
from . import sources

_ALREADY_NIL = ("nullable array", "nullable record", "nullable union")
_TYPES: Forms = {
    "scalar": "{kind}",
    "boolean": "bool",
    "unknown": "any",
    "array": "[]{item}",
    "record": "map[string]{item}",
    "nullable": "*{item}",
    **dict.fromkeys(_ALREADY_NIL, "{item}"),
    "named": "{name}",
}
_CODECS: Forms = {
    "scalar": "{verb}{Kind}",
    "float64": "{verb}Double",
    "array": "{verb}List({item})",
    "record": "{verb}Record({item})",
    "nullable": "{verb}Nullable({verb}Pointer({item}))",
    **dict.fromkeys(_ALREADY_NIL, "{verb}Nullable({item})"),
}
_LOADERS = {**_CODECS, "integer": "loadInteger[{kind}]", "named": "{name}"}
_SAVERS = {
    **_CODECS,
    "boolean": "savePlain[bool]",
    "integer": "savePlain[{kind}]",
    "union": "saveUnion[{name}]",
    "named": "{name}.Save",
}
_EXPORTED = """Cancellation Effect MergeAdapters NewHandler RefusedError Routes SampleRoundTrips
    ValueError"""
# A parameter would hide these from the body of a client's method.
_IN_A_CLIENT = re.compile(r"c|context|ctx|err|given|u?int\d+|(load|httpOf)[A-Z]\w*")
_TOKEN = r"(?a)(?P<pointer>\*?)(?P<path>.+)\.(?P<name>[A-Z]\w*)"

_Owner = Named | Contract | Operation


class Contracts(Emitter):
    """Go's spelling. `qualifier` is what the file puts before a name of the types."""

    language, extension = "go", "go"
    parts = ("types", "adapters", "client", "server")
    types = _TYPES
    member = Names("pascal", "Load Save SaveResult")

    def prepare(self) -> None:
        request, part = self.request, self.part
        folder, home = request.paths[part].parent, request.paths["types"].parent
        is_apart = folder != home
        if part in ("client", "server") and is_apart:
            raise InputError(f"A Go {part} is in the package of the types. Put it in their folder.")
        if part in ("client", "server") and self.token:
            raise InputError(
                f"A Go {part} cancels with context.Context. Drop the cancellation type."
            )
        if is_apart and not request.import_path:
            raise InputError(
                "The Go adapters need the import path of the types, such as"
                " example.com/sdk/contracts. Set `import_path` (--import-path)."
            )
        if is_apart:
            self.package = _package(folder, sources.CONVENTIONAL)
        else:
            adapters = request.paths.get("adapters")
            default = sources.CONVENTIONAL if adapters and adapters.parent == home else "contracts"
            package = request.package or _package(folder, default)
            self.package = sources.checked_package_name(package)
        self.qualifier = "contracts." if is_apart else ""
        self.import_path = request.import_path and sources.checked_import_path(request.import_path)
        if self.token:
            hint = "is no Go type. Give one such as example.com/sdk.Token."
            self.own_token = matched(_TOKEN, self.token, hint).groupdict()
            sources.checked_import_path(self.own_token["path"])
        self._declare_all(self.schema)

    def _declare_all(self, contracts: schema.Schema) -> None:
        """A package has one namespace. The user's own names come first, then those made of them."""
        self._taken = set(_EXPORTED.split())
        self._names: dict[tuple[_Owner, str], str] = {}
        declared: list[_Owner] = [*contracts.named, *contracts.contracts]
        for each in declared:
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

    def _declare(self, owner: _Owner, stem: str, *forms: str) -> None:
        for form in forms:
            name = form.format(stem)
            while name in self._taken:
                name += "_"
            self._taken.add(name)
            self._names[owner, form] = name

    def name(self, declared: _Owner, form: str = "{}") -> str:
        return self._names[declared, form]

    def constants(self, enum: Enum) -> dict[str, str]:
        return {text: self.name(enum, "{}" + name.pascal) for text, name in enum.members.items()}

    def padded_member(self, model: Model, field: Field) -> str:
        """Aligns as gofmt does, where each comment starts a new block."""
        blocks: list[list[Field]] = [[]]
        for each in model.fields:
            if each.doc.strip():
                blocks.append([])
            blocks[-1].append(each)
        block = next(each for each in blocks if field in each)
        return self.member(field.name).ljust(max(len(self.member(each.name)) for each in block))

    def parameter(self, field: Field) -> str:
        name = field.name.camel
        is_free = sources.is_package_name(name) and name != "cancellation"
        return name if is_free and not _IN_A_CLIENT.fullmatch(name) else name + "_"

    def declaration(self, field: Field, omissible: bool) -> str:
        return f"{self.parameter(field)} {self.field_type(field)}"

    def signature(self, operation: Operation) -> str:
        token = "cancellation Cancellation" if self.token else "ctx context.Context"
        parameters = ", ".join([token] * operation.cancellable + self.parameters(operation))
        results = f"({self.type(operation.result)}, error)" if operation.result else "error"
        return f"{operation.name.pascal}({parameters}) {results}"

    def call(self, operation: Operation, token: str) -> str:
        own = [f"given.{self.member(each.name)}" for each in operation.arguments.fields]
        return f"{operation.name.pascal}({', '.join([token] * operation.cancellable + own)})"

    def field_type(self, field: Field) -> str:
        return "*" * _is_boxed(field) + self.type(field.held)

    def field_codec(self, field: Field, verb: str) -> str:
        inner = self.codec(field.held, verb)
        return f"{verb}Pointer({inner})" if _is_boxed(field) else inner

    def codec(self, type_: schema.Type, verb: str = "") -> str:
        if verb == "save":
            return self.type(type_, _SAVERS, verb)
        return spell(type_, _LOADERS, self._loader, {"verb": verb})

    def _loader(self, type_: Named) -> str:
        is_union = isinstance(type_, schema.Union)
        return self.name(type_, "Load{}") if is_union else f"loadNamed[{self.name(type_)}]"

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


def _package(folder: PurePosixPath, default: str) -> str:
    return folder.name if sources.is_package_name(folder.name) else default


def _is_boxed(field: Field) -> bool:
    return field.indirect and isinstance(field.held, Model)
