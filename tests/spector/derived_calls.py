"""Turns a mock's exchange into a call of an operation, and the outcome that it should have."""

import base64
import json
import re
from urllib.parse import parse_qsl, unquote

from vector_conformance.contracts.schema import Array, Enum, Model, Scalar, element

SERVER = re.compile(r'@server\(\s*"\{\w+\}(/[^"]*)"')
ABSENT = object()


class NoCallError(Exception):
    """The mock's definition does not say how to call any operation."""


def derive(schema, source, exchange):
    """Returns the call. `source` is the spec's text, whose @server may take a part of the path."""
    request, uri = exchange["request"], exchange["uri"]
    for name, value in request["path"].items():
        uri = uri.replace(f":{name}", str(value))
    server = SERVER.search(source)
    base = re.sub(r"\{\w+\}", "[^/]+", server[1]) if server else ""
    found = [
        (contract, operation, match)
        for contract in schema.contracts
        for operation in contract.operations
        if operation.http and operation.http.verb == exchange["verb"]
        if (match := re.fullmatch(f"({base}){_pattern(operation.http)}", uri.replace("\\", "")))
    ]
    if not found:
        raise NoCallError(f"no operation takes {exchange['verb']} {uri}")
    contract, operation, match = max(found, key=lambda each: _fit(each[1].http, request))
    return {
        **contract.name._asdict(),
        "key": operation.key,
        "address": "{baseUrl}" + match[1],
        "credentials": _credentials(operation.http, request),
        "input": _input(operation, request, match.groups()[1:]),
        "expected": _expected(operation.http, exchange["response"]),
    }


def _pattern(http):
    pieces = [re.escape(each) if isinstance(each, str) else _group(each) for each in http.pieces]
    return "".join(pieces).removesuffix("/") + "/?"


def _group(binding):
    text = ".+" if binding.operator in ("+", "/") else "[^/]+"
    mark = re.escape(binding.operator.replace("+", ""))
    return f"(?:{mark}({text}))" + "?" * binding.parameter.optional


def _fit(http, request):
    """Prefers more fixed text, and then the shared route whose constants the request has."""
    constants = [(_constant(e.parameter.type), _sent(request, e)) for e in http.bindings]
    text = sum(len(each) for each in http.pieces if isinstance(each, str))
    return text, sum(constant == sent is not ABSENT for constant, sent in constants)


def _sent(message, binding):
    name = binding.name.lower() if binding.where == "header" else binding.name
    return message.get(binding.where, {}).get(name, ABSENT)


def _credentials(http, request):
    sent = ((each, _sent(request, each)) for option in http.auth for each in option)
    return {e.scheme: text.removeprefix(e.prefix) for e, text in sent if text is not ABSENT}


def _input(operation, request, groups):
    http, given = operation.http, {}
    if http.request and request["body"]:
        given = _content(http.request, request["body"])
    in_path = [each for each in http.pieces if not isinstance(each, str)]
    for binding, text in zip(in_path, groups, strict=True):
        if text is not None:
            _put(given, binding.at, _from_path(binding, text))
    for binding in http.bindings:
        if binding.where == "query" and binding.is_object and binding.explode:
            fixed = dict(parse_qsl(http.fixed_query))
            rest = {name: each for name, each in request["query"].items() if name not in fixed}
            _put(given, binding.at, _value(binding, rest))
        elif binding.where != "path" and (sent := _sent(request, binding)) is not ABSENT:
            _put(given, binding.at, _value(binding, sent))
    return _completed(operation.arguments, given)


def _from_path(binding, text):
    """Undoes RFC 6570."""
    mark = binding.operator if binding.explode and binding.operator else ","
    if binding.is_object and binding.explode:
        return _value(binding, dict(each.split("=") for each in text.split(mark)))
    if binding.operator == ";":
        text = text.replace(binding.name + "=", "")
    is_many = binding.is_object or isinstance(binding.parameter.type, Array)
    return _value(binding, [*map(unquote, text.split(mark))] if is_many else unquote(text))


def _value(binding, sent):
    type_ = binding.parameter.type
    if not (binding.is_object or isinstance(type_, Array)):
        return _scalar(binding.json_kind, sent)
    if not isinstance(sent, list | dict):
        sent = str(sent).split(binding.delimiter)
    if not binding.is_object:
        return [_scalar(binding.json_kind, each) for each in sent]
    pairs = sent.items() if isinstance(sent, dict) else zip(sent[::2], sent[1::2], strict=True)
    kinds = {each.key: each.type.kind for each in getattr(type_, "fields", ())}
    return {key: _scalar(kinds.get(key) or type_.item.kind, each) for key, each in pairs}


def _scalar(kind, sent):
    text = sent if isinstance(sent, str) else json.dumps(sent)
    return text if kind == "string" else json.loads(text)


def _content(payload, body):
    """Returns the saved value that holds a body."""
    if payload.form == "multipart":
        value = _parts(payload, body)
    elif payload.form == "binary":
        value = body["base64"]
    else:
        text = base64.b64decode(body["base64"]).decode()
        # A mock may define a text as a JSON string.
        is_json = payload.form == "json" or body["type"] == "application/json"
        value = json.loads(text) if is_json else text
    return _placed(payload, value, body["type"])


def _placed(payload, value, media_type=None, name=None):
    found = _put({}, payload.at, value)
    for at, each in ((payload.type_at, media_type), (payload.name_at, name)):
        if at and each:
            _put(found, at, each)
    return found


def _parts(payload, body):
    found = {}
    for part in payload.parts:
        values = [
            _placed(part.payload, each["buffer"], each["mimetype"], each["originalname"])
            for each in body["files"]
            if each["fieldname"] == part.name
        ]
        if part.name in body["parts"]:
            sent = body["parts"][part.name]
            values += [_placed(part.payload, each) for each in (sent if part.is_list else [sent])]
        if values:
            found[part.key] = values if part.is_list else values[0]
    return found


def _put(found, at, value):
    if not at:
        return value
    found[at[0]] = _put(found.get(at[0], {}), at[1:], value)
    return found


def _constant(type_):
    if isinstance(type_, Enum):
        values = list(type_.members)
    else:
        values = type_.limits.values if isinstance(type_, Scalar) else ()
    return values[0] if len(values) == 1 else ABSENT


def _completed(type_, value):
    """Adds the constants that a mock leaves out, and quotes a number that it has for a string."""
    if isinstance(value, list):
        return [_completed(element(type_), each) for each in value]
    if type_.kind == "string" and isinstance(value, int):
        return str(value)
    if not (isinstance(type_, Model) and isinstance(value, dict)):
        return value
    for field in type_.fields:
        if field.key in value:
            value[field.key] = _completed(field.type, value[field.key])
        elif field.required and (constant := _constant(field.type)) is not ABSENT:
            value[field.key] = constant
        elif field.required and isinstance(field.type, Model):
            value[field.key] = _completed(field.type, {})
    return value


def _expected(http, response):
    body = response["body"]
    if response["status"] >= 300:
        sent = json.loads(base64.b64decode(body["base64"])) if body else ""
        return {"error": {"status": response["status"], "body": sent}}
    result = _content(http.response, body) if body and http.response else None
    for binding in http.response_headers:
        if (sent := _sent(response, binding)) is not ABSENT:
            result = _put(result or {}, binding.at, _value(binding, sent))
    return {"result": result}
