"""Answers questions about the types of a dump, before they are translated."""

import json
from collections.abc import Iterator

from .dump import Dump, Property, Type


class Shapes:
    """A dump's types, by index."""

    def __init__(self, dump: Dump) -> None:
        self._types = [each.model_copy() for each in dump.types]

    def __len__(self) -> int:
        return len(self._types)

    def add(self, type_: Type) -> int:
        """Adds a type that the program only implies, and returns its index."""
        self._types.append(type_)
        return len(self._types) - 1

    def __getitem__(self, id_: int) -> Type:
        return self._types[id_]

    def lineage(self, id_: int) -> list[Type]:
        """Returns a type after its bases."""
        base = self[id_].base
        return [*(self.lineage(base) if base is not None else []), self[id_]]

    def properties(self, id_: int) -> list[Property]:
        """Returns a model's properties, inherited ones first."""
        found = {each.name: each for model in self.lineage(id_) for each in model.properties}
        return [each for each in found.values() if not self.is_intrinsic(each.type, "never")]

    def is_intrinsic(self, id_: int, *names: str) -> bool:
        """Tells `null`, `void`, `never` and `unknown`."""
        return self[id_].kind == "Intrinsic" and self[id_].name in names

    def literal(self, id_: int) -> str | float | bool | None:
        """Returns the one value that a type allows, if it is such a type."""
        type_ = self[id_]
        if type_.kind in ("UnionVariant", "ModelProperty") and type_.base is not None:
            return self.literal(type_.base)
        return json.loads(type_.literal) if type_.literal else None

    def constant(self, id_: int) -> str | None:
        """Returns the one string that a type allows, if it is such a type."""
        value = self.literal(id_)
        return value if isinstance(value, str) else None

    def strings(self, id_: int) -> list[str] | None:
        """Returns the strings that a type allows, if it allows only some."""
        choices = [variant for _, variant in self.choices(id_)] or [id_]
        found = [value for each in choices if (value := self.constant(each)) is not None]
        return found if len(found) == len(choices) else None

    def property(self, id_: int, name: str) -> Property | None:
        """Returns a model's property, which may be inherited."""
        return next((each for each in self.properties(id_) if each.name == name), None)

    def scalar_names(self, id_: int) -> list[str]:
        """Returns the standard scalars that a type is or extends, the nearest first."""
        lineage = self.lineage(id_) if self[id_].kind == "Scalar" else []
        return [each.name for each in reversed(lineage) if each.is_standard]

    def indexed(self, id_: int) -> tuple[str, int] | None:
        """Returns `string` for a record or `integer` for an array, and the type of its items."""
        lineage = self.lineage(id_) if self[id_].kind == "Model" else []
        pairs = ((each.key, each.item) for each in reversed(lineage))
        return next(((key, item) for key, item in pairs if key and item is not None), None)

    def mentioned(self, id_: int) -> Iterator[int]:
        """Yields the types that must be generated with a type."""
        type_ = self[id_]
        yield from (each.type for each in type_.properties)
        yield from (variant for _, variant in type_.variants)
        yield from (each for each in (type_.base, type_.item) if each is not None)
        if type_.discriminator or self.discriminator_above(id_):
            yield from type_.derived

    def constants(self, id_: int) -> dict[str, str]:
        """Returns a model's required properties that allow one string, by name."""
        pairs = [(p.name, self.constant(p.type)) for p in self.properties(id_) if not p.optional]
        return {name: value for name, value in pairs if value is not None}

    def choices(self, id_: int) -> list[tuple[str, int]]:
        """Returns the variants of a union or an enum, with those of nested plain ones."""
        found = []
        for name, variant in self[id_].variants:
            nested = self[variant].kind in ("Union", "Enum") and not self[variant].discriminator
            found += self.choices(variant) if nested else [(name, variant)]
        return found

    def without_null(self, variants: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """Returns the variants that have a value."""
        return [each for each in variants if not self.is_intrinsic(each[1], "null")]

    def discriminator_above(self, id_: int) -> str | None:
        """Returns the nearest discriminator that one of a model's bases declares."""
        bases = reversed(self.lineage(id_)[:-1])
        return next((each.discriminator for each in bases if each.discriminator), None)

    def title(self, id_: int) -> str:
        """Returns a type's name, followed by those of its template arguments."""
        return " ".join(
            [self[id_].name or self.constant(id_) or "", *map(self.title, self[id_].arguments)]
        ).strip()
