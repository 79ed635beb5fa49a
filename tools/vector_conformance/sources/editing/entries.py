"""Adds, changes and removes the entries of a waiver file, and leaves every other line alone."""

import codecs
import contextlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.errors import InputError
from ...core.values import Json, Place
from .. import reading
from ..parsed import Span, text_of
from .rewriting import Rewriter, places_to_find, spelled

_LINE_END = re.compile(r"\r\n?|\n|\Z")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+|#.*\s+)*")
_PLAIN_ID = re.compile(r"[A-Za-z_][\w.-]*:[\w./-]+(?: [\w./-]+)*")
_LONGEST_SIMPLE_KEY = 1000


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def with_sections(data: bytes, path: str, sections: dict[str, dict[str, Json]]) -> bytes:
    """Returns the file in which these top-level mappings have these entries. Raises InputError."""
    text = text_of(data)
    for name, entries in sections.items():
        text = _with_section(text, path, name, entries)
    edited = (codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b"") + text.encode()
    with contextlib.suppress(InputError):
        after = reading.parse(edited, path)
        top = next(iter(after.documents), None) or {}
        if not after.flaws and spelled({k: top.get(k) or {} for k in sections}) == spelled(
            sections
        ):
            return edited
    raise InputError(
        f"{path}: nothing was written, because the edit would change other entries too."
        " Write out the values that share an anchor."
    )


def _with_section(text: str, path: str, name: str, new: dict[str, Json]) -> str:
    parsed = reading.parse(text.encode(), path)
    top = next(iter(parsed.documents), None) or {}
    old = top.get(name) or {}
    if spelled(old) == spelled(new):
        return text
    if text and not text.endswith(("\n", "\r")):
        return _with_section(text + _line_end(text), path, name, new)
    whole = {**top, name: new}
    places = [(0, name), *places_to_find((0,), top, whole)] if parsed.documents else []
    spans = dict(zip(places, parsed.spans(text, places), strict=True))
    rewriter = Rewriter(text, spans, reading.is_yaml(path))
    lines = _Lines(text, spans, rewriter)
    if spans and (lines.is_flow((0,)) or (old and lines.is_flow((0, name)))):
        replacement, end = rewriter.rewrite((0,), top, whole, None)
        return text[: spans[0,].start] + replacement + text[end:]
    if name not in top:
        return lines.edited([lines.insertion(len(text), [f"{name}:", *lines.block(new, "  ")])])
    return lines.edited(list(lines.section((0, name), old, new)))


def _line_end(text: str) -> str:
    return next((each for each in ("\r\n", "\n", "\r") if each in text), "\n")


class _Lines:
    """Edits mappings in block style, where each member has lines of its own."""

    def __init__(self, text: str, spans: dict[Place, Span], rewriter: Rewriter) -> None:
        self._text, self._spans, self._rewriter = text, spans, rewriter
        self._line_end = _line_end(text)

    def is_flow(self, place: Place) -> bool:
        found = _PROPERTIES.match(self._text, self._spans[place].value)
        return self._text.startswith(("{", "*"), found.end() if found else 0)

    def edited(self, edits: list[_Edit]) -> str:
        pieces, done = [], 0
        for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [self._text[done:start], text]
            done = end
        return "".join([*pieces, self._text[done:]])

    def section(self, place: Place, old: dict[str, Json], new: dict[str, Json]) -> Iterator[_Edit]:
        span = self._spans[place]
        if not old:  # It is `{}`, `null` or nothing.
            yield _Edit(len(self._text[: span.value].rstrip(" ")), span.end, "")
            yield self.insertion(
                self._extent(place)[1], self.block(new, self._margin(place) + "  ")
            )
            return
        changed = {key for key in old if spelled(old[key]) != spelled(new.get(key))}
        lost = {a for key in changed for a in re.findall(r"&([\w-]+)", self._of((*place, key)))}
        for key in old:
            member = (*place, key)
            is_orphan = bool(lost and lost & set(re.findall(r"\*([\w-]+)", self._of(member))))
            if key not in new:
                yield _Edit(*self._extent(member), "")
            elif is_orphan or (
                key in changed and not self._has_own_lines(member, old[key], new[key])
            ):
                yield self._replacement(member, new[key])
            elif key in changed:
                yield from self._members(member, old[key], new[key])
        added = {key: value for key, value in new.items() if key not in old}
        margin = self._margin((*place, next(iter(old))))
        yield self.insertion(self._extent(place)[1], self.block(added, margin))

    def _has_own_lines(self, place: Place, old: Json, new: Json) -> bool:
        has_anchor = re.search(r"(?m)^\s*<<|: +&", self._of(place))
        return type(old) is type(new) is dict and not self.is_flow(place) and not has_anchor

    def _members(self, place: Place, old: Json, new: Json) -> Iterator[_Edit]:
        kept = [key for key in old if key in new and spelled(old[key]) == spelled(new[key])]
        yield from (_Edit(*self._extent((*place, key)), "") for key in old if key not in kept)
        margin = self._margin((*place, next(iter(old))))
        added = [self._member(key, new[key], margin) for key in new if key not in kept]
        yield self.insertion(self._extent(place)[1], added)

    def _replacement(self, place: Place, value: Json) -> _Edit:
        """Writes an entry anew, below the comments that its lines had."""
        (start, end), margin = self._extent(place), self._margin(place)
        comments = re.findall(r"""(?m)(?:^|[ \t])(#[^\r\n"']*)\r?$""", self._of(place))
        rest = self._text[self._spans[place].end : end].strip()
        comments += [rest] * (rest.startswith("#") and rest not in comments)
        lines = [
            *(margin + each for each in comments),
            *self.block({str(place[-1]): value}, margin),
        ]
        return _Edit(start, end, "".join(line + self._line_end for line in lines))

    def block(self, entries: dict[str, Json], margin: str) -> list[str]:
        lines = []
        for key, value in entries.items():
            label = key if _PLAIN_ID.fullmatch(key) else self._rewriter.key(key)
            if len(label.encode()) > _LONGEST_SIMPLE_KEY:
                lines.append(f"{margin}? {label}")
                label = ""
            if isinstance(value, dict):
                lines.append(f"{margin}{label}:")
                lines += [self._member(*member, margin + "  ") for member in value.items()]
            else:
                lines.append(f"{margin}{label}: {self._rewriter.key(value)}")
        return lines

    def _member(self, key: str, value: Json, margin: str) -> str:
        is_word = key in ("reason", "failsWith")
        text = self._rewriter.key(value) if is_word else self._rewriter.spell(value, margin)
        return f"{margin}{key}: {text}"

    def insertion(self, offset: int, lines: list[str]) -> _Edit:
        return _Edit(offset, offset, "".join(line + self._line_end for line in lines))

    def _extent(self, place: Place) -> tuple[int, int]:
        """Returns the start of a member's first line, and that of the line after its last."""
        start, _, end = self._spans[place]
        found = _LINE_END.search(self._text, end - 1)
        return self._text.rfind(self._line_end[-1], 0, start) + 1, found.end() if found else end

    def _of(self, place: Place) -> str:
        return self._text[slice(*self._extent(place))]

    def _margin(self, place: Place) -> str:
        line = self._text[self._extent(place)[0] : self._spans[place].start]
        return " " * (len(line) - len(line.lstrip(" ")))
