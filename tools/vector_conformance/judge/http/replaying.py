"""Sends a step's requests to a service, and judges its responses."""

from __future__ import annotations

import contextlib
import http.client
from collections.abc import Sequence

from ...core.values import MAX_FILE_BYTES, Json
from ..harness.address import HOST
from ..stopping import time_limit
from . import messages, wire
from .messages import Message
from .showing import Comparer
from .wire import Received

_NEVER_A_BODY = ("GET", "HEAD", "DELETE", "OPTIONS", "TRACE")


class _TooSlowError(Exception):
    """Is no OSError, which stands for a response that was cut short."""


def replay(exchanges: Sequence[Json], comparer: Comparer, timeout: float) -> tuple[str, Json]:
    """Returns why the service fails, if it does, and its last response.

    Raises TimeoutError, and ValueError if a request cannot be sent.
    """
    last: Json = None
    for number, exchange in enumerate(exchanges, 1):
        request = messages.message_of(exchange["request"])[0]
        wanted = _comparable(messages.message_of(exchange["response"])[0])
        value = messages.example(request, comparer.address)
        try:
            with time_limit(timeout, _TooSlowError()):
                response = _send(request, value, comparer.address)
        except _TooSlowError:
            raise TimeoutError from None
        if "cutShort" in wanted.value and not messages.body_key(wanted.value):
            response = response._replace(content=b"")
        last = messages.observed(response, _with_a_body(wanted, response), comparer.address)
        if why := comparer.objection(response, wanted):
            sent = comparer.line(value)
            return f"response {number} of {len(exchanges)}, to {sent}, {why}", last
    return "", last


def _comparable(message: Message) -> Message:
    """Of a body that is cut short, only chunks say how much comes."""
    if "cutShort" not in message.value or message.chunks is not None:
        return message
    kept = {key: each for key, each in message.value.items() if key not in messages.BODY_KEYS}
    return message._replace(value=kept)


def _with_a_body(message: Message, response: Received) -> Message:
    """A later step may refer to a body that the vector leaves free."""
    if messages.body_key(message.value) or not response.content:
        return message
    return message._replace(value={**message.value, "body": None})


def _send(request: Message, value: dict[str, Json], address: str) -> Received:
    """Uses a connection of its own, and no proxy, retry or redirect."""
    headers, pieces, _ = messages.outgoing(request, value, address)
    if value["method"] in _NEVER_A_BODY and "content-length" not in value["headers"]:
        headers = [each for each in headers if each != ("content-length", b"0")]
    connection = http.client.HTTPConnection(HOST, int(address.rpartition(":")[2]))
    with contextlib.closing(connection):
        try:
            connection.connect()
        except OSError as error:
            raise ValueError(f"the service takes no connection: {error.strerror}") from None
        connection.putrequest(
            value["method"],
            messages.target(value),
            skip_host="host" in value["headers"],
            skip_accept_encoding=True,
        )
        for name, line in headers:
            if value["headers"].get(name, "") is not None:
                connection.putheader(name, line)
        with contextlib.suppress(OSError):  # A service may answer before it has read everything.
            connection.endheaders(b"".join(pieces[:1]))
            for piece in pieces[1:]:
                connection.send(piece)
        return _receive(connection)


def _receive(connection: http.client.HTTPConnection) -> Received:
    received, content = Received({}), bytearray()
    try:
        with connection.getresponse() as response:
            received = Received(wire.gathered(response.msg.raw_items()), status=response.status)
            while len(content) <= MAX_FILE_BYTES and (piece := response.read1(1 << 16)):
                content += piece
            if response.length or len(content) > MAX_FILE_BYTES:
                raise http.client.IncompleteRead(b"")
    except (OSError, http.client.HTTPException):
        received = received._replace(flaw="it is cut short")
    return received._replace(content=bytes(content))
