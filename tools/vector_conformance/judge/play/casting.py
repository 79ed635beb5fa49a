"""Chooses the judge for a suite with scenarios or exchanges, and sets up what that one needs."""

from __future__ import annotations

import functools
from collections.abc import Callable

from ...core.errors import HarnessStartError
from ...core.plan import Plan
from ..harness.protocol import Conversation
from .player import Player, Witness

_TWO_SERVERS = (
    "{} has `httpExchanges`, for which the judge plays the server, but the suite has a server of"
    " its own. To test the client, leave out the server. To test the service, leave out the"
    " adapter."
)


def cast(
    plan: Plan, conversation: Conversation, server_url: str, witness: Witness | None
) -> Callable[..., Player]:
    """Returns what makes the judge. It must come before the harness starts.

    Raises HarnessStartError.
    """
    channel = conversation.channel
    with_exchanges = [source["path"] for source in plan.sources if "exchanges" in source]
    if not channel.has_adapter:
        from .service import ServicePlayer

        return functools.partial(ServicePlayer, address=server_url)
    if not with_exchanges:
        return functools.partial(Player, witness=witness)
    if server_url:
        raise HarnessStartError(_TWO_SERVERS.format(with_exchanges[0]))
    from ..http.stage import Stage
    from .client import ClientPlayer

    try:
        stage = Stage(channel.port)
    except (OSError, OverflowError) as error:
        place = (
            f"the port {channel.port} in $VECTOR_CONFORMANCE_SERVER_URL"
            if channel.port
            else "loopback"
        )
        raise HarnessStartError(f"The judge cannot listen on {place}: {error}.") from None
    conversation.resources.callback(stage.close)
    channel.point_at(stage.address)
    return functools.partial(ClientPlayer, stage=stage, witness=witness)
