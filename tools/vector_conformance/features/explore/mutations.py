"""Varies an input, a step at a time."""

import random
import re
from collections.abc import Callable, Sequence

from ...core.values import Json, Place
from . import ingredients as stock
from .shapes import Shape
from .trees import TOKEN, WORD, kind_of, renamed, replaced, texts_in, walk, with_word

_NUMERAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_MOST_PIECES = 2000
_LONGEST_PIECE = 200
_DEEPEST_INVENTION = 4


class Mutator:
    """Varies the inputs of one operation. `inputs` give it the pieces that it moves about."""

    def __init__(self, shape: Shape, inputs: Sequence[Json], rng: random.Random) -> None:
        self._shape, self._fixed = shape, shape.field_names()
        self._chance = rng.random
        texts = dict.fromkeys(
            text[:_LONGEST_PIECE] for each in inputs for text in texts_in(each, self._fixed)
        )
        self._texts = [TOKEN.findall(text) for text in texts if text][:_MOST_PIECES] or [["a"]]
        self._words = list(dict.fromkeys(WORD.findall(" ".join(texts))))[:_MOST_PIECES] or ["a"]
        self._marks = [mark for text in self._texts for mark in text if not mark.isalnum()] or ["-"]
        self._changes: dict[str, Callable[[Json, Shape], Json]] = {
            "null": lambda _, shape: self._invent(shape),
            "boolean": lambda value, _: not value,
            "number": self._number,
            "string": lambda value, _: self._text(value),
            "array": self._array,
            "object": self._object,
        }

    def vary(self, value: Json) -> Json:
        """Returns an input that is mostly one step away, and seldom more than three."""
        value = self._step(value)
        while self._chance() < 0.25:
            value = self._step(value)
        return value

    def _pick(self, choices: Sequence[Json]) -> Json:
        return choices[int(self._chance() * len(choices))]

    def _step(self, whole: Json) -> Json:
        if self._chance() < 0.04:
            words = WORD.findall(" ".join(texts_in(whole, self._fixed)))
            if words:
                word = self._pick(words)
                return with_word(whole, word, self._text(word), self._fixed)
        place, value = self._spot(whole)
        if place is None:
            return whole
        shape, roll = self._shape.at(whole, place), self._chance()
        if roll < 0.08 and shape.examples:
            return replaced(whole, place, self._pick(shape.examples))
        if shape.choices or roll < (0.4 if len(shape.kinds) > 2 else 0.14):
            return replaced(whole, place, self._invent(shape))
        return replaced(whole, place, self._changes[kind_of(value)](value, shape))

    def _spot(self, whole: Json) -> tuple[Place | None, Json]:
        """Picks a place. Text has the most ways to differ, and the outermost object the fewest."""
        spots = list(walk(whole))
        for _ in range(3 if spots else 0):
            place, value = self._pick(spots)
            if type(value) not in (dict, list) or self._chance() < (0.5 if place else 0.25):
                break
        return (place, value) if spots else (None, None)

    def _invent(self, shape: Shape, depth: int = 0) -> Json:
        """Returns a value that owes nothing to the one that was there."""
        if shape.variants:
            return self._invent(self._pick(shape.variants), depth)
        if shape.items is shape and self._chance() < 0.4:
            return self._pick(stock.VALUES)
        kind = self._pick(sorted(shape.kinds))
        if shape.items is shape and (depth or self._chance() < 0.6):
            kind = self._pick(("number", "string"))
        if kind == "null":
            return None
        if shape.choices:
            return self._pick(shape.choices)
        if kind == "boolean":
            return self._chance() < 0.5
        if kind == "number":
            return self._fresh_number(shape)
        if kind == "string":
            return self._pick(("", "", "a")) + self._ingredient() + self._pick(("", "", "a"))
        if depth > _DEEPEST_INVENTION:
            return [] if kind == "array" else {}
        if kind == "array":
            return [self._invent(shape.below(0), depth + 1) for _ in range(self._pick((0, 1, 2)))]
        keys = [key for key in shape.fields if key in shape.required]
        if shape.entries:
            keys = self._pick(stock.TEXT_PAIRS)[: self._pick((0, 1, 2, 2))]
        return {key: self._invent(shape.below(key), depth + 1) for key in keys}

    def _fresh_number(self, shape: Shape) -> Json:
        if not shape.bounds:
            return self._pick(self._pick((stock.INTEGERS, stock.FRACTIONS)))
        if self._chance() < 0.15:
            return self._pick(stock.FRACTIONS)
        return max(shape.bounds[0], min(self._pick(stock.INTEGERS), shape.bounds[1]))

    def _number(self, value: float, shape: Shape) -> Json:
        if self._chance() < 0.7 or abs(value) > 2**53:
            return self._fresh_number(shape)
        return self._pick((-value, -value, value + 1, value - 1, value * 10, int(value) + 0.5))

    def _ingredient(self) -> str:
        roll = self._chance()
        if roll < 0.26:
            choices = stock.PUNCTUATION
        elif roll < 0.54:
            choices = stock.CHARACTERS
        elif roll < 0.68:
            choices = stock.SPACES
        elif roll < 0.80:
            choices = stock.ESCAPES
        elif roll < 0.88:
            choices = stock.NUMERALS
        else:
            choices = stock.NAMES if roll < 0.92 else self._marks
        return str(self._pick(choices))

    def _text(self, text: str) -> str:
        roll, tokens = self._chance(), TOKEN.findall(text)
        if not tokens or roll < 0.08:
            return self._ingredient()
        if roll < 0.24:
            return self._ingredient() + text if roll < 0.16 else text + self._ingredient()
        if roll < 0.32:
            at = self._pick(range(len(text)))
            return text[:at] + self._ingredient() + text[at:]
        if roll < 0.42 and (numerals := list(_NUMERAL.finditer(text))):
            old = self._pick(numerals)
            return f"{text[: old.start()]}{self._pick(stock.NUMERALS)}{text[old.end() :]}"
        start = self._pick(range(len(tokens)))
        end = start + self._pick((1, 1, 1, 1, 2, 2, 3, 4, len(tokens)))
        return "".join([*tokens[:start], self._span("".join(tokens[start:end])), *tokens[end:]])

    def _span(self, old: str) -> str:
        """Returns what stands in the place of a few tokens."""
        roll = self._chance()
        if roll < 0.25:
            return self._ingredient() + old
        if roll < 0.40:
            return self._ingredient()
        if roll < 0.54:
            return ""
        if roll < 0.62:
            return old + old
        if roll < 0.72:
            return str(self._pick((old.upper(), old.title(), old.swapcase())))
        if roll < 0.84 and old.isalpha():
            return str(self._pick(self._words))
        other = self._pick(self._texts)
        start = self._pick(range(len(other)))
        piece = "".join(other[start : start + self._pick((1, 2, 3, 4, len(other)))])
        return str(self._pick((piece, piece + old, old + piece)))

    def _array(self, items: list[Json], shape: Shape) -> Json:
        roll, item = self._chance(), shape.below(0)
        if roll < 0.3 and (pair := self._pair(items, item)):
            return self._pick((pair, pair[::-1], items + pair))
        at = self._pick(range(len(items) + 1))
        if roll < 0.55 or not items:
            new = self._pick(item.examples) if item.examples and roll > 0.45 else self._invent(item)
            return [*items[:at], new, *items[at:]]
        if roll < 0.7:
            return [*items[:at], self._pick(items), *items[at:]]
        return self._pick(([], items[::-1], items[:1], items[:at] + items[at + 1 :], items * 7))

    def _pair(self, items: list[Json], item: Shape) -> list[Json]:
        """Returns two elements that are hard to order. In objects, one member differs so."""
        model = self._pick(items) if items else self._invent(item)
        spots = [spot for spot in walk(model) if kind_of(spot[1]) in ("string", "number")]
        if item.items is item and self._chance() < 0.2:
            return list(self._pick(stock.MIXED_PAIRS))
        if not spots:
            return []
        place, old = self._pick(spots)
        pair = self._pick(stock.TEXT_PAIRS if isinstance(old, str) else stock.NUMBER_PAIRS)
        return [replaced(model, place, new) for new in pair]

    def _object(self, holder: dict[str, Json], shape: Shape) -> Json:
        roll = self._chance()
        if shape.fields and not (shape.entries and self._chance() < 0.2):
            key = self._pick(list(shape.fields))
            if key not in holder:
                inner = shape.fields[key]
                is_old = inner.examples and roll < 0.5
                return {
                    **holder,
                    key: self._pick(inner.examples) if is_old else self._invent(inner),
                }
        elif shape.entries and (roll < 0.3 or not holder):
            member = self._pick(list(holder.values())) if holder else self._invent(shape.entries)
            added = dict.fromkeys(self._pick(stock.TEXT_PAIRS), member)
            return self._pick((added, {**holder, **added}))
        elif holder:
            key = self._pick(list(holder))
            if roll < 0.5:
                return renamed(holder, key, self._text(key))
            if roll < 0.6:
                return {**holder, self._text(key): self._invent(shape.below(key))}
        else:
            return holder
        without = {name: member for name, member in holder.items() if name != key}
        return self._pick((without, {**holder, key: None}, dict(reversed(holder.items()))))
