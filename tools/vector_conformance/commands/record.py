"""The `record` command."""

from typing import Any

import click

from ..core.errors import GREEN, RED
from ..core.text import count, indent, one_line
from . import options
from .subject import chosen_one, subject_options


@click.command()
@subject_options
@click.option("--update", is_flag=True, help="Also change what differs in failing vectors.")
@options.secret
def record(update: bool, secrets: tuple[str, ...], **given: Any) -> None:
    """Fill in the expectations of input-only vectors, from a reference adapter."""
    from ..features.record import recording
    from ..judge.output.console import show_problems

    subject = chosen_one(**given)
    if not (subject.adapter or subject.harness):
        raise click.UsageError("record needs an adapter or a harness, and a server is neither.")
    settings = subject.settings()
    # A waived vector is left alone, even if its wrong answer has changed.
    settings = settings._replace(secret_names=secrets, waivers=settings.waivers.unpinned())
    done = recording.record(
        subject.sources,
        subject.base_dir,
        update,
        subject.filters,
        lambda plan, keep, witness: subject.judge(
            plan, settings._replace(keep=keep, witness=witness)
        ),
    )
    for id_, error in done.errors:
        click.echo(f"RECORDED AS AN ERROR {one_line(id_)}\n{indent(error)}\n")
    for id_, reason in done.left:
        click.echo(f"NOT RECORDED {one_line(id_)}\n{indent(reason)}\n")
    click.echo(show_problems(done.problems), nl=False)
    for path, number in done.written.items():
        click.echo(f"{path}: recorded {count(number, 'expectation')}. Read them before you commit.")
    if not done.written:
        click.echo("Nothing was recorded.")
    raise SystemExit(RED if done.left or done.problems else GREEN)
