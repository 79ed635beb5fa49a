"""Typed contracts in Python: dataclasses and protocols."""

import inspect
import keyword
import re
from typing import NamedTuple

from ...contracts import engine, http_table, layout, schema
from ...contracts.http import Http
from ...contracts.schema import Choice, Field, Model, Operation, Schema, Union
from ...contracts.spelling import Forms, Names
from ...contracts.table import Table
from ...core.errors import InputError
from ...core.values import Json
from ...toolchain.templating import render
from ..emitter import Emitter

_KEYWORDS = " ".join(keyword.kwlist)
_BUILTINS = ("bool", "dict", "float", "int", "list", "str")
_MODULES = ("abc", "asyncio", "builtins", "dataclasses", "decimal", "enum", "typing")
# In a class body, a member would hide these from the annotations after it.
_HIDDEN = "abc builtins dataclasses decimal typing vector_table cancellation_token"
_RESERVED = "load save from_json to_json to_wire self cls cancellation classmethod"
_RUNTIME = ("LoadContext", "ModelError", "SaveContext", "Unset", "UNSET")
_FOR_HTTP = ("HttpError", "RefusedError")
_TYPES: Forms = {
    "void": "None",
    "string": "{str}",
    "boolean": "{bool}",
    "integer": "{int}",
    "float64": "{float}",
    "decimal": "decimal.Decimal",
    "unknown": "typing.Any",
    "array": "{list}[{item}]",
    "record": "{dict}[{str}, {item}]",
    "nullable": "{item} | None",
    "omissible": "{item} | {runtime}Unset",
    "named": "{module}{name}",
}
_DOTTED = re.compile(r"(\.*)((?:[^\W\d]\w*\.)*)([^\W\d]\w*)")
_WIDTH = 88


class Class(NamedTuple):
    """A dataclass. `entries` are those that it stands for, and an attribute has its doc."""

    declared: Model | Union
    entries: list[str]
    base: str
    attributes: list[tuple[str, str]]
    has_wire_names: bool


class Contracts(Emitter):
    """Python's spelling."""

    language, extension = "python", "py"
    parts = ("types", "adapters", "client", "server")
    runtime_file = "vector_runtime.py"
    types = _TYPES
    type_name = Names("pascal", " ".join([_KEYWORDS, *_RUNTIME, *_FOR_HTTP]))
    identifier = Names("snake", f"{_KEYWORDS} {_HIDDEN} {_RESERVED}")
    method = Names("snake", f"{_KEYWORDS} {_HIDDEN}")
    receiver = ("self",)

    def prepare(self) -> None:
        module = self.words["module"] = "" if self.part == "types" else "_types."
        self.words["runtime"] = module or "_runtime."
        self.words |= {each: each for each in _BUILTINS}
        self.runtime_names = [*_RUNTIME, *(_FOR_HTTP if self.schema.is_http else ())]
        self.is_cancellable = any(each.cancellable for each in self.schema.operations)
        self.token_import = self.is_cancellable and self.token and _import(self.token, "_Token")
        self.cancellation = ["*", f"cancellation: {module}cancellation_token | None = None"]

    def enter(self, owner: schema.Declared) -> str:
        """From here on, spells in full the built-in types that a class's members hide."""
        hidden = _member_names(owner)
        self.words |= {each: f"builtins.{each}" if each in hidden else each for each in _BUILTINS}
        return ""

    def needs_builtins(self) -> bool:
        return any(_member_names(each) & set(_BUILTINS) for each in self.schema.contracts)

    def needs_decimal(self) -> bool:
        served = [each for each in self.schema.operations if each.http]
        types = [
            t for each in served for t in (each.result, *(f.type for f in each.arguments.fields))
        ]
        return any(each and schema.innermost(each).kind == "decimal" for each in types)

    def make_table(self) -> Table:
        return Table(self.schema, lambda field: self.identifier(field.name))

    def engine(self) -> str:
        """Returns the reference engine, after its imports."""
        text = inspect.getsource(engine)
        return text[text.index("MOST_DEPTH =") :]

    @property
    def types_import(self) -> str:
        """A build rule may put the files' folder on the import path, or any folder above it."""
        types = self.request.paths["types"]
        if self.request.import_path or self.request.paths[self.part].parent != types.parent:
            return _import(self.request.import_path or types.stem, "_types")
        return _sibling(types.stem, "_types")

    @property
    def runtime_import(self) -> str:
        if "." in (self.request.import_path or "") or self.request.package:
            return "from . import vector_runtime as _runtime"
        return _sibling("vector_runtime", "_runtime")

    def standard_imports(self, code: str) -> str:
        code = re.sub(r'(?s)""".*?"""', "", code)
        used = set(re.findall(r"(?<![\w.])(\w+)\.\w", code))
        return "".join(f"import {each}\n" for each in _MODULES if each in used)

    def files(self) -> dict[str, str]:
        support = [
            *self.runtime_names,
            "vector_table",
            *["cancellation_token"] * self.is_cancellable,
        ]
        exports, files = {"._vector_table": support}, {}
        for unit in layout.units(self.schema):
            parts = self._module(unit)
            exports[f".{'.'.join(parts)}"] = self._exports(unit.schema)
            files[f"{'/'.join(parts)}.py"] = self.render("unit", unit.schema, unit=unit)
            for length in range(1, len(parts)):
                files["/".join([*parts[:length], "__init__.py"])] = self.render("index", exports={})
        files["_vector_table.py"] = self.render("support")
        return {**files, "__init__.py": self.render("index", exports=exports)}

    def runtime_text(self) -> str:
        return render("python/runtime/vector_runtime.py.j2", spell=self)

    def _module(self, unit: layout.Unit) -> list[str]:
        return [*map(self.method, unit.folder), f"_{unit.name.snake}"]

    def _exports(self, share: Schema) -> list[str]:
        names = [self.name(each) for each in share.named if self._is_declared(each)]
        names += map(self.helpers_name, share.with_helpers)
        for each in self.aliases(share):
            names += [f"load_{each.name.snake}", f"save_{each.name.snake}"]
        for contract in share.contracts:
            names += [self.type_name(contract.name), f"{contract.name.snake}_effects"]
        return names

    def _is_declared(self, each: schema.Named) -> bool:
        return not (isinstance(each, Model) and each.is_base)

    def unit_imports(self, unit: layout.Unit) -> tuple[list[str], list[str]]:
        """Returns the imports that a file needs at once, and those that only annotations need."""
        aliased = [v for each in unit.schema.unions if not each.tag_name for v in each.variants]
        now, later = set[str](), set[str]()
        for each, home in unit.uses.items():
            start = f"from {'.' * (1 + len(unit.folder))}{'.'.join(self._module(home))} import"
            is_needed = each.kind == "enum" or each in aliased
            (now if is_needed else later).add(f"{start} (\n    {self.name(each)},\n)")
        return sorted(now), sorted(later)

    def name(self, declared: schema.Named | schema.Contract) -> str:
        """A base that is not abstract is its own variant."""
        if isinstance(declared, Model) and declared.is_base and declared.parent:
            return self.type_name(declared.parent.name)
        return self.type_name(declared.name)

    def aliases(self, share: Schema) -> list[Union | Choice]:
        return [*(each for each in share.unions if not each.tag_name), *share.choices]

    def alias(self, each: Union | Choice) -> str:
        start = f"{self.name(each)}: typing.TypeAlias"
        if isinstance(each, Choice):  # It may hold itself, so it is not evaluated.
            cases = dict.fromkeys(self.type(case) for _, case in each.cases)
            return self.assignment(start, f'"{" | ".join(cases)}"', "")
        names = list(map(self.name, each.variants))
        line = self.assignment(start, " | ".join(names), "")
        if max(map(len, line.splitlines())) > _WIDTH:
            return f"{start} = (\n    " + "\n    | ".join(names) + "\n)"
        return line

    def classes(self, share: Schema) -> list[Class]:
        aliases = self.aliases(share)
        return [
            self._class(e) for e in share.loadables if self._is_declared(e) and e not in aliases
        ]

    def _class(self, each: Model | Union) -> Class:
        body, parent = _body(each), each.parent and _body(each.parent)
        attributes = []
        self.enter(each)
        if isinstance(body, Union) and body.tag_name:
            attributes.append((f"    {self.identifier(body.tag_name)}: {self.words['str']}", ""))
        for tag in body.tags if isinstance(body, Model) else ():
            if not (isinstance(parent, Model) and tag in parent.tags):
                value = self.literal(tag.value)
                start = f"{self.identifier(tag.name)}: typing.Literal[{value}]"
                attributes.append((self.assignment(start, value), ""))
        inherited = {field.key: field for field in parent.fields} if parent else {}
        for field in body.fields:
            if (above := inherited.get(field.key)) is not field:
                differs = above and self.type(above.held) != self.type(field.held)
                note = "  # type: ignore[assignment, unused-ignore]" if differs else ""
                attributes.append((self._attribute(each, field, body) + note, field.doc))
        base = self.name(each.parent) if each.parent else "_runtime.Model"
        entries = list(dict.fromkeys([each.name.pascal, body.name.pascal]))
        has_wire_names = isinstance(body, Model) and body.has_wire_names
        return Class(each, entries, base, attributes, has_wire_names)

    def _attribute(self, each: Model | Union, field: Field, body: Model | Union) -> str:
        start = self.declaration(field, omissible=False)
        if field.is_rest:
            hidden = "        repr=False,\n" if isinstance(each, Union) else ""
            factory = f"default_factory={self.words['dict']}"
            return f"    {start} = dataclasses.field(\n        {factory},\n{hidden}    )"
        if field.required:
            return f"    {start}"
        if self.can_omit(field) or field.default is None:
            return self.assignment(start, self._default(field))
        model = next(iter(body.variants)) if isinstance(body, Union) else body
        arguments = "".join(
            f"            {self.literal(e)},\n" for e in (model.name.pascal, field.key)
        )
        factory = f"default_factory=lambda: vector_table.default(\n{arguments}        )"
        return f"    {start} = dataclasses.field(\n        {factory},\n    )"

    def can_omit(self, field: Field) -> bool:
        type_ = field.present
        is_plain = isinstance(type_, schema.Scalar) and not type_.limits.quoted
        is_plain = type_.kind == "enum" or (is_plain and type_.kind not in ("unknown", "decimal"))
        return field.optional or (field.has_default and is_plain)

    def _default(self, field: Field) -> str:
        type_ = schema.innermost(field.type)
        if field.clearable:
            return f"{self.words['runtime']}UNSET"
        if isinstance(type_, schema.Enum) and field.default is not None:
            return f"{self.type(type_)}.{type_.members[field.default].snake.upper()}"
        return self.literal(field.default)

    def declaration(self, field: Field, omissible: bool) -> str:
        default = f" = {self._default(field)}" if omissible else ""
        return f"{self.identifier(field.name)}: {self.type(field.held)}{default}"

    def client_parameters(self, operation: Operation) -> list[str]:
        """Any option can be left out. So all that follow one need a default, as Python has it."""
        own, follows_option = [], False
        for field in operation.arguments.fields:
            follows_option |= field.is_option
            is_literal = self.can_omit(field) or (field.has_default and field.default is None)
            marker = " = _OMITTED" if follows_option and not is_literal else ""
            own.append(self.declaration(field, is_literal) + marker)
        return [*self.receiver, *own, *(self.cancellation if operation.cancellable else ())]

    def assignment(self, start: str, value: str, margin: str = "    ") -> str:
        """Breaks a long line where `ruff format` would."""
        line, inner = f"{margin}{start} = {value}", f"{margin}    {value}"
        if len(line) > _WIDTH and (len(inner) <= _WIDTH or value[0] != '"'):
            return f"{margin}{start} = (\n{inner}\n{margin})"
        return line

    def literal(self, value: Json) -> str:
        """Spells a value, with the quotes that `ruff format` prefers."""
        if not isinstance(value, str):
            return ascii(value).replace("e+", "e") if isinstance(value, float) else ascii(value)
        body = value.encode("unicode_escape").decode()
        if value.count('"') > value.count("'"):
            return "'" + body.replace("'", "\\'") + "'"
        return '"' + body.replace('"', '\\"') + '"'

    def docstring(self, lines: list[str]) -> str:
        text = "\n".join(lines).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
        text = re.sub(r'^"|(?<!\\)"\Z|(?<=\\\\)"\Z', r"\\" + '"', text)
        return f'"""{text}\n"""' if lines[1:] else f'"""{text}"""'

    def route(self, http: Http) -> str:
        """Spells a route. Starlette needs identifiers as placeholders."""
        pieces = (
            e if isinstance(e, str) else f"{{{http_table.slot(http, e)}}}" for e in http.pieces
        )
        return self.literal("".join(pieces))


def _body(each: Model | Union) -> Model | Union:
    """Returns what has the fields of a type's class."""
    other = each.otherwise if isinstance(each, Union) else None
    return other if isinstance(other, Model) and other.is_base else each


def _member_names(owner: schema.Declared) -> set[str]:
    names: list[schema.Name] = []
    if isinstance(owner, schema.Contract):
        names += [each.name for each in owner.operations]
        names += [field.name for each in owner.operations for field in each.arguments.fields]
    elif isinstance(owner, Model | Union):
        names += [each.name for each in _body(owner).fields]
        names += [*(each.name for each in owner.factories), *(each.name for each in owner.helpers)]
    return {name.snake for name in names}


def _sibling(module: str, alias: str) -> str:
    plain, relative = _import(module, alias), f"from . import {module} as {alias}"
    return f"if typing.TYPE_CHECKING or not __package__:\n    {plain}\nelse:\n    {relative}"


def _import(dotted: str, alias: str) -> str:
    found = _DOTTED.fullmatch(dotted)
    if not found:
        raise InputError(f"{dotted!r} is no Python name. Give one such as sdk.contracts.")
    package = found[1] + found[2].removesuffix(".")
    return f"{f'from {package} ' if package else ''}import {found[3]} as {alias}"
