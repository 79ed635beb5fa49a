"""The generator's side of the build rules.

A request is a JSON object. Its `action` names a function here, as in `harness.build`, and the rest
is checked against that function's signature.
"""

import functools
import importlib
import json
import sys
from collections.abc import Callable
from pathlib import Path

from pydantic import validate_call

from ..core.errors import GREEN, RED
from ..toolchain.programs import BuildError


def perform(request: str) -> int:
    """Does one step, given as JSON or as @ and a file of it. Raises InputError."""
    arguments = json.loads(Path(request[1:]).read_bytes() if request[0] == "@" else request)
    try:
        _action(arguments.pop("action"))(**arguments)
    except BuildError as error:
        print(error, file=sys.stderr)
        return RED
    return GREEN


@functools.cache
def _action(name: str) -> Callable[..., None]:
    module, function = name.split(".")
    action: Callable[..., None] = getattr(importlib.import_module(f".{module}", __name__), function)
    return validate_call(action)
