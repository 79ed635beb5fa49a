"""Names an adapter's file to rustc, and notices edits of the files that rustc then read."""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...core.errors import InputError
from ...core.values import quote
from ...toolchain.templating import render
from ..base import Job


def literal(path: str) -> str:
    """Returns a path that Rust quotes as JSON does. Raises InputError."""
    if not path.isprintable():
        raise InputError(f"The path {quote(path)} has a character that cannot be printed.")
    return path


def main_for(job: Job, folder: Path) -> str:
    """Returns the main.rs of a folder. Under Bazel it holds no absolute path."""
    file = os.path.relpath(job.main, folder) if job.declared else str(job.main)
    return render("rust/main.rs.j2", file=literal(file), module="vector_adapters")


class Record:
    """The state of what a dep-info file lists, as of the last compilation.

    It holds each file's change time, which moves even when an edit keeps the modification time.
    """

    def __init__(self, dep_info: Path, env: Mapping[str, str]) -> None:
        self._dep_info, self._env = dep_info, env
        self._path = dep_info.with_suffix(".json")

    def is_fresh(self, key: str) -> bool:
        """Whether the last compilation, under this key, succeeded and nothing has changed since."""
        return self._path.exists() and self._read() == {"": key, **self._state()}

    @contextlib.contextmanager
    def compiling(self, key: str) -> Iterator[None]:
        """Records a compilation, unless it fails or a source is edited meanwhile."""
        self._path.write_text("{}")
        started = self._path.stat().st_ctime_ns
        yield
        if all(file.stat().st_ctime_ns <= started for file in self._files()):
            self.write(key)

    def write(self, key: str = "") -> None:
        """Records the present state."""
        self._path.write_text(json.dumps({"": key, **self._state()}))

    def may_hide_an_edit(self) -> bool:
        """Whether a file could have changed without becoming newer, which cargo would miss."""
        if not self._path.exists():
            return True
        recorded, then = self._read(), self._path.stat().st_mtime_ns
        return any(
            recorded.get(str(file)) != _stamp(file) and file.stat().st_mtime_ns <= then
            for file in self._files()
            if file.exists()
        )

    def _read(self) -> dict[str, str | None]:
        recorded: dict[str, str | None] = json.loads(self._path.read_text() or "{}")
        return recorded

    def _listing(self) -> str:
        return os.fsdecode(self._dep_info.read_bytes()) if self._dep_info.exists() else ""

    def _files(self) -> list[Path]:
        words = re.findall(r"(?:\\ |[^ ])+", self._listing().partition("\n")[0].partition(": ")[2])
        return [Path(word.replace("\\ ", " ")) for word in words]

    def _state(self) -> dict[str, str | None]:
        variables = re.findall(r"^# env-dep:([^=\n]+)", self._listing(), re.MULTILINE)
        return {
            **{str(file): _stamp(file) for file in self._files()},
            **{f"${name}": self._env.get(name) for name in variables},
        }


def _stamp(file: Path) -> str | None:
    if not file.exists():
        return None
    status = file.stat()
    return f"{status.st_ino} {status.st_ctime_ns} {status.st_size}"
