"""Starts programs that never outlive the judge."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence

from ...core.errors import HarnessStartError

# It waits for the end of its input, which comes even if the judge is killed outright.
_WATCHDOG = ("/bin/sh", "-c", 'read _; kill -s KILL -- "-$0"')


@contextlib.contextmanager
def running(
    command: Sequence[str], env: Mapping[str, str], cwd: str | None, output: int
) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a command in its own process group, and ends the group. Raises HarnessStartError."""
    try:
        child = subprocess.Popen(
            command,
            env=env,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise HarnessStartError(f"Cannot run {command[0]}: {error.strerror}.") from None
    try:
        with subprocess.Popen(
            [*_WATCHDOG, str(child.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ):
            yield child
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


def ending(status: int) -> str:
    """Says how a program ended."""
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"
