"""Gets YAML 1.2's events from libyaml, which knows YAML 1.1.

Where the two differ on a character, libyaml sees an ordinary one in its place, and the scalar
gets the real one back. No offset moves.
"""

import re
from collections.abc import Callable
from typing import Any

import yaml

from ..parsed import Position, UnreadableError

# A ? or : that starts a word, as in [?page=2, ::1], unless it follows a key as in {"a" :1}.
_WORD_START = re.compile(r"""["'\]}]\s+:|([?:])(?<=[\s\[{,:].)(?=[^\s,\[\]{}])""", re.ASCII)
# Each starts with a fixed character, so they are much quicker to rule out.
_WORD_START_SIGNS = [
    re.compile(rf"[{sign}](?<=[\s\[{{,:].)[^\s,\[\]{{}}]", re.ASCII) for sign in "?:"
]
_SURROGATE = re.compile(r"\\(?:\\|(?<=(\\))(?=u[dD][89a-fA-F][0-9a-fA-F]{2}))")
_FIRST_TAB = re.compile(r"[:-] +(?:[&!]\S* +)*\|[-+]?(?:[ \t]+#.*|[ \t]*)[ \r\n]*\n +(\t)")
_PRIVATE_USE = range(0xE000, 0x110000)
TABS = "YAML is indented with spaces, not tabs."


def position(mark: Any) -> Position:
    """Returns the line and column of a libyaml mark."""
    return mark.line + 1, mark.column + 1


def reader(text: str) -> Callable[[], Any]:
    """Returns a function that gives the next event."""
    stand_ins: dict[str, str] = {}
    unused = (
        chr(code)
        for code in _PRIVATE_USE
        if chr(code) not in text and not re.search(rf"(?i)\\u0*{code:x}", text)
    )

    def hide(found: re.Match[str]) -> str:
        if not (real := found[1]):
            return found[0]
        if real not in stand_ins:
            stand_ins[real] = next(unused)
        return found[0][:-1] + stand_ins[real]

    has_word_start = any(sign.search(text) for sign in _WORD_START_SIGNS)
    shown = _SURROGATE.sub(hide, _WORD_START.sub(hide, text) if has_word_start else text)
    if "\t" in text:
        shown = _FIRST_TAB.sub(hide, shown)
    if text.endswith(" ") and text.rstrip(" ").endswith("\n"):
        shown += "\n"  # A last line of spaces counts in a block scalar.
    read: Callable[[], Any] = yaml.CBaseLoader(shown).get_event
    return (lambda: _restore(read(), stand_ins)) if stand_ins else read


def _restore(event: Any, stand_ins: dict[str, str]) -> Any:
    if type(event) is not yaml.ScalarEvent or event.value.isascii():
        return event
    for real, stand_in in stand_ins.items():
        if stand_in not in event.value:
            continue
        if real == "\t" and event.style != "|":
            raise UnreadableError(position(event.start_mark), f"a line starts with a tab. {TABS}")
        if real == "\\" and event.style == '"':
            halves = re.sub(f"{stand_in}u(....)", lambda code: chr(int(code[1], 16)), event.value)
            event.value = halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        else:
            event.value = event.value.replace(stand_in, real)
    return event
