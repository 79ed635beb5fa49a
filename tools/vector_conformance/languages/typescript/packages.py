"""Installs what a lock of npm's or pnpm's pins, away from its project."""

import json
import shutil
from pathlib import Path
from typing import Any

from ...core.errors import InputError
from ...toolchain.node import node_modules, npm_install
from ...toolchain.programs import which, write_files
from ..base import Host

_PNPM_LOCK = "pnpm-lock.yaml"
_LOCKS = ("package-lock.json", "npm-shrinkwrap.json", _PNPM_LOCK)
_OTHERWISE = "Otherwise build the adapter with rules_js, and give the suite a `binary_rule`."


def fetch(host: Host, lock: Path, out: Path) -> None:
    """Writes `out`/node_modules. Raises InputError or BuildError."""
    manifest = lock.with_name("package.json")
    if lock.name not in _LOCKS or not manifest.exists():
        wanted = f"a package-lock.json or a {_PNPM_LOCK}"
        raise InputError(f"{lock}: give {wanted} beside its package.json. {_OTHERWISE}")
    if local := _local_folders(lock):
        raise InputError(f"{lock}: {local[0]} is a local folder. Put it in `srcs`. {_OTHERWISE}")
    if lock.name == _PNPM_LOCK:
        _pnpm_install(host, lock, out)
    else:
        npm_install(lock, out, host.env)
    if _document(manifest).get("type") == "module":
        # `out` lies above the adapter, which is then an ES module, as it is in its project.
        write_files(out, {manifest.name: '{"type": "module"}\n'})


def _document(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _local_folders(lock: Path) -> list[str]:
    if lock.name != _PNPM_LOCK:
        packages = _document(lock).get("packages", {})
        return [name for name, package in packages.items() if package.get("link")]
    manifest = _document(lock.with_name("package.json"))
    kinds = ("dependencies", "devDependencies", "optionalDependencies")
    wanted = (each for kind in kinds for each in manifest.get(kind, {}).items())
    return [
        name for name, version in wanted if version.startswith(("workspace:", "link:", "file:"))
    ]


def _pnpm_install(host: Host, lock: Path, out: Path) -> None:
    """Runs no package's scripts, and makes plain folders, since Bazel would not keep links."""
    pnpm = which("pnpm", f"Install pnpm, which reads {lock}.")
    options = ["--frozen-lockfile", "--ignore-scripts", "--config.node-linker=hoisted"]
    options += ["--config.package-import-method=copy"]
    env = {**host.env, "NODE_ENV": "development"}
    with node_modules(lock, [pnpm, "install", *options], env) as installed:
        # These are pnpm's own records and scripts, which hold times and paths.
        own = shutil.ignore_patterns(".bin", ".modules.yaml", ".pnpm*", ".package-map.json")
        shutil.copytree(installed, out / installed.name, ignore=own)
