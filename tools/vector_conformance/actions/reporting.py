"""The action of `vector_parity_report`."""

from pathlib import Path

from ..report import matrix, reading, writing


def report(results: list[str], html: str, markdown: str, json: str) -> None:
    """Writes the report's three forms."""
    found = reading.read([Path(path) for path in results])
    writing.write(found, matrix.lay_out(found), None, Path(html), Path(markdown), Path(json))
