"""Python: the interpreter that a project's `.python-version` asks for."""

import contextlib
import re
import shutil
from pathlib import Path

from ...toolchain.inspection import text_of
from ...toolchain.programs import BuildError, call

_FIND = ("python", "find", "--system", "--no-project", "--offline", "--python-preference=system")


def chosen_by_uv() -> Path | None:
    """Returns uv's answer in the current folder. Unlike pyenv, it puts no shim on PATH."""
    pin, uv = Path(".python-version"), shutil.which("uv")
    # uv would pass over a name that only pyenv knows, such as a virtual environment's.
    if uv and pin.is_file() and re.search(r"^(\w+[@-])?3\.\d", text_of(pin), re.MULTILINE):
        with contextlib.suppress(BuildError):  # That version is not installed.
            return Path(call([uv, *_FIND]))
    return None
