"""Translates the metadata of @typespec/http."""

import functools
import re
from collections.abc import Iterator
from urllib.parse import unquote

from ...contracts import http_routing, schema
from ...contracts.http import Binding, Credential, Failure, Http, Keys, Selector, Success, as_sent
from ...contracts.schema import Field
from ...core.relations import by_key
from . import dump, payloads
from .constraints import UnsupportedError
from .types import Types

_TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_EXPRESSION = re.compile(r"\{([+#./;?&]?)([^{}*]*)\*?\}")
_TRANSPORT_HEADERS = "connection content-length cookie host trailer transfer-encoding"
_OPERATORS = {"label": ".", "matrix": ";", "path": "/", "fragment": "#"}
_DELIMITERS = {"commaDelimited": ",", "pipeDelimited": "|", "spaceDelimited": " "}
_BODIES = ("body", "bodyRoot", "multipartBody")


def settle(program: dump.Dump) -> None:
    """Gives each operation its place among all the routes of a program, and names its schemes."""
    served = [op.http for each in program.interfaces for op in each.operations if op.http]
    outcomes = http_routing.settle([_selector(each) for each in served])
    for each, settled in zip(served, outcomes, strict=True):
        each.settled = settled
    _tell_keys_apart([e for each in served for option in each.auth for e in option])


def _tell_keys_apart(schemes: list[dump.Scheme]) -> None:
    """Every use of ApiKeyAuth has that name, but one key must not be sent in place of another."""
    names = by_key((each.id, each.name) for each in schemes)
    for each in schemes:
        if len(set(names[each.id])) > 1 and each.name:
            each.id = f"{each.id}.{each.name}"


def implied(given: dump.Transport) -> list[str]:
    """Returns the parameters that callers do not give: a body's content type that has one value."""
    constants = (each for each in given.parts if each.kind == "contentType" and each.is_constant)
    return [each.path[0] for each in constants if given.body and not each.path[1:]]


def _selector(given: dump.Transport) -> Selector:
    needs = {
        (each.kind, each.name.lower() if each.kind == "header" else each.name)
        for each in given.parts
        if each.is_required and each.kind in ("query", "header")
    }
    return Selector(given.verb.upper(), _target(given).partition("?")[0], tuple(sorted(needs)))


def _target(given: dump.Transport) -> str:
    """Returns the path and any fixed query, with a bare `{name}` for each path parameter."""
    plain = {each.name for each in given.parts if _is_segment(each)}

    def bare(found: re.Match[str]) -> str:
        operator, name = found[1], unquote(found[2])
        return "" if operator in ("?", "&") else "/" * (name in plain) + f"{{{name}}}"

    return "/" + _EXPRESSION.sub(bare, given.template).removeprefix("/")


def _is_segment(part: dump.Part) -> bool:
    """Tells whether `{/name}` is the same as `/{name}`."""
    return part.kind == part.style == "path" and part.is_required and not part.explode


class Route:
    """An operation's route as `http`, and the type of its `result`."""

    def __init__(self, types: Types, operation: dump.Operation, arguments: schema.Model) -> None:
        given = operation.http
        assert given and given.settled
        self._types, self._at, self._arguments = types, operation.at, arguments
        self._refuse = functools.partial(types.refuse, operation.at)
        selector, rivals, is_reachable = given.settled
        http = self.http = Http(selector.verb, selector.path, str(dump.Complaint(self._at, "")))
        http.needs, http.rivals, http.is_reachable = selector.needs, rivals, is_reachable
        http.fixed_query = as_sent(_target(given).partition("?")[2])
        self.result: schema.Type | None = None
        try:
            self._service(given)
            self._request(given)
            self.result = self._result(given, f"{operation.name} result")
            http.failures = sorted(self._failures(given), key=lambda each: each.high - each.low)
        except UnsupportedError as error:
            self._refuse(str(error))
        for what in _undeliverable(http):
            self._refuse(what)
        for name in dict.fromkeys(given.response_cookies):
            self._refuse(f"the @cookie {name} in a response", 'Use @header("Set-Cookie").')
        for name in given.kept_whole:
            note = f"implicitOptionality has no effect inside {name}, which has variants"
            types.notes.append(dump.Complaint(self._at, note))

    def _service(self, given: dump.Transport) -> None:
        options = [[_credential(e) for e in each if e.type != "noAuth"] for each in given.auth]
        self.http.auth = [each for each in options if each]
        if re.fullmatch(r"https?://[^{}\s]+", given.address):
            self.http.address = given.address.rstrip("/")
        elif given.address:
            note = f"clients have no default address, as @server's {given.address} is not whole"
            self._types.notes.append(dump.Complaint(None, note))

    def _find(self, part: dump.Part) -> tuple[Field, Keys]:
        """Returns the field that a part is, which may be inside a parameter, and its keys."""
        fields = [payloads.member(self._arguments, part.path[0])]
        for name in part.path[1:]:
            fields.append(payloads.member(fields[-1].type, name))
        return fields[-1], tuple(each.key for each in fields)

    def _request(self, given: dump.Transport) -> None:
        http, type_at, body_at = self.http, Keys(), Keys()
        for part in given.parts:
            if part.path[0] in implied(given):
                continue
            if part.kind == "bodyProperty":
                http.body_members += [] if part.path[1:] else [self._find(part)[0]]
                continue
            field, at = self._find(part)
            if part.kind in _BODIES:
                if len(at) > len(body_at):
                    http.body, body_at = field, at
            elif part.kind != "contentType":
                http.bindings.append(_binding(part, field, at))
            elif not given.body:
                http.bindings.append(Binding(field, "header", "Content-Type", at))
            else:
                type_at = at
        if http.verb in ("GET", "HEAD") and _is_all_metadata(given):
            http.body = None
        elif given.body:
            http.request = payloads.payload(
                given.body, http.body.type if http.body else None, body_at
            )
            http.request.type_at = type_at or http.request.type_at
        if http.body or not given.body:
            http.body_members = []

    def _result(self, given: dump.Transport, title: str) -> schema.Type | None:
        http, bodies = self.http, list[dump.Body]()
        successes = [each for each in given.responses if each.status.startswith("2")]
        for response in successes:
            if not response.status.isdigit():
                raise UnsupportedError("a success with a range of statuses")
            if response.has_metadata_in_body:
                raise UnsupportedError("a success with a header or a status inside its body's type")
            http.successes.append(Success(int(response.status), response.body is not None))
            bodies += [response.body] if response.body else []
        has_headers = any(each.headers for each in successes)
        hint = f"{title} body" if has_headers else title
        results = [self._types.type(each.type, hint, self._at) for each in bodies]
        if not successes or len(set(results)) > 1:
            raise UnsupportedError(
                "an operation with no success, or with successes of several types,"
            )
        if len(dict(http.successes)) < len(http.successes):
            raise UnsupportedError("a status with several responses")
        result, at = results[0] if results else None, Keys()
        if has_headers:
            result = self._with_headers(successes, bodies, title)
            at = (result.fields[-1].key,)
        elif result and len(bodies) < len(successes):
            result = schema.nullable(result)
        forms = [payloads.payload(each, results[0], at) for each in bodies]
        if len({each.form for each in forms}) > 1 or any(e.form == "multipart" for e in forms):
            raise UnsupportedError("a multipart response, or successes in several forms,")
        http.response = forms[0] if forms else None
        http.response_types = [each for body in bodies for each in body.content_types]
        return result

    def _failures(self, given: dump.Transport) -> Iterator[Failure]:
        """Yields the errors whose bodies are models in JSON."""
        shapes, done = self._types.shapes, self._types.error_bodies
        for each in given.responses:
            body = each.body
            if each.status.startswith("2") or not (body and payloads.is_json(body)):
                continue
            if shapes[body.type].kind not in ("Model", "Union"):
                continue
            # The library makes a new model for each operation that takes metadata out of an error.
            title = shapes.title(each.type)
            key = each.type if title and shapes[each.type].kind == "Model" else body.type
            if key not in done:
                done[key] = self._types.type(body.type, f"{title or 'error'} body", self._at)
            low, _, high = each.status.replace("*", "300-599").partition("-")
            yield Failure(int(low), int(high or low), done[key])

    def _with_headers(
        self, successes: list[dump.Response], bodies: list[dump.Body], title: str
    ) -> schema.Model:
        """Makes a model of the headers of all successes and, last, their body."""
        shapes, properties = self._types.shapes, dict[str, dump.Property]()
        names = [{each.name.lower() for each in success.headers} for success in successes]
        for header in (each for success in successes for each in success.headers):
            found, name = shapes.property(header.model, header.property), header.name.lower()
            assert found
            optional = found.optional or not all(name in each for each in names)
            properties.setdefault(name, found.model_copy(update={"optional": optional}))
        members = list(properties.values())
        if bodies:
            type_, optional = bodies[0].type, len(bodies) < len(successes)
            members.append(
                dump.Property(
                    name="body", wire_name="body", shown="body", type=type_, optional=optional
                )
            )
        if len({each.wire_name for each in members}) < len(members):
            raise UnsupportedError("a success with a header called `body`, or two called alike,")
        id_ = shapes.add(dump.Type(kind="Model", properties=members, at=self._at))
        model = self._types.model(id_, self._types.name(None, title))
        for name, field in zip(properties, model.fields, strict=False):
            part = dump.Part(kind="header", path=[], name=name)
            self.http.response_headers.append(_binding(part, field, (field.key,)))
            if self.http.response_headers[-1].is_object:
                raise UnsupportedError(f"the response header {name}, which is an object,")
        return model


def _is_all_metadata(given: dump.Transport) -> bool:
    """Tells a `@bodyRoot` whose visible properties all go outside the body."""
    kinds = {each.kind for each in given.parts}
    is_nested = any(each.path[1:] for each in given.parts)
    return is_nested and not kinds & {"body", "multipartBody", "bodyProperty"}


def _binding(part: dump.Part, field: Field, at: Keys) -> Binding:
    operator = "" if _is_segment(part) else _OPERATORS.get(part.style, "")
    delimiter = _DELIMITERS.get(part.encoding.removeprefix("ArrayEncoding."), "")
    is_known = delimiter or not part.encoding.startswith("ArrayEncoding.")
    is_styled = operator == "#" or (operator and part.allowReserved)
    if not is_known or is_styled or not _is_bindable(part.kind, field.type):
        raise UnsupportedError(
            f"the {part.kind} parameter {field.name.text}, of this type or style,"
        )
    if part.kind == "header" and _format(field.type) == "date-time":
        field.type = schema.Scalar("string", schema.Limits(format="header-date"))
    operator = "+" if part.allowReserved else operator
    return Binding(field, part.kind, part.name, at, part.explode, operator, delimiter or ",")


def _credential(scheme: dump.Scheme) -> Credential:
    if scheme.type == "apiKey":
        return Credential(scheme.id, scheme.where, scheme.name)
    prefix = scheme.scheme if scheme.type == "http" else "Bearer"
    if not _TOKEN.fullmatch(prefix):
        raise UnsupportedError(f"the scheme {prefix!r} of @useAuth")
    prefix = prefix.capitalize() if prefix.lower() in ("basic", "bearer") else prefix
    return Credential(scheme.id, "header", "Authorization", f"{prefix} ")


def _undeliverable(http: Http) -> Iterator[str]:
    """Yields what some client or server would change on the way."""
    if re.search(r"#|/\.\.?(/|$)", http.path) or re.search("%23|%7B", http.fixed_query):
        yield "a route with a fragment, a dot segment or a path parameter in its query"
    if http.verb in ("GET", "HEAD") and http.request:
        yield f"a body in a {http.verb} request"
    places = [(each.where, each.name) for each in http.bindings]
    places += [(each.where, each.name) for option in http.auth for each in option]
    for where, name in places:
        managed = where == "header" and name.lower() in _TRANSPORT_HEADERS.split()
        if managed or (where in ("header", "cookie") and not _TOKEN.fullmatch(name)):
            yield f"a {where} named {name!r}"


def _format(type_: schema.Type) -> str | None:
    return type_.limits.format if isinstance(type_, schema.Scalar) else None


def _is_bindable(where: str, type_: schema.Type) -> bool:
    items = [type_]
    if where != "cookie" and isinstance(type_, schema.Array | schema.Record):
        items = [type_.item]
    elif where != "cookie" and isinstance(type_, schema.Model):
        items = [each.type for each in type_.fields]
    is_plain = all(isinstance(e, schema.Scalar | schema.Enum) for e in items)
    return where != "statusCode" and is_plain and schema.UNKNOWN not in items
