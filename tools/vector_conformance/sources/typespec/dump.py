"""What templates/typespec/dump.mjs prints. A type is an index into `Dump.types`."""

import json
from typing import Any, NamedTuple

from pydantic import BaseModel

from ...contracts.http_routing import Settled


class At(BaseModel, frozen=True):
    """A place in a source file."""

    file: str
    line: int
    column: int


class Complaint(NamedTuple):
    """Something to say about a place."""

    at: At | None
    message: str

    def __str__(self) -> str:
        place = f"{self.at.file}:{self.at.line}:{self.at.column}: " if self.at else ""
        return place + self.message


class Declaration(BaseModel):
    """Anything that has a name. `decorators` leaves out those of @typespec/http."""

    name: str = ""
    doc: str = ""
    at: At | None = None
    decorators: list[str] = []
    is_http: bool = False
    namespace: tuple[str, ...] = ()
    uses: list[tuple[str, str]] = []
    encode: tuple[str, int] | None = None

    def given(self, decorator: str) -> list[list[Any]]:
        """Returns the arguments of each use of a decorator. A scalar is its index."""
        return [json.loads(text) for name, text in self.uses if name == decorator]


class Property(Declaration):
    """A model's property or an operation's parameter. Values are JSON text."""

    wire_name: str
    type: int
    shown: str
    optional: bool
    is_spread: bool = False
    default: str | None = None
    samples: list[str] = []
    hidden_in: list[str] = []
    is_patched: bool = False


class Type(Declaration):
    """Any type. `kind` is the compiler's, and says which members matter."""

    kind: str
    is_standard: bool = False
    arguments: list[int] = []
    properties: list[Property] = []
    base: int | None = None
    derived: list[int] = []
    spreads: list[int] = []
    key: str | None = None
    item: int | None = None
    discriminator: str | None = None
    envelope: str | None = None
    is_error: bool = False
    variants: list[tuple[str, int]] = []
    literal: str | None = None


class Vectors(BaseModel):
    """One vector or a list of them, as JSON text.

    Unless a user wrote that text, it is a list with a line for each vector, which starts in the
    file at `lines` and `columns`.
    """

    json_text: str
    at: At
    lines: list[int] = []
    columns: list[int] = []


class Part(BaseModel):
    """Where a parameter, or a property at `path` inside one, goes in a request."""

    kind: str
    path: list[str]
    name: str = ""
    explode: bool = False
    style: str = "simple"
    allowReserved: bool = False
    encoding: str = ""
    is_required: bool = False
    is_constant: bool = False


class Piece(BaseModel):
    """A part of a multipart body, and the property that holds it."""

    name: str
    property: str
    is_list: bool
    body: "Body"
    headers: list[Part]


class Body(BaseModel):
    """The body of a request or a response."""

    kind: str
    type: int
    content_types: list[str]
    property: str | None = None
    type_property: str | None = None
    pieces: list[Piece] = []


class Header(BaseModel):
    """A response's header, and the property of a model that declares it."""

    name: str
    model: int
    property: str


class Scheme(BaseModel):
    """A way to authenticate."""

    id: str
    type: str
    scheme: str = ""
    name: str = ""
    where: str = ""


class Response(BaseModel):
    """A declared response. Its status is a number, a range or `*`."""

    status: str
    type: int
    headers: list[Header]
    has_metadata_in_body: bool = False
    body: Body | None = None


class Transport(BaseModel):
    """An operation's HTTP metadata. A view names a visibility, and `settled` is filled in later."""

    verb: str
    template: str
    parts: list[Part]
    body: Body | None = None
    responses: list[Response]
    request_view: str
    response_view: str
    auth: list[list[Scheme]]
    address: str = ""
    response_cookies: list[str] = []
    # Whether it has `implicitOptionality`, and the types in its body that this leaves unchanged.
    is_partial: bool = False
    kept_whole: list[str] = []
    settled: Settled | None = None


class Operation(Declaration):
    """An operation. `shown` has the names of its result's type and its parameters' types."""

    parameters: int
    returns: int
    shown: list[str]
    effects: dict[str, bool]
    vectors: list[Vectors]
    http: Transport | None


class Interface(Declaration):
    """An interface, which is a contract."""

    operations: list[Operation]


class Dump(BaseModel):
    """A compiled program. `declared` lists the users' own models, enums and unions."""

    files: list[str]
    errors: list[Complaint]
    types: list[Type]
    declared: list[int]
    interfaces: list[Interface]
    loose_operations: list[Declaration]
    versioned: list[tuple[str, str]] = []
