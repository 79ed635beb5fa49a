"""Finds Node.js and installs a lock's packages, for TypeScript and for the TypeSpec compiler."""

import contextlib
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from .programs import call, scratch_folder, which

_HOW_TO_GET = "Install Node.js 20.6 or later, with npm."


def find_node() -> Path:
    """Returns the `node` on PATH. Raises InputError."""
    return which("node", _HOW_TO_GET)


def npm_install(lock: Path, out: Path, env: Mapping[str, str] | None = None) -> None:
    """Writes `out`/node_modules, and runs no package's scripts. Raises BuildError."""
    options = ["--ignore-scripts", "--include=dev", "--include=optional", "--no-bin-links"]
    npm = which("npm", _HOW_TO_GET)
    with node_modules(lock, [npm, "ci", *options, "--no-audit", "--no-fund"], env) as installed:
        # It names the registry that this machine uses.
        (installed / ".package-lock.json").unlink(missing_ok=True)
        shutil.move(installed, out)


@contextlib.contextmanager
def node_modules(
    lock: Path, command: Sequence[str | Path], env: Mapping[str, str] | None
) -> Iterator[Path]:
    """Yields what a command installs from a lock, away from its project. Raises BuildError."""
    read = map(lock.with_name, (lock.name, "package.json", "pnpm-workspace.yaml", ".npmrc"))
    with scratch_folder({path.name: path for path in read if path.exists()}) as project:
        call(command, env, project)
        (project / "node_modules").mkdir(exist_ok=True)
        yield project / "node_modules"
