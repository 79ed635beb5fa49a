"""Translates TypeSpec's types into the schema's. What has no exact counterpart is an error."""

import contextlib
import json
from collections.abc import Iterator

from ...contracts import schema
from ...contracts.schema import UNKNOWN, Field, Model, Schema, Tag, Union, name_among
from ...core.relations import by_key
from . import constraints, rewrites
from .constraints import UnsupportedError
from .dump import At, Complaint, Declaration, Dump, Property
from .hierarchies import Hierarchies
from .shapes import Shapes
from .unions import Unions


class Types:
    """Fills a schema as types are asked for. `errors` stop generation, and `notes` do not.

    `faulty` has the types in which errors arose, and `sources` what each loadable was made from.
    """

    def __init__(self, dump: Dump) -> None:
        self.shapes = Shapes(dump)
        self.schema = Schema()
        self.errors: list[Complaint] = []
        self.notes: list[Complaint] = []
        self.faulty: dict[int, Complaint] = {}
        self.places: dict[Model | Field | schema.Choice, At | None] = {}
        self.sources: dict[Model | Union, int] = {}
        self.done: dict[int, schema.Type] = {}
        self.error_bodies: dict[int, schema.Type] = {}
        self._fields: dict[int, Field] = {}
        self._taken: set[str] = set()
        self._inside: list[int] = []
        self._where = ""
        namings = rewrites.namings(self.shapes)
        parameters = {op.parameters for each in dump.interfaces for op in each.operations}
        rewrites.spread_hierarchies(self.shapes, parameters)
        self.hierarchies = Hierarchies(self)
        self.unions = Unions(self, namings)
        # Users' own names come first.
        own = [*(self.shapes[id_] for id_ in dump.declared), *dump.interfaces]
        spaces = by_key((each.name, each.namespace) for each in own)
        self._names = {
            id(each): name_among(_qualified(each, spaces[each.name]), self._taken)
            for each in sorted(own, key=lambda each: len(spaces[each.name]) > 1)
        }

    def name(self, declaration: Declaration | None, otherwise: str) -> schema.Name:
        """Returns the name of a declared type or interface, or else a new one."""
        return self._names.get(id(declaration)) or name_among(otherwise, self._taken)

    def namespace(self) -> tuple[str, ...]:
        """Returns that of the type being translated or, if it has none, of what uses it."""
        around = (self.shapes[id_] for id_ in reversed(self._inside))
        return next((e.namespace for e in around if e.namespace and not e.is_standard), ())

    def refuse(self, at: At | None, what: str, hint: str = "") -> schema.Type:
        """Notes a construct that cannot be generated."""
        return self.complain(at, f"{what} is not supported in generated code. {hint}".strip())

    def complain(self, at: At | None, message: str) -> schema.Type:
        """Notes an error, with the field that is being translated."""
        self.errors.append(Complaint(at, self._where + message))
        if self._inside:
            self.faulty.setdefault(self._inside[-1], self.errors[-1])
        return UNKNOWN

    def review(self, declaration: Declaration) -> None:
        """Refuses the decorators that would change loading, and notes those that have no effect."""
        for decorator in constraints.refused(declaration):
            self.refuse(declaration.at, f"{decorator}, which changes what is valid,")
        for decorator in constraints.ignored(declaration):
            note = f"{decorator} has no effect on generated code"
            self.notes.append(Complaint(declaration.at, note))

    @contextlib.contextmanager
    def within(self, id_: int | None = None, where: str | None = None) -> Iterator[None]:
        """Lays the errors that arise meanwhile to a type, and starts them with `where`."""
        outer = self._inside, self._where
        self._inside = self._inside if id_ is None else [*self._inside[-99:], id_]
        self._where = self._where if where is None else where
        yield
        self._inside, self._where = outer

    def type(self, id_: int, hint: str, at: At | None) -> schema.Type:
        """Translates the type that is used at a place. `hint` names it if it has no name."""
        if id_ in self.done:
            return self.done[id_]
        type_ = self.shapes[id_]
        is_own = bool(type_.name) and not type_.is_standard
        with self.within(id_, "" if is_own and type_.kind in ("Model", "Union") else None):
            if not type_.is_standard:
                self.review(type_)
            return self._decorated(self._bare(id_, hint, at), type_, type_.at if is_own else at)

    def _bare(self, id_: int, hint: str, at: At | None) -> schema.Type:
        type_ = self.shapes[id_]
        if self.shapes.literal(id_) is not None:
            return self.unions.literals(None, hint, [("", id_)])
        match type_.kind:
            case "Intrinsic" if type_.name == "unknown":
                return UNKNOWN
            case "Scalar" if type_.is_standard and type_.name in constraints.SCALARS:
                return constraints.SCALARS[type_.name]
            case "Scalar" if type_.base is None:
                return self.refuse(at, f"the scalar {type_.name}, which extends no other,")
            case "Scalar" | "UnionVariant" | "ModelProperty" if type_.base is not None:
                return self.type(type_.base, hint, at)
            case "Model":
                return self._object(id_, hint, at)
            case "Union" | "Enum":
                return self.unions.translate(id_, self.shapes.title(id_) or hint, at)
        return self.refuse(at, f"a type of the kind {type_.name or type_.kind}")

    def _decorated(self, type_: schema.Type, by: Declaration, at: At | None) -> schema.Type:
        try:
            if by.encode:
                type_ = constraints.encoded(type_, by.encode[0], self.type(by.encode[1], "", at))
            return constraints.narrowed(type_, by)
        except UnsupportedError as error:
            return self.refuse(at, str(error))

    def _object(self, id_: int, hint: str, at: At | None) -> schema.Type:
        type_, indexed = self.shapes[id_], self.shapes.indexed(id_)
        title = hint if type_.is_standard and indexed else self.shapes.title(id_) or hint
        if key := self.hierarchies.key(id_):
            return self.hierarchies.union(id_, title, key)
        if (
            not indexed
            or self.shapes.properties(id_)
            or self.shapes.is_intrinsic(indexed[1], "never")
        ):
            return self.model(id_, self.name(type_, title))
        around = [each for each in self._inside[:-1] if each == id_ or each in self.done]
        if around[-1:] == [id_]:
            return self.refuse(at, "a list or record of itself")
        item = self.type(indexed[1], f"{title} item", at)
        return (schema.Record if indexed[0] == "string" else schema.Array)(item)

    def model(self, id_: int, name: schema.Name, listed: bool = True) -> Model:
        """Translates a model or, unlisted, an operation's parameters."""
        type_ = self.shapes[id_]
        model = Model(name, type_.doc, namespace=type_.namespace)
        self.places[model] = type_.at
        if listed:
            self.done[id_], self.sources[model] = model, id_
        self.fill(model, id_, is_parameters=not listed)
        if type_.discriminator and "@abstract" in type_.decorators:
            self.keep_other_keys(model, UNKNOWN)  # It has no subtypes, so every tag is unknown.
        model.parent = self.parent(id_, name)
        if isinstance(model.parent, Model) and not model.tags and type_.base is not None:
            inherited = self.shapes.properties(type_.base)
            is_plain = inherited == self.shapes.properties(id_)[: len(inherited)]
            model.base = model.parent if is_plain and not self.unions.tags[type_.base] else None
        if listed:
            self.schema.models.append(model)
        return model

    def parent(self, id_: int, name: schema.Name) -> Model | Union | None:
        """Translates what a model extends."""
        type_ = self.shapes[id_]
        found = None if type_.base is None else self.type(type_.base, name.text, type_.at)
        return found if isinstance(found, Model | Union) else None

    def fill(self, model: Model, id_: int, is_parameters: bool = False) -> None:
        """Gives a model the tags and fields of a type."""
        taken, constants = set[str](), self.shapes.constants(id_)
        keys = self.hierarchies.keys(id_)
        owners = {each.name: t for t in self.shapes.lineage(id_) for each in t.properties}
        for each in self.shapes.properties(id_):
            name = name_among(each.name, taken)
            if each.name in keys | self.unions.tags[id_] and constants.get(each.name, "*") != "*":
                model.tags.append(Tag(name, each.wire_name, constants[each.name]))
            elif each.name in keys:
                model.fields.append(self.hierarchies.tag_field(each, name))
            else:
                owner = owners[each.name]
                title = model.name.text if owner is self.shapes[id_] else owner.name
                model.fields.append(self._field(each, name, title, is_parameters))
        indexed = self.shapes.indexed(id_)
        if indexed and not self.shapes.is_intrinsic(indexed[1], "never"):
            if is_parameters:
                self.refuse(self.shapes[id_].at, "a Record spread into parameters")
            item = self.type(indexed[1], f"{model.name.text} item", self.shapes[id_].at)
            self.keep_other_keys(model, item)

    def keep_other_keys(self, model: Model, item: schema.Type) -> None:
        """Gives a model a field for the keys that it does not declare."""
        if not any(each.is_rest for each in model.fields):
            names = [*(each.name for each in model.fields), *(each.name for each in model.tags)]
            taken = {each.pascal.lower() for each in names}
            taken |= {each.key.lower() for each in model.fields}
            name = name_among("additionalProperties", taken)
            doc = "The keys that no other field has."
            model.fields.append(Field(name, name.camel, doc, schema.Record(item), is_rest=True))

    def _field(self, each: Property, name: schema.Name, owner: str, is_parameter: bool) -> Field:
        """An inherited property is translated once."""
        if id(each) in self._fields:
            return self._fields[id(each)]
        field = self._fields[id(each)] = Field(name, each.wire_name, each.doc, UNKNOWN)
        self.places[field] = each.at
        with self.within(where=f"`{each.name}: {each.shown}` in {owner}: "):
            self.review(each)
            type_ = self.type(each.type, f"{owner} {each.name}", each.at)
            # A list outside the body is joined as its binding says.
            is_joined = each.is_http and each.encode and each.encode[0].startswith("ArrayEncoding.")
            by = each.model_copy(update={"encode": None}) if is_joined else each
            field.type = type_ = self._decorated(type_, by, each.at)
        # A method fills in its own parameter's default. A spread property stays a model's.
        is_own_parameter = is_parameter and (each.is_http or not each.is_spread)
        if each.default is not None and (is_own_parameter or not each.optional):
            field.has_default, field.default = True, json.loads(each.default)
        elif each.optional:
            field.optional = True
            if isinstance(type_, schema.Nullable):
                field.type, field.clearable = type_.item, not each.is_http
            if each.default not in (None, "null", '""'):
                field.doc = f"{field.doc}\n\nAbsence means {each.default}.".strip()
        self.annotate(field, each)
        return field

    def annotate(self, field: Field, each: Property) -> None:
        """Gives a field the samples and providers' names of a property."""
        for sample in map(json.loads, each.samples):
            if isinstance(sample, dict) and each.name in sample:
                field.samples.append(sample[each.name])
        field.known_as = {provider: name for provider, name, *_ in each.given("@knownAs")}


def _qualified(declaration: Declaration, spaces: list[tuple[str, ...]]) -> str:
    """Puts before a name as much of its namespace as tells it from its namesakes."""
    own = declaration.namespace
    for length in range(len(own) + 1):
        if sum(each[len(each) - length :] == own[len(own) - length :] for each in spaces) == 1:
            break
    return " ".join([*own[len(own) - length :], declaration.name])
