"""The `report` command."""

from pathlib import Path

import click

from ..judge.errors import GREEN, RED
from ..judge.text import one_line

_INPUT = click.Path(exists=True, path_type=Path)
_OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--html", type=_OUTPUT, help="Write one self-contained page.")
@click.option("--markdown", "markdown_file", type=_OUTPUT, help="Write a summary for CI.")
@click.option("--json", "json_file", type=_OUTPUT, help="Write everything, as JSON.")
@click.option(
    "--baseline",
    type=_INPUT,
    multiple=True,
    help="Earlier results, or a JSON report. Fail on a regression or a new waiver.",
)
@click.argument("paths", metavar="RESULTS...", type=_INPUT, nargs=-1, required=True)
def report(baseline: tuple[Path, ...], paths: tuple[Path, ...], **outputs: Path | None) -> None:
    """Show the results of several languages side by side.

    RESULTS are files of `run --results`, JSON reports, or folders such as bazel-testlogs.
    With no file to write, it prints the Markdown.
    """
    from ..report import changes, markdown, matrix, reading, writing

    results = reading.read(paths)
    laid_out = matrix.lay_out(results)
    found = changes.since(matrix.lay_out(reading.read(baseline)), laid_out) if baseline else None
    if any(outputs.values()):
        writing.write(results, laid_out, found, **outputs)
        for kind, column, id_, before, after in found or ():
            click.echo(one_line(f"{kind} in {column}: {id_} ({before} -> {after})"))
    else:
        click.echo(markdown.markdown(laid_out, found), nl=False)
    raise SystemExit(RED if any(change.kind != changes.FIX for change in found or ()) else GREEN)
