"""Shows differences, cut to what differs."""

from __future__ import annotations

import json
import os
import unicodedata
from collections.abc import Iterable
from itertools import islice

from ...core.masking import Secrets
from ...core.text import one_line
from ...core.values import Json, quote, show_pointer
from ..stopping import time_limit
from .compare import ABSENT, Difference

_MOST_SHOWN = 5
_WIDTH = 120
_LEAD = 30


def describe(found: Iterable[Difference], secrets: Secrets) -> str:
    """Returns the first few differences, or nothing if there are none."""
    first = list(islice(found, _MOST_SHOWN + 1))
    blocks = [_block(difference, secrets) for difference in first[:_MOST_SHOWN]]
    if len(first) > _MOST_SHOWN:
        blocks.append("and more differences")
    return "\n".join(blocks)


def describe_in_time(
    found: Iterable[Difference], secrets: Secrets, timeout: float, observed: Json = ABSENT
) -> str:
    """As `describe`, under rules. An ordinary pattern can backtrack for years on a wrong answer."""
    try:
        with time_limit(timeout, TimeoutError()):
            return describe(found, secrets)
    except TimeoutError:
        return (
            f"timed out: `match` found no match in {timeout:g} s. A regex that nests repeats,"
            " such as (a+)+, can take that long"
        ) + ("" if observed is ABSENT else f"\n  + observed: {show(observed, secrets)}")


def show(value: Json, secrets: Secrets) -> str:
    """Returns a value on one short line."""
    return _window(_spell(value, secrets), 0)


def _block(difference: Difference, secrets: Secrets) -> str:
    expected, observed = _spell(difference.expected, secrets), _spell(difference.observed, secrets)
    if expected != observed and _composed(expected) == _composed(observed):
        expected, observed = _escaped(expected), _escaped(observed)
    start = 0
    if max(len(expected), len(observed)) > _WIDTH:
        start = max(0, len(os.path.commonprefix([expected, observed])) - _LEAD)  # noqa: RUF071
    heading = f"differs at {one_line(secrets.mask(show_pointer(difference.place)))}"
    return (
        (f"{heading}: {difference.note}" if difference.note else heading)
        + f"\n  - expected: {_window(expected, start)}"
        + f"\n  + observed: {_window(observed, start)}"
        + _characters(difference, secrets)
    )


def _characters(difference: Difference, secrets: Secrets) -> str:
    """Picks out what differs between two long strings."""
    texts = difference.expected, difference.observed
    if difference.note or not all(isinstance(text, str) for text in texts):
        return ""
    wanted, got = map(secrets.mask, texts)
    if wanted == got or max(len(wanted), len(got)) <= _LEAD:
        return ""
    start = len(os.path.commonprefix([wanted, got]))  # noqa: RUF071
    backwards = [wanted[start:][::-1], got[start:][::-1]]
    same_end = len(os.path.commonprefix(backwards))  # noqa: RUF071
    parts = [text[start : len(text) - same_end] for text in (wanted, got)]
    shown = [json.dumps(part[:_LEAD]) + "..." * (len(part) > _LEAD) for part in parts]
    line = wanted.count("\n", 0, start) + 1
    where = f"character {start + 1:,}" + (f" (line {line:,})" if line > 1 else "")
    return f"\n  from {where}: expected {shown[0]}, observed {shown[1]}"


def _spell(value: Json, secrets: Secrets) -> str:
    return "(nothing)" if value is ABSENT else secrets.mask(quote(value))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _escaped(text: str) -> str:
    return "".join(c if c.isascii() else json.dumps(c)[1:-1] for c in text)


def _window(text: str, start: int) -> str:
    part = text[start : start + _WIDTH]
    if not part.isprintable():
        part = "".join(c if c.isprintable() else one_line(json.dumps(c)[1:-1]) for c in part)
    return ("..." if start else "") + part + ("..." if len(text) > start + _WIDTH else "")
