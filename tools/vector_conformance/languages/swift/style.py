"""Breaks Swift's lines so that swift-format leaves them. `margin` is the first line's column."""

from collections.abc import Sequence

_WIDTH = 100
# swift-format asks for separators from this many digits on.
_GROUPED_DIGITS = 7


def listed(start: str, items: Sequence[str], end: str = "", margin: int = 2) -> str:
    """Returns parameters or arguments on the same line, or on one each."""
    line = f"{start}({', '.join(items)}){end}"
    if _fits(line, margin) or not items:
        return line
    below = _break(margin + 2)
    return f"{start}({below}{f',{below}'.join(items)}{_break(margin)}){end}"


def block(head: str, statement: str, margin: int = 2) -> str:
    """Returns a declaration whose body is one statement."""
    line = f"{head} {{ {statement} }}"
    if _fits(line, margin):
        return line
    return f"{head} {{{_break(margin + 2)}{statement}{_break(margin)}}}"


def case(pattern: str, statement: str, margin: int = 4) -> str:
    """Returns a case of a switch."""
    line = f"case {pattern}: {statement}"
    return line if _fits(line, margin) else f"case {pattern}:{_break(margin + 2)}{statement}"


def heading(start: str, inherited: Sequence[str]) -> str:
    """Returns the first line of a type."""
    line = f"{start}: {', '.join(inherited)} {{"
    return line if _fits(line, 0) else f"{start}:\n  {', '.join(inherited)}\n{{"


def number(value: float) -> str:
    """Returns a literal. The whole part of a long one is in groups of three digits."""
    digits = str(abs(int(value)))
    return f"{value:_}" if len(digits) >= _GROUPED_DIGITS else repr(value)


def _fits(line: str, margin: int) -> bool:
    return margin + len(line) <= _WIDTH


def _break(margin: int) -> str:
    return "\n" + " " * margin
