"""Translates the metadata of @typespec/http."""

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


def route(
    types: Types, operation: dump.Operation, transport: dump.Transport, arguments: schema.Model
) -> tuple[Http, schema.Type | None]:
    """Returns an operation's route, and the type of its result."""
    http = Http(transport.verb.upper(), transport.path)
    parameters = {field.name.text: field for field in arguments.fields}
    for part in transport.parts:
        field = parameters.get(part.path[0]) if len(part.path) == 1 else None
        if field is None:
            types.refuse(
                operation.at, "HTTP metadata inside a model", "Spread it into the parameters."
            )
        elif part.kind in ("body", "bodyRoot"):
            http.body = field
        elif part.kind == "bodyProperty":
            http.body_members.append(field)
        elif part.kind in ("path", "query", "header", "cookie") and _is_bindable(part, field):
            http.bindings.append(Binding(field, part.kind, part.name, part.explode))  # type: ignore[arg-type]
        else:
            types.refuse(
                operation.at, f"the {part.kind} parameter {field.name.text}, of this type or style,"
            )
    if transport.body:
        http.request_is_text = _is_text(
            types, operation, transport.body, http.body.type if http.body else None
        )
    for what in _undeliverable(http):
        types.refuse(operation.at, what)
    return http, _result(types, operation, transport, http)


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


def _is_bindable(part: dump.Part, field: Field) -> bool:
    type_ = field.type if part.kind == "cookie" else schema.element(field.type)
    plain = isinstance(type_, schema.Scalar | schema.Enum) and type_ != schema.UNKNOWN
    if part.kind == "path":
        return plain and part.style == "simple" and not (part.allowReserved or field.optional)
    return plain


def _is_text(
    types: Types, operation: dump.Operation, body: dump.Body, type_: schema.Type | None
) -> bool:
    is_text = body.content_types == _TEXT and type_ == STRING
    if body.kind != "single" or not (is_text or body.content_types == _JSON):
        types.refuse(
            operation.at,
            f"a {body.kind} body of {', '.join(body.content_types)}",
            "Use a model or a list as JSON, or a string as text.",
        )
    return is_text


def _result(
    types: Types, operation: dump.Operation, transport: dump.Transport, http: Http
) -> schema.Type | None:
    results: list[schema.Type] = []
    for response in transport.responses:
        if not response.status.startswith("2"):
            continue
        if not response.status.isdigit() or response.headers:
            types.refuse(operation.at, "a success with headers, or with a range of statuses,")
            continue
        http.successes.append(Success(int(response.status), response.body is not None))
        if response.body:
            results.append(types.type(response.body.type, f"{operation.name} result", operation.at))
            http.response_is_text = _is_text(types, operation, response.body, results[-1])
    if not http.successes or len(set(results)) > 1:
        types.refuse(
            operation.at, "an operation with no success, or with successes of several types,"
        )
    if len(dict(http.successes)) < len(http.successes):
        types.refuse(operation.at, "a status with several responses")
    if not results:
        return None
    return results[0] if len(results) == len(http.successes) else schema.nullable(results[0])
