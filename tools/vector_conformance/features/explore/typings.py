"""The shapes of inputs, from a TypeSpec or protobuf contract."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...contracts import schema
from ...core.plan import Operation
from .seeds import Typing
from .shapes import Shape, anything

if TYPE_CHECKING:
    from ...sources.protobuf.services import Services
    from ...sources.typespec.dump import Dump

_KINDS = {"string": "string", "boolean": "boolean", "float64": "number"}


class Typings:
    """Gives each operation the type of its input, if some contract declares one."""

    def __init__(self, dumps: Sequence["Dump"] = (), services: Sequence["Services"] = ()) -> None:
        self._dumps, self._services = dumps, services
        self._made: dict[schema.Model, Shape] = {}

    def of(self, operation: Operation) -> Typing | None:
        """Returns None where only the vectors tell what an input looks like."""
        if model := self._models.get(operation.key):
            return Typing(self._shape(model))
        for services in self._services:
            if rpc := services.rpc(operation.contract, operation.name):
                from .messages import typing_of

                return typing_of(rpc.input_type)
        return None

    @functools.cached_property
    def _models(self) -> dict[str, schema.Model]:
        models: dict[str, schema.Model] = {}
        for dump in self._dumps:
            from ...sources.typespec import interfaces

            translated = interfaces.translate(dump).schema
            models |= translated.sampled
            models |= {each.key: each.arguments for each in translated.operations}
        return models

    def _shape(self, type_: schema.Type) -> Shape:
        match type_:
            case schema.Scalar(kind) if kind in schema.INTEGER_RANGES:
                return Shape(frozenset({"number"}), bounds=schema.INTEGER_RANGES[kind])
            case schema.Scalar(kind) if kind in _KINDS:
                return Shape(frozenset({_KINDS[kind]}))
            case schema.Enum(members=members):
                return Shape(frozenset({"string"}), choices=list(members))
            case schema.Array(item):
                return Shape(frozenset({"array"}), items=self._shape(item))
            case schema.Record(item):
                return Shape(frozenset({"object"}), entries=self._shape(item))
            case schema.Nullable(item):
                inner = self._shape(item)
                # The copy shares `fields`, which a model that holds itself has yet to fill.
                return dataclasses.replace(inner, kinds=inner.kinds | {"null"})
            case schema.Union(variants=variants):
                return Shape(frozenset({"object"}), variants=list(map(self._shape, variants)))
            case schema.Model():
                return self._made.get(type_) or self._model(type_)
        return anything()

    def _model(self, model: schema.Model) -> Shape:
        required = [each.key for each in model.fields if not (each.optional or each.has_default)]
        required += [tag.key for tag in model.tags]
        shape = self._made[model] = Shape(frozenset({"object"}), required=frozenset(required))
        for tag in model.tags:
            shape.fields[tag.key] = Shape(frozenset({"string"}), choices=[tag.value])
        for each in model.fields:
            shape.fields[each.key] = self._shape(each.held)
        return shape
