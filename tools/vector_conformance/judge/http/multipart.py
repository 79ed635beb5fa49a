"""A multipart/form-data body, whose boundary differs from one sender to the next."""

from __future__ import annotations

import email.parser
import email.utils
import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MEDIA_TYPE = "multipart/form-data"
_ESCAPES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A"})


class Part(NamedTuple):
    """One field or file."""

    name: str
    content: bytes
    filename: str | None = None
    content_type: str | None = None


def parts_in(content: bytes, content_type: str) -> list[Part]:
    """Raises ValueError."""
    head = email.parser.HeaderParser().parsestr(f"content-type: {content_type}")
    boundary = head.get_boundary()
    if head.get_content_type() != MEDIA_TYPE or not boundary:
        raise ValueError(f"the content-type is not {MEDIA_TYPE} with a boundary")
    # The email package would parse the parts too, but not leave their bytes alone.
    _, *pieces = (b"\r\n" + content).split(b"\r\n--" + boundary.encode())
    if not pieces or not pieces.pop().startswith(b"--"):
        raise ValueError("the multipart body has no last boundary")
    return list(map(_part, pieces))


def _part(piece: bytes) -> Part:
    lines, gap, content = piece.partition(b"\r\n\r\n")
    head = email.parser.HeaderParser().parsestr(lines.decode(errors="backslashreplace").lstrip())
    name = head.get_param("name", header="content-disposition")
    if not gap or name is None:
        raise ValueError("a part of the multipart body has no name")
    name = name if isinstance(name, str) else email.utils.collapse_rfc2231_value(name)
    return Part(name, content, head.get_filename(), head.get("content-type"))


def joined(parts: Sequence[Part]) -> tuple[str, bytes]:
    """Returns the content-type and the body."""
    boundary = hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
    lines = [line for part in parts for line in _lines(part, boundary)]
    body = b"\r\n".join([*lines, f"--{boundary}--".encode(), b""])
    return f"{MEDIA_TYPE}; boundary={boundary}", body


def _lines(part: Part, boundary: str) -> Iterator[bytes]:
    disposition = f'form-data; name="{part.name.translate(_ESCAPES)}"'
    if part.filename is not None:
        disposition += f'; filename="{part.filename.translate(_ESCAPES)}"'
    yield f"--{boundary}\r\nContent-Disposition: {disposition}".encode()
    if part.content_type:
        yield f"Content-Type: {part.content_type}".encode()
    yield from (b"", part.content)
