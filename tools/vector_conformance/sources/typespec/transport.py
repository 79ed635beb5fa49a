"""Translates the metadata of @typespec/http."""

import functools
import re
from collections.abc import Iterator

from ...contracts import schema
from ...contracts.schema import STRING, Binding, Field, Http, Success
from . import dump
from .types import Types

_TEXT, _JSON = ["text/plain"], ["application/json"]
_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_TRANSPORT_HEADERS = {
    "connection",
    "content-length",
    "cookie",
    "host",
    "trailer",
    "transfer-encoding",
}


class Route:
    """An operation's route as `http`, and the type of its `result`."""

    def __init__(
        self, types: Types, operation: dump.Operation, given: dump.Transport, model: schema.Model
    ) -> None:
        self._types, self._operation = types, operation
        self._refuse = functools.partial(types.refuse, operation.at)
        http = self.http = Http(given.verb.upper(), given.path)
        parameters = {field.name.text: field for field in model.fields}
        for part in given.parts:
            self._place(part, parameters.get(part.path[0]) if len(part.path) == 1 else None)
        if given.body:
            http.request_is_text = self._is_text(given.body, http.body.type if http.body else None)
        for what in _undeliverable(http):
            self._refuse(what)
        self.result = self._result(given)

    def _place(self, part: dump.Part, field: Field | None) -> None:
        if field is None:
            self._refuse("HTTP metadata inside a model", "Spread it into the parameters.")
        elif part.kind in ("body", "bodyRoot"):
            self.http.body = field
        elif part.kind == "bodyProperty":
            self.http.body_members.append(field)
        elif part.kind in ("path", "query", "header", "cookie") and _is_bindable(part, field):
            if part.kind == "header" and _format(field.type) == "date-time":
                field.type = schema.Scalar("string", schema.Limits(format="header-date"))
            self.http.bindings.append(Binding(field, part.kind, part.name, part.explode))  # type: ignore[arg-type]
        else:
            self._refuse(f"the {part.kind} parameter {field.name.text}, of this type or style,")

    def _is_text(self, body: dump.Body, type_: schema.Type | None) -> bool:
        is_text = body.content_types == _TEXT and type_ == STRING
        if body.kind != "single" or not (is_text or body.content_types == _JSON):
            hint = "Use a model or a list as JSON, or a string as text."
            self._refuse(f"a {body.kind} body of {', '.join(body.content_types)}", hint)
        return is_text

    def _result(self, given: dump.Transport) -> schema.Type | None:
        http, title = self.http, f"{self._operation.name} result"
        results: list[schema.Type] = []
        for response in given.responses:
            if not response.status.startswith("2"):
                continue
            if not response.status.isdigit() or response.headers:
                self._refuse("a success with headers, or with a range of statuses,")
                continue
            http.successes.append(Success(int(response.status), response.body is not None))
            if response.body:
                results.append(self._types.type(response.body.type, title, self._operation.at))
                http.response_is_text = self._is_text(response.body, results[-1])
        if not http.successes or len(set(results)) > 1:
            self._refuse("an operation with no success, or with successes of several types,")
        if len(dict(http.successes)) < len(http.successes):
            self._refuse("a status with several responses")
        if not results:
            return None
        return results[0] if len(results) == len(http.successes) else schema.nullable(results[0])


def _undeliverable(http: Http) -> Iterator[str]:
    """Yields what some client or server would change on the way."""
    if re.search(r"[?#]|/\.\.?(/|$)", http.path):
        yield "a route with a query, a fragment or a dot segment"
    if re.search(r"\}[^/]*\{", http.path):
        yield "a route with two parameters in one segment"
    if http.verb in ("GET", "HEAD") and (http.body or http.body_members):
        yield f"a body in a {http.verb} request"
    for _, where, name, _ in http.bindings:
        managed = where == "header" and name.lower() in _TRANSPORT_HEADERS
        if managed or (where in ("header", "cookie") and not _TOKEN.fullmatch(name)):
            yield f"a {where} named {name!r}"


def _format(type_: schema.Type) -> str | None:
    return type_.limits.format if isinstance(type_, schema.Scalar) else None


def _is_bindable(part: dump.Part, field: Field) -> bool:
    type_ = field.type if part.kind == "cookie" else schema.element(field.type)
    plain = isinstance(type_, schema.Scalar | schema.Enum) and type_ != schema.UNKNOWN
    if part.kind == "path":
        return plain and part.style == "simple" and not (part.allowReserved or field.optional)
    return plain
