"""Finds Node.js and installs a lock's packages, for TypeScript and for the TypeSpec compiler."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .programs import call, which

_HOW_TO_GET = "Install Node.js 20.6 or later, with npm."


def find_node() -> Path:
    """Returns the `node` on PATH. Raises InputError."""
    return which("node", _HOW_TO_GET)


def npm_install(lock: Path, out: Path, env: Mapping[str, str] | None = None) -> None:
    """Writes `out`/node_modules, and runs no package's scripts. Raises BuildError."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in (lock.name, "package.json", ".npmrc"):
            if lock.with_name(name).exists():
                shutil.copyfile(lock.with_name(name), Path(scratch, name))
        options = ["--ignore-scripts", "--include=dev", "--include=optional", "--no-bin-links"]
        npm = which("npm", _HOW_TO_GET)
        call([npm, "ci", *options, "--no-audit", "--no-fund"], env, Path(scratch))
        installed = Path(scratch, "node_modules")
        installed.mkdir(exist_ok=True)
        # It names the registry that this machine uses.
        (installed / ".package-lock.json").unlink(missing_ok=True)
        shutil.move(installed, out)
