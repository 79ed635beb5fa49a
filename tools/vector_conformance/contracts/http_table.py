"""One JSON entry for each operation, which a fixed runtime applies to saved values.

Members that are false or empty are left out.

    verb, query, accept, address   as in `Http`
    arguments, result   the entries, in the table of types, that save and load them
    path        text as it is sent, or the index of a place
    places      where arguments go; `headers` has those of the result
    request, response   form, type, at, typeAt, nameAt, isOptional, parts (key, name, isList)
    members     the keys of the arguments that make up the body, if it is not one value
    full, bare  the successful statuses with a body, and those without
    errors      the lowest status, the highest and the entry of a body; the first that fits counts
    auth        sets of places, each with its `scheme`
    route, rivals       for servers: pattern and needs; `slots` names path parameters as identifiers

A place has `in`, `name` and `at`. It is sent as `first` and then its items with `between` between
them, where an object's item is a key, `pair` and a value. No item may be empty or hold `delimiter`.
`isReserved` keeps reserved characters in a path, and `mayBeEmpty` allows an empty list. `kind` is
the JSON type of an item. A server reads one that `repeats` from each mention of its name.
"""

import json
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from .http import Binding, Credential, Http, Payload, Selector
from .schema import Array, Operation, Type

Entry = dict[str, Any]


def entry(operation: Operation, name: Callable[[Type], str]) -> Entry:
    """Returns the entry of an operation that has a route. `name` names a type's entry."""
    http, result = operation.http, operation.result
    assert http
    is_optional = bool(http.body and (http.body.optional or http.body.has_default))
    return _given(
        verb=http.verb,
        path=[e if isinstance(e, str) else http.bindings.index(e) for e in http.pieces],
        query=http.fixed_query,
        accept=http.accept,
        address=http.address,
        arguments=operation.arguments.name.pascal,
        places=[_place(each) for each in http.bindings],
        request=http.request and _payload(http.request) | _given(isOptional=is_optional),
        members=[each.key for each in http.body_members],
        full=[each.status for each in http.successes if each.has_body],
        bare=[each.status for each in http.successes if not each.has_body],
        result=result and name(http.body_type(result)),
        response=http.response and _payload(http.response),
        headers=[_place(each) for each in http.response_headers],
        errors=[[each.low, each.high, name(each.type)] for each in http.failures],
        auth=[[_credential(each) for each in option] for option in http.auth],
    )


def routing(http: Http) -> Entry:
    """Returns what a server adds to an entry."""

    def selector(each: Selector) -> Entry:
        return _given(pattern=each.pattern, needs=each.needs)

    return _given(
        route=selector(http.selector),
        rivals=list(map(selector, http.rivals)),
        slots={each.name: slot(http, each) for each in http.bindings if each.where == "path"},
    )


def slot(http: Http, binding: Binding) -> str:
    """Returns an identifier for a path parameter: its name, if that is one."""
    is_plain = binding.name.isascii() and binding.name.isidentifier() and binding.name[0] != "_"
    return binding.name if is_plain else f"_{http.bindings.index(binding)}"


def lines(entries: dict[str, Entry]) -> list[str]:
    """Returns JSON with a line for each entry. It is ASCII, with no backquote, `$` or `'`."""
    escapes = {ord(mark): f"\\u{ord(mark):04x}" for mark in "`$'"}
    rows = [f"{json.dumps(key)}: {json.dumps(each)}" for key, each in entries.items()]
    return ["{", *",\n".join(rows).translate(escapes).splitlines(), "}"]


def _place(binding: Binding) -> Entry:
    is_list = isinstance(binding.parameter.type, Array)
    operator = "&" if binding.where == "query" else binding.operator.replace("+", "")
    explodes = binding.explode and (is_list or binding.is_object)
    is_named = operator in ("&", ";") and not (explodes and binding.is_object)
    name = quote(binding.name, safe="") + "=" if is_named else ""
    delimiter = operator if explodes and operator else binding.delimiter
    between = quote(delimiter, safe=",") if binding.where == "query" else delimiter
    return _given(
        **{"in": binding.where},
        name=binding.name,
        at=binding.at,
        kind=binding.json_kind,
        isList=is_list,
        isRequired=binding.parameter.required and not binding.absent_is_empty,
        first=operator.replace("&", "") + name,
        between=operator + name if explodes and operator else between,
        pair=binding.is_object and ("=" if explodes else between),
        delimiter=(is_list or binding.is_object) and delimiter not in "&;" and delimiter,
        isReserved=binding.operator == "+",
        mayBeEmpty=binding.absent_is_empty,
        repeats=binding.repeats,
    )


def _credential(each: Credential) -> Entry:
    first = quote(each.name, safe="") + "=" if each.where == "query" else each.prefix
    place = {"scheme": each.scheme, "in": each.where, "name": each.name}
    return place | _given(first=first, isBase64=each.prefix == "Basic ")


def _payload(payload: Payload) -> Entry:
    parts = [
        _given(key=each.key, name=each.name, isList=each.is_list) | _payload(each.payload)
        for each in payload.parts
    ]
    is_text = payload.form == "text" and payload.media_type == "text/plain"
    return _given(
        form=payload.form,
        type=payload.media_type + "; charset=utf-8" * is_text,
        at=payload.at,
        typeAt=payload.type_at,
        nameAt=payload.name_at,
        parts=parts,
    )


def _given(**members: Any) -> Entry:
    return {key: value for key, value in members.items() if value}
