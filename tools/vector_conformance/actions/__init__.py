"""The generator's side of the build rules. A request is a JSON object that names its `action`."""

import importlib
import json
import sys
from pathlib import Path

from ..core.errors import GREEN, RED
from ..toolchain.programs import BuildError

_MODULES = {
    "lower": "lowering",
    "prepare": "harness",
    "build": "harness",
    "linked_main": "source_files",
    "support_types": "source_files",
    "emit": "source_files",
    "compile_typespec": "contracts",
    "generate": "contracts",
    "fetch_typespec": "repositories",
    "report": "reporting",
    "locate": "repositories",
    "fetch_support": "repositories",
    "fetch_packages": "repositories",
    "pants_library": "pants",
    "pants_adapter": "pants",
    "pants_test": "pants",
}


def perform(request: str) -> int:
    """Does one step, and returns the exit status. Raises InputError."""
    arguments = json.loads(Path(request[1:]).read_bytes() if request[0] == "@" else request)
    name = arguments.pop("action")
    try:
        getattr(importlib.import_module(f".{_MODULES[name]}", __name__), name)(**arguments)
    except BuildError as error:
        print(error, file=sys.stderr)
        return RED
    return GREEN
