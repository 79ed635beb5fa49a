"""What an operation's inputs look like, as its contract declares it or its vectors show it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ...core.relations import by_key, reachable
from ...core.values import Json, Place
from .trees import WORD, is_variable, kind_of, walk

_EVERY_KIND = frozenset(("null", "boolean", "number", "string", "array", "object"))
_MOST_EXAMPLES = 200
_MOST_FIELDS = 40


@dataclass(eq=False)
class Shape:
    """The values at one position.

    An object has `fields`, or else any keys with `entries` as their values. With both, other keys
    fit only loosely. `variants` are the objects of a union. `bounds` makes a number an integer.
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
        """`loosely`, a field may be null, absent or unknown, and an integer may be any number."""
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
            shape = self.fields.get(key) or (self.entries if loosely or not self.fields else None)
            if shape is None or not shape.fits(member, loosely):
                return False
        return True

    def field_names(self) -> frozenset[str]:
        """Returns the name of every field, at any depth."""

        def inside(shape: Shape) -> Iterable[Shape]:
            held = (*shape.fields.values(), shape.entries, shape.items, *shape.variants)
            return filter(None, held)

        return frozenset(name for shape in reachable([self], inside) for name in shape.fields)


def anything() -> Shape:
    """Returns the shape of every JSON value."""
    shape = Shape(_EVERY_KIND)
    shape.entries = shape.items = shape
    return shape


def inferred(inputs: Sequence[Json]) -> Shape:
    """Returns the narrowest likely shape. Where values are of mixed kinds, anything goes."""
    texts = (part for each in inputs for _, part in walk(each) if isinstance(part, str))
    return _inferred(inputs, {word for text in texts for word in WORD.findall(text)}, True)


def _inferred(values: Sequence[Json], words: set[str], is_top: bool = False) -> Shape:
    values = ["" if is_variable(each) else each for each in values]
    kinds = frozenset(map(kind_of, values))
    if len(kinds - {"null"}) != 1:
        return anything()
    shape = Shape(kinds)
    if "number" in kinds and not any(type(each) is float for each in values):
        shape.bounds = (-(2**63), 2**64 - 1)
    elif "array" in kinds:
        shape.items = _inferred([item for each in values for item in each or ()], words)
    elif "object" in kinds:
        _infer_members(shape, [each for each in values if each is not None], words, is_top)
    return shape


def _infer_members(shape: Shape, objects: list[Json], words: set[str], is_top: bool) -> None:
    by_name = by_key(member for each in objects for member in each.items())
    common = frozenset(key for key, seen in by_name.items() if len(seen) == len(objects))
    entries = _inferred([one for seen in by_name.values() for one in seen], words)
    if _are_fields(by_name, common, words, is_top, is_mixed=entries.items is entries):
        shape.required, shape.entries = common, anything()
        shape.fields = {key: _inferred(seen, words) for key, seen in by_name.items()}
        for key in by_name.keys() - common:
            shape.fields[key].kinds |= {"null"}
    else:
        shape.entries = entries


def _are_fields(
    by_name: dict[str, list[Json]],
    common: frozenset[str],
    words: set[str],
    is_top: bool,
    is_mixed: bool,
) -> bool:
    """Tells the keys of a record from those of a map. `words` are all that occur in strings."""
    if is_top and common:
        return True
    if not by_name or len(by_name) > _MOST_FIELDS or 2 * len(by_name.keys() & words) > len(by_name):
        return False  # Keys that some text refers to are the user's own names.
    return is_mixed or (bool(common) and any(len(seen) > 1 for seen in by_name.values()))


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
