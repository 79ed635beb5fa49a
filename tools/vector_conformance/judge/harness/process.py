"""A harness that the judge starts, watches and ends."""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import shutil
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Mapping, Sequence

from ...core.errors import HarnessLostError
from .address import variables_for
from .capture import Capture
from .children import ending, running
from .protocol import Channel

_POLL_SECONDS = 0.02
_GATHER_SECONDS = 0.001
_COVERAGE_SECONDS = 120.0
_PIPE_BYTES = 1 << 20


def _test_folder() -> str | None:
    """Returns the folder that Bazel gives a test to write to, and removes after it."""
    folder = os.environ.get("TEST_TMPDIR")
    return os.path.abspath(folder) if folder and os.path.isdir(folder) else None


class HarnessProcess(Channel):
    """Talks to a child over two named pipes, which outlive any wrapper script around it.

    The judge opens both ends of each pipe, so that no open ever blocks. It therefore learns of
    a crash from the process, and not from the pipe.
    """

    _exit_seconds = 5.0

    def __init__(
        self, command: Sequence[str], env: Mapping[str, str] | None = None, cwd: str | None = None
    ) -> None:
        self._command = command
        self._env = dict(os.environ if env is None else env)
        self._cwd = cwd
        self._resources = contextlib.ExitStack()
        self._lines: deque[bytes] = deque()
        self._partial: list[bytes] = []

    def point_at(self, address: str) -> None:
        """Adds the server's variables to those with which the harness starts."""
        self._env.update(variables_for(address, self._env))

    def in_folder(self, folder: str | None) -> HarnessProcess:
        """Returns the same harness, not yet started, to run in another folder."""
        return HarnessProcess(self._command, self._env, folder)

    def start(self) -> None:
        """Starts the command, in a process group of its own."""
        self._lines.clear()
        self._partial.clear()
        folder = tempfile.mkdtemp(prefix="vector-conformance-", dir=_test_folder())
        self._resources.callback(shutil.rmtree, folder, ignore_errors=True)
        self._requests = self._pipe(folder, "VECTOR_CONFORMANCE_REQUESTS")
        self._answers = self._pipe(folder, "VECTOR_CONFORMANCE_ANSWERS")
        self._capture = self._resources.enter_context(contextlib.closing(Capture()))
        self._child = self._resources.enter_context(self._run())

    def _run(self) -> contextlib.AbstractContextManager[subprocess.Popen[bytes]]:
        return running(self._command, self._env, self._cwd, self._capture.fileno())

    def _pipe(self, folder: str, variable: str) -> int:
        path = self._env[variable] = os.path.join(folder, variable.rpartition("_")[2].lower())
        os.mkfifo(path, 0o600)
        descriptor = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        self._resources.callback(os.close, descriptor)
        with contextlib.suppress(AttributeError, OSError):  # Only Linux can widen a pipe.
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return descriptor

    def send(self, line: bytes, deadline: float) -> None:
        """Writes one line. Raises TimeoutError or HarnessLostError."""
        if time.monotonic() > deadline:
            raise TimeoutError
        rest = memoryview(line + b"\n")
        while rest:
            self._wait([], [self._requests], deadline)
            rest = rest[os.write(self._requests, rest) :]

    def receive(self, deadline: float, awaited: int = 1) -> bytes:
        """Reads one line, of `awaited` to come. Raises TimeoutError or HarnessLostError."""
        if not self._lines and awaited > 16:
            time.sleep(_GATHER_SECONDS)  # Waking for each answer costs more than judging it.
        while not self._lines:
            self._wait([self._answers], [], deadline)
            self._read()
        return self._lines.popleft()

    def unread(self) -> list[bytes]:
        """Takes the lines that have come, and waits for none."""
        with contextlib.suppress(BlockingIOError):
            self._read()
        lines, self._lines = list(self._lines), deque()
        return lines

    def _read(self) -> None:
        first, *rest = os.read(self._answers, _PIPE_BYTES).split(b"\n")
        self._partial.append(first)
        if rest:
            self._lines.append(b"".join(self._partial))
            self._partial = [rest.pop()]
            self._lines.extend(rest)

    def _wait(self, readable: list[int], writable: list[int], deadline: float) -> None:
        while not any(select.select(readable, writable, [], _POLL_SECONDS)):
            status = self._child.poll()
            # What it wrote just before it ended still counts.
            if status is not None and not any(select.select(readable, [], [], 0)):
                raise HarnessLostError(f"the harness {ending(status)}")
            if time.monotonic() > deadline:
                raise TimeoutError

    def output(self, turn: int) -> str:
        """Returns what the adapter printed in one turn. Turn 0 is its start."""
        return self._capture.during(turn)

    def finish(self) -> None:
        """Tells the harness that it is done. Raises HarnessLostError if it then fails."""
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), self._requests)  # Closes the pipe, but not the number.
        # Under `bazel coverage`, it writes what it measured as it ends.
        writing = _COVERAGE_SECONDS if "COVERAGE_DIR" in self._env else 0
        deadline = time.monotonic() + self._exit_seconds + writing
        while self._child.poll() is None and time.monotonic() < deadline:
            time.sleep(_GATHER_SECONDS)
        if self._child.returncode:
            raise HarnessLostError(f"the harness {ending(self._child.returncode)}")

    def stop(self) -> None:
        """Ends the harness and all that it started."""
        self._resources.close()
