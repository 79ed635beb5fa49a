"""Installs the hash-pinned wheels of third_party/python, through pip."""

import sys
from pathlib import Path

from vector_conformance.toolchain import cache

from .steps import THIRD_PARTY, progress, run

LOCKS = THIRD_PARTY / "python"
PINNED = ("--require-hashes", "--only-binary=:all:", "--no-deps", "--no-cache-dir")


def installers() -> Path:
    """Returns a Python that has pip, conda's client and pex."""
    lock = LOCKS / "installers.txt"

    def fill(folder: Path) -> None:
        with progress("the installers"):
            hint = "Python needs its venv module. On Debian and Ubuntu: apt install python3-venv"
            run(sys.executable, "-Im", "venv", folder, hint=hint)
            run(folder / "bin/python", "-Im", "pip", "install", *PINNED, "-r", lock)

    return cache.once(cache.place("installers", lock), fill) / "bin/python"


def pip(python: Path, verb: str, lock: Path, *options: str | Path) -> None:
    """Runs `pip install` or `pip download` on behalf of an interpreter that has no pip."""
    run(installers(), "-Im", "pip", "--python", python, verb, *PINNED, "-r", lock, *options)
