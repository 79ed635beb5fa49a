"""The environment of tools/dev and tools/bazel: a PATH on which each toolchain installs itself."""

import os
import shlex
import sys
from pathlib import Path

from vector_conformance.toolchain import cache

from . import toolchains, wheels
from .steps import CHECKOUT, inherited_path, progress, run


def with_toolchains() -> dict[str, str]:
    """Returns the environment with the pinned toolchains first on PATH, and installs none.

    The programs of one that is not pinned for this system are the host's. Last on PATH, for those
    that the host lacks too, come scripts that say what to install.
    """
    env = {**os.environ, cache.VARIABLE: str(cache.root())}
    scripts: dict[str, str] = {}
    hints: dict[str, str] = {}
    for toolchain in toolchains.every():
        env.update(toolchain.variables())
        programs = {Path(program).name: program for program in toolchain.programs}
        if toolchain.pinned_here:
            scripts |= {name: _lazy_script(toolchain, path) for name, path in programs.items()}
        else:
            hints |= {name: _hint_script(toolchain, name) for name in programs}
    last = [str(_script_folder(hints))] if hints else []
    env["PATH"] = os.pathsep.join([str(_script_folder(scripts)), *inherited_path(), *last])
    return env


def for_development() -> dict[str, str]:
    """Adds the linters, the test libraries and this checkout's `vector-conformance`."""
    programs = _development_python() / "bin"
    start = f"import sys; sys.path.insert(0, {str(CHECKOUT / 'tools')!r}); "
    start += "from vector_conformance.__main__ import main; main()"
    pycache = str(cache.root() / "pycache")
    command = [str(programs / "python"), "-I", "-X", f"pycache_prefix={pycache}", "-c", start]
    own = _script_folder({"vector-conformance": f'exec {shlex.join(command)} "$@"'})
    env = with_toolchains()
    env["PATH"] = os.pathsep.join([str(own), str(programs), env["PATH"]])
    env["RUFF_CACHE_DIR"] = str(cache.root() / "ruff")
    env["MYPY_CACHE_DIR"] = str(cache.place("mypy", str(CHECKOUT)))
    env["HYPOTHESIS_STORAGE_DIRECTORY"] = str(cache.root() / "hypothesis")
    env["PYTHONDONTWRITEBYTECODE"] = "1"
    return env


def _development_python() -> Path:
    python, lock = toolchains.named("python"), wheels.LOCKS / "development.txt"

    def fill(folder: Path) -> None:
        interpreter = python.install() / "bin/python3" if python.pinned_here else sys.executable
        with progress("the development libraries"):
            run(interpreter, "-Im", "venv", folder)
            wheels.pip(folder / "bin/python", "install", lock)

    return cache.once(cache.place("development", python.lock, lock), fill)


def _lazy_script(toolchain: toolchains.Toolchain, program: str) -> str:
    prefix = toolchain.prefix
    whole = shlex.quote(str(cache.marker(prefix)))
    bootstrap = [str(wheels.installers()), "-B", str(CHECKOUT / "tools/bootstrap")]
    install = shlex.join(["env", f"{cache.VARIABLE}={cache.root()}", *bootstrap, "install"])
    return (
        f"[ -e {whole} ] || {install} {toolchain.name} >&2 || exit\n"
        f'exec {shlex.quote(str(prefix / program))} "$@"'
    )


def _hint_script(toolchain: toolchains.Toolchain, program: str) -> str:
    hint = f"{toolchain.not_pinned()}, and put `{program}` on PATH."
    return f"echo {shlex.quote(hint)} >&2\nexit 127"


def _script_folder(scripts: dict[str, str]) -> Path:
    def fill(folder: Path) -> None:
        for name, text in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{text}\n")
            (folder / name).chmod(0o755)

    return cache.once(cache.place("path", repr(scripts)), fill)
