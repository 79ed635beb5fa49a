"""The `vector-conformance` command. A command imports what it needs only when it runs."""

import gc
import importlib
import sys

import click

from ..judge.errors import BAD_INPUT, InputError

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
    except OSError as error:
        click.echo(f"{error.filename}: {error.strerror}" if error.filename else error, err=True)
        sys.exit(BAD_INPUT)
