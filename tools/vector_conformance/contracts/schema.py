"""The contract schema. docs/contracts.md says how its types load and save, in every language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple
from urllib.parse import quote

from ..core.values import Json
from . import naming

SAMPLES_CONTRACT = "Samples"
INTEGER_RANGES = {
    **{f"int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)},
}
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class Name(NamedTuple):
    """A name as written, and as ASCII identifiers that differ from their siblings' in any case.

    A language still has to keep clear of its own keywords.
    """

    text: str
    snake: str
    camel: str
    pascal: str


def name_among(text: str, taken: set[str]) -> Name:
    """Returns a name that differs from those made before with the same set."""
    joined = "".join(naming.words(text))
    spelled = text + naming.unique(joined, taken).removeprefix(joined)
    return Name(text, naming.snake(spelled), naming.camel(spelled), naming.pascal(spelled))


@dataclass(frozen=True)
class Scalar:
    """`kind` is string, boolean, float64, unknown (any JSON value), or one of INTEGER_RANGES."""

    kind: str


@dataclass(frozen=True)
class Array:
    """A list."""

    kind: ClassVar[str] = "array"
    item: "Type"


@dataclass(frozen=True)
class Record:
    """A map from strings."""

    kind: ClassVar[str] = "record"
    item: "Type"


@dataclass(frozen=True)
class Nullable:
    """`item` or null. The item is never `unknown`, and never nullable itself."""

    kind: ClassVar[str] = "nullable"
    item: "Type"


@dataclass(eq=False)
class Enum:
    """A closed set of strings. `members` maps each to its name."""

    kind: ClassVar[str] = "enum"
    name: Name
    doc: str
    members: dict[str, Name] = field(default_factory=dict)


@dataclass(eq=False)
class Field:
    """A model's field or an operation's parameter. `key` is its name in JSON.

    It is exactly one of: required; `optional`; or `has_default`. An optional one has a type that
    is not Nullable, since null and absence are the same to it. `default` is the saved form.
    `indirect` marks one through which a model contains itself with no array or record between.
    """

    name: Name
    key: str
    doc: str
    type: "Type"
    optional: bool = False
    has_default: bool = False
    default: Json = None
    indirect: bool = False
    samples: list[Json] = field(default_factory=list)

    @property
    def held(self) -> "Type":
        """The type of its value once loaded, where null stands for absence."""
        return nullable(self.type) if self.optional else self.type

    @property
    def required(self) -> bool:
        """Whether loading fails without it. Otherwise it becomes `default`."""
        return not self.has_default and self.held != nullable(self.held)


class Tag(NamedTuple):
    """The constant member that tells a union's variants apart. It is not among the fields."""

    name: Name
    key: str
    value: str


@dataclass(eq=False)
class Model:
    """An object. `fields` includes those of `base`, first; none of those is redefined."""

    kind: ClassVar[str] = "model"
    name: Name
    doc: str
    fields: list[Field] = field(default_factory=list)
    base: "Model | None" = None
    tag: Tag | None = None

    @property
    def own_fields(self) -> list[Field]:
        """The fields that `base` does not have."""
        return self.fields[len(self.base.fields) if self.base else 0 :]


@dataclass(eq=False)
class Union:
    """One of several models, each with a tag under the same `key`. They may be in other unions."""

    kind: ClassVar[str] = "union"
    name: Name
    doc: str
    key: str
    variants: list[Model] = field(default_factory=list)

    @property
    def cases(self) -> list[tuple[str, tuple[Name, Model]]]:
        """Each variant's tag, with its name among the others and its model."""
        taken: set[str] = set()
        tagged = [(each.tag.value, each) for each in self.variants if each.tag]
        return [(tag, (name_among(tag, taken), each)) for tag, each in tagged]


Named = Enum | Model | Union
Type = Scalar | Array | Record | Nullable | Named
STRING, UNKNOWN = Scalar("string"), Scalar("unknown")


def nullable(item: Type) -> Type:
    """Returns the type that also allows null."""
    return item if item == UNKNOWN or isinstance(item, Nullable) else Nullable(item)


def element(type_: Type) -> Type:
    """Returns the item of an array, or else the type itself."""
    return type_.item if isinstance(type_, Array) else type_


class Binding(NamedTuple):
    """Where a parameter goes in a request, under `name`.

    Its type is a scalar other than `unknown`, an enum or, outside cookies, an array of those. An
    array is joined with commas or, with `explode` in a query, repeats its name.
    """

    parameter: Field
    where: Literal["path", "query", "header", "cookie"]
    name: str
    explode: bool

    @property
    def json_kind(self) -> str:
        """What its text, or that of each item, is in JSON: string, boolean or number."""
        kind = element(self.parameter.type).kind
        return {"enum": "string", "string": "string", "boolean": "boolean"}.get(kind, "number")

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


class Success(NamedTuple):
    """A declared 2xx response. With a body, that holds the operation's result."""

    status: int
    has_body: bool


@dataclass
class Http:
    """An operation's route. In `path`, each `{name}` is a path binding's name.

    The request's body is the parameter `body` itself, or a JSON object of `body_members`, or
    absent. A body is JSON unless it is marked as text, which only a string can be. Where some
    successes have a body and some have none, the result is Nullable.
    """

    verb: str
    path: str
    bindings: list[Binding] = field(default_factory=list)
    body: Field | None = None
    body_members: list[Field] = field(default_factory=list)
    request_is_text: bool = False
    successes: list[Success] = field(default_factory=list)
    response_is_text: bool = False

    @property
    def pieces(self) -> list[str | Binding]:
        """The path's bindings, and the text between them as it is sent."""
        bindings = {each.name: each for each in self.bindings if each.where == "path"}
        return [
            bindings[piece] if index % 2 else quote(piece, safe="/%:@!$&'()*+,;=")
            for index, piece in enumerate(_PLACEHOLDER.split(self.path))
            if piece
        ]

    @property
    def segments(self) -> list[list[str]]:
        """The path split at its slashes, and each part into text and names by turns."""
        return [_PLACEHOLDER.split(each) for each in self.path.removeprefix("/").split("/")]

    @property
    def precedence(self) -> list[tuple[bool, int]]:
        """Sorts routes in the order in which to try them: a literal segment before a name."""
        return [(len(each) > 1, -len("".join(each[::2]))) for each in self.segments]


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
    http: Http | None


@dataclass(eq=False)
class Contract:
    """An interface. Either all of its operations have `http`, or none has."""

    name: Name
    doc: str
    operations: list[Operation]

    @property
    def is_http(self) -> bool:
        """Whether a client and a server can be generated for it."""
        return any(operation.http for operation in self.operations)

    @property
    def with_effects(self) -> list[Operation]:
        """The operations that its table of effects lists."""
        return [each for each in self.operations if each.atomic or each.non_fatal]


@dataclass
class Schema:
    """Everything to generate. Types and contracts differ in name. A base precedes its heirs."""

    enums: list[Enum] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    unions: list[Union] = field(default_factory=list)
    contracts: list[Contract] = field(default_factory=list)

    @property
    def named(self) -> list[Named]:
        """The enums, models and unions."""
        return [*self.enums, *self.models, *self.unions]

    @property
    def operations(self) -> list[Operation]:
        """The operations of every contract."""
        return [each for contract in self.contracts for each in contract.operations]

    @property
    def every_model(self) -> list[Model]:
        """The models, and those of operations' arguments."""
        return [*self.models, *(each.arguments for each in self.operations)]

    @property
    def is_http(self) -> bool:
        """Whether any contract is."""
        return any(contract.is_http for contract in self.contracts)

    @property
    def sampled(self) -> dict[str, Model]:
        """The models that have round-trip vectors, by the key of their adapter."""
        return {
            f"{SAMPLES_CONTRACT}.{model.name.pascal}": model
            for model in self.models
            if any(each.samples for each in model.fields)
        }

    @property
    def type_names(self) -> set[str]:
        """Every type and contract, in Pascal case. The models of operations' arguments count."""
        types: list[Named | Contract] = [*self.named, *self.every_model, *self.contracts]
        return {each.name.pascal for each in types}

    def unions_of(self, model: Model) -> Iterable[Union]:
        """Returns the unions of which a model is a variant."""
        return [union for union in self.unions if model in union.variants]
