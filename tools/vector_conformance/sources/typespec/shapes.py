"""Answers questions about the types of a dump, before they are translated."""

from .dump import Dump, Property, Type


class Shapes:
    """A dump's types, by index."""

    def __init__(self, dump: Dump) -> None:
        self._types = dump.types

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

    def constant(self, id_: int) -> str | None:
        """Returns the one string that a type allows, if it is such a type."""
        type_ = self[id_]
        if type_.kind in ("UnionVariant", "ModelProperty") and type_.base is not None:
            return self.constant(type_.base)
        return type_.value if isinstance(type_.value, str) else None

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

    def descendants(self, id_: int) -> list[int]:
        """Returns the models that extend a model, at any distance."""
        return [each for child in self[id_].derived for each in (child, *self.descendants(child))]

    def discriminator_above(self, id_: int) -> str | None:
        """Returns the discriminator that one of a model's bases declares."""
        return next(
            (each.discriminator for each in self.lineage(id_)[:-1] if each.discriminator), None
        )

    def title(self, id_: int) -> str:
        """Returns a type's name, followed by those of its template arguments."""
        return " ".join([self[id_].name, *map(self.title, self[id_].arguments)]).strip()
