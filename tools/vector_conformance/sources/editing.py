"""Writes expectations into a vector file, and leaves every other character as it was."""

import codecs
import contextlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Mapping

from ..judge.errors import InputError
from ..judge.values import Json, Place
from . import reading
from .parsed import Parsed, Span, text_of

_KEYS = ("expected", "expectedError")
_UNSAFE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_FLOW_MAPPING = re.compile(r"(?:[&!]\S+\s+)*\{")
_LINE_END = re.compile(r"\r\n?|\n")
_WIDTH = 80

Expectations = Mapping[Place, tuple[str, Json]]


def with_expectations(data: bytes, path: str, expectations: Expectations) -> bytes:
    """Returns the file in which the vector at each place has that key and value.

    Raises InputError if, as an anchor can cause, the edit would change anything else.
    """
    parsed, text = reading.parse(data, path), text_of(data)
    anchors: list[Place] = []
    for place in expectations:
        vector = _at(parsed, place)
        old = [key for key in _KEYS if key in vector]
        anchors += [place, (*place, old[0] if old else "input")]
    spans = parsed.spans(text, anchors)
    found = _LINE_END.search(text)
    layout = _Layout(text, found[0] if found else "\n", reading.is_yaml(path))
    pieces, done = [], 0
    edits = [
        layout.edit(spans[2 * n], spans[2 * n + 1], anchors[2 * n + 1][-1] in _KEYS, *expectation)
        for n, expectation in enumerate(expectations.values())
    ]
    for start, end, new in sorted(edits):
        pieces += [text[done:start], new]
        done = end
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    edited = mark + "".join([*pieces, text[done:]]).encode()
    _check(parsed, edited, path, expectations)
    return edited


class _Layout:
    """Spells a member to match its neighbours."""

    def __init__(self, text: str, line_end: str, is_yaml: bool) -> None:
        self._text, self._line_end, self._is_yaml = text, line_end, is_yaml

    def edit(
        self, vector: Span, member: Span, replace: bool, key: str, value: Json
    ) -> tuple[int, int, str]:
        """Replaces a member of a vector, or adds one after it. Returns a range and its new text."""
        text = self._text
        replace = replace and member != vector  # A merged expectation is overridden instead.
        start = member.start
        while start and text[start - 1] in " \t-":
            start -= 1
        starts_line = text[start - 1 : start] in ("", "\r", "\n")
        margin = text[start : member.start].replace("-", " ") if starts_line else None
        new = self._member(key, value, margin)
        at_line_start = text[member.end - 1] in "\r\n"  # As after a block scalar.
        if replace:
            return member.start, member.end, new + (self._line_end if at_line_start else "")
        if _FLOW_MAPPING.match(text, vector.value):
            end = vector.end - 1 if member == vector else member.end
            return end, end, f",{' ' if margin is None else self._line_end + margin}{new}"
        line_end = _LINE_END.search(text, member.end - at_line_start)
        end = line_end.end() if line_end else len(text)
        if text[end - 1] in "\r\n":
            return end, end, f"{margin}{new}{self._line_end}"
        return end, end, f"{self._line_end}{margin}{new}"

    def _member(self, key: str, value: Json, margin: str | None) -> str:
        spelled = json.dumps(value, ensure_ascii=False)
        if margin is not None and len(spelled) > _WIDTH:
            inner = margin + ("  " if self._is_yaml else "")
            spelled = json.dumps(value, ensure_ascii=False, indent=2)
            spelled = spelled.replace("\n", self._line_end + inner)
        if not self._is_yaml:
            return f'"{key}": {spelled}'
        return f"{key}: " + _UNSAFE_IN_YAML.sub(lambda c: json.dumps(c[0])[1:-1], spelled)


def _at(parsed: Parsed, place: Place) -> Json:
    value: Json = parsed.documents
    for step in place:
        value = value[step]
    return value


def _check(before: Parsed, edited: bytes, path: str, expectations: Expectations) -> None:
    wanted = Parsed(json.loads(json.dumps(before.documents)), before.data, before.spans)
    for place, (key, value) in expectations.items():
        vector = _at(wanted, place)
        for old in _KEYS:
            vector.pop(old, None)
        vector[key] = value
    with contextlib.suppress(InputError):
        after = reading.parse(edited, path)
        if not after.flaws and _spelled(after) == _spelled(wanted):
            return
    raise InputError(
        f"{path}: nothing was recorded, because the edit would change other values too."
        " Write out the vectors that share an anchor, and end the file with a line break."
    )


def _spelled(parsed: Parsed) -> str:
    return json.dumps(parsed.documents, sort_keys=True)


def replace_file(path: str, old: bytes, new: bytes) -> None:
    """Replaces a file in one step, unless someone has changed it since it was read."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    descriptor, temporary = tempfile.mkstemp(prefix=f".{name}.", suffix=".tmp", dir=folder)
    try:
        with open(descriptor, "wb") as stream:
            stream.write(new)
            stream.flush()
            os.fsync(descriptor)
        shutil.copymode(target, temporary)
        if reading.read(target, path) != old:
            raise InputError(f"{path}: nothing was written, because the file changed meanwhile.")
        os.replace(temporary, target)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(temporary)
