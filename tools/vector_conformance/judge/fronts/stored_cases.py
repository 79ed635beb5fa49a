"""The cases of an emitted suite, which stay on disk until their tests run."""

from __future__ import annotations

from array import array
from typing import BinaryIO

from ...core.errors import InputError


class StoredCases:
    """The lines of an open file. Raises InputError unless there is one for each vector."""

    def __init__(self, stream: BinaryIO, vectors: int) -> None:
        self._stream = stream
        self._starts, self._hashes = array("q"), array("q")
        start = 0
        for line in stream:
            self._starts.append(start)
            self._hashes.append(hash(line))
            start += len(line)
        if (found := len(self._starts)) != vectors:
            raise InputError(
                f"{stream.name}: {found} cases for {vectors} vectors. Generate it again."
            )

    def read(self, index: int) -> bytes:
        """Returns a case. Raises InputError if `emit` has replaced it since the run began."""
        self._stream.seek(self._starts[index])
        line = self._stream.readline()
        if hash(line) != self._hashes[index]:
            raise InputError(f"{self._stream.name} changed while the tests ran. Run them again.")
        return line.rstrip(b"\r\n")
