"""Keeps the values of environment variables out of logs and reports.

A text is searched as it stands, and again with its escapes undone, for each run of a value.
"""

from __future__ import annotations

import bisect
import os
import re
from collections.abc import Iterable, Iterator

RUN = 8
_LAYERS = 3  # As in a URL, inside JSON, inside a string.
_SHORTEST_BASE64 = 5
_HEX = "[0-9a-fA-F]"
_BACKSLASH = (
    rf"\\(?:u[dD][89abAB]{_HEX}{{2}}\\u{_HEX}{{4}}|u{_HEX}{{4}}|U{_HEX}{{8}}|x{_HEX}{{2}}"
    rf"|u\{{{_HEX}{{1,6}}\}}|[abefnrtv]|[^\w\n])"
)
_LINE_BREAK = r"""(?:['"](?: \+)?)?[\r\n]\s*['"]?"""
_KINDS = (_BACKSLASH, f"%{_HEX}{{2}}", r"&#?\w{2,8};", _LINE_BREAK)
# Each kind is also undone alone, since a value may hold what looks like another kind.
_ESCAPES = (*_KINDS, "~[01]", "|".join(_KINDS))
_CONTROLS = dict(zip("abefnrtv", "\a\b\x1b\f\n\r\t\v"))

_Found = tuple[int, int, str]


class Secrets:
    """The variables read so far. Mask a text before cutting it, or a part could survive."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names: list[str] = []
        self._values: set[str] = set()
        self._runs: dict[str, str] = {}
        self._wholes: dict[str, str] = {}
        for name in names:
            self.read(name)

    def read(self, name: str) -> str:
        """Returns a variable's value (empty when unset), and masks it from now on."""
        value = os.environ.get(name, "")
        if value not in self._values:
            self.names.append(name)
            self._values.add(value)
            self.add(name, value)
        return value

    def add(self, name: str, value: str, whole: bool = False) -> None:
        """Masks each run of a value or, if it is short or `whole`, only all of it."""
        for spelling in _spellings(value) if value.strip() else ():
            if whole or len(spelling) < RUN:
                self._wholes.setdefault(spelling, name)
                continue
            for start in range(len(spelling) - RUN + 1):
                if not (run := spelling[start : start + RUN]).isspace():
                    self._runs.setdefault(run, name)

    def find(self, text: str) -> list[_Found]:
        """Returns the start, end and variable of each stretch to mask, in order."""
        if not (self._runs or self._wholes):
            return []
        found = list(self._plain(text))
        searched = {text}
        for escape in _ESCAPES:
            found.extend(self._escaped(text, escape, _LAYERS, searched))
        return list(_joined(sorted(found)))

    def mask(self, text: str) -> str:
        """Replaces each stretch of a value by `<$NAME>`."""
        pieces, done = [], 0
        for start, end, name in self.find(text):
            pieces += [text[done:start], f"<${name}>"]
            done = end
        return "".join([*pieces, text[done:]])

    def _plain(self, text: str) -> Iterator[_Found]:
        runs = self._runs
        starts = (at for at in range(len(text) if runs else 0) if text[at : at + RUN] in runs)
        yield from _joined((at, at + RUN, runs[text[at : at + RUN]]) for at in starts)
        for whole, name in self._wholes.items():
            if whole in text:
                yield from ((*each.span(), name) for each in re.finditer(re.escape(whole), text))

    def _escaped(self, text: str, escape: str, layers: int, searched: set[str]) -> Iterator[_Found]:
        # From each offset in `starts` on, the text is ahead of its plain form by that many.
        starts, ahead, dropped = [0], [0], [False]

        def undo(found: re.Match[str]) -> str:
            plain = _unescaped(found[0])
            starts.append(found.start() - ahead[-1] + len(plain))
            ahead.append(found.end() - starts[-1])
            dropped.append(not plain)
            return plain

        def original(offset: int) -> int:
            return offset + ahead[bisect.bisect_right(starts, offset) - 1]

        plain = re.sub(escape, undo, text)
        if plain == text:
            return
        found = [] if plain in searched else list(self._plain(plain))
        searched.add(plain)
        if layers > 1:
            found.extend(self._escaped(plain, escape, layers - 1, searched))
        for start, end, name in found:
            # What was dropped right after a stretch, such as a line break, is no part of it.
            at = bisect.bisect_left(starts, end)
            is_escape = starts[at : at + 1] == [end] and not dropped[at]
            yield original(start), end + ahead[at if is_escape else at - 1], name


def _joined(found: Iterable[_Found]) -> Iterator[_Found]:
    """Makes one of the stretches that overlap. They come in order."""
    first, last, label = 0, 0, ""
    for start, end, name in found:
        if start >= last:
            if last:
                yield first, last, label
            first, label = start, name
        last = max(last, end)
    if last:
        yield first, last, label


def _unescaped(escape: str) -> str:
    """Returns the character that an escape stands for, or nothing for a line break."""
    kind, rest = escape[0], escape[1:]
    if kind == "&":
        import html

        return html.unescape(escape)
    if kind == "~":
        return "~/"[int(rest)]
    if kind not in "\\%":
        return ""
    if len(rest) == 1:
        return _CONTROLS.get(rest, rest)
    if "\\" in rest:
        return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "replace")
    return chr(min(int(rest.strip("uUx{}"), 16), 0x10FFFF))


def _spellings(value: str) -> set[str]:
    """Returns the value as text, as bytes, as in a form, on one line, and in base64."""
    import base64

    spellings = set()
    for text in (value, value.strip()):
        data = os.fsencode(text)
        for each in (text, data.decode("latin-1")):
            spellings |= {each, each.replace(" ", "+"), re.sub(_LINE_BREAK, "", each) or each}
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            spellings.add(encode(data).decode().rstrip("="))
            for offset in range(3):
                # Only the digits that do not depend on the bytes before and after.
                digits = encode(bytes(offset) + data).decode()
                digits = digits[(offset * 4 + 2) // 3 : (offset + len(data)) * 4 // 3]
                if len(digits) >= _SHORTEST_BASE64:
                    spellings.add(digits)
    return spellings
