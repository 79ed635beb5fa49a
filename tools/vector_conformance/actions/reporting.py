"""The action of `vector_parity_report`."""

from pathlib import Path

from ..features.report import matrix, reading, suites, writing


def report(results: list[str], html: str, markdown: str, json: str) -> None:
    """Writes the report's three forms."""
    found = reading.read([Path(path) for path in results])
    laid_out = matrix.lay_out(suites.join(found))
    writing.write(found, laid_out, None, Path(html), Path(markdown), Path(json))
