"""Translates models with `@discriminator`, and their subtypes."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...contracts.schema import (
    STRING,
    UNKNOWN,
    Field,
    Limits,
    Model,
    Name,
    Scalar,
    Union,
    name_among,
)
from .dump import Property

if TYPE_CHECKING:
    from .types import Types


class Hierarchies:
    """A base whose subtypes claim tags is a union. Without any, it is a plain model."""

    def __init__(self, types: "Types") -> None:
        self._types, self._shapes = types, types.shapes

    def key(self, id_: int) -> str | None:
        """Returns the property on which a model dispatches to its subtypes, if it does."""
        type_ = self._shapes[id_]
        key = type_.discriminator or self._shapes.discriminator_above(id_)
        if type_.kind != "Model" or key is None or key in self._shapes.constants(id_):
            return None
        return key if any(self._claims(id_, key)) else None

    def keys(self, id_: int) -> set[str]:
        """Returns the properties on which a model or its bases dispatch."""
        base, key = self._shapes[id_].base, self.key(id_)
        return (set() if base is None else self.keys(base)) | ({key} if key else set())

    def _claims(self, id_: int, key: str) -> Iterator[tuple[str, int]]:
        """Yields each tag with the subtype that takes it. One that only inherits it is none."""
        for child in self._shapes[id_].derived:
            own = next((each for each in self._shapes[child].properties if each.name == key), None)
            tags = (own and self._shapes.strings(own.type)) or []
            below = [] if len(tags) == 1 else list(self._claims(child, key))
            yield from below
            yield from ((tag, child) for tag in tags if tag not in dict(below))

    def tag_field(self, each: Property, name: Name) -> Field:
        """Returns the field in which a variant that takes several tags keeps its own."""
        values = self._shapes.strings(each.type) or []
        limits = Limits(values=() if "*" in values else tuple(values))
        field = Field(name, each.wire_name, each.doc, Scalar("string", limits))
        if each.default is not None:
            field.has_default, field.default = True, json.loads(each.default)
        self._types.annotate(field, each)
        return field

    def union(self, id_: int, title: str, key: str) -> Union:
        """Translates a base."""
        types, type_ = self._types, self._shapes[id_]
        claims = list(self._claims(id_, key))
        declared = self._shapes.property(id_, key)
        tag = declared or self._shapes.property(claims[0][1], key)
        wire_name = tag.wire_name if tag else key
        union = Union(types.name(type_, title), type_.doc, wire_name, namespace=type_.namespace)
        union.tag_name = name_among(key, set())
        types.done[id_], types.sources[union] = union, id_
        types.schema.unions.append(union)
        union.parent = types.parent(id_, union.name)
        for value, child in claims:
            variant = types.type(child, f"{title} {value}", type_.at)
            if not isinstance(variant, Model | Union):
                continue
            if value == "*":
                union.otherwise = variant
            elif union.dispatch.setdefault(value, variant) is not variant:
                types.refuse(self._shapes[child].at, f"a second variant with the tag {value!r}")
        own = Model(union.name, type_.doc, namespace=type_.namespace, parent=union)
        types.fill(own, id_)
        union.fields = [each for each in own.fields if each.key != wire_name and not each.is_rest]
        if declared and not union.otherwise and self._has_others(id_, declared, union):
            union.otherwise = self._carrier(own, id_)
        if declared and declared.default is not None:
            union.untagged = union.dispatch.get(json.loads(declared.default), union.otherwise)
        return union

    def _has_others(self, id_: int, tag: Property, union: Union) -> bool:
        """Tells whether a base takes some tag that no subtype claims."""
        values = self._shapes.strings(tag.type)
        if not self._shapes[id_].discriminator and values is None:
            return False  # Between a base and its variants, an open tag is the base's.
        if "@abstract" in self._shapes[id_].decorators:
            return values is None
        return values is None or not set(values) <= union.dispatch.keys()

    def _carrier(self, model: Model, id_: int) -> Model:
        model.is_base = "@abstract" not in self._shapes[id_].decorators
        prefix = "Other" if model.is_base else "Unknown"
        model.doc = f"A {model.name.pascal} whose tag no subtype claims."
        model.name = self._types.name(None, f"{prefix} {model.name.text}")
        self._types.keep_other_keys(model, UNKNOWN)
        self._types.places[model] = self._shapes[id_].at
        self._types.schema.models.append(model)
        for field in model.fields:
            if isinstance(model.parent, Union) and field.key == model.parent.key:
                field.type = STRING if self._shapes[id_].discriminator else field.type
                field.samples = []  # A sample of the tag is most likely one that is claimed.
        return model
