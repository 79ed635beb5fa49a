"""The types that are made of others: containers, enums, models and unions."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, NamedTuple

from ...core.values import Json
from .names import Name, name_among
from .scalars import UNKNOWN, Limits, Scalar


class Keyed(NamedTuple):
    """How a named collection is an object. `entries` has templates for scalars, by JSON type."""

    key: str
    entries: dict[str, Json]
    shorthand: str | None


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
