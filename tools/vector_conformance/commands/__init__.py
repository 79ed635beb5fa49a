"""The `vector-conformance` command. A command imports what it needs only when it runs."""

import importlib

import click

# Each is a function in the module of its name.
_COMMANDS = (
    "ask check emit explore export generate init lock_jars migrate record report run schema"
    " verify waive"
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
def command() -> None:
    """Holds one SDK to the same test vectors in many languages.

    The exit status is 0 when all is green, 1 when a vector, the registry or a gate failed,
    and 2 for bad usage or input.
    """


for name in _COMMANDS.split():
    command.add_command(getattr(importlib.import_module(f".{name}", __name__), name))
