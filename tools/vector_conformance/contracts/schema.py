"""The contract schema. docs/contracts.md says how its types load and save, in every language."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ..core.values import Json
from . import naming

if TYPE_CHECKING:
    from .http import Http

SAMPLES_CONTRACT = "Samples"
INTEGER_RANGES = {
    **{f"int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)},
}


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
class Limits:
    """What narrows a type. Only the table has a use for it.

    `low` and `high` bound a number or a length, and `above` and `below` do so exclusively.
    `format` is a key of FORMATS. A `quoted` number is a string in JSON.
    """

    low: float | None = None
    high: float | None = None
    above: float | None = None
    below: float | None = None
    patterns: tuple[str, ...] = ()
    format: str | None = None
    values: tuple[str | float | bool, ...] = ()
    aliases: tuple[tuple[str, str], ...] = ()
    quoted: bool = False


class Keyed(NamedTuple):
    """How a named collection is an object. `entries` has templates for scalars, by JSON type."""

    key: str
    entries: dict[str, Json]
    shorthand: str | None


@dataclass(frozen=True)
class Scalar:
    """`kind` is string, boolean, float64, decimal, unknown (any JSON), or in INTEGER_RANGES."""

    kind: str
    limits: Limits = field(default=Limits(), compare=False)


@dataclass(frozen=True)
class Array:
    """A list."""

    kind: ClassVar[str] = "array"
    item: "Type"
    limits: Limits = field(default=Limits(), compare=False)
    keyed: Keyed | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Record:
    """A map from strings."""

    kind: ClassVar[str] = "record"
    item: "Type"
    limits: Limits = field(default=Limits(), compare=False)


@dataclass(frozen=True)
class Nullable:
    """`item` or null. The item is never `unknown`, and never nullable itself."""

    kind: ClassVar[str] = "nullable"
    item: "Type"


@dataclass(frozen=True)
class Omissible:
    """Absent, null or `item`. It is only ever what a clearable field holds."""

    kind: ClassVar[str] = "omissible"
    item: "Type"


@dataclass(eq=False)
class Declared:
    """What has a name of its own, which differs from all others whatever their namespaces."""

    name: Name
    doc: str
    namespace: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass(eq=False)
class Enum(Declared):
    """A closed set of strings, or of 32-bit integers. `members` maps each to its name."""

    kind: ClassVar[str] = "enum"
    members: dict[Any, Name] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)

    @property
    def is_numeric(self) -> bool:
        """Whether its values are integers."""
        return any(isinstance(value, int) for value in self.members)


@dataclass(eq=False)
class Field:
    """A model's field or an operation's parameter. `key` is its name in JSON and the plain form.

    It is exactly one of: required; `optional`; or `has_default`. An optional one has a type that
    is not Nullable, and null is absence to it unless it is `clearable`. `default` is the saved
    form. The field that `is_rest` is a record of the keys that no other field has.
    `indirect` marks one through which a model contains itself with no array or record between.
    `known_as` has its name for each provider.
    """

    name: Name
    key: str
    doc: str
    type: "Type"
    optional: bool = False
    clearable: bool = False
    has_default: bool = False
    default: Json = None
    is_rest: bool = False
    indirect: bool = False
    samples: list[Json] = field(default_factory=list)
    known_as: dict[str, str] = field(default_factory=dict)

    @property
    def held(self) -> "Type":
        """The type of its value once loaded, where null stands for absence."""
        if self.clearable:
            return Omissible(nullable(self.type))
        return nullable(self.type) if self.optional else self.type

    @property
    def wrapped(self) -> "Type":
        """As `held`, for a language whose `unknown` cannot stand for absence."""
        return Nullable(self.type) if self.optional and not self.clearable else self.held

    @property
    def present(self) -> "Type":
        """The type of its value when that is neither absent nor null."""
        return self.type.item if isinstance(self.type, Nullable) else self.type

    @property
    def is_option(self) -> bool:
        """Whether a client's caller may leave it out, as a parameter."""
        return self.optional or self.has_default

    @property
    def required(self) -> bool:
        """Whether loading fails without it. Otherwise it becomes `default`."""
        return not (self.has_default or self.optional) and self.type != nullable(self.type)


class Tag(NamedTuple):
    """A constant member that tells a union's variants apart. It is not among the fields."""

    name: Name
    key: str
    value: str


class Factory(NamedTuple):
    """A static constructor. The table's entry for `arguments` has its template."""

    name: Name
    arguments: "Model"
    template: Json


class Helper(NamedTuple):
    """A method of a model that its users write by hand."""

    name: Name
    doc: str
    arguments: "Model"
    result: "Type | None"


@dataclass(eq=False)
class Loadable(Declared):
    """A model or a union. `parent` is what it extends, and `coercions` has templates by JSON type.

    A field that it inherits is the same object as its parent's.
    """

    _: KW_ONLY
    fields: list[Field] = field(default_factory=list)
    parent: "Model | Union | None" = None
    coercions: dict[str, Json] = field(default_factory=dict)
    factories: list[Factory] = field(default_factory=list)
    helpers: list[Helper] = field(default_factory=list)


@dataclass(eq=False)
class Model(Loadable):
    """An object. `base` is its parent, if that is a model with no tag and no field redefined.

    The variant that `is_base` stands for its parent itself, a base that is not abstract. A language
    with subclasses may make one class of the two.
    """

    kind: ClassVar[str] = "model"
    base: "Model | None" = None
    tags: list[Tag] = field(default_factory=list)
    is_base: bool = False

    @property
    def own_fields(self) -> list[Field]:
        """The fields that `base` does not have."""
        return [each for each in self.fields if not self.base or each not in self.base.fields]

    @property
    def has_wire_names(self) -> bool:
        """Whether it gets `toWire`."""
        return any(each.known_as for each in self.fields)


@dataclass(eq=False)
class Union(Loadable):
    """One of several models, told apart by the string under `key`. They may be in other unions.

    `variants` has every model that it can be, through nested unions too. One that takes several
    tags has the key as a field. In a hierarchy, which has a `tag_name`, the union is an ancestor
    of each variant, and `fields` are those that all of them have.
    """

    kind: ClassVar[str] = "union"
    key: str
    tag_name: Name | None = None
    dispatch: dict[str, "Model | Union"] = field(default_factory=dict)
    otherwise: "Model | Union | None" = None
    untagged: "Model | Union | None" = None

    @property
    def branches(self) -> list["Model | Union"]:
        """The models and nested unions directly below it, each once."""
        others = [self.otherwise] if self.otherwise else []
        return list(dict.fromkeys([*self.dispatch.values(), *others]))

    @property
    def variants(self) -> list[Model]:
        """The models, each once."""
        nested = (each.variants if isinstance(each, Union) else [each] for each in self.branches)
        return list(dict.fromkeys(model for each in nested for model in each))

    @property
    def cases(self) -> list[tuple[str, tuple[Name, Model]]]:
        """Each variant's tag or else `other`, with its name among the others and its model."""
        taken: set[str] = set()
        tags = {each: tag for tag, each in reversed(self.dispatch.items())}
        found = []
        for each in self.variants:
            nested = each.name.text if each not in tags and each is not self.otherwise else "other"
            tag = tags.get(each, nested)
            found.append((tag, (name_among(tag, taken), each)))
        return found


@dataclass(eq=False)
class Choice(Declared):
    """An untagged union. No case is Nullable or `unknown`, but two may have one type."""

    kind: ClassVar[str] = "choice"
    cases: list[tuple[Name, "Type"]] = field(default_factory=list)


Named = Enum | Model | Union | Choice
Container = Array | Record | Nullable | Omissible
Type = Scalar | Container | Named
STRING, UNKNOWN = Scalar("string"), Scalar("unknown")


def nullable(item: Type) -> Type:
    """Returns the type that also allows null."""
    return item if item == UNKNOWN or isinstance(item, Nullable) else Nullable(item)


def innermost(type_: Type) -> Scalar | Named:
    """Returns what is inside all containers."""
    return innermost(type_.item) if isinstance(type_, Container) else type_


def element(type_: Type) -> Type:
    """Returns the item of an array, or else the type itself."""
    return type_.item if isinstance(type_, Array) else type_


def depth(each: Model | Union) -> int:
    """Returns how many ancestors it has."""
    return 1 + depth(each.parent) if each.parent else 0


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


@dataclass
class Schema:
    """Everything to generate. Types and contracts differ in name. A base precedes its heirs."""

    enums: list[Enum] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    unions: list[Union] = field(default_factory=list)
    contracts: list[Contract] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    def add(self, each: Named | Contract) -> None:
        """Appends to the list of its kind."""
        lists: dict[type, list[Any]] = {
            Enum: self.enums,
            Model: self.models,
            Union: self.unions,
            Choice: self.choices,
            Contract: self.contracts,
        }
        lists[type(each)].append(each)

    @property
    def loadables(self) -> list[Model | Union]:
        """The models and unions, each after its parent."""
        every: list[Model | Union] = [*self.unions, *self.models]
        return sorted(every, key=depth)

    @property
    def with_factories(self) -> list[Model | Union]:
        """The models and unions that have some."""
        return [each for each in self.loadables if each.factories]

    @property
    def with_helpers(self) -> list[Model | Union]:
        """The models and unions that have some."""
        return [each for each in self.loadables if each.helpers]

    @property
    def named(self) -> list[Named]:
        """The enums, models, unions and choices."""
        return [*self.enums, *self.models, *self.unions, *self.choices]

    @property
    def declared(self) -> list[Named | Contract]:
        """The named types and the contracts."""
        return [*self.named, *self.contracts]

    @property
    def operations(self) -> list[Operation]:
        """The operations of every contract."""
        return [each for contract in self.contracts for each in contract.operations]

    @property
    def every_model(self) -> list[Model]:
        """The models, and those of the arguments of operations and factories."""
        made = [factory.arguments for each in self.with_factories for factory in each.factories]
        return [*self.models, *(each.arguments for each in self.operations), *made]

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
            if any(each.samples for each in model.fields) and not model.is_base
        }

    @property
    def type_names(self) -> set[str]:
        """Every type and contract, in Pascal case. The models of operations' arguments count."""
        return {each.name.pascal for each in (*self.declared, *self.every_model)}
