"""Finds a project's own interpreter, and installs what a requirements file pins."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from ...toolchain.inspection import text_of
from ...toolchain.pip import OWN_FOLDER
from ...toolchain.programs import BuildError, call, scratch_folder
from ..base import Host

# These tools keep an environment outside the project. Each lock has the command that finds it.
_MANAGERS = {
    "poetry.lock": ("poetry", "env", "info", "--executable"),
    "Pipfile.lock": ("pipenv", "--py"),
}
_UV_FIND = ("python", "find", "--system", "--no-project", "--offline", "--python-preference=system")
# A folder has no hash. uv and Poetry export the project itself and its workspace in these forms.
_LOCAL_FOLDER = re.compile(
    rb"^(-e +)?(\.|([\w.-]+(\[.*\])? *@ *)?file:)(?!.*\.(whl|zip|tar\.gz)\b).*$", re.MULTILINE
)
# Bytecode with no path or time in it. A file that does not compile fails when it is imported.
_COMPILE = (
    "import compileall, py_compile, sys; compileall.compile_dir(sys.argv[1], quiet=2, stripdir="
    "sys.argv[1], invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)"
)


def interpreter_for(adapter: Path) -> Path | None:
    """Returns the Python of the nearest environment, if the adapter's project has made one."""
    for folder in adapter.absolute().parents:
        if found := next(filter(Path.is_file, _interpreters(folder)), None):
            return found
    return None


def _interpreters(folder: Path) -> Iterator[Path]:
    venv = folder / ".venv"
    if venv.is_file():  # It then holds the path of the environment.
        venv = folder / os.fsdecode(venv.read_bytes().strip())
    yield venv / "bin/python"
    yield folder / "venv/bin/python"
    for lock, question in _MANAGERS.items():
        if (folder / lock).exists():
            # The tool may not be installed, or may have made no environment.
            with contextlib.suppress(BuildError):
                yield Path(call(question, cwd=folder))


def chosen_by_uv() -> Path | None:
    """Returns uv's answer in the current folder. Unlike pyenv, it puts no shim on PATH."""
    pin, uv = Path(".python-version"), shutil.which("uv")
    # uv would pass over a name that only pyenv knows, such as a virtual environment's.
    if uv and pin.is_file() and re.search(r"^(\w+[@-])?3\.\d", text_of(pin), re.MULTILINE):
        with contextlib.suppress(BuildError):  # That version is not installed.
            return Path(call([uv, *_UV_FIND]))
    return None


def install(host: Host, lock: Path, site: Path) -> None:
    """Installs all but the local folders of a lock, reproducibly. Raises BuildError."""
    site.mkdir(parents=True, exist_ok=True)
    with scratch_folder() as venv:
        call([host.tools["python"], "-Im", "venv", venv], host.env)
        pinned, folders = _LOCAL_FOLDER.subn(b"", lock.read_bytes())
        if folders:
            lock = venv / lock.name
            lock.write_bytes(pinned)
        pip: list[str | Path] = [venv / "bin/python", "-Im", "pip", "install"]
        pip += ["--require-hashes", "--no-compile", "--target", site, "--requirement", lock]
        call(pip, {**host.env, **OWN_FOLDER})
    # Scripts name the interpreter's path, and RECORD holds their hashes.
    shutil.rmtree(site / "bin", ignore_errors=True)
    for record in site.glob("*.dist-info/RECORD"):
        record.unlink()
    call([host.tools["python"], "-ISc", _COMPILE, site], host.env)
