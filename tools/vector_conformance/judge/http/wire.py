"""An HTTP message as it travels, with its framing and its compression."""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.relations import by_key
from ...core.values import MAX_FILE_BYTES

TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
HEADER_VALUE = re.compile(r"[^\x00-\x08\x0a-\x1f\x7f]*")
_TOO_LARGE = f"the body is larger than {MAX_FILE_BYTES >> 20} MiB"
_WINDOWS = {"gzip": 31, "x-gzip": 31, "deflate": 15}
_CHUNK_HEAD = re.compile(rb"([0-9a-fA-F]{1,16})[ \t]*(;.*)?\r?\n")
_LONGEST_LINE = 65536

Headers = dict[str, list[str]]


class Received(NamedTuple):
    """A request, or else a response. `flaw` says why it did not come whole."""

    headers: Headers
    content: bytes = b""
    method: str = ""
    target: str = ""
    status: int | None = None
    flaw: str = ""

    @property
    def path(self) -> str:
        """The target without its query."""
        return self.target.partition("?")[0]


class Outgoing(NamedTuple):
    """A message's headers and framed body. After one that is `broken`, the connection must end."""

    headers: list[tuple[str, bytes]]
    pieces: list[bytes]
    broken: bool


def gathered(lines: Iterable[tuple[str, str]]) -> Headers:
    """Groups headers by name. The standard library reads their bytes as Latin-1."""
    texts = ((name, text_of(value.encode("latin-1"))) for name, value in lines)
    return by_key((name.lower(), text.strip(" \t")) for name, text in texts)


def text_of(content: bytes) -> str:
    """Decodes UTF-8, and spells out the bytes that are not."""
    return content.decode(errors="backslashreplace")


def read_body(stream: io.BufferedIOBase, headers: Headers) -> bytes:
    """Reads the body of a request. Raises ValueError."""
    if "transfer-encoding" in headers:
        if _codings(headers, "transfer-encoding") != ["chunked"]:
            raise ValueError("its Transfer-Encoding is not chunked")
        return b"".join(_chunks(stream))
    length, *others = set(headers.get("content-length", ["0"]))
    if others or not re.fullmatch(r"[0-9]{1,19}", length):
        raise ValueError("its Content-Length is not one number")
    return _exactly(stream, int(length), MAX_FILE_BYTES)


def _chunks(stream: io.BufferedIOBase) -> Iterator[bytes]:
    room = MAX_FILE_BYTES
    while head := _CHUNK_HEAD.fullmatch(stream.readline(_LONGEST_LINE)):
        if not (size := int(head[1], 16)):
            while stream.readline(_LONGEST_LINE).strip():  # Trailers.
                pass
            return
        yield _exactly(stream, size, room)
        room -= size
        if stream.readline(2).strip():
            break
    raise ValueError("its chunks are malformed or cut short")


def _exactly(stream: io.BufferedIOBase, size: int, room: int) -> bytes:
    if size > room:
        raise ValueError(_TOO_LARGE)
    data = stream.read(size)
    if len(data) < size:
        raise ValueError("its body is cut short")
    return data


def _codings(headers: Headers, name: str) -> list[str]:
    named = ",".join(headers.get(name, ())).lower().split(",")
    return [coding for coding in map(str.strip, named) if coding not in ("", "identity")]


def decompressed(message: Received) -> bytes:
    """Undoes the Content-Encoding. Raises ValueError."""
    content = message.content
    for coding in reversed(_codings(message.headers, "content-encoding")) if content else ():
        if coding not in _WINDOWS:
            raise ValueError(f"the judge reads gzip and deflate, but not {coding}")
        inflater = zlib.decompressobj(_WINDOWS[coding])
        try:
            content = inflater.decompress(content, MAX_FILE_BYTES)
        except zlib.error:
            raise ValueError(f"the body is not {coding}") from None
        if not inflater.eof or inflater.unused_data:
            raise ValueError(f"the body is not one whole {coding} stream, or {_TOO_LARGE}")
    return content


def compressed(pieces: Sequence[bytes], headers: Headers) -> list[bytes]:
    """Applies the Content-Encoding, so that each piece can be read as it comes."""
    result = list(pieces)
    for coding in _codings(headers, "content-encoding"):
        if coding in _WINDOWS and result:
            deflater = zlib.compressobj(wbits=_WINDOWS[coding])
            result = [deflater.compress(p) + deflater.flush(zlib.Z_SYNC_FLUSH) for p in result]
            result[-1] += deflater.flush()
    return result


def framed(headers: Headers, pieces: Sequence[bytes], chunked: bool, cut_short: bool) -> Outgoing:
    """Adds the framing that the headers do not state. Raises ValueError."""
    headers, broken = dict(headers), cut_short
    if chunked or "transfer-encoding" in headers:
        headers.setdefault("transfer-encoding", ["chunked"])
        body = [b"%x\r\n%b\r\n" % (len(piece), piece) for piece in pieces if piece]
        body += [] if cut_short else [b"0\r\n\r\n"]
    else:
        content = b"".join(pieces)
        length = [str(len(content) or int(cut_short))]
        broken |= headers.setdefault("content-length", length) != length
        body = [content[: len(content) // 2] if cut_short else content]
    lines = [(name, value) for name, values in headers.items() for value in values]
    for name, value in lines:
        if not HEADER_VALUE.fullmatch(value):
            raise ValueError(f"the header {name} holds a control character")
    return Outgoing([(name, value.encode()) for name, value in lines], body, broken)
