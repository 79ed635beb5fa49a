"""Installs the hash-pinned wheels of third_party/python, through pip. It runs on Python 3.9."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from vector_conformance.toolchain import cache
from vector_conformance.toolchain.pip import OWN_FOLDER

from .steps import THIRD_PARTY, inherited_env, progress, run

LOCKS = THIRD_PARTY / "python"
PINNED = ("--require-hashes", "--only-binary=:all:", "--no-deps", "--no-cache-dir")
_MIRROR_HINT = "pip takes a mirror from its own settings, such as PIP_INDEX_URL."


def installers() -> Path:
    """Returns a Python that has pip, conda's client and pex."""
    lock = LOCKS / "installers.txt"
    # A virtual environment works only with the Python that made it.
    base = os.path.realpath(sys.executable)

    def fill(folder: Path) -> None:
        with progress("the installers"):
            hint = "Python needs its venv module. On Debian and Ubuntu: apt install python3-venv"
            run(base, "-Im", "venv", folder, hint=hint)
            _pip(folder / "bin/python", "install", *PINNED, "-r", lock)

    return cache.once(cache.place("installers", lock, base, sys.version), fill) / "bin/python"


def pip(python: Path, verb: str, lock: Path, *options: str | Path) -> None:
    """Runs `pip install` or `pip download` on behalf of an interpreter that has no pip."""
    _pip(installers(), "--python", python, verb, *PINNED, "-r", lock, *options)


def _pip(python: Path, *arguments: str | Path) -> None:
    run(python, "-Im", "pip", *arguments, env={**inherited_env(), **OWN_FOLDER}, hint=_MIRROR_HINT)
