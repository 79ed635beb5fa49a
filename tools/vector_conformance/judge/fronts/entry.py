"""The commands of a judge that runs without the generator."""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence

from ...core.errors import BAD_INPUT, InputError


def main(folder: str, arguments: Sequence[str]) -> int:
    """Runs `serve`, or one of the commands for Bazel. Generated code is its only caller."""
    gc.disable()  # Plans are large and hold no cycles.
    try:
        if arguments[0] == "serve":
            from .framework import serve

            return serve(folder)
        from . import bazel

        return bazel.main(*arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
