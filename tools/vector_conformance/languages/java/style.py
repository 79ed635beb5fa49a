"""Breaks Java's lines where google-java-format does. A `margin` is the column of the first line.

The lines after the first are indented as in a top-level type, and `nesting` is what the whole
type will be indented by.
"""

import html
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from ...toolchain.templating import lines

_WIDTH = 100
_IN_JAVADOC = str.maketrans({"\\": "&#92;", "@": "&#64;"})
# A string constant holds 65,535 bytes.
_PIECE = 60_000


@dataclass(frozen=True)
class Style:
    """The layout of one file."""

    nesting: int

    def _fits(self, line: str, margin: int) -> bool:
        return self.nesting + margin + len(line) <= _WIDTH

    def listed(self, start: str, items: Sequence[str], end: str, margin: int = 2) -> str:
        """Returns parameters or arguments on the same line, on the next, or on one each."""
        joined, below = f"{', '.join(items)}){end}", _break(margin + 4)
        if not items or self._fits(f"{start}({joined}", margin):
            return f"{start}({joined}"
        if self._fits(joined, margin + 4):
            return f"{start}({below}{joined}"
        return f"{start}({below}{f',{below}'.join(items)}){end}"

    def call(self, start: str, arguments: Sequence[str], margin: int = 4) -> str:
        """Returns a statement that is a call."""
        return self.listed(start, arguments, ";", margin)

    def assigned(self, target: str, start: str, arguments: Sequence[str], margin: int) -> str:
        """Returns a statement that keeps the result of a call."""
        line = f"{target} = {start}({', '.join(arguments)});"
        if self._fits(line, margin):
            return line
        return f"{target} ={_break(margin + 4)}{self.call(start, arguments, margin + 4)}"

    def heading(self, start: str, clauses: dict[str, Sequence[str]], margin: int = 0) -> str:
        """Returns the first line of a type, with clauses such as `implements`."""
        given = {word: names for word, names in clauses.items() if names}
        line = " ".join([start, *(f"{word} {', '.join(n)}" for word, n in given.items())]) + " {"
        if self._fits(line, margin):
            return line
        parts = [self._clause(word, names, margin + 4) for word, names in given.items()]
        if len(parts) > 1 and "\n" not in parts[0] and self._fits(f"{start} {parts[0]}", margin):
            start = f"{start} {parts.pop(0)}"
        return _break(margin + 4).join([start, *parts]) + " {"

    def record(
        self, start: str, components: Sequence[str], types: Sequence[str], end: str, margin: int = 0
    ) -> str:
        """Returns the first line of a record that implements some types."""
        if not types:
            return self.listed(start, components, end, margin)
        line = f"{start}({', '.join(components)}) implements {', '.join(types)}{end}"
        if self._fits(line, margin):
            return line
        clause = self._clause("implements", types, margin + 4)
        return f"{self.listed(start, components, '', margin)}{_break(margin + 4)}{clause}{end}"

    def _clause(self, word: str, names: Sequence[str], margin: int) -> str:
        line = f"{word} {', '.join(names)}"
        if self._fits(f"{line} {{", margin):
            return line
        return f"{word} " + f",{_break(margin + 4)}".join(names)

    def javadoc(self, text: str, margin: int, parameters: dict[str, str] | None = None) -> str:
        """Returns whole lines, or nothing if there is nothing to say."""
        paragraphs = [each for each in map(_words, "\n".join(lines(text)).split("\n\n")) if each]
        tags = [f"@param {name} {_words(doc)}" for name, doc in (parameters or {}).items() if doc]
        if not paragraphs and not tags:
            return ""
        if not tags and not paragraphs[1:] and self._fits(f"/** {paragraphs[0]} */", margin):
            return f"{' ' * margin}/** {paragraphs[0]} */\n"
        width = _WIDTH - self.nesting - margin - len(" * ")
        blocks = [_filled("<p>" * bool(at) + each, width) for at, each in enumerate(paragraphs)]
        blocks += ["\n".join(_filled(each, width, "    ") for each in tags)] if tags else []
        body = [f" * {line}".rstrip() for line in "\n\n".join(blocks).split("\n")]
        return "".join(f"{' ' * margin}{line}\n" for line in ["/**", *body, " */"])


def text_blocks(source: Sequence[str]) -> list[list[str]]:
    """Splits lines of JSON, in ASCII, into the lines of text blocks that each fit a constant."""
    blocks, size = list[list[str]]([[]]), 0
    for line in source:
        for at in range(0, len(line), _PIECE):
            part = line[at : at + _PIECE]
            if size + len(part) > _PIECE:
                blocks.append([])
                size = 0
            size += len(part) + 1
            blocks[-1].append(part.replace("\\", "\\\\") + "\\" * (at + _PIECE < len(line)))
    return blocks


def _break(margin: int) -> str:
    return "\n" + " " * margin


def _words(text: str) -> str:
    escaped = html.escape(" ".join(lines(text)), quote=False)
    return " ".join(escaped.replace("*/", "*&#47;").translate(_IN_JAVADOC).split())


def _filled(text: str, width: int, indent: str = "") -> str:
    return textwrap.fill(
        text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
