"""Collects a harness's standard output and error, and tells which vector printed what."""

from __future__ import annotations

import mmap
import os
import tempfile

MARK = b"\x1e\x04"
_KEPT_BYTES = 1 << 16


class Capture:
    """A file that a harness prints to. The harness ends each turn with MARK.

    Nothing is read until someone asks, and turns are asked for in order.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("ab+")  # noqa: SIM115 - see close()
        self._turn = 0
        self._offset = 0

    def fileno(self) -> int:
        """Returns the descriptor to give to the harness."""
        return self._file.fileno()

    def close(self) -> None:
        """Deletes the file."""
        self._file.close()

    def during(self, turn: int) -> str:
        """Returns the output of one turn or, from a harness that marks none, all that is new."""
        if os.fstat(self.fileno()).st_size <= self._offset:
            return ""
        with mmap.mmap(self.fileno(), 0, access=mmap.ACCESS_READ) as data:
            while True:
                start, end = self._offset, data.find(MARK, self._offset)
                if end < 0:
                    self._offset = end = len(data)
                    break
                self._offset = end + len(MARK)
                self._turn += 1
                if self._turn > turn:
                    break
            if end - start > 2 * _KEPT_BYTES:
                kept = data[start : start + _KEPT_BYTES] + data[end - _KEPT_BYTES : end]
            else:
                kept = data[start:end]
        return kept.decode(errors="replace")
