"""How an operation's arguments and result travel over HTTP. docs/http.md has the rules."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import quote

from .schema import Array, Enum, Field, Model, Nullable, Record, Scalar, Type, element

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
# The keys that lead to a value inside saved arguments, or inside a saved result.
Keys = tuple[str, ...]


class Binding(NamedTuple):
    """Where the value `at` some keys goes in a message, under `name`.

    Its type is a scalar other than `unknown`, an enum or, outside cookies, an array, a record or a
    model of those. `operator` and `explode` are those of RFC 6570.
    """

    parameter: Field
    where: str
    name: str
    at: Keys
    explode: bool = False
    operator: str = ""
    delimiter: str = ","

    @property
    def json_kind(self) -> str:
        """What its text, or that of each item, is in JSON: string, boolean or number."""
        type_ = element(self.parameter.type)
        if isinstance(type_, Enum):
            return "number" if type_.is_numeric else "string"
        if isinstance(type_, Scalar) and type_.limits.quoted:
            return "string"
        return type_.kind if type_.kind in ("string", "boolean") else "number"

    @property
    def is_object(self) -> bool:
        """Whether it is sent as keys and values."""
        return isinstance(self.parameter.type, Record | Model)

    @property
    def repeats(self) -> bool:
        """Whether it is a list that has its name before each item."""
        return self.explode and self.where == "query" and isinstance(self.parameter.type, Array)

    @property
    def absent_is_empty(self) -> bool:
        """Whether it is a list that a server takes for empty when it is left out."""
        field = self.parameter
        if self.where == "path" or not isinstance(field.type, Array):
            return False
        return field.default == [] if field.has_default else not field.optional


@dataclass
class Payload:
    """A body, or a part of one. Its content is `at` some keys, and a `binary` one is base64 there.

    `type_at` and `name_at` lead to a content type that replaces `media_type`, and to a file's name.
    A multipart body has `parts`, each of which starts from the member `key`.
    """

    form: Literal["json", "text", "binary", "multipart"]
    media_type: str
    at: Keys = ()
    type_at: Keys = ()
    name_at: Keys = ()
    parts: list["Part"] = field(default_factory=list)


class Part(NamedTuple):
    """A member of a multipart body. A list is sent as one part for each item."""

    key: str
    name: str
    is_list: bool
    payload: Payload


class Success(NamedTuple):
    """A declared 2xx response."""

    status: int
    has_body: bool


class Failure(NamedTuple):
    """The model in the body of a declared response whose status is from `low` to `high`."""

    low: int
    high: int
    type: Type


class Credential(NamedTuple):
    """Where the secret of a scheme goes, after `prefix`. Basic's is encoded as base64 first."""

    scheme: str
    where: str
    name: str
    prefix: str = ""


class Selector(NamedTuple):
    """The requests for an operation. `needs` has the places and names that tell a shared route."""

    verb: str
    path: str
    needs: tuple[tuple[str, str], ...] = ()

    @property
    def segments(self) -> list[list[str]]:
        """The path split at its slashes, and each part into text as sent and names by turns."""
        parts = map(PLACEHOLDER.split, self.path.removeprefix("/").split("/"))
        return [[p if index % 2 else as_sent(p) for index, p in enumerate(each)] for each in parts]

    @property
    def pattern(self) -> str:
        """A regular expression for the path as it is sent, with a group for each parameter."""
        return "".join("/" + "([^/]+)".join(map(re.escape, each[::2])) for each in self.segments)


def as_sent(text: str) -> str:
    """Escapes the text of a route."""
    return quote(text, safe="/%:@!$&'()*+,;=")


@dataclass
class Http:
    """An operation's route. In `path`, each `{name}` is a path binding's name.

    The request's body is the parameter `body`, or a JSON object of `body_members`, or absent. With
    `response_headers`, the result is a model of them and the body. Otherwise it is the body, and
    Nullable where only some successes have one. `auth` lists the sets of credentials that will do.
    A server gives it the requests that `selector` takes and none of its `rivals` does.
    """

    verb: str
    path: str
    place: str = ""
    fixed_query: str = ""
    bindings: list[Binding] = field(default_factory=list)
    body: Field | None = None
    body_members: list[Field] = field(default_factory=list)
    request: Payload | None = None
    successes: list[Success] = field(default_factory=list)
    response: Payload | None = None
    response_types: list[str] = field(default_factory=list)
    response_headers: list[Binding] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    auth: list[list[Credential]] = field(default_factory=list)
    address: str = ""
    needs: tuple[tuple[str, str], ...] = ()
    rivals: list[Selector] = field(default_factory=list)
    is_reachable: bool = True

    @property
    def selector(self) -> Selector:
        """The requests that it can take."""
        return Selector(self.verb, self.path, self.needs)

    @property
    def accept(self) -> str:
        """The Accept header. There is none with no body to come, or if a parameter sets it."""
        is_given = any(b.where == "header" and b.name.lower() == "accept" for b in self.bindings)
        if is_given or not self.response_types:
            return ""
        # A declared error is JSON, whatever the result is.
        for_errors = ["application/json"] if self.failures else []
        return ", ".join(dict.fromkeys([*self.response_types, *for_errors]))

    def body_type(self, result: Type) -> Type:
        """Returns the type that a response loads as: the result, less the null for no body."""
        is_mixed = not all(each.has_body for each in self.successes)
        return result.item if is_mixed and isinstance(result, Nullable) else result

    @property
    def pieces(self) -> list[str | Binding]:
        """The path's bindings, and the text between them as it is sent."""
        bindings = {each.name: each for each in self.bindings if each.where == "path"}
        return [
            bindings[piece] if index % 2 else as_sent(piece)
            for index, piece in enumerate(PLACEHOLDER.split(self.path))
            if piece
        ]

    @property
    def segments(self) -> list[list[str]]:
        """As for its selector."""
        return self.selector.segments

    def beyond_servers(self) -> list[str]:
        """Names what it has that a client can send, but that no generated server can take."""
        bindings = [*self.bindings, *self.response_headers]
        payloads = [each for each in (self.request, self.response) if each]
        places = [each.at for each in bindings] + [each.at for each in payloads]
        holds = {
            "a path parameter that is optional, reserved or not of the simple style": any(
                b.where == "path" and (b.operator or b.parameter.optional) for b in bindings
            ),
            "a model or a record outside the body": any(each.is_object for each in bindings),
            "a route with a fixed query": bool(self.fixed_query),
            "a route with two parameters in one segment": any(len(s) > 3 for s in self.segments),
            "HTTP metadata inside a model": any(at[1:] for at in places),
            "a multipart body": any(each.form == "multipart" for each in payloads),
            "a route that no required query or header parameter tells from another": (
                not self.is_reachable
            ),
        }
        return [what for what, does in holds.items() if does]
