"""Collects a harness's standard output and error, and tells which vector printed what."""

from __future__ import annotations

import os
import tempfile
from collections import deque

MARK = b"\x1e\x04"
_KEPT_BYTES = 1 << 16
_PAGE_BYTES = 1 << 12
_READ_BYTES = 1 << 20


class Capture:
    """A file that a harness prints to. The harness ends each turn with MARK.

    Nothing is read until someone asks, and turns are asked for in order.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("ab+")  # noqa: SIM115 - see close()
        self._offset = 0
        self._turn = 0
        self._finished: deque[bytes] = deque()
        self._unfinished = b""

    def fileno(self) -> int:
        """Returns the descriptor to give to the harness."""
        return self._file.fileno()

    def close(self) -> None:
        """Deletes the file. Raises OSError if the disk is full, since printing then failed too."""
        try:
            os.write(self.fileno(), bytes(_PAGE_BYTES))
        except OSError as error:
            raise OSError(error.errno, error.strerror, tempfile.gettempdir()) from None
        finally:
            self._file.close()

    def during(self, turn: int) -> str:
        """Returns the output of one turn or, from a harness that marks none, all that is new."""
        output = b""
        while self._turn <= turn:
            if self._finished:
                output = self._finished.popleft()
                self._turn += 1
            elif not self._read():
                output, self._unfinished = self._unfinished, b""
                break
        return output.decode(errors="replace")

    def _read(self) -> bool:
        chunk = os.pread(self.fileno(), _READ_BYTES, self._offset)
        self._offset += len(chunk)
        *finished, rest = (self._unfinished + chunk).split(MARK)
        self._finished.extend(finished)
        is_long = len(rest) > 2 * _KEPT_BYTES
        self._unfinished = rest[:_KEPT_BYTES] + rest[-_KEPT_BYTES:] if is_long else rest
        return bool(chunk)
