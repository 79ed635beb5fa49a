"""The action of `vector_parity_report`."""

from pathlib import Path

from ..features.report import matrix, reading, suites, writing


def report(results: list[Path], html: Path, markdown: Path, json: Path) -> None:
    """Writes the report's three forms."""
    found = reading.read(results)
    laid_out = matrix.lay_out(suites.join(found))
    writing.write(found, laid_out, None, html, markdown, json)
