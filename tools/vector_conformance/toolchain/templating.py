"""Reads templates/<language>/. Only a name that ends in .j2 has anything to fill in."""

import functools
import json
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2

TEMPLATES = Path(__file__).parents[1] / "templates"


def source(name: str) -> str:
    """Returns a file, such as `python/vector_harness.py`, as it stands."""
    return (TEMPLATES / name).read_text(encoding="utf-8")


def sources_in(folder: str, *names: str) -> dict[str, str]:
    """Returns some files of a folder, by their names."""
    return {name: source(f"{folder}/{name}") for name in names}


def render(name: str, **values: object) -> str:
    """Fills in a template. Users' text goes through the `quoted` filter, or is checked first."""
    return _environment().get_template(name).render(values)


def braced_string(text: str) -> str:
    """Returns a string literal for Rust or Swift, which put a code point's number in braces."""
    short = {'"': '\\"', "\\": "\\\\", "\n": "\\n"}
    escaped = (short.get(c, c if c.isprintable() else f"\\u{{{ord(c):x}}}") for c in text)
    return f'"{"".join(escaped)}"'


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    environment.filters["lines"] = lines
    return environment


def lines(text: str) -> list[str]:
    """Splits users' text for line comments, with nothing left that would end or hide a line."""
    plain = "".join(c if c.isprintable() or c.isspace() else " " for c in text)
    return [" ".join(line.split()) for line in plain.strip().splitlines()]
