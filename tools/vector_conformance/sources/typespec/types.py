"""Translates TypeSpec's types into the schema's. What has no exact counterpart is an error."""

import json

from ...contracts import samples, schema
from ...contracts.schema import STRING, UNKNOWN, Enum, Field, Model, Schema, Tag, Union, name_among
from .dump import At, Complaint, Declaration, Dump, Property
from .shapes import Shapes

_SCALARS = {
    **{name: name for name in (*schema.INTEGER_RANGES, "boolean", "string")},
    **dict.fromkeys(("integer", "safeint"), "int64"),
    **dict.fromkeys(("numeric", "float", "float32", "float64"), "float64"),
    # These keep the text that they have in JSON.
    **dict.fromkeys(("bytes", "url", "duration", "plainDate", "plainTime"), "string"),
    **dict.fromkeys(("utcDateTime", "offsetDateTime"), "string"),
}
_CHANGES_LOADING = {"@coerce", "@parseAlias", "@entryShorthand", "@encode", "@visibility"}
_HONOURED = {
    *("", "@doc", "@summary", "@example", "@sample", "@encodedName", "@error", "@discriminator"),
    *("@discriminated", "@indexer", "@vector", "@sync", "@runtimeCancellable", "@effect"),
    "@optionalOperation",
}


class Types:
    """Fills a schema as types are asked for. `errors` stop generation, and `notes` do not."""

    def __init__(self, dump: Dump) -> None:
        self.shapes = Shapes(dump)
        self.schema = Schema()
        self.errors: list[Complaint] = []
        self.notes: list[Complaint] = []
        self.places: dict[Model, At | None] = {}
        self._done: dict[int, schema.Type] = {}
        self._taken: set[str] = set()
        self._declared: set[str] = set()
        self._tags: dict[int, str] = {}
        # A tag is known before its model is translated, and users' own names come first.
        for id_ in range(len(dump.types)):
            if key := self._union_key(id_):
                self._tags.update(dict.fromkeys(self._tagged(id_), key))
        own = [*(dump.types[id_] for id_ in dump.declared), *dump.interfaces]
        self._names = {id(each): self._declare(each) for each in own}

    def _declare(self, declaration: Declaration) -> schema.Name:
        if declaration.name in self._declared:
            cause = f"a second type named {declaration.name}, in another namespace,"
            self.refuse(declaration.at, cause)
        self._declared.add(declaration.name)
        return name_among(declaration.name, self._taken)

    def name(self, declaration: Declaration | None, otherwise: str) -> schema.Name:
        """Returns the name of a declared type or interface, or else a new one."""
        return self._names.get(id(declaration)) or name_among(otherwise, self._taken)

    def refuse(self, at: At | None, what: str, hint: str = "") -> schema.Type:
        """Notes a construct that cannot be generated."""
        self.errors.append(
            Complaint(at, f"{what} is not supported in generated code. {hint}".strip())
        )
        return UNKNOWN

    def review(self, declaration: Declaration) -> None:
        """Refuses the decorators that would change loading, and notes those that have no effect."""
        for decorator in declaration.decorators:
            if decorator in _CHANGES_LOADING:
                self.refuse(declaration.at, f"{decorator}, which changes how values load,")
            elif decorator not in _HONOURED:
                note = f"{decorator} has no effect on generated code"
                self.notes.append(Complaint(declaration.at, note))

    def type(self, id_: int, hint: str, at: At | None) -> schema.Type:
        """Translates the type that is used at a place. `hint` names it if it has no name."""
        if id_ in self._done:
            return self._done[id_]
        type_ = self.shapes[id_]
        if not type_.is_standard and type_.kind != "ModelProperty":
            self.review(type_)
        match type_.kind:
            case "Intrinsic" if type_.name == "unknown":
                return UNKNOWN
            case "Scalar" if type_.is_standard and type_.name in _SCALARS:
                return schema.Scalar(_SCALARS[type_.name])
            case "Scalar" if type_.is_standard or type_.base is None:
                return self.refuse(at, f"the scalar {type_.name}")
            case "Scalar" | "UnionVariant" | "ModelProperty" if type_.base is not None:
                return self.type(type_.base, hint, at)
            case "Model":
                return self._object(id_, self.shapes.title(id_) or hint, at)
            case "Union" | "Enum":
                return self._choice(id_, self.shapes.title(id_) or hint, at)
        if self.shapes.constant(id_) is not None:
            return self._enum(None, hint, [("", id_)])
        return self.refuse(at, f"a type of the kind {type_.name or type_.kind}")

    def _object(self, id_: int, title: str, at: At | None) -> schema.Type:
        type_ = self.shapes[id_]
        indexed = next((each for each in self.shapes.lineage(id_) if each.item is not None), None)
        if indexed and indexed.item is not None:
            if self.shapes.properties(id_):
                return self.refuse(type_.at, "a model with both properties and a Record")
            self._done[id_] = UNKNOWN
            item = self.type(indexed.item, f"{title} item", at)
            if item == UNKNOWN and not self.shapes.is_intrinsic(indexed.item, "unknown"):
                self.refuse(at, "a list or record of this item type, or of itself,")
            self._done[id_] = (schema.Record if indexed.key == "string" else schema.Array)(item)
            return self._done[id_]
        if type_.discriminator and not self.shapes.discriminator_above(id_):
            return self._union(id_, title, type_.discriminator, self._tagged(id_))
        if type_.discriminator or (self.shapes.discriminator_above(id_) and id_ not in self._tags):
            return self.refuse(type_.at, "a model between a discriminated base and its variants")
        return self.model(id_, self.name(type_, title))

    def model(self, id_: int, name: schema.Name, listed: bool = True) -> Model:
        """Translates a model or, unlisted, an operation's parameters."""
        type_, taken = self.shapes[id_], set[str]()
        model = self._done[id_] = Model(name, type_.doc)
        self.places[model] = type_.at
        for each in self.shapes.properties(id_):
            if each.name == self._tags.get(id_):
                value = self.shapes.constants(id_)[each.name]
                model.tag = Tag(name_among(each.name, taken), each.wire_name, value)
            else:
                model.fields.append(self._field(each, name, taken, is_parameter=not listed))
        if type_.base is not None and not model.tag and self._extends_plainly(id_, type_.base):
            base = self.type(type_.base, name.text, type_.at)
            model.base = base if isinstance(base, Model) else None
        if listed:
            self.schema.models.append(model)
        return model

    def _extends_plainly(self, id_: int, base: int) -> bool:
        """A model that redefines a property, or whose base is a variant, only copies its fields."""
        inherited = self.shapes.properties(base)
        return base not in self._tags and inherited == self.shapes.properties(id_)[: len(inherited)]

    def _field(
        self, each: Property, owner: schema.Name, taken: set[str], is_parameter: bool
    ) -> Field:
        self.review(each)
        if each.is_http and not is_parameter:
            self.refuse(each.at, "HTTP metadata inside a model", "Spread it into the parameters.")
        type_ = self.type(each.type, f"{owner.pascal} {each.name}", each.at)
        field = Field(name_among(each.name, taken), each.wire_name, each.doc, type_)
        if each.default is not None:
            field.has_default, field.default = True, json.loads(each.default)
        elif each.optional:
            field.optional = True
            field.type = type_.item if isinstance(type_, schema.Nullable) else type_
        for sample in map(json.loads, each.samples):
            if isinstance(sample, dict) and each.name in sample:
                field.samples.append(sample[each.name])
        return field

    def _choice(self, id_: int, title: str, at: At | None) -> schema.Type:
        type_ = self.shapes[id_]
        every = self.shapes.choices(id_)
        choices = self.shapes.without_null(every)
        direct = [v for _, v in self.shapes.without_null(type_.variants)]
        wrap = schema.nullable if len(choices) < len(every) else lambda found: found
        if type_.envelope:
            return self._enveloped(id_, title)
        is_alias = len(direct) == 1 and type_.kind == "Union" and not type_.discriminator
        if is_alias and self.shapes.constant(direct[0]) is None:
            return wrap(self.type(direct[0], title, at))
        open_ = [v for _, v in choices if self.shapes.constant(v) is None]
        if choices and not open_:
            found: schema.Type = self._enum(type_, title, choices)
        elif key := self._union_key(id_):
            found = self._union(id_, title, key, self._tagged(id_), wrap is schema.nullable)
        elif open_ and all(self._is_string(variant, at) for variant in open_):
            found = STRING
        else:
            hint = "Use strings, or models that share a required constant property."
            return self.refuse(type_.at if type_.name else at, "this union or enum", hint)
        self._done[id_] = wrap(found)
        return self._done[id_]

    def _is_string(self, id_: int, at: At | None) -> bool:
        return self.shapes[id_].kind == "Scalar" and self.type(id_, "", at) == STRING

    def _enum(self, type_: Declaration | None, title: str, choices: list[tuple[str, int]]) -> Enum:
        enum, taken = Enum(self.name(type_, title), type_.doc if type_ else ""), set[str]()
        for name, variant in choices:
            value = self.shapes.constant(variant) or ""
            if value not in enum.members:
                enum.members[value] = name_among(name or value, taken)
        self.schema.enums.append(enum)
        return enum

    def _tagged(self, id_: int) -> list[int]:
        """Returns the variants of a discriminated base, or the choices of a union."""
        type_ = self.shapes[id_]
        if type_.kind == "Union":
            return [v for _, v in self.shapes.without_null(self.shapes.choices(id_))]
        descendants = self.shapes.descendants(id_)
        return [each for each in descendants if type_.discriminator in self.shapes.constants(each)]

    def _union_key(self, id_: int) -> str | None:
        """Returns the property whose constant tells a type's variants apart, if there is one."""
        type_ = self.shapes[id_]
        if type_.kind != "Union" or type_.envelope:
            return type_.discriminator if type_.kind == "Model" else None
        variants = self._tagged(id_)
        if not variants or any(self.shapes[each].kind != "Model" for each in variants):
            return None
        constants = [self.shapes.constants(each) for each in variants]
        for key in [type_.discriminator] if type_.discriminator else constants[0]:
            values = {each.get(key) for each in constants}
            if None not in values and len(values) == len(variants) > (not type_.discriminator):
                return key
        return None

    def _union(
        self, id_: int, title: str, key: str, variants: list[int], null: bool = False
    ) -> Union:
        type_ = self.shapes[id_]
        union = Union(self.name(type_, title), type_.doc, key)
        self._done[id_] = schema.nullable(union) if null else union
        self.schema.unions.append(union)
        if not variants:
            self.refuse(type_.at, "a discriminated model with no variant")
        for variant in variants:
            value = self.shapes.constants(variant)[key]
            model = self.type(variant, f"{title} {value}", type_.at)
            if self._tags[variant] != key or value == "*" or not isinstance(model, Model):
                self.refuse(self.shapes[variant].at, "a catch-all variant, or one with two tags,")
            else:
                union.key = next(
                    p.wire_name for p in self.shapes.properties(variant) if p.name == key
                )
                union.variants.append(model)
        return union

    def _enveloped(self, id_: int, title: str) -> Union:
        """Each variant of `{kind, value}` becomes a model of its own."""
        type_ = self.shapes[id_]
        key, envelope = type_.discriminator or "", type_.envelope or ""
        union = self._done[id_] = Union(self.name(type_, title), type_.doc, key)
        self.schema.unions.append(union)
        for value, variant in type_.variants:
            if not value:
                self.refuse(type_.at, "a default variant")
            taken: set[str] = set()
            model = Model(self.name(None, f"{title} {value}"), "")
            model.tag = Tag(name_among(key, taken), key, value)
            item = self.type(variant, f"{title} {value} {envelope}", type_.at)
            model.fields.append(Field(name_among(envelope, taken), envelope, "", item))
            union.variants.append(model)
            self.schema.models.append(model)
        return union

    def finish(self) -> None:
        """Works out what needs every type: order, recursion, and the saved form of defaults."""
        self.schema.models.sort(key=_depth)
        for model in self.schema.every_model:
            for field in model.fields:
                field.indirect = model in _contained(field.type, set())
        for _ in range(2):  # A default can hold a model with defaults of its own.
            for field in (f for model in self.schema.every_model for f in model.fields):
                field.default = samples.saved(field.default, field.type)


def _depth(model: Model) -> int:
    return 1 + _depth(model.base) if model.base else 0


def _contained(type_: schema.Type, found: set[schema.Type]) -> set[schema.Type]:
    """Gathers the models that a value holds with no array or record between."""
    if type_ not in found:
        found.add(type_)
        match type_:
            case schema.Nullable(item):
                _contained(item, found)
            case Model(fields=fields):
                for field in fields:
                    _contained(field.type, found)
            case Union(variants=variants):
                for variant in variants:
                    _contained(variant, found)
    return found
