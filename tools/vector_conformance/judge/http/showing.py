"""Says how a message differs from the expected one, and shows both."""

from __future__ import annotations

import os

from ...core.masking import RUN, Secrets
from ...core.text import cut_middle, indent, one_line
from ...core.values import Json, quote
from ..verdict import diff
from ..verdict.matchers import NO_RULES
from . import headers, messages
from .messages import Message
from .wire import Received

_LINE_CHARACTERS = 400
ANY_REQUEST = Message({"query": {}, "headers": {}}, NO_RULES)


class Comparer:
    """Compares messages for one run. It works only on the main thread, which a timer can stop."""

    def __init__(self, address: str, secrets: Secrets, timeout: float) -> None:
        self.address = address
        self._secrets = secrets
        self._timeout = timeout

    def objection(self, received: Received, message: Message) -> str:
        """Returns the differences and then both messages, or nothing if they agree."""
        found = messages.mismatches(received, message, self.address)
        if message.rules is NO_RULES and next(found, None) is None:
            return ""
        self._mask_credentials(received)
        found = messages.mismatches(received, message, self.address)
        why = diff.describe_in_time(found, self._secrets, self._timeout)
        return why and f"{why}\n{self.expected(message)}\n{self.came(received, message)}"

    def expected(self, message: Message) -> str:
        """Shows a message of a vector."""
        return f"  as expected:\n{self._show(message.value)}"

    def came(self, received: Received, like: Message = ANY_REQUEST) -> str:
        """Shows what came. Of the headers that `like` does not name, it shows those that matter."""
        self._mask_credentials(received)
        value = messages.observed(received, like, self.address)
        value["headers"] = {name: each for name, each in value["headers"].items() if each}
        for name, lines in received.headers.items():
            line = ", ".join(lines).replace(self.address, messages.ADDRESS)
            if name not in value["headers"] and not headers.is_incidental(name, line):
                value["headers"][name] = "(hidden)" if headers.is_credential(name) else line
        if received.content and not received.method and not messages.body_key(value):
            value["text"] = received.content.decode(errors="replace")
        return f"  as it came:\n{self._show(value)}"

    def line(self, request: dict[str, Json]) -> str:
        """Shows the method and the target of a request."""
        return self._fit(f"{request['method']} {messages.target(request)}")

    def _fit(self, line: str) -> str:
        return one_line(cut_middle(self._secrets.mask(line), _LINE_CHARACTERS))

    def _mask_credentials(self, received: Received) -> None:
        """An SDK may have found a real key in the environment."""
        sent = [", ".join(v) for name, v in received.headers.items() if headers.is_credential(name)]
        for name, value in os.environ.items() if sent else ():
            if len(value) >= RUN and any(value in line for line in sent):
                self._secrets.read(name)

    def _show(self, value: dict[str, Json]) -> str:
        lines = [self.line(value) if "method" in value else str(value.get("status", "(nothing)"))]
        for name, each in value["headers"].items():
            text = ", ".join(each) if isinstance(each, list) else each
            lines.append(f"{name}: {'(must be absent)' if text is None else text}")
        rest = value.keys() - {"method", "path", "query", "status", "headers"}
        lines += [f"({key}) {quote(value[key])}" for key in sorted(rest)]
        return indent("\n".join(map(self._fit, lines)), 4)
