"""The hidden `action` command, which the Bazel rules and the Pants macros call."""

import click


@click.command(hidden=True)
@click.argument("request")
def action(request: str) -> None:
    """Do one build step. REQUEST is JSON, or @ and a file that holds it."""
    from ..actions import perform

    raise SystemExit(perform(request))
