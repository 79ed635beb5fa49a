"""The hidden `action` command, which the Bazel rules and the Pants macros call."""

import click


@click.command(hidden=True)
@click.option("--persistent_worker", is_flag=True, help="Take requests from standard input.")
@click.argument("request", default="")
def action(persistent_worker: bool, request: str) -> None:
    """Do one build step. REQUEST is JSON, or @ and a file that holds it."""
    from ..actions import perform, worker

    if persistent_worker:
        worker.serve()
    else:
        raise SystemExit(perform(request))
