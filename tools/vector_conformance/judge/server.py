"""Runs a suite while a server listens on loopback."""

from __future__ import annotations

import contextlib
import os
import subprocess
import time
from collections.abc import Callable, Sequence

from ..core.errors import HarnessStartError
from ..core.masking import Secrets
from ..core.plan import Plan
from ..core.text import cut_middle, indent, printable
from .harness.address import HOST
from .harness.capture import Capture
from .harness.children import ending, running
from .suite import Outcome, Settings, not_started, secrets_of

_START_SECONDS = 60.0
_POLL_SECONDS = 0.01
_OUTPUT_CHARACTERS = 4000


def with_server(
    command: Sequence[str],
    plan: Plan,
    settings: Settings,
    run: Callable[[str], Outcome],
    folder: str | None = None,
) -> Outcome:
    """Calls `run` with the server's address. With no command there is no server."""
    if not command:
        return run("")
    import socket

    with socket.create_server((HOST, 0)) as unused:
        port = unused.getsockname()[1]

    def listens() -> bool:
        with socket.socket() as client:
            return client.connect_ex((HOST, port)) == 0

    env, secrets = {**os.environ, "PORT": str(port)}, secrets_of(plan, settings)
    with contextlib.ExitStack() as stack:
        capture = stack.enter_context(contextlib.closing(Capture()))
        try:
            server = stack.enter_context(running(command, env, folder, capture.fileno()))
        except HarnessStartError as error:
            return not_started(plan.vectors, str(error))
        deadline = time.monotonic() + _START_SECONDS
        while not listens():
            if server.poll() is not None or time.monotonic() > deadline:
                what = f"never listened on {HOST}:$PORT"
                return not_started(plan.vectors, _problem(what, server, capture, secrets))
            time.sleep(_POLL_SECONDS)
        outcome = run(f"http://{HOST}:{port}")
        if server.poll() is not None:
            outcome.problems.append(_problem("ended early", server, capture, outcome.secrets))
        elif not outcome.green and (said := _output(capture, outcome.secrets)):
            print(f"The server printed:\n{said}\n")
        return outcome


def _problem(what: str, server: subprocess.Popen[bytes], capture: Capture, secrets: Secrets) -> str:
    how = "" if server.returncode is None else f": it {ending(server.returncode)}"
    return f"The server {what}{how}.\n{_output(capture, secrets)}".rstrip()


def _output(capture: Capture, secrets: Secrets) -> str:
    text = printable(cut_middle(secrets.mask(capture.during(0)), _OUTPUT_CHARACTERS))
    return indent(text, 4).rstrip()
