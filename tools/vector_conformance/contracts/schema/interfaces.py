"""Interfaces and their methods."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .names import Name
from .types import Declared, Model, Type

if TYPE_CHECKING:
    from ..http import Http


@dataclass(eq=False)
class Operation:
    """A method. `arguments` is a model of its parameters, as a vector's input holds them.

    That model is in no list of the schema: only adapters and transports need it.
    """

    name: Name
    key: str
    doc: str
    arguments: Model
    result: Type | None
    sync: bool
    cancellable: bool
    optional: bool
    atomic: bool
    non_fatal: bool
    http: "Http | None"


@dataclass(eq=False)
class Contract(Declared):
    """An interface. Either all of its operations have `http`, or none has."""

    operations: list[Operation]

    @property
    def is_http(self) -> bool:
        """Whether a client and a server can be generated for it."""
        return any(operation.http for operation in self.operations)

    @property
    def schemes(self) -> list[str]:
        """The names of the credentials that its operations take."""
        options = (option for each in self.operations if each.http for option in each.http.auth)
        return sorted({each.scheme for option in options for each in option})

    @property
    def with_effects(self) -> list[Operation]:
        """The operations that its table of effects lists."""
        return [each for each in self.operations if each.atomic or each.non_fatal]
