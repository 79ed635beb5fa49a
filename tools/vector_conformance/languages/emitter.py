"""What a language has to say to get typed contracts: its spelling, and little else."""

import abc
import itertools
import re
from collections.abc import Sequence

from ..contracts import spelling
from ..contracts.request import Request
from ..contracts.schema import INTEGER_RANGES, Field, Named, Operation, Schema, Type
from ..core.errors import InputError
from ..core.values import quote
from ..toolchain.templating import render, source


class Emitter(abc.ABC):
    """Writes one part, from a template that has it as `spell`. Making one raises InputError."""

    language: str
    extension: str
    parts: Sequence[str] = ("types", "adapters")
    client_is_async = False
    type_name: spelling.Names
    types: spelling.Forms
    codecs: spelling.Forms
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
        """Returns the file."""
        template = f"{self.language}/contracts/{self.part}.{self.extension}.j2"
        return render(template, schema=self.schema, spell=self, ranges=INTEGER_RANGES)

    def runtime(self, name: str) -> str:
        """Returns a file of fixed code."""
        return source(f"{self.language}/runtime/{name}")

    def name(self, declared: Named) -> str:
        """Spells the name of a declared type."""
        return self.type_name(declared.name)

    def type(self, type_: Type | None, forms: spelling.Forms | None = None, verb: str = "") -> str:
        """Spells a type, as `types` or other forms have it."""
        return spelling.spell(type_, forms or self.types, self.name, {**self.words, "verb": verb})

    def codec(self, type_: Type, verb: str = "") -> str:
        """Spells what converts a type. Where it takes two functions, `verb` is load or save."""
        return self.type(type_, self.codecs, verb)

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
