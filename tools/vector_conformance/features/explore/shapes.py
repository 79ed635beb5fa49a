"""What an operation's inputs look like, as its contract declares it or its vectors show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...core.values import Json, Place, quote
from .trees import is_variable, kind_of

_EVERY_KIND = frozenset(("null", "boolean", "number", "string", "array", "object"))
_MOST_EXAMPLES = 200
_MOST_FIELDS = 40


@dataclass(eq=False)
class Shape:
    """The values at one position.

    An object has `fields`, or else any keys with `entries` as their values. `variants` are the
    objects of a union. `bounds` makes a number an integer.
    """

    kinds: frozenset[str]
    fields: dict[str, "Shape"] = field(default_factory=dict)
    required: frozenset[str] = frozenset()
    entries: "Shape | None" = None
    items: "Shape | None" = None
    variants: list["Shape"] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)
    bounds: tuple[int, int] | None = None
    examples: list[Json] = field(default_factory=list)

    def of(self, value: Json) -> "Shape":
        """Returns the variant that a value has."""
        return next((each for each in self.variants if each.fits(value)), self)

    def below(self, key: str | int) -> "Shape":
        """Returns the shape of a member or an element."""
        if isinstance(key, int):
            return self.items or anything()
        return self.fields.get(key) or self.entries or anything()

    def at(self, value: Json, place: Place) -> "Shape":
        """Returns the shape of one place in a value."""
        shape = self
        for key in place:
            shape, value = (shape.of(value) if shape.variants else shape).below(key), value[key]
        return shape.of(value) if shape.variants else shape

    def fits(self, value: Json, loosely: bool = False) -> bool:
        """`loosely`, a field may also be null or absent, and an integer may be any number."""
        kind = kind_of(value)
        if self.items is self or is_variable(value) or (loosely and value is None):
            return True
        if kind not in self.kinds:
            return False
        if kind == "array":
            return all(self.below(0).fits(each, loosely) for each in value)
        if kind == "object":
            return self._holds(value, loosely)
        if kind == "number" and self.bounds and not loosely:
            return type(value) is int and self.bounds[0] <= value <= self.bounds[1]
        return value is None or not self.choices or value in self.choices

    def _holds(self, value: dict[str, Json], loosely: bool) -> bool:
        if self.variants:
            return any(each.fits(value, loosely) for each in self.variants)
        if not (loosely or self.required <= value.keys()):
            return False
        for key, member in value.items():
            shape = self.fields.get(key) or self.entries
            if shape is None or not shape.fits(member, loosely):
                return False
        return True

    def field_names(self) -> frozenset[str]:
        """Returns the name of every field, at any depth."""
        seen, waiting = {self}, [self]
        while waiting:
            shape = waiting.pop()
            for each in (*shape.fields.values(), shape.entries, shape.items, *shape.variants):
                if each and each not in seen:
                    seen.add(each)
                    waiting.append(each)
        return frozenset(name for shape in seen for name in shape.fields)


def anything() -> Shape:
    """Returns the shape of every JSON value."""
    shape = Shape(_EVERY_KIND)
    shape.entries = shape.items = shape
    return shape


def inferred(values: Sequence[Json], depth: int = 0) -> Shape:
    """Returns the narrowest likely shape. Where values are of mixed kinds, anything goes."""
    values = ["" if is_variable(each) else each for each in values]
    kinds = frozenset(map(kind_of, values))
    if len(kinds - {"null"}) != 1:
        return anything()
    shape = Shape(kinds)
    if "number" in kinds and not any(type(each) is float for each in values):
        shape.bounds = (-(2**63), 2**64 - 1)
    elif "array" in kinds:
        shape.items = inferred([item for each in values for item in each or ()], depth + 1)
    elif "object" in kinds:
        _infer_members(shape, [each for each in values if each is not None], depth)
    return shape


def _infer_members(shape: Shape, objects: list[dict[str, Json]], depth: int) -> None:
    """An object is a map if its keys change from one vector to the next."""
    by_key: dict[str, list[Json]] = {}
    for each in objects:
        for key, member in each.items():
            by_key.setdefault(key, []).append(member)
    common = frozenset(key for key, seen in by_key.items() if len(seen) == len(objects))
    # Options come and go too, but each is used often and keeps its own kind of value.
    uses = sum(map(len, by_key.values())) / max(len(by_key), 1)
    is_record = bool(common) or (depth == 0 and uses >= 2 and len(by_key) <= _MOST_FIELDS)
    if depth and len({quote(each) for each in objects}) < 2:
        is_record = False  # One example does not tell.
    if not is_record:
        shape.entries = inferred([one for seen in by_key.values() for one in seen], depth + 1)
        return
    shape.required = common
    for key, seen in by_key.items():
        shape.fields[key] = inferred(seen, depth + 1)
        if key not in common:
            shape.fields[key].kinds |= {"null"}


def add_examples(shape: Shape, value: Json) -> None:
    """Remembers each part of a value at its position, as a piece for other inputs."""
    if is_variable(value):
        return
    if len(shape.examples) < _MOST_EXAMPLES and value not in shape.examples:
        shape.examples.append(value)
    shape = shape.of(value)
    if isinstance(value, dict):
        for key, member in value.items():
            add_examples(shape.below(key), member)
    elif isinstance(value, list):
        for member in value:
            add_examples(shape.below(0), member)
