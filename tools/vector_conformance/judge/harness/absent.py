"""Stands for the harness of a suite that has a server and no adapter."""

from __future__ import annotations

from collections.abc import Collection

from ...core.errors import HarnessStartError
from ...core.plan import Plan, operations_of
from ...core.values import encode
from .protocol import Channel


class NoHarness(Channel):
    """Its hello lists every operation that is not waived, since the judge can send any request."""

    has_adapter = False

    def __init__(self, plan: Plan, waived: Collection[str]) -> None:
        self._plan, self._waived = plan, waived

    def start(self) -> None:
        """Raises HarnessStartError if there is nothing that the judge could send."""
        if not any(source.get("exchanges") for source in self._plan.sources):
            raise HarnessStartError(
                "The suite has no adapter, and no vector has `httpExchanges` to send to its server."
            )

    def receive(self, deadline: float, awaited: int = 1) -> bytes:
        """Returns the hello."""
        adapters = [
            key
            for key, each in operations_of(self._plan.vectors).items()
            if key not in self._waived and each.name not in self._waived
        ]
        return encode({"type": "hello", "protocol": 2, "language": "http", "adapters": adapters})
