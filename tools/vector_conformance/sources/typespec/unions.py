"""Translates unions, enums and literals."""

import collections
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...contracts import schema
from ...contracts.schema import Choice, Enum, Field, Limits, Model, Scalar, Tag, Union, name_among
from . import shorthands
from .dump import At
from .dump import Type as Shape
from .rewrites import Naming

if TYPE_CHECKING:
    from .types import Types

_Variants = list[tuple[str, int]]
_CASES = {"float64": "number", **dict.fromkeys(schema.INTEGER_RANGES, "integer")}


class Unions:
    """`tags` has, for each model, the properties by which unions tell it from other models."""

    def __init__(self, types: "Types", namings: dict[int, Naming]) -> None:
        self._types, self._shapes, self._namings = types, types.shapes, namings
        self.tags: dict[int, set[str]] = collections.defaultdict(set)
        for id_ in range(len(self._shapes)):
            if key := self._key(id_):
                for _, variant in self._choices(id_):
                    self.tags[variant].add(key)

    def translate(self, id_: int, title: str, at: At | None) -> schema.Type:
        """Translates a union or an enum."""
        type_, choices = self._shapes[id_], self._choices(id_)
        is_nullable = len(choices) < len(self._shapes.choices(id_))
        direct = self._shapes.without_null(type_.variants)
        literals = [each for each in choices if self._shapes.literal(each[1]) is not None]
        others = [variant for name, variant in choices if (name, variant) not in literals]
        found: schema.Type
        if not choices:
            return self._types.refuse(type_.at if type_.name else at, "a type with no values")
        if key := self._key(id_) or type_.discriminator:
            return self._tagged(id_, title, key, is_nullable)
        if id_ in self._namings:
            found = self._named(self._namings[id_], title, at)
        elif len(direct) == 1 and self._shapes.literal(direct[0][1]) is None:
            found = self._types.type(direct[0][1], title, at)
        elif any(self._shapes.is_intrinsic(each, "unknown") for each in others):
            found = schema.UNKNOWN
        elif not others and len(self._by_json_type(literals)) == 1:
            found = self.literals(type_, title, literals)
        elif (model := self._coerced(choices)) is not None:
            found = self._types.type(model, title, at)
        elif (wide := self._widest(literals, others)) is not None:
            found = self._types.type(wide, title, at)
            if isinstance(found, Scalar):
                aliases = tuple(_aliases(type_).items())
                found = replace(found, limits=replace(found.limits, aliases=aliases))
        else:
            return self._untagged(id_, title, is_nullable)
        return self._remember(id_, found, is_nullable)

    def _remember(self, id_: int, found: schema.Type, is_nullable: bool) -> schema.Type:
        self._types.done[id_] = schema.nullable(found) if is_nullable else found
        return self._types.done[id_]

    def _choices(self, id_: int) -> _Variants:
        return self._shapes.without_null(self._shapes.choices(id_))

    def _by_json_type(self, literals: _Variants) -> list[_Variants]:
        groups = collections.defaultdict(list)
        for each in literals:
            kind = type(self._shapes.literal(each[1]))
            groups[float if kind is int else kind].append(each)
        return list(groups.values())

    def literals(self, type_: Shape | None, title: str, choices: _Variants) -> schema.Type:
        """Translates literals of one JSON type. Strings, and integers with names, are an enum."""
        values: list[Any] = [self._shapes.literal(variant) for _, variant in choices]
        small = all(type(each) is int and -(2**31) <= each < 2**31 for each in values)
        if not isinstance(values[0], str) and not (small and all(name for name, _ in choices)):
            kind = "int64" if all(type(each) is int for each in values) else "float64"
            kind = "boolean" if isinstance(values[0], bool) else "int32" if small else kind
            return Scalar(kind, Limits(values=tuple(dict.fromkeys(values))))
        enum, taken = Enum(self._types.name(type_, title), type_.doc if type_ else ""), set[str]()
        for (name, _), value in zip(choices, values, strict=True):
            if value not in enum.members:
                enum.members[value] = name_among(name or value, taken)
        if type_:
            enum.aliases = _aliases(type_)
            for canonical in set(enum.aliases.values()) - enum.members.keys():
                self._types.complain(
                    type_.at, f"@parseAlias names {canonical!r}, which is no value"
                )
        enum.namespace = self._types.namespace()
        self._types.schema.enums.append(enum)
        return enum

    def _named(self, naming: Naming, title: str, at: At | None) -> schema.Type:
        item = self._types.type(naming.item, f"{title} item", at)
        if not naming.is_collection:
            return item
        return schema.Array(item, keyed=shorthands.keyed(self._shapes, naming))

    def _coerced(self, choices: _Variants) -> int | None:
        """Returns M, of a union of M and scalars that M is coerced from."""
        models = [each for _, each in choices if self._shapes[each].kind != "Scalar"]
        if len(models) != 1:
            return None
        taken = shorthands.coercions(self._shapes, models[0]).keys()
        scalars = [each for _, each in choices if each != models[0]]
        kinds = [shorthands.json_types(self._shapes, each) for each in scalars]
        return models[0] if all(each and taken >= set(each) for each in kinds) else None

    def _widest(self, literals: _Variants, others: list[int]) -> int | None:
        """Returns `string`, of a union of it and other strings."""
        shapes = self._shapes
        plain = [
            each for each in others if shapes[each].is_standard and shapes[each].name == "string"
        ]
        texts = all(shapes.constant(variant) is not None for _, variant in literals)
        texts = texts and all(shorthands.json_types(shapes, each) == ["string"] for each in others)
        return plain[0] if plain and texts else None

    def _untagged(self, id_: int, title: str, is_nullable: bool) -> schema.Type:
        type_, taken = self._shapes[id_], set[str]()
        choice = Choice(
            self._types.name(type_, title), type_.doc, namespace=self._types.namespace()
        )
        found = self._remember(id_, choice, is_nullable)
        self._types.schema.choices.append(choice)
        self._types.places[choice] = type_.at
        direct = self._shapes.without_null(type_.variants)
        literals = [each for each in direct if self._shapes.literal(each[1]) is not None]
        cases = [
            ("", self.literals(None, f"{title} value", group))
            for group in self._by_json_type(literals)
        ]
        for number, (name, variant) in enumerate(direct, 1):
            if (name, variant) not in literals:
                hint = f"{title} {name or f'case {number}'}"
                cases.append((name, self._types.type(variant, hint, type_.at)))
        for name, case in cases:
            case = case.item if isinstance(case, schema.Nullable) else case
            label = name or _label(case).removeprefix(title).strip() or "value"
            choice.cases.append((name_among(label, taken), case))
        return found

    def _key(self, id_: int) -> str | None:
        """Returns the property whose constant tells a union's models apart, if there is one."""
        type_ = self._shapes[id_]
        if type_.kind != "Union" or type_.envelope or id_ in self._namings:
            return None
        variants = [variant for _, variant in self._choices(id_)]
        if not variants or any(self._shapes[each].kind != "Model" for each in variants):
            return None
        constants = [self._shapes.constants(each) for each in variants]
        for key in [type_.discriminator] if type_.discriminator else constants[0]:
            values = {each.get(key) for each in constants}
            if not values & {None, "*"} and len(values) == len(variants) > (
                not type_.discriminator
            ):
                return key
        return None

    def _tagged(self, id_: int, title: str, key: str, is_nullable: bool) -> schema.Type:
        types, type_ = self._types, self._shapes[id_]
        union = Union(types.name(type_, title), type_.doc, key, namespace=self._types.namespace())
        found = self._remember(id_, union, is_nullable)
        types.schema.unions.append(union)
        if not self._key(id_):
            for value, variant in self._shapes.without_null(type_.variants):
                union.dispatch[value] = self._wrapped(union, type_, value, variant)
            return found
        for _, variant in self._choices(id_):
            value = self._shapes.constants(variant)[key]
            model, tag = types.type(variant, f"{title} {value}", type_.at), None
            if isinstance(model, Model | Union) and (tag := self._shapes.property(variant, key)):
                union.dispatch[value], union.key = model, tag.wire_name
        return found

    def _wrapped(self, union: Union, type_: Shape, value: str, variant: int) -> Model:
        """Makes a model of `{kind, value}` or, with no envelope, of a variant and its tag."""
        types, taken = self._types, set[str]()
        title = f"{union.name.text} {value}"
        model = Model(types.name(None, title), "", namespace=union.namespace)
        types.places[model] = type_.at
        if not value:
            types.refuse(type_.at, "a default variant")
        if type_.envelope:
            item = types.type(variant, f"{title} {type_.envelope}", type_.at)
            model.fields.append(Field(name_among(type_.envelope, taken), type_.envelope, "", item))
        elif self._shapes[variant].kind != "Model" or types.hierarchies.key(variant):
            types.refuse(type_.at, "a variant with no envelope that is not a plain model")
        else:
            types.fill(model, variant)
            model.fields = [each for each in model.fields if each.key != union.key]
            model.tags = [each for each in model.tags if each.key != union.key]
        model.tags.append(Tag(name_among(union.key, taken), union.key, value))
        types.schema.models.append(model)
        return model


def _aliases(type_: Shape) -> dict[str, str]:
    return {alias: value for value, aliases, *_ in type_.given("@parseAlias") for alias in aliases}


def _label(type_: schema.Type) -> str:
    if isinstance(type_, schema.Container):
        return f"{_label(type_.item)} {'map' if type_.kind == 'record' else 'list'}"
    return _CASES.get(type_.kind, type_.kind) if isinstance(type_, Scalar) else type_.name.text
