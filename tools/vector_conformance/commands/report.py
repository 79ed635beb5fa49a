"""The `report` command."""

from pathlib import Path

import click

from ..core.errors import GREEN, RED
from ..core.text import one_line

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
    help="Earlier results, or a JSON report. Fail on any change but a fix.",
)
@click.option(
    "--findings", metavar="FILE", multiple=True, help="A file of `explore --out`, for the page."
)
@click.argument("paths", metavar="RESULTS...", type=_INPUT, nargs=-1, required=True)
def report(
    baseline: tuple[Path, ...],
    findings: tuple[str, ...],
    paths: tuple[Path, ...],
    **outputs: Path | None,
) -> None:
    """Show the results of several implementations side by side.

    RESULTS are files of `run --results`, folders of them, JSON reports, or the file of
    `bazel test --build_event_json_file`. With no file to write, it prints the Markdown.
    """
    from ..features.report import changes, markdown, matrix, reading, suites, writing
    from ..features.report.findings import read as read_findings

    results = reading.read(paths)
    before = suites.join(reading.read(baseline, may_be_old=True))
    laid_out = matrix.lay_out(suites.join(results, before))
    found = changes.since(matrix.lay_out(before), laid_out) if baseline else None
    if any(outputs.values()):
        writing.write(results, laid_out, found, findings=list(read_findings(findings)), **outputs)
        for each in laid_out.columns:
            for gap, label, why in each.gaps:
                click.echo(one_line(f"{label} is {gap}. {why}"))
        for kind, column, id_, old, new in found or ():
            click.echo(one_line(f"{kind} in {column}: {id_} ({old} -> {new})"))
    else:
        click.echo(markdown.markdown(laid_out, found), nl=False)
    raise SystemExit(RED if any(change.kind != changes.FIX for change in found or ()) else GREEN)
