"""A harness under `--debug`: it has the judge's terminal, and all the time that it wants."""

from __future__ import annotations

import contextlib
import math
import subprocess
import sys
from collections.abc import Sequence

from .children import in_foreground
from .process import HarnessProcess


class DebuggedHarness(HarnessProcess):
    """The same harness, not yet started. `debugger` goes before its command, and may be empty."""

    _exit_seconds = math.inf  # A debugger stays until it is told to quit.

    def __init__(self, harness: HarnessProcess, debugger: Sequence[str]) -> None:
        super().__init__([*debugger, *harness._command], harness._env, harness._cwd)

    def start(self) -> None:
        """Starts the command, and says what to attach to."""
        sys.stdout.flush()
        super().start()
        print(f"Debugging process {self._child.pid}. Nothing times out.", flush=True)

    def _run(self) -> contextlib.AbstractContextManager[subprocess.Popen[bytes]]:
        return in_foreground(self._command, self._env, self._cwd)

    def send(self, line: bytes, deadline: float) -> None:
        """Writes one line. Raises HarnessLostError."""
        super().send(line, math.inf)

    def receive(self, deadline: float, awaited: int = 1) -> bytes:
        """Reads one line. Raises HarnessLostError."""
        return super().receive(math.inf, awaited)
