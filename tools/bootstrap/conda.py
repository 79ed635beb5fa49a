"""Calls conda's client. It runs on Python 3.9."""

from __future__ import annotations

import json
import platform
from pathlib import Path

from vector_conformance.toolchain import cache

from . import wheels
from .steps import THIRD_PARTY, run

PINS = THIRD_PARTY / "toolchains"
_PLATFORMS = {
    "Darwin arm64": "osx-arm64",
    "Darwin x86_64": "osx-64",
    "Linux aarch64": "linux-aarch64",
    "Linux x86_64": "linux-64",
}


def machine() -> str:
    """Returns this machine's system and processor."""
    return f"{platform.system()} {platform.machine()}"


def pins_this_machine(lock: Path) -> bool:
    """Tells whether a lock has packages that this machine can install."""
    return _PLATFORMS.get(machine()) in json.loads(lock.read_text())


def install(lock: Path, prefix: Path, *claimed_prefix: str) -> None:
    """Installs a lock's packages. Their files say that they are in `claimed_prefix`, if given."""
    _client("install", lock, _PLATFORMS[machine()], prefix, *claimed_prefix)


def solve(lock: Path, specs: list[str], unsolved: list[str]) -> str:
    """Writes a lock, and returns what the solver left out."""
    return _client("lock", lock, json.dumps(specs), json.dumps(unsolved))


def _client(verb: str, lock: Path, *arguments: str | Path) -> str:
    client = Path(__file__).with_name("conda_client.py")
    downloads = cache.root() / "conda-downloads"
    return run(wheels.installers(), "-IB", client, verb, lock, downloads, *arguments)
