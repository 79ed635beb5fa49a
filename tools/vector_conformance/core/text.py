"""Makes users' text safe and short enough to print."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Sequence

_UNSAFE = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
_UNSAFE_IN_TEXT = re.compile(f"[{_UNSAFE}]")
_UNSAFE_IN_LINE = re.compile(f"[\t\n{_UNSAFE}]")


def _escape(found: re.Match[str]) -> str:
    return json.dumps(found.group())[1:-1].replace("\x7f", "\\u007f")


def one_line(text: str) -> str:
    """Escapes line breaks, and whatever a terminal or XML would not take as text."""
    return text if text.isprintable() else _UNSAFE_IN_LINE.sub(_escape, text)


def printable(text: str) -> str:
    """Like `one_line`, but keeps tabs and line breaks."""
    return _UNSAFE_IN_TEXT.sub(_escape, text.replace("\r\n", "\n"))


def indent(text: str, width: int = 2) -> str:
    """Indents every line."""
    margin = " " * width
    return margin + text.replace("\n", "\n" + margin)


def cut_middle(text: str, limit: int) -> str:
    """Keeps the start and the end of a long text."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}\n[...]\n{text[-(limit // 2) :]}"


def cut_end(text: str, limit: int) -> str:
    """Keeps the start of a long text."""
    return text if len(text) <= limit else f"{text[:limit]}..."


def count(number: int, noun: str) -> str:
    """Returns `1 vector` or `2 vectors`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(entries: Iterable[str], known: Collection[str]) -> list[str]:
    """Returns the names in entries that are each a known name, or several with commas between."""
    return [name for each in entries for name in ([each] if each in known else each.split(","))]


def did_you_mean(word: str, choices: Sequence[str]) -> str:
    """Returns a suggestion to append to a message, or nothing."""
    import difflib

    close = difflib.get_close_matches(word, choices, n=1)
    return f' Did you mean "{one_line(close[0])}"?' if close else ""
