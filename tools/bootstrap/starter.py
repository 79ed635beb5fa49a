"""Takes the bootstrap from Python 3.9 or 3.10 to the pinned Python, on which the rest runs."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from vector_conformance.toolchain import cache

from . import conda
from .steps import SetupError, progress

_LOCK = conda.PINS / "python.lock.json"


def restart(arguments: list[str]) -> None:
    """Replaces this process."""
    if not conda.pins_this_machine(_LOCK):
        raise SetupError(
            f"No Python is pinned for this system ({conda.machine()}), and {sys.executable} is"
            " too old. Put Python 3.11 or later on PATH, and name it with conformance.python()."
        )
    python = str(cache.once(cache.place("starter", _LOCK), _fill) / "bin/python3")
    os.execv(python, [python, "-IB", str(Path(__file__).parent), *arguments])


def _fill(prefix: Path) -> None:
    with progress("a newer Python"):
        conda.install(_LOCK, prefix)
