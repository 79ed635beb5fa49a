"""Keeps the values of environment variables out of logs and reports."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable

from .values import quote


class Secrets:
    """The variables read so far. Mask a text before cutting it, or a part could survive."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._labels: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None
        for name in names:
            self.read(name)

    def read(self, name: str) -> str:
        """Returns a variable's value (empty when unset), and masks it from now on."""
        value = os.environ.get(name, "")
        if value.strip() and value not in self._labels:
            for spelling in _spellings(value):
                self._labels.setdefault(spelling, f"<${name}>")
            longest_first = sorted(self._labels, key=len, reverse=True)
            self._pattern = re.compile("|".join(map(re.escape, longest_first)))
        return value

    def mask(self, text: str) -> str:
        """Replaces each value by `<$NAME>`."""
        if self._pattern is None:
            return text
        return self._pattern.sub(lambda found: self._labels[found.group()], text)


def _spellings(value: str) -> set[str]:
    """Returns the forms in which a value turns up in JSON, source literals, URLs and pointers."""
    import base64
    import urllib.parse

    spellings = set()
    for text in (value, value.strip()):
        data = os.fsencode(text)
        spellings |= {
            text,
            quote(text)[1:-1],
            json.dumps(text)[1:-1],
            repr(text)[1:-1],
            text.replace("~", "~0").replace("/", "~1"),
            urllib.parse.quote(data),
            urllib.parse.quote(data, safe=""),
            urllib.parse.quote_plus(data),
            base64.b64encode(data).decode().rstrip("="),
        }
    return spellings
