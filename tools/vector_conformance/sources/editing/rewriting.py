"""Turns the JSON or YAML text of one value into that of another, changing only what differs."""

import difflib
import itertools
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ...core.values import Json, Place, members
from ..parsed import Span, skip
from ..yaml import scalars

_UNSAFE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_PLAIN = re.compile(r"[^\W\d][\w./-]*(?: [\w./-]+)*")
_LINE_END = re.compile(r"\r\n?|\n")
_FILLER = r"(?:\s|#[^\r\n]*)*+"
_GAP = re.compile(_FILLER)
_PROPERTIES = re.compile(rf"(?:[&!][^\s,\]}}]*{_FILLER})*")
_TAIL = re.compile(rf"(?:({_FILLER}),)?([ \t]*#[^\r\n]*|[ \t]+(?=[\r\n]))?")
_BLOCK_SCALAR = re.compile(r"[|>][-+0-9]*([^\r\n]*)(?:\s*[\r\n]( +))?")
_WIDTH = 80


class _Item(NamedTuple):
    """A member or element: the comments and the space before it, itself, and its line's comment."""

    comments: str
    space: str
    body: str
    remark: str = ""


def spelled(value: Json) -> str:
    """Returns a text that is the same only for the same value."""
    return json.dumps(value, sort_keys=True)


def places_to_find(place: Place, old: Json, new: Json) -> Iterator[Place]:
    """Yields the places whose spans `Rewriter.rewrite` needs."""
    yield place
    if type(old) is type(new) and isinstance(old, dict | list) and spelled(old) != spelled(new):
        yield from ((*place, key) for key in ["<<", *dict(members(old))])
        for was, now in _pairs(old, new):
            if was is not None:
                yield from places_to_find((*place, was), old[was], new[now])


def _pairs(old: Json, new: Json) -> list[tuple[Any, Any]]:
    """Returns each key or index of the new value, after the old one that it continues, or None."""
    if isinstance(old, dict):
        return [(key if key in old else None, key) for key in new]
    matcher = difflib.SequenceMatcher(None, [*map(spelled, old)], [*map(spelled, new)])
    return [
        (was, now)
        for _, start, end, new_start, new_end in matcher.get_opcodes()
        for was, now in itertools.zip_longest(range(start, end), range(new_start, new_end))
        if now is not None
    ]


class Rewriter:
    """Rewrites values of one text. A margin is a line's indentation, or None inside a line."""

    def __init__(self, text: str, spans: Mapping[Place, Span], is_yaml: bool) -> None:
        found = _LINE_END.search(text)
        self._line_end = found[0] if found else "\n"
        self._text, self._spans, self._is_yaml = text, spans, is_yaml

    def rewrite(
        self, place: Place, old: Json, new: Json, margin: str | None, after: str | None = None
    ) -> tuple[str, int]:
        """Returns the new text of a member or element, and the end of the text that it replaces.

        New keys follow the key `after`, or else come last.
        """
        text, span = self._text, self._spans[place]
        end = self._end(span)
        if spelled(old) == spelled(new):
            return text[span.start : end], end
        start = skip(_PROPERTIES, text, span.value, end)
        if own := self._own_keys(place, old, new):
            inside, end = self._collection(place, old, new, own, start, after)
            return text[span.start : start] + inside, end
        key, anchor = text[span.start : span.value], re.search(r"&\S+", text[span.value : start])
        if self._is_yaml and "#" not in key:
            if span.value == end or _LINE_END.search(key):
                key = key.rstrip() + " "
        elif key and text.startswith(("- ", "-\r", "-\n"), start):
            key += "  "  # Only a list may start in its key's column.
        value = self._in_style_of(text[start:end], new, margin)
        return key + (f"{anchor[0]} " if anchor else "") + value, end

    def _own_keys(self, place: Place, old: Json, new: Json) -> list[Any]:
        """Returns the keys written in a collection, or none if it must be replaced whole."""
        if not (new and type(old) is type(new) and isinstance(old, dict | list)):
            return []
        spans = {key: self._spans[(*place, key)] for key in ["<<", *dict(members(old))]}
        own = sorted(
            (key for key in spans if spans[key] != self._spans[place]), key=spans.__getitem__
        )
        merges = "<<" in own and "<<" not in old
        return [] if merges and set(old) - set(new) else own

    def _collection(
        self, place: Place, old: Json, new: Json, own: list[Any], start: int, after: str | None
    ) -> tuple[str, int]:
        text, pairs = self._text, _pairs(old, new)
        is_flow, is_list = text[start] in "{[", isinstance(old, list)
        column = "" if is_flow else self._column(start)
        kept, cursor = dict(pairs), start + is_flow
        items: dict[Any, _Item] = {}
        for key in own:
            span, begin = self._spans[(*place, key)], skip(_GAP, text, cursor)
            comments = text[cursor:begin].rstrip()
            space = text[cursor + len(comments) : begin]
            *above, indentation = _LINE_END.split(space)
            margin = (indentation if above else None) if is_flow else column
            body, end = text[span.start : self._end(span)], self._end(span)
            if key in kept:
                body, end = self.rewrite((*place, key), old[key], new[kept[key]], margin)
            tail: Any = _TAIL.match(text, end)
            remark = (tail[1] or "").rstrip() + (tail[2] or "")
            items[key] = _Item(comments, space, text[begin : span.start] + body, remark)
            cursor = tail.end()

        between = " " if margin is None else self._line_end + margin
        dash = "- " if is_list and not is_flow else ""

        def added(key: Any) -> _Item:
            label = dash if is_list else f"{self.key(key)}: "
            return _Item("", between, label + self.spell(new[key], margin))

        if is_list:
            order = [(was, added(now) if was is None else items[was]) for was, now in pairs]
        else:
            order = [(key, items[key]) for key in own if key in new or key not in old]
            keys = [key for key in new if key not in items]
            keys = [key for key in keys if key not in old or spelled(old[key]) != spelled(new[key])]
            at = own.index(after) + 1 if after in own else len(order)
            if keys == ["request"] and own[0] == "response":
                at = 0
            order[at:at] = [(None, added(key)) for key in keys]

        # The comments above an item that goes are often about those after it too.
        staying, above_next, orphans = {key for key, _ in order}, {}, ""
        for key in own:
            orphans += items[key].comments
            if key in staying:
                above_next[key], orphans = orphans, ""

        pieces, in_comment = [text[start] if is_flow else ""], False
        for index, (key, item) in enumerate(order):
            comments, space = above_next.get(key, ""), item.space
            if not comments and (index == 0) != (key == own[0]):
                space = between if index else items[own[0]].space
            if (comments or in_comment) and not _LINE_END.search(space):
                space = self._line_end + self._column(self._spans[(*place, own[0])].start)
            if not (index or is_flow):
                comments = comments.lstrip()
            has_comma = is_flow and (index + 1 < len(order) or tail[1] is not None)
            pieces += [comments, space, item.body, "," * has_comma, item.remark]
            in_comment = "#" in item.remark
        end = self._spans[place].end if is_flow else cursor
        closing = text[cursor:end]
        if is_flow and (orphans or in_comment) and not _LINE_END.search(closing):
            closing = self._line_end + self._column(start) + closing
        return "".join([*pieces, orphans, closing]), end

    def _in_style_of(self, old: str, value: Json, margin: str | None) -> str:
        """Spells a string as plain, quoted or block text like the old value, if it can be."""
        block = _BLOCK_SCALAR.match(old)
        if self._is_yaml and isinstance(value, str):
            lines = value.removesuffix("\n").split("\n")
            is_text = "".join(lines).isprintable() and lines[0][:1].strip() and lines[-1].strip()
            if block and block[2] and is_text:
                header = ("|" if value.endswith("\n") else "|-") + block[1]
                return self._line_end.join([header, *(line and block[2] + line for line in lines)])
            if old.startswith("'") and value.isprintable():
                return "'" + value.replace("'", "''") + "'"
            if not block and not old.startswith('"'):
                return self.key(value)
        return self.spell(value, margin) + (block[1] if block else "")

    def key(self, text: str) -> str:
        """Spells a string, with no quotes if it needs none."""
        is_plain = self._is_yaml and _PLAIN.fullmatch(text) and scalars.plain(text) == text
        return text if is_plain else self.spell(text, None)

    def spell(self, value: Json, margin: str | None) -> str:
        """Spells a value as JSON that YAML reads alike."""
        text = json.dumps(value, ensure_ascii=False)
        if margin is not None and len(text) > _WIDTH:
            inner = margin + ("  " if self._is_yaml else "")
            text = json.dumps(value, ensure_ascii=False, indent=2)
            text = text.replace("\n", self._line_end + inner)
        return _UNSAFE_IN_YAML.sub(lambda c: json.dumps(c[0])[1:-1], text)

    def _end(self, span: Span) -> int:
        """Returns where a value ends, before the line break that a block scalar takes in."""
        last = self._text[span.end - 2 : span.end]
        return span.end - len(last) + len(last.removesuffix("\n").removesuffix("\r"))

    def _column(self, offset: int) -> str:
        return " " * (offset - self._text.rfind(self._line_end[-1], 0, offset) - 1)
