"""Runs the steps of an installation, with progress on standard error."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from vector_conformance.judge.harness.children import ending
from vector_conformance.toolchain import cache

CHECKOUT = Path(__file__).absolute().parents[2]
THIRD_PARTY = CHECKOUT / "third_party"


class SetupError(Exception):
    """Something could not be installed. The text says what, and what to do."""


@contextlib.contextmanager
def progress(what: str) -> Iterator[None]:
    """Says what is being installed, and how long it took."""
    started = time.monotonic()
    print(f"Installing {what} (once) ...", file=sys.stderr, flush=True)
    yield
    print(f"Installed {what} in {time.monotonic() - started:.0f} s.", file=sys.stderr, flush=True)


def inherited_path() -> list[str]:
    """Returns PATH without the folders that tools/dev and tools/bazel put on it."""
    entries = os.environ.get("PATH", os.defpath).split(os.pathsep)
    return [entry for entry in entries if not Path(entry).is_relative_to(cache.root())]


def inherited_env() -> dict[str, str]:
    """Returns the environment for an installer."""
    # pip asks any rustc on PATH for its version, and ours would install itself to answer.
    return {**os.environ, "PATH": os.pathsep.join(inherited_path())}


def run(*command: str | Path, env: Mapping[str, str] | None = None, hint: str = "") -> str:
    """Returns a program's standard output. Raises SetupError with all that it printed."""
    env = env or inherited_env()
    try:
        done = subprocess.run(
            command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
    except OSError as error:
        raise SetupError(f"Cannot run {command[0]}: {error.strerror}.") from None
    if done.returncode:
        shown = " ".join(map(str, command))
        raise SetupError(f"{shown} {ending(done.returncode)}:\n{done.stdout}{done.stderr}{hint}")
    return done.stdout
