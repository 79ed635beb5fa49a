"""Starts programs that never outlive the judge."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import termios
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...core.errors import HarnessStartError

MOST_JOBS = 256  # Each takes three descriptors, and `select` watches none above 1,023.
# It waits for the end of its input, which comes even if the judge is killed outright.
_WATCHDOG = ("/bin/sh", "-c", 'read _; kill -s KILL -- "$0"')


@contextlib.contextmanager
def running(
    command: Sequence[str], env: Mapping[str, str], cwd: str | None, output: int
) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a command in its own process group, and ends the group. Raises HarnessStartError."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": subprocess.STDOUT}
    child = _start(command, env=env, cwd=cwd, start_new_session=True, **streams)
    try:
        with _watchdog(-child.pid):
            yield child
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()


@contextlib.contextmanager
def in_foreground(
    command: Sequence[str], env: Mapping[str, str], cwd: str | None
) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a command with the judge's own streams, and ends it. Raises HarnessStartError.

    Only the judge's process group may read the terminal, so the command stays in it.
    """
    with contextlib.ExitStack() as stack:
        if os.isatty(0):
            if "BUILD_WORKSPACE_DIRECTORY" in env:  # Bazel 7 runs a test as a background job.
                with contextlib.suppress(OSError):
                    stack.callback(_give_terminal, os.tcgetpgrp(0))
                _give_terminal(os.getpgrp())
            # A debugger that is killed at its prompt leaves the echo off.
            stack.callback(_restore_terminal, termios.tcgetattr(0))
        child = _start(command, env=env, cwd=cwd)
        stack.callback(child.wait)
        stack.enter_context(_watchdog(child.pid))
        yield child


def _give_terminal(group: int) -> None:
    before = signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # It would stop a background job.
    with contextlib.suppress(OSError):
        os.tcsetpgrp(0, group)
    signal.signal(signal.SIGTTOU, before)


def _restore_terminal(modes: list[Any]) -> None:
    with contextlib.suppress(termios.error):
        if termios.tcgetattr(0) != modes:
            termios.tcsetattr(0, termios.TCSANOW, modes)


def _start(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(command, **options)
    except OSError as error:
        raise HarnessStartError(f"Cannot run {command[0]}: {error.strerror}.") from None


def _watchdog(target: int) -> subprocess.Popen[bytes]:
    """Kills a process, or a group if the number is negative, when its context ends."""
    return subprocess.Popen(
        [*_WATCHDOG, str(target)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def ending(status: int) -> str:
    """Says how a program ended."""
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"
