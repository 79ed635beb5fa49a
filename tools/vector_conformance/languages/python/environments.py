"""Finds a project's own interpreter, and installs what a requirements file pins."""

import re
import shutil
import tempfile
from pathlib import Path

from ...toolchain.programs import BuildError, call, nearest
from ..base import Host

# These tools keep an environment outside the project. Each lock has the command that finds it.
_MANAGERS = {
    "poetry.lock": ("poetry", "env", "info", "--executable"),
    "Pipfile.lock": ("pipenv", "--py"),
}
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
    in_project = [".venv/bin/python", "venv/bin/python"]
    found = nearest(adapter, [*in_project, *_MANAGERS])
    if found is None or found.name not in _MANAGERS:
        return found
    try:
        python = Path(call(_MANAGERS[found.name], cwd=found.parent))
    except BuildError:  # The tool is not installed, or has made no environment.
        return nearest(adapter, in_project)
    return python if python.is_file() else nearest(adapter, in_project)


def install(host: Host, lock: Path, site: Path) -> None:
    """Installs all but the local folders of a lock, reproducibly. Raises BuildError."""
    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as venv:
        call([host.tools["python"], "-Im", "venv", venv], host.env)
        pinned, folders = _LOCAL_FOLDER.subn(b"", lock.read_bytes())
        if folders:
            lock = Path(venv, lock.name)
            lock.write_bytes(pinned)
        pip: list[str | Path] = [Path(venv, "bin/python"), "-Im", "pip", "install"]
        pip += ["--require-hashes", "--no-compile", "--target", site, "--requirement", lock]
        call(pip, host.env)
    # Scripts name the interpreter's path, and RECORD holds their hashes.
    shutil.rmtree(site / "bin", ignore_errors=True)
    for record in site.glob("*.dist-info/RECORD"):
        record.unlink()
    call([host.tools["python"], "-ISc", _COMPILE, site], host.env)
