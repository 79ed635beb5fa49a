"""Gives a patch its own copies of models, in which members can be null or left out."""

from ...core.relations import reachable
from .dump import Dump, Operation, Property, Transport, Type
from .shapes import Shapes

_MEDIA_TYPE = "application/merge-patch+json"


class Patches:
    """Adds copies, such as WidgetMergePatch, whose optional fields and records take null.

    An array is replaced whole, so its items stay. So do unions, hierarchies, and the results of the
    library's own templates, such as MergePatchUpdate.
    """

    _suffix = "merge patch"

    def __init__(self, dump: Dump) -> None:
        self._types, self._shapes = dump.types, Shapes(dump)
        self._copies: dict[int, int] = {}

    def apply(self, operation: Operation) -> None:
        """Changes the body's parameters, if it is such a patch."""
        http = operation.http
        if not (http and self._applies(http)):
            return
        kinds = {each.path[0]: each.kind for each in http.parts if not each.path[1:]}
        members = []
        for each in self._shapes.properties(operation.parameters):
            if kinds.get(each.name) in ("body", "bodyRoot"):
                members.append(each.model_copy(update={"type": self._patch(each.type)}))
            else:
                is_member = kinds.get(each.name) == "bodyProperty"
                members.append(self._member(each) if is_member else each)
        operation.parameters = self._add(operation.parameters, properties=members)

    def _applies(self, http: Transport) -> bool:
        return bool(http.body and http.body.content_types == [_MEDIA_TYPE])

    def _item(self, id_: int) -> int:
        """Returns the type of a record's values. Null removes one (RFC 7396)."""
        return self._or_null(self._patch(id_))

    def _add(self, like: int | None, **changes: object) -> int:
        original = Type(kind="Model") if like is None else self._types[like]
        self._types.append(original.model_copy(update=changes))
        return self._shapes.add(self._types[-1])

    def _is_merged(self, id_: int) -> bool:
        type_, indexed = self._types[id_], self._shapes.indexed(id_)
        if type_.kind != "Model" or (indexed and indexed[0] == "integer"):
            return False
        properties = self._shapes.properties(id_)
        if properties and all(each.is_patched or each.is_http for each in properties):
            return False
        return not any(each.discriminator for each in self._shapes.lineage(id_))

    def _patch(self, id_: int) -> int:
        type_ = self._types[id_]
        if type_.kind == "Union" and len(left := self._shapes.without_null(type_.variants)) == 1:
            is_merged = self._is_merged(left[0][1]) and len(type_.variants) == 2
            return self._or_null(self._patch(left[0][1])) if is_merged else id_
        if not self._is_merged(id_):
            return id_
        if id_ not in self._copies:
            self._copies[id_] = self._add(id_, base=None, derived=[], spreads=[])
            self._fill(self._copies[id_], id_)
        return self._copies[id_]

    def _fill(self, new: int, id_: int) -> None:
        copy = self._types[new]
        if copy.name and not copy.is_standard:
            copy.name, copy.arguments = f"{self._shapes.title(id_)} {self._suffix}", []
        copy.properties = [self._member(each) for each in self._shapes.properties(id_)]
        if indexed := self._shapes.indexed(id_):
            copy.key, copy.item = indexed[0], self._item(indexed[1])

    def _member(self, each: Property) -> Property:
        if each.is_http or each.is_patched:
            return each
        type_ = self._patch(each.type)
        if not each.optional:
            return each.model_copy(update={"type": type_, "samples": []})
        # A default would overwrite what the patch leaves alone.
        changes = {"type": self._or_null(type_), "samples": [], "default": None}
        return each.model_copy(update=changes)

    def _or_null(self, id_: int) -> int:
        choices = [id_, *(each for _, each in self._shapes.choices(id_))]
        if any(self._shapes.is_intrinsic(each, "null", "unknown", "never") for each in choices):
            return id_
        null = self._add(None, kind="Intrinsic", name="null", is_standard=True)
        return self._add(None, kind="Union", variants=[("", id_), ("", null)])


class Partials(Patches):
    """Applies `implicitOptionality`: adds copies, such as WidgetPatch, that require nothing."""

    _suffix = "patch"

    def apply(self, operation: Operation) -> None:
        """Also names the unions and hierarchies of models, which stay as they are."""
        http = operation.http
        if http and self._applies(http):
            reached = reachable([operation.parameters], self._inside)
            titles = (self._shapes.title(each) for each in reached if self._has_variants(each))
            http.kept_whole = sorted({each or "a union" for each in titles})
        super().apply(operation)

    def _applies(self, http: Transport) -> bool:
        return http.is_partial and bool(http.body and http.body.kind == "single")

    def _item(self, id_: int) -> int:
        return self._patch(id_)

    def _has_variants(self, id_: int) -> bool:
        choices = self._shapes.without_null(self._shapes.choices(id_))
        if len(choices) > 1:
            return any(self._shapes.properties(each) for _, each in choices)
        return any(each.discriminator for each in self._shapes.lineage(id_))

    def _inside(self, id_: int) -> list[int]:
        """Returns the types that a type holds, unless it is an array or has variants."""
        indexed = self._shapes.indexed(id_)
        if self._has_variants(id_) or (indexed and indexed[0] == "integer"):
            return []
        inner = [member.type for member in self._shapes.properties(id_)]
        inner += [variant for _, variant in self._types[id_].variants]
        return [*inner, *(indexed[1:] if indexed else ())]

    def _is_merged(self, id_: int) -> bool:
        """A model in which nothing would change needs no copy."""
        plain = (each for each in reachable([id_], self._inside) if not self._has_variants(each))
        members = (member for each in plain for member in self._shapes.properties(each))
        return super()._is_merged(id_) and any(map(self._is_always_sent, members))

    def _is_always_sent(self, each: Property) -> bool:
        """Leaves out metadata and what holds it, which a route may need."""
        if any(member.is_http for member in [each, *self._shapes.properties(each.type)]):
            return False
        return not each.optional or each.default is not None

    def _member(self, each: Property) -> Property:
        changes = {"optional": True, "default": None} if self._is_always_sent(each) else {}
        type_ = each.type if each.is_http else self._patch(each.type)
        return each.model_copy(update={"type": type_, "samples": [], **changes})
