"""What a language has to say to get typed contracts: its spelling, and little else."""

import abc
import functools
import itertools
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from ..contracts import http_table, naming, spelling
from ..contracts.request import Request
from ..contracts.schema import Choice, Field, Model, Name, Named, Operation, Schema, Type, Union
from ..contracts.table import Table
from ..core.errors import InputError
from ..core.values import quote
from ..toolchain.templating import render, source


class Emitter(abc.ABC):
    """Writes one part, from a template that has it as `spell`. Making one raises InputError."""

    language: str
    extension: str
    parts: Sequence[str] = ("types", "adapters")
    # The name of the file of fixed code, which lies beside the types. Bazel's row has it too.
    runtime_file: str | None = None
    client_is_async = False
    type_name: spelling.Names
    types: spelling.Forms
    # The full names of the library types that a declared type would hide. Forms can use them.
    libraries = ""
    # The parameters before an operation's own, and after those of a cancellable one.
    receiver: Sequence[str] = ()
    cancellation: Sequence[str] = ()

    def __init__(self, schema: Schema, request: Request, part: str) -> None:
        self.schema, self.request, self.part = schema, request, part
        self.token = request.cancellation_type
        self.declared = schema.type_names
        # What forms can name in braces, beside what the type itself gives.
        self.words: dict[str, str] = {}
        self.declare()
        self.prepare()

    def declare(self, *names: str) -> None:
        """Adds types of the language's own, and spells in full the library types now hidden."""
        self.declared.update(names)
        for full in self.libraries.split():
            short = re.split(r"\W", full)[-1]
            self.words[short] = full if short in self.declared else short

    @abc.abstractmethod
    def prepare(self) -> None:
        """Checks the request, and works out what the templates need of it."""

    @abc.abstractmethod
    def declaration(self, field: Field, omissible: bool) -> str:
        """Spells a parameter. It is `omissible` if `can_omit` holds for it and all after it."""

    def can_omit(self, field: Field) -> bool:
        """Whether the language lets a caller leave out such a parameter."""
        return field.optional

    def text(self) -> str:
        """Returns the part as one file."""
        return self.render(self.part)

    def files(self) -> dict[str, str]:
        """Returns the types as a file for each of `layout.units`, by their paths in a folder."""
        raise InputError(f"There is no --out for {self.language}. Give --types.")

    @classmethod
    def sources_in(cls, folder: PurePosixPath, package: str | None) -> PurePosixPath:
        """Returns where the sources go, given the `output-dir` of one of Typra's targets."""
        return folder

    def runtime_text(self) -> str:
        """Returns `runtime_file`, which depends on nothing but the request's `package`."""
        return self.runtime(self.runtime_file or "")

    def render(self, name: str, schema: Schema | None = None, **values: object) -> str:
        """Fills in one of the language's templates, for the schema or a share of it."""
        template = f"{self.language}/contracts/{name}.{self.extension}.j2"
        share = schema or self.schema
        return render(template, schema=share, spell=self, **values)

    @functools.cached_property
    def table(self) -> Table:
        """How each type loads and saves."""
        return self.make_table()

    def make_table(self) -> Table:
        """A runtime that uses reflection can have the table name each field's member."""
        return Table(self.schema)

    def entry(self, type_: Type) -> str:
        """Returns the name of a type's entry in the table. It needs no escaping."""
        return self.table.name(type_)

    def http_lines(self) -> list[str]:
        """Returns the table of HTTP operations, as the client or the server needs it."""
        entries = {}
        for each in self.schema.operations:
            if each.http:
                routing = http_table.routing(each.http) if self.part == "server" else {}
                entries[each.key] = http_table.entry(each, self.entry) | routing
        return http_table.lines(entries)

    def runtime(self, name: str) -> str:
        """Returns a file of fixed code."""
        return source(f"{self.language}/runtime/{name}")

    def name(self, declared: Named) -> str:
        """Spells the name of a declared type."""
        return self.type_name(declared.name)

    def free(self, name: str) -> str:
        """Returns a name for a type of the language's own, that no declared type has."""
        return name + "_" * (name in self.declared)

    def helpers_name(self, owner: Model | Union) -> str:
        """Spells the name of the interface for a type's methods that are written by hand."""
        return naming.unique(f"{owner.name.pascal}Helpers", set(self.declared))

    def cases(self, each: Union | Choice) -> list[tuple[Name, str, Type]]:
        """Returns each case's name, its name in the plain form, and its type."""
        if isinstance(each, Choice):
            return [(name, name.pascal, type_) for name, type_ in each.cases]
        return [(name, model.name.pascal, model) for _, (name, model) in each.cases]

    def type(self, type_: Type | None, forms: spelling.Forms | None = None) -> str:
        """Spells a type, as `types` or other forms have it."""
        return spelling.spell(type_, forms or self.types, self.name, self.words)

    def declarations(self, fields: Sequence[Field]) -> list[str]:
        """Spells parameters that must all be given."""
        return [self.declaration(field, omissible=False) for field in fields]

    def parameters(self, operation: Operation) -> list[str]:
        """Spells the parameters of a method."""
        fields = operation.arguments.fields
        omissible = set(itertools.takewhile(self.can_omit, reversed(fields)))
        own = [self.declaration(field, field in omissible) for field in fields]
        return [*self.receiver, *own, *(self.cancellation if operation.cancellable else ())]


def matched(pattern: str, text: str, otherwise: str) -> re.Match[str]:
    """Returns the match of a name that the user gave. Raises InputError."""
    if found := re.fullmatch(pattern, text):
        return found
    raise InputError(f"{quote(text)} {otherwise}")
