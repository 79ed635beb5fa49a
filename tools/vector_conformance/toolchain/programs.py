"""Finds and calls compilers and package clients."""

import contextlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ..core.errors import InputError

# For each name, a text or the file to copy.
Files = Mapping[str, str | Path]


class BuildError(Exception):
    """A program failed. The text holds what it printed."""


class MissingProgramError(InputError):
    """A program is not installed. The text says how to get it."""


def which(program: str, how_to_get: str) -> Path:
    """Returns a program on PATH. Raises MissingProgramError."""
    found = shutil.which(program)
    if found is None:
        raise MissingProgramError(f"`{program}` is not on PATH. {how_to_get}")
    return Path(found).absolute()


def call(
    command: Sequence[str | Path], env: Mapping[str, str] | None = None, cwd: Path | None = None
) -> str:
    """Returns a program's standard output, stripped. Raises BuildError."""
    try:
        done = subprocess.run(
            command,
            env=env,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise BuildError(f"Cannot run {command[0]}: {error.strerror}.") from None
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout.strip()


def nearest(start: Path, names: Iterable[str]) -> Path | None:
    """Returns the first of these files or folders that stands beside `start` or above it."""
    candidates = (folder / name for folder in start.absolute().parents for name in names)
    return next((path for path in candidates if path.exists()), None)


def write_files(folder: Path, files: Files) -> list[Path]:
    """Writes the files that differ, so that a compiler's own cache stays valid."""
    for name, content in files.items():
        path = folder / name
        data = content.read_bytes() if isinstance(content, Path) else content.encode()
        if not path.is_file() or path.read_bytes() != data:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    return [folder / name for name in files]


@contextlib.contextmanager
def scratch_folder(files: Files | None = None) -> Iterator[Path]:
    """Yields the real path of a temporary folder that holds these files."""
    with tempfile.TemporaryDirectory() as name:
        write_files(Path(name), files or {})
        yield Path(name).resolve()
