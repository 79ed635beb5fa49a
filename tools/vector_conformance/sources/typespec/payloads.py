"""Works out the form in which a body travels."""

import re

from ...contracts import schema
from ...contracts.http import Keys, Part, Payload
from . import dump
from .constraints import UnsupportedError

_JSON = re.compile(r"(application/|.*\+)json\s*(;.*)?", re.IGNORECASE)
_ENDLESS = "text/event-stream"


def member(type_: schema.Type | None, name: str) -> schema.Field:
    """Returns a model's field by the name of its property. Raises UnsupportedError."""
    for field in type_.fields if isinstance(type_, schema.Model | schema.Union) else ():
        if field.name.text == name:
            return field
    raise UnsupportedError(f"HTTP metadata at {name}, in a type that is no plain model,")


def is_json(body: dump.Body) -> bool:
    """Tells whether each of a body's content types is JSON."""
    return body.kind == "single" and all(map(_JSON.fullmatch, body.content_types))


def payload(body: dump.Body, type_: schema.Type | None, at: Keys) -> Payload:
    """Describes a body of a type, or of several parameters. Raises UnsupportedError."""
    media_types = body.content_types or ["application/json"]
    first = "application/octet-stream" if "*" in media_types[0] else media_types[0]
    if not re.fullmatch(r"[ -~]+", first):
        raise UnsupportedError(f"the content type {first!r}")
    if body.kind == "multipart" and media_types == ["multipart/form-data"]:
        return Payload("multipart", first, at, parts=[_part(each, type_) for each in body.pieces])
    if body.kind == "file":
        names = ("contents", "contentType", "filename")
        contents, media_type, name = (member(type_, each) for each in names)
        at, type_at, name_at = [(*at, each.key) for each in (contents, media_type, name)]
        return Payload(
            "binary" if _is_bytes(contents.type) else "text", first, at, type_at, name_at
        )
    if body.kind == "single" and _ENDLESS not in media_types:
        if is_json(body):
            return Payload("json", first, at)
        if _is_bytes(type_):
            return Payload("binary", first, at)
        if isinstance(type_, schema.Scalar | schema.Enum) and type_ != schema.UNKNOWN:
            if not _is_text(type_):
                return Payload("json", first, at)
            if not any(map(_JSON.fullmatch, media_types)):
                return Payload("text", first, at)
    raise UnsupportedError(f"a {body.kind} body of {', '.join(media_types)} with this type")


def _part(piece: dump.Piece, owner: schema.Type | None) -> Part:
    if not piece.property:
        raise UnsupportedError("a multipart body that is a tuple")
    field, body = member(owner, piece.property), piece.body
    type_ = schema.element(field.type) if piece.is_list else field.type
    if piece.headers and body.kind != "file":
        raise UnsupportedError(f"the part {piece.name}, which has headers of its own,")
    if body.kind == "file" or not body.property:
        found = payload(body, type_, ())
    else:
        inner = member(type_, body.property)
        found = payload(body, inner.type, (inner.key,))
        if body.type_property:
            found.type_at = (member(type_, body.type_property).key,)
    return Part(field.key, piece.name, piece.is_list, found)


def _is_bytes(type_: schema.Type | None) -> bool:
    return isinstance(type_, schema.Scalar) and type_.limits.format == "base64"


def _is_text(type_: schema.Scalar | schema.Enum) -> bool:
    if isinstance(type_, schema.Enum):
        return not type_.is_numeric
    return type_.kind == "string" or type_.limits.quoted
