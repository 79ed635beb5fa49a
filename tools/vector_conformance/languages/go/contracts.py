"""Typed contracts in Go: structs, interfaces, and net/http clients and routes."""

import dataclasses
import json
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from ...contracts import layout, naming
from ...contracts.schema import (
    Choice,
    Contract,
    Enum,
    Field,
    Model,
    Name,
    Named,
    Operation,
    Schema,
    nullable,
)
from ...contracts.spelling import Forms
from ...contracts.table import Table
from ...core.errors import InputError
from ...core.values import Json
from ..emitter import Emitter, matched
from . import sources, style

_ALREADY_NIL = ("nullable array", "nullable record", "nullable union", "nullable choice")
_TYPES: Forms = {
    "scalar": "{kind}",
    "boolean": "bool",
    "decimal": "{qualifier}Decimal",
    "unknown": "any",
    "array": "[]{item}",
    "record": "map[string]{item}",
    "nullable": "*{item}",
    **dict.fromkeys(_ALREADY_NIL, "{item}"),
    "omissible": "{qualifier}Omissible[{item}]",
    "named": "{qualifier}{name}",
}
_EXPORTED = """Decimal Effect HTTPError LoadOption MergeAdapters ModelTable NewHandler NewHTTPError
    Omissible Present RefusedError Routes SampleRoundTrips SaveOption TransportError ValueError
    WithArrayCollections WithoutShorthand WithPostProcess WithPostSave WithPreProcess WithPreSave"""
_METHODS = ("FromJSON", "Load", "MarshalJSON", "Save", "ToJSON", "ToWire", "UnmarshalJSON")
# A parameter would hide these from the body of a factory, or of a client's method.
_IN_A_BODY = re.compile(
    r"any|bool|c|callHTTP|cancellation|context|ctx|err|float64|httpDefaulted|modelMake|nil|opts"
    r"|string|u?int\d+"
)
_TOKEN = r"(?a)(?P<pointer>\*?)(?P<path>.+)\.(?P<name>[A-Z]\w*)"

_Owner = Named | Contract | Operation


class Contracts(Emitter):
    """Go's spelling. `qualifier` is what the file puts before a name of the types."""

    language, extension = "go", "go"
    parts = ("types", "adapters", "client", "server")
    types = _TYPES
    runtime_file = "vector_runtime.go"

    def prepare(self) -> None:
        request, part = self.request, self.part
        types = request.paths["types"]
        home = types if request.is_split else types.parent
        folder = home if part == "types" else request.paths[part].parent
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
        self.qualifier = self.words["qualifier"] = "contracts." if is_apart else ""
        self.table_name = style.with_initialisms(naming.pascal(types.stem)) + "Table"
        self.import_path = request.import_path and sources.checked_import_path(request.import_path)
        if self.token:
            hint = "is no Go type. Give one such as example.com/sdk.Token."
            token = matched(_TOKEN, self.token, hint)
            self._token_path = sources.checked_import_path(token["path"])
            self.token_type = f"{token['pointer']}cancellation.{token['name']}"
        self._declare_all(self.schema)

    def make_table(self) -> Table:
        return Table(self.schema, lambda field: self.member(field.name))

    def runtime_text(self) -> str:
        return self.render("runtime")

    def files(self) -> dict[str, str]:
        """A folder would be a package. The suffix keeps `_test` or `_linux` off a name's end."""
        files = {
            f"{unit.name.snake}_gen.go": self.render("unit", unit.schema)
            for unit in layout.units(self.schema)
        }
        return {**files, "vector_table.go": self.render("shared")}

    def imports(self, share: Schema) -> str:
        """Spells the imports of the types, or of the adapters, after an empty line."""
        standard, others = [], []
        if any(each.cancellable for each in share.operations):
            if self.token:
                others.append(f'cancellation "{self._token_path}"')
            else:
                standard.append('"context"')
        if self.part == "adapters" and share.is_http:
            standard += ['"errors"', '"strings"']
        if self.qualifier and (share.contracts or share.sampled):
            others.append(f'contracts "{self.import_path}"')
        others.sort(key=lambda line: line.split()[1])
        groups = ["".join(f"\t{line}\n" for line in each) for each in (standard, others) if each]
        return "\nimport (\n" + "\n".join(groups) + ")\n" if groups else ""

    def _declare_all(self, contracts: Schema) -> None:
        """A package has one namespace. The user's own names come first, then those made of them."""
        self._taken = {*_EXPORTED.split(), self.table_name}
        self._names: dict[tuple[_Owner, str], str] = {}
        for each in contracts.declared:
            self._declare(each, each.name.pascal, "{}")
        for enum in contracts.enums:
            self._declare(enum, enum.name.pascal, *map(_suffixed, enum.members.values()))
        for choice in contracts.choices:
            cases = (_suffixed(name) for name, _ in choice.cases)
            self._declare(choice, choice.name.pascal, "Load{}", "{}FromJSON", *cases)
        for union in contracts.unions:
            self._declare(union, union.name.pascal, "Load{}", "{}FromJSON")
        for owner in contracts.with_helpers:
            self._declare(owner, owner.name.pascal, "{}Helpers")
        for owner in contracts.with_factories:
            for factory in owner.factories:
                self._declare(
                    factory.arguments, f"New{owner.name.pascal}{factory.name.pascal}", "{}"
                )
        for contract in contracts.contracts:
            forms = ("{}Adapters", "{}Client", "{}Effects", "{}Routes", "New{}Client")
            self._declare(contract, contract.name.pascal, *forms, "New{}ClientWithCredentials")
            for operation in contract.operations:
                stem = contract.name.pascal + operation.name.pascal
                self._declare(operation, stem, *["{}"] * operation.optional)
                if operation.http and self.options(operation).fields:
                    self._declare(operation, stem, "{}Options")

    def _declare(self, owner: _Owner, stem: str, *forms: str) -> None:
        for form in forms:
            name = form.format(style.with_initialisms(stem))
            while name in self._taken:
                name += "_"
            self._taken.add(name)
            self._names[owner, form] = name

    def name(self, declared: _Owner, form: str = "{}") -> str:
        return self._names[declared, form]

    def constants(self, enum: Enum) -> dict[Json, str]:
        return {value: self.name(enum, _suffixed(name)) for value, name in enum.members.items()}

    def case(self, choice: Choice, name: Name) -> str:
        return self.name(choice, _suffixed(name))

    def variants(self) -> dict[str, str]:
        """Returns the types that an interface can hold, by the runtime's names for them."""
        models = (model for union in self.schema.unions for model in union.variants)
        found = {model.name.pascal: self.name(model) for model in models}
        for choice in self.schema.choices:
            for name, _ in choice.cases:
                found[f"{choice.name.pascal}.{name.pascal}"] = self.case(choice, name)
        return found

    def method(self, name: Name) -> str:
        return style.with_initialisms(name.pascal)

    def member(self, name: Name) -> str:
        word = style.with_initialisms(name.pascal)
        return f"{word}_" if word in _METHODS else word

    def comment(self, lines: list[str]) -> list[str]:
        return style.comment(lines)

    def padded_members(self, model: Model) -> dict[Field, str]:
        """Aligns as gofmt does, where each comment starts a new block."""
        blocks: list[dict[Field, str]] = [{}]
        for field in model.fields:
            if field.doc.strip():
                blocks.append({})
            blocks[-1][field] = self.member(field.name)
        padded: dict[Field, str] = {}
        for block in blocks:
            width = max(map(len, block.values()), default=0)
            padded |= {field: name.ljust(width) for field, name in block.items()}
        return padded

    def parameter(self, field: Field) -> str:
        name = style.with_initialisms(field.name.camel)
        return (
            name if sources.is_package_name(name) and not _IN_A_BODY.fullmatch(name) else f"{name}_"
        )

    def parameter_names(self, arguments: Model) -> list[str]:
        return list(map(self.parameter, arguments.fields))

    def declaration(self, field: Field, omissible: bool) -> str:
        return f"{self.parameter(field)} {self.type(field.held)}"

    def signature(self, operation: Operation) -> str:
        token = f"cancellation {self.token_type}" if self.token else "ctx context.Context"
        parameters = ", ".join([token] * operation.cancellable + self.parameters(operation))
        return f"{self.method(operation.name)}({parameters}) {self._results(operation)}"

    def _results(self, operation: Operation) -> str:
        return f"({self.type(operation.result)}, error)" if operation.result else "error"

    def options(self, operation: Operation) -> Model:
        """Returns the parameters that a client takes in a struct."""
        fields = [each for each in operation.arguments.fields if each.is_option]
        return dataclasses.replace(operation.arguments, fields=fields)

    def option_type(self, field: Field) -> str:
        """Where there is a default, nil stands for it. So null needs a pointer of its own."""
        if not field.has_default:
            return self.type(field.held)
        return "*" * (nullable(field.type) == field.type) + self.type(nullable(field.type))

    def context_method(self, contract: Contract, operation: Operation) -> str:
        """Names a client's second method for an operation, as database/sql does."""
        taken = {self.method(each.name) for each in contract.operations}
        name = f"{self.method(operation.name)}Context"
        while name in taken:
            name += "_"
        return name

    def context_signature(self, operation: Operation) -> str:
        required = [each for each in operation.arguments.fields if not each.is_option]
        parameters = ["ctx context.Context", *self.declarations(required)]
        if self.options(operation).fields:
            parameters.append(f"opts *{self.name(operation, '{}Options')}")
        return f"({', '.join(parameters)}) {self._results(operation)}"

    def context_arguments(self, operation: Operation) -> list[str]:
        def argument(field: Field) -> str:
            option = f"opts.{self.member(field.name)}"
            if field.has_default:
                return f"httpDefaulted{{{option}}}"
            return option if field.optional else self.parameter(field)

        return list(map(argument, operation.arguments.fields))

    def failures(self) -> dict[str, str]:
        """Returns the types of the declared errors, by their entries."""
        routes = (each.http for each in self.schema.operations if each.http)
        return {self.entry(e.type): self.type(e.type) for http in routes for e in http.failures}

    def targets(self, operation: Operation) -> list[str]:
        return [f"&{each}" for each in _variables(operation)]

    def call(self, operation: Operation, token: str) -> str:
        arguments = [token] * operation.cancellable + _variables(operation)
        return f"{self.method(operation.name)}({', '.join(arguments)})"

    def field_type(self, field: Field) -> str:
        return "*" * _is_boxed(field) + self.type(field.held)

    def literal(self, value: Json) -> str:
        """Spells a scalar. Go allows a byte order mark only at the start of a file."""
        return json.dumps(value, ensure_ascii=False).replace("\ufeff", "\\ufeff")

    def literals(self, values: Iterable[Json]) -> str:
        return ", ".join(map(self.literal, values))


def _suffixed(name: Name) -> str:
    return "{}" + style.with_initialisms(name.pascal)


def _variables(operation: Operation) -> list[str]:
    """Returns the names under which an adapter or a route holds the arguments."""
    return [f"arg{number}" for number, _ in enumerate(operation.arguments.fields, 1)]


def _package(folder: PurePosixPath, default: str) -> str:
    return folder.name if sources.is_package_name(folder.name) else default


def _is_boxed(field: Field) -> bool:
    return field.indirect and isinstance(field.held, Model)
