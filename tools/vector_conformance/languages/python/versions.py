"""Python: the interpreter that a project's `.python-version` asks for."""

import contextlib
import shutil
from pathlib import Path

from ...toolchain.programs import BuildError, call


def chosen_by_uv() -> Path | None:
    """Returns uv's answer in the current folder. Unlike pyenv, it puts no shim on PATH."""
    if Path(".python-version").is_file() and (uv := shutil.which("uv")):
        with contextlib.suppress(BuildError):  # That version is not installed.
            return Path(call([uv, "python", "find", "--system", "--no-project", "--offline"]))
    return None
