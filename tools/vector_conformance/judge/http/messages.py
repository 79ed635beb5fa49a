"""A request or a response as a vector writes it: how to send it, and how to compare one with it."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from ...core import values
from ...core.relations import by_key
from ...core.values import FlawError, Json, decode, encode, flaws, show_pointer
from ..verdict.compare import Difference, differences
from ..verdict.matchers import NO_RULES, Rules, compile_match
from . import multipart, wire
from .wire import Received

# Stands for the server's address, whose port differs from run to run.
ADDRESS = "${VECTOR_CONFORMANCE_SERVER_URL}"
BODY_KEYS = ("body", "text", "base64", "form", "multipart", "chunks")
_CONTENT_TYPES = {
    "body": "application/json",
    "text": "text/plain; charset=utf-8",
    "base64": "application/octet-stream",
    "form": "application/x-www-form-urlencoded",
}


class Message(NamedTuple):
    """`value` is what `rules` point into. In it, `chunks` are joined as `text` or `base64`."""

    value: dict[str, Json]
    rules: Rules
    chunks: list[bytes] | None = None


def message_of(written: dict[str, Json]) -> tuple[Message, list[FlawError]]:
    """Reads a message that has the right shape. The flaws are those of its `match`."""
    value = {key: each for key, each in written.items() if key not in ("match", "chunks")}
    value["headers"] = {name.lower(): each for name, each in written.get("headers", {}).items()}
    if "path" in value:
        value["path"] = _path(value["path"])
        if "?" not in value["path"]:
            value.setdefault("query", {})
    for key in value.keys() & {"headers", "query", "form"}:
        value[key] = {name: _texts(each) for name, each in value[key].items()}
    if "multipart" in value:
        value["multipart"] = {name: _parts(each) for name, each in value["multipart"].items()}
    if "text" in value:
        value["text"] = _text(value["text"])
    if "base64" in value:
        value["base64"] = _base64(base64.b64decode(value["base64"]))
    if not value.get("cutShort"):
        value.pop("cutShort", None)
    chunks = None
    if "chunks" in written:
        chunks = list(map(_chunk, written["chunks"]))
        value.update(_text_or_bytes(b"".join(chunks)))
    if not written.get("match"):
        return Message(value, NO_RULES, chunks), []
    match = {p.lower() if p.startswith("/headers/") else p: r for p, r in written["match"].items()}
    rules, found = compile_match(match, value)
    return Message(value, rules, chunks), found


def _path(path: Json) -> str:
    """Lowering leaves the pieces that are still to come from an answer as {"encode": VALUE}."""
    pieces = path if isinstance(path, list) else [path]
    return "".join(p if isinstance(p, str) else quote(_text(p["encode"]), safe="") for p in pieces)


def _text(value: Json) -> str:
    return value if isinstance(value, str) else values.quote(value)


def _texts(value: Json) -> Json:
    if isinstance(value, list):
        return list(map(_text, value))
    return None if value is None else _text(value)


def _parts(value: Json) -> Json:
    if isinstance(value, list):
        return list(map(_parts, value))
    if isinstance(value, dict) and "base64" in value:
        return {**value, "base64": _base64(base64.b64decode(value["base64"]))}
    return value if isinstance(value, dict) else _texts(value)


def _chunk(chunk: Json) -> bytes:
    if isinstance(chunk, dict) and "base64" in chunk:
        return base64.b64decode(chunk["base64"])
    return _text(chunk).encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _text_or_bytes(content: bytes) -> dict[str, Json]:
    try:
        return {"text": content.decode()}
    except UnicodeDecodeError:
        return {"base64": _base64(content)}


def body_key(value: dict[str, Json]) -> str | None:
    """Returns the key that holds a message's body."""
    return next((key for key in BODY_KEYS if key in value), None)


def example(message: Message, address: str) -> dict[str, Json]:
    """Returns a value that fits the message, to be sent. Raises ValueError."""
    return dict(_replaced(_example(message.value, message.rules), ADDRESS, address))


def _example(value: Json, rules: Rules, place: values.Place = ()) -> Json:
    if "regex" in rules.names:
        raise ValueError(f"it has a pattern at {show_pointer(place)}, in place of a value")
    if "oneOf" in rules.names:
        return _example(value[0], rules.at(0), place)
    if not rules.below:
        return value
    inner = {key: _example(v, rules.at(key), (*place, key)) for key, v in values.members(value)}
    return inner if isinstance(value, dict) else list(inner.values())


def _replaced(value: Json, old: str, new: str) -> Json:
    return values.with_scalars(value, lambda v: v.replace(old, new) if isinstance(v, str) else v)


def outgoing(message: Message, value: dict[str, Json], address: str) -> wire.Outgoing:
    """Returns the headers and the body for a message's `example`. Raises ValueError."""
    headers = by_key(_pairs(value["headers"]))
    key = body_key(value)
    pieces = []
    if key:
        content_type, content = _content(key, value[key])
        pieces.append(content)
        if "content-type" not in value["headers"]:
            headers["content-type"] = [content_type]
    if message.chunks is not None:
        pieces = [chunk.replace(ADDRESS.encode(), address.encode()) for chunk in message.chunks]
    if key != "base64":
        pieces = wire.compressed(pieces, headers)
    return wire.framed(headers, pieces, message.chunks is not None, "cutShort" in value)


def _content(key: str, body: Json) -> tuple[str, bytes]:
    if key == "multipart":
        return multipart.joined([_part(name, each) for name, each in _pairs(body)])
    if key == "body":
        return _CONTENT_TYPES[key], encode(body)
    if key == "base64":
        return _CONTENT_TYPES[key], base64.b64decode(body)
    return _CONTENT_TYPES[key], (_encoded(body) if key == "form" else _text(body)).encode()


def _part(name: str, value: Json) -> multipart.Part:
    file = value if isinstance(value, dict) else {"text": value}
    content = base64.b64decode(file["base64"]) if "base64" in file else _chunk(file.get("text"))
    return multipart.Part(name, content, file.get("filename"), file.get("contentType"))


def _pairs(members: dict[str, Json]) -> Iterator[tuple[str, Json]]:
    for name, value in members.items():
        for each in value if isinstance(value, list) else [value]:
            if each is not None:
                yield name, each


def _encoded(members: dict[str, Json]) -> str:
    return urlencode(list(_pairs(members)), quote_via=quote)


def target(value: dict[str, Json]) -> str:
    """Returns the path and the query of a request."""
    query = _encoded(value.get("query", {}))
    return f"{value['path']}?{query}" if query else str(value["path"])


def observed(received: Received, like: Message, address: str) -> dict[str, Json]:
    """Returns what came, in the terms of the message that it is compared with."""
    wanted, rules = like.value, like.rules
    value: dict[str, Json] = {}
    if received.method:
        path, _, query = received.target.partition("?")
        value = {"method": received.method, "path": path if "query" in wanted else received.target}
        if "query" in wanted:
            value["query"] = _members(_decoded(query), wanted["query"], rules.at("query"))
    elif received.status is not None:
        value["status"] = received.status
    value["headers"] = {
        name: _header(received.headers.get(name), each, rules.at("headers").at(name))
        for name, each in wanted["headers"].items()
        if each is None or name in received.headers
    }
    key = body_key(wanted)
    if key or (received.method and received.content):
        value.update(_body(received, key, like))
    if received.flaw:
        value.update({"malformed": received.flaw} if received.method else {"cutShort": True})
    return dict(_replaced(value, address, ADDRESS))


def _is_list(wanted: Json, rules: Rules) -> bool:
    return isinstance(wanted, list) and "oneOf" not in rules.names


def _header(lines: list[str] | None, wanted: Json, rules: Rules) -> Json:
    """HTTP lets a sender write a list as several lines, or as one with commas."""
    if lines is None or not _is_list(wanted, rules):
        return lines and ", ".join(lines)
    if len(lines) == len(wanted):
        return lines
    return [each.strip(" \t") for line in lines for each in line.split(",")]


def _decoded(text: str) -> list[tuple[str, str]]:
    return parse_qsl(text, keep_blank_values=True, errors="backslashreplace")


def _members(pairs: Iterable[tuple[str, Json]], wanted: Json, rules: Rules) -> dict[str, Json]:
    members: dict[str, Json] = {name: each for name, each in wanted.items() if each in (None, [])}
    for name, each in by_key(pairs).items():
        is_list = len(each) > 1 or _is_list(wanted.get(name), rules.at(name))
        members[name] = each if is_list else each[0]
    return members


def _body(received: Received, key: str | None, like: Message) -> dict[str, Json]:
    """A body that is not of the wanted kind comes under another key, and so differs."""
    if key == "base64":
        return {key: _base64(received.content)}
    kind = key or _kind(received)
    try:
        content = wire.decompressed(received)
        if kind == "multipart":
            parts = multipart.parts_in(content, received.headers.get("content-type", [""])[0])
            wanted = like.value.get(kind, {})
            return {kind: _members(_observed_parts(parts, wanted), wanted, like.rules.at(kind))}
    except ValueError as error:
        return {"unreadable": str(error)}
    plain = _text_or_bytes(content)
    if kind == "form" and "text" in plain:
        pairs = _decoded(plain["text"])
        return {kind: _members(pairs, like.value.get(kind, {}), like.rules.at(kind))}
    if kind == "body" and (parsed := _json(content)):
        return {kind: parsed[0]}
    if key and content and "any" in like.rules.at(key).names:
        return {key: wire.text_of(content)}
    return plain if content or key == "text" else {}


def _observed_parts(parts: list[multipart.Part], wanted: Json) -> Iterator[tuple[str, Json]]:
    """A part's content-type counts only where the vector names one."""
    models = {name: iter(e if isinstance(e, list) else [e]) for name, e in wanted.items()}
    for name, content, filename, content_type in parts:
        model = next(models.get(name, iter(())), None)
        keys = model if isinstance(model, dict) else {}
        value = {} if filename is None else {"filename": filename}
        if "contentType" in keys and content_type:
            value["contentType"] = content_type
        value.update({"base64": _base64(content)} if "base64" in keys else _text_or_bytes(content))
        yield name, value["text"] if list(value) == ["text"] and not keys else value


def _kind(received: Received) -> str:
    media = received.headers.get("content-type", [""])[0].partition(";")[0].strip().lower()
    if media == _CONTENT_TYPES["form"]:
        return "form"
    if media == multipart.MEDIA_TYPE:
        return "multipart"
    return "body" if media.endswith(("/json", "+json")) else "text"


def _json(content: bytes) -> list[Json]:
    """Returns the value in a list, or an empty list."""
    try:
        value = decode(content)
    except ValueError:
        return []
    return [] if next(flaws(value), None) else [value]


def mismatches(received: Received, message: Message, address: str) -> Iterator[Difference]:
    """Yields the differences between what came and the message."""
    return differences(message.value, observed(received, message, address), message.rules)


def without_patterns(rules: Rules) -> Rules:
    """Returns rules under which anything passes where these have a regex."""
    if "regex" in rules.names:
        return Rules(frozenset({"any"}), None, {})
    return rules._replace(below={key: without_patterns(r) for key, r in rules.below.items()})
