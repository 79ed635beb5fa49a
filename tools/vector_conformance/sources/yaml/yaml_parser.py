"""Parses a YAML vector file."""

import re
from typing import Any

import yaml

from ...core.values import TOO_DEEP
from ..parsed import FENCE, FENCE_HINT, Parsed, UnreadableError, need_room, positions, text_of
from .builder import ANCHOR_NAME, NO_BREAK_SPACE, Builder
from .events import TABS, position
from .spans import spans

# libyaml takes the first three for line breaks, as YAML 1.1 did, and refuses the others.
_NEEDS_ESCAPE = re.compile("[\x85\u2028\u2029\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_HINTS = {
    "\t": f" {TABS}",
    **dict.fromkeys("@`%*&", " If it is text, put it in quotes."),
}


def parse(data: bytes, of_vectors: bool = True) -> Parsed:
    """Returns the file's documents. Raises UnreadableError."""
    text = text_of(data)
    if raw := _NEEDS_ESCAPE.search(text):
        code = f"{ord(raw[0]):04X}"
        cause = f'the character U+{code} must be written as "\\u{code}", in double quotes'
        raise UnreadableError(positions(text, [raw.start()])[0], cause)
    builder = Builder(text, of_vectors)
    try:
        documents = builder.documents()
    except yaml.MarkedYAMLError as error:
        mark: Any = error.problem_mark
        cause = " ".join(filter(None, (error.problem, error.context)))
        if "nesting depth" in cause:
            raise UnreadableError(position(mark), TOO_DEEP) from None
        hint = _HINTS.get(text[mark.index : mark.index + 1], "")
        if text.startswith(FENCE, mark.index):
            hint = f" {FENCE_HINT}"
        elif error.context in ("while scanning an anchor", "while scanning an alias"):
            hint = f" {ANCHOR_NAME}{_HINTS['&']}"
        elif error.context == "while scanning a block scalar" and "a tab" in cause:
            hint += " If the text starts with a tab, give its indentation, as in >2."
        elif "\xa0" in "".join(text.splitlines()[max(0, mark.line - 1) : mark.line + 1]):
            hint = f" {NO_BREAK_SPACE}"
        raise UnreadableError(position(mark), f"this is not valid YAML: {cause}.{hint}") from None
    need_room(len(data) // 8)
    return Parsed(documents, data, spans, builder.flaws, builder.lists)
