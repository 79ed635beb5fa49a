"""Runs a program in a pseudo-terminal, as a shell's foreground job."""

import contextlib
import fcntl
import os
import pty
import re
import select
import subprocess
import termios
import time
from dataclasses import dataclass


@dataclass
class Session:
    process: subprocess.Popen
    descriptor: int
    unread: str = ""

    def expect(self, pattern, seconds=120):
        """Waits for a pattern, and forgets all that was printed so far."""
        deadline = time.monotonic() + seconds
        while not (found := re.search(pattern, self.unread)):
            assert time.monotonic() < deadline, f"no {pattern} in:\n{self.unread}"
            if select.select([self.descriptor], [], [], 0.1)[0]:
                self.unread += os.read(self.descriptor, 4096).decode(errors="replace")
            elif self.process.poll() is not None:
                deadline = min(deadline, time.monotonic() + 1)
        self.unread = ""
        return found

    def type(self, text):
        os.write(self.descriptor, text.encode())

    def wait(self):
        return self.process.wait(120)


@contextlib.contextmanager
def terminal(command, cwd, env=None):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        command,
        cwd=cwd,
        env=env,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    try:
        yield Session(process, ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
