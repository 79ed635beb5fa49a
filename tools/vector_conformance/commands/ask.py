"""The `ask` command."""

import os
import sys
from typing import Any

import click

from ..judge.harness.protocol import DEFAULT_TIMEOUT
from .parties import finish, gathered, party_options, user_folder


# A negative number is an input, and no option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("operation", metavar="CONTRACT.OPERATION")
@click.argument("text", metavar="JSON")
@party_options
def ask(operation: str, text: str, suites: str | None, **given: Any) -> None:
    """Show every implementation's answer to one input.

    With - for JSON, the input is read from standard input. The exit status is 1 if they differ.
    """
    from ..features.explore import asking

    data = sys.stdin.buffer.read() if text == "-" else os.fsencode(text)
    parties, timeout = gathered(DEFAULT_TIMEOUT, suites=suites, **given)
    finish(lambda: asking.ask(parties, operation, data, timeout, user_folder(suites)))
