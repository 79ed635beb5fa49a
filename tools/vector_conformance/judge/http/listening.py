"""The server that the judge plays. It listens on loopback, and leaves each reply to a callback."""

from __future__ import annotations

import contextlib
import http.server
import selectors
import socket
import threading
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, NamedTuple

from ..harness.address import HOST
from . import wire
from .wire import Received

_BACKLOG = 1024
_PHRASES = {status.value: status.phrase for status in HTTPStatus}


class Reply(NamedTuple):
    """A response. With no status, the connection ends without one."""

    status: int | None
    message: wire.Outgoing


class Listener:
    """Serves each connection on a thread of its own, until it is closed."""

    def __init__(self, reply_to: Callable[[Received], Reply], port: int = 0) -> None:
        self.reply_to = reply_to
        self._socket = socket.create_server((HOST, port), backlog=_BACKLOG)
        self._socket.setblocking(False)
        self.address = f"http://{HOST}:{self._socket.getsockname()[1]}"
        self._connections: set[socket.socket] = set()
        self._closing, self._closer = socket.socketpair()
        self._thread = threading.Thread(target=self._accept, daemon=True)
        self._thread.start()

    def _accept(self) -> None:
        with selectors.DefaultSelector() as selector:
            for each in (self._socket, self._closing):
                selector.register(each, selectors.EVENT_READ)
            while all(key.fileobj is self._socket for key, _ in selector.select()):
                with contextlib.suppress(OSError):
                    connection, peer = self._socket.accept()
                    self._connections.add(connection)
                    threading.Thread(
                        target=self._serve, args=(connection, peer), daemon=True
                    ).start()

    def _serve(self, connection: socket.socket, peer: Any) -> None:
        with connection, contextlib.suppress(OSError):
            connection.setblocking(True)
            _Handler(connection, peer, self)  # type: ignore[arg-type]
        self._connections.discard(connection)

    def close(self) -> None:
        """Closes the port, and ends the connections that clients have kept."""
        self._closer.shutdown(socket.SHUT_WR)
        self._thread.join()
        for connection in list(self._connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        for each in (self._socket, self._closing, self._closer):
            each.close()


class _Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Any

    def __getattr__(self, name: str) -> Callable[[], None]:
        """The base class looks for a method `do_GET`, and so on."""
        if not name.startswith("do_"):
            raise AttributeError(name)
        return self._exchange

    def _exchange(self) -> None:
        # `self.path` has lost any second slash at its start.
        target = wire.text_of(self.requestline.encode("latin-1").split()[1])
        request = Received(wire.gathered(self.headers.raw_items()), b"", self.command, target)
        try:
            request = request._replace(content=wire.read_body(self.rfile, request.headers))
        except (ValueError, OSError) as error:
            request, self.close_connection = request._replace(flaw=str(error)), True
        self._send(self.server.reply_to(request))

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """What the base class cannot parse was a request all the same."""
        self.close_connection = True
        flaw = f"it is not HTTP/1.1: {_PHRASES[code]}"
        self._send(self.server.reply_to(Received({}, b"", "(unreadable)", "/", flaw=flaw)))

    def _send(self, reply: Reply) -> None:
        status, (headers, pieces, broken) = reply
        if self.command == "HEAD" or status in (204, 304):
            pieces, broken = [], False
        if status == 204:
            headers = [each for each in headers if each != ("content-length", b"0")]
        if self.close_connection and all(name != "connection" for name, _ in headers):
            headers = [*headers, ("connection", b"close")]
        self.close_connection |= broken or status is None or ("connection", b"close") in headers
        if status is not None:
            lines = [f"HTTP/1.1 {status} {_PHRASES.get(status, 'Unknown')}".encode()]
            lines += [b"%b: %b" % (name.encode(), value) for name, value in headers]
            self.wfile.write(b"\r\n".join([*lines, b"", b"".join(pieces[:1])]))
            for piece in pieces[1:]:
                self.wfile.write(piece)

    def log_message(self, format: str, *args: Any) -> None:
        """Says nothing."""
