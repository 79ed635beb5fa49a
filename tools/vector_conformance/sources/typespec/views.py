"""Gives each HTTP operation its own view of the models in which `@visibility` hides something."""

from ...core.relations import by_key, reachable
from .dump import Body, Declaration, Dump, Operation, Type
from .patches import Partials, Patches
from .shapes import Shapes

_APPLIED = "@visibility @invisible @removeVisibility @defaultVisibility @parameterVisibility"


def applied(dump: Dump) -> Dump:
    """Returns a dump in which requests and responses use copies, such as WidgetCreate."""
    if not any(each.http for interface in dump.interfaces for each in interface.operations):
        return dump
    dump = dump.model_copy(deep=True)
    operations = [op for each in dump.interfaces for op in each.operations if op.http]
    properties = [each for type_ in dump.types for each in type_.properties]
    declarations: list[Declaration] = [*operations, *dump.types, *properties]
    for each in declarations:
        each.decorators = [name for name in each.decorators if name not in _APPLIED.split()]
    views = _Views(dump)
    for operation in operations:
        views.apply(operation)
    for kind in (Partials, Patches):
        patches = kind(dump)
        for operation in operations:
            patches.apply(operation)
    return dump


class _Views:
    def __init__(self, dump: Dump) -> None:
        self._types, self._shapes = dump.types, Shapes(dump)
        self._copies: dict[tuple[int, str], int] = {}
        ids = range(len(dump.types))
        holders = by_key((inner, id_) for id_ in ids for inner in self._shapes.mentioned(id_))
        properties = ((id_, each) for id_ in ids for each in dump.types[id_].properties)
        hiding = by_key((view, id_) for id_, each in properties for view in each.hidden_in)
        self._changed = {
            view: reachable(own, lambda id_: holders.get(id_, ())) for view, own in hiding.items()
        }

    def apply(self, operation: Operation) -> None:
        http = operation.http
        assert http
        operation.parameters = self._view(operation.parameters, http.request_view)
        self._body(http.body, http.request_view)
        for response in http.responses:
            if response.body and not response.body.property and self._is_plain(response.type):
                # The library gives a model with no name once it has hidden a property.
                response.body.type = response.type
            self._body(response.body, http.response_view)

    def _is_plain(self, id_: int) -> bool:
        """Tells a model that has a name and no HTTP metadata."""
        if self._types[id_].kind != "Model" or not self._types[id_].name:
            return False
        return not any(each.is_http for each in self._shapes.properties(id_))

    def _body(self, body: Body | None, view: str) -> None:
        if body:
            body.type = self._view(body.type, view)

    def _view(self, id_: int, view: str) -> int:
        if id_ not in self._changed.get(view, ()):
            return id_
        if (id_, view) not in self._copies:
            self._copies[id_, view] = len(self._types)
            self._types.append(self._types[id_].model_copy())
            self._fill(self._types[-1], id_, view)
        return self._copies[id_, view]

    def _fill(self, copy: Type, id_: int, view: str) -> None:
        if copy.name and not copy.is_standard:
            copy.name, copy.arguments = f"{self._shapes.title(id_)} {view}", []
        copy.properties = [
            each.model_copy(update={"type": self._view(each.type, view), "samples": []})
            for each in copy.properties
            if view not in each.hidden_in
        ]
        copy.variants = [(name, self._view(each, view)) for name, each in copy.variants]
        copy.derived = [self._view(each, view) for each in copy.derived]
        copy.base = None if copy.base is None else self._view(copy.base, view)
        copy.item = None if copy.item is None else self._view(copy.item, view)
