"""The `vector-conformance` command. A command imports what it needs only when it runs."""

import errno
import gc
import importlib
import os
import sys

import click

from ..core.errors import BAD_INPUT, InputError

# Each is a function in the module of its name.
_COMMANDS = "action check emit export generate init migrate record report run schema verify"


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
def command() -> None:
    """Holds one SDK to the same test vectors in many languages.

    The exit status is 0 when all is green, 1 when a vector, the registry or a gate failed,
    and 2 for bad usage or input.
    """


for name in _COMMANDS.split():
    command.add_command(getattr(importlib.import_module(f".{name}", __name__), name))


def main() -> None:
    """Runs the command line, and exits."""
    gc.disable()  # Plans are large and hold no cycles.
    try:
        command(prog_name="vector-conformance")
    except InputError as error:
        click.echo(error, err=True)
        sys.exit(BAD_INPUT)
    except (OSError, MemoryError, RecursionError) as error:
        error.__traceback__ = None  # Frees what the frames hold.
        click.echo(_cause(error), err=True)
        sys.exit(BAD_INPUT)


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "The input is nested too deeply, or its types form too long a chain."
    if not isinstance(error, OSError) or error.errno == errno.ENOMEM:
        return "Out of memory. Allow the command more, or split the largest vector file."
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    for cause in map(os.strerror, (errno.ENOSPC, errno.EDQUOT)):
        if cause in str(error):  # A failed copy of a folder has no errno, and lists every file.
            return f"{cause}. Free some for the output, the cache and the temporary folder."
    return str(error)
