"""Makes an input smaller and plainer while something stays true of it.

A shrinker is a generator. It yields candidates, and its caller makes a good one its `value`, so
that many shrinkers can share one batch. It renames and replaces as well as it deletes: inputs
with one cause should end as the same input.
"""

import functools
import itertools
import re
import string
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence

from ...core.values import Json, Place, members, quote
from .shapes import Shape
from .traits import family_of, number_families
from .trees import TOKEN, WORD, renamed, replaced, texts_in, walk, with_texts, with_word

Steps = Iterator[Json]
_Simpler = Callable[[Json, Place, Json], Iterable[Json]]

_FEW_TOKENS = 12
_MOST_HOISTED = 6
# For each family of characters, what may well do the same, the plainest first.
_PLAINER = {
    "digit": "1",
    "upper": "A",
    "space": " ",
    "line break": " \n",
    "control": " \n\x01",
    "wide": "\xe9",
    "wide space": " \n\xe9\xa0",
    "wide digit": "1\xe9\u0663",
    "combining": "\xe9\u0301",
    "odd case": "\xe9\xdf",
    "astral": "\xe9\U0001f600",
}
_ROUND_NUMBERS = [0, 1, 2, -1, 1.0, 0.5, -0.5, 0.1, -0.1, 10, 1e-7]
_LARGE_NUMBERS = [10**6, 10**8, 2**31, 2**32, 2**53 + 1, 1e16, 1e21]


class Shrinker:
    """Holds the best input so far, in `value`."""

    def __init__(self, value: Json, shape: Shape, fixed: frozenset[str]) -> None:
        self.value = value
        self._shape, self._fixed = shape, fixed
        self._tried = {hash(quote(value))}

    def trim(self) -> Steps:
        """Only takes members out of objects."""
        yield from self._everywhere(self._fewer_members)

    def shrink(self) -> Steps:
        """Goes on until nothing helps."""
        while True:
            before = self.value
            yield from self._everywhere(self._smaller)
            yield from self._everywhere(self._shorter)
            yield from self._rename_words()
            yield from self._everywhere(self._plainer)
            yield from self._rename_characters()
            if self.value is before:
                return

    def _first_good(self, candidates: Iterable[Json]) -> Generator[Json, None, bool]:
        for candidate in candidates:
            if (key := hash(quote(candidate))) not in self._tried:
                self._tried.add(key)
                yield candidate
                if self.value is candidate:
                    return True
        return False

    def _everywhere(self, simpler: _Simpler) -> Steps:
        """Visits each place, parents first, and stays at one for as long as that helps."""
        spots, index = list(walk(self.value)), 0
        while index < len(spots):
            if (yield from self._first_good(simpler(self.value, *spots[index]))):
                spots = list(walk(self.value))
            else:
                index += 1

    def _fewer_members(self, whole: Json, place: Place, value: Json) -> Iterator[Json]:
        if isinstance(value, dict):
            required = self._shape.at(whole, place).required
            for kept in _without_runs([key for key in value if key not in required]):
                stay = required.union(kept)
                yield replaced(whole, place, {key: value[key] for key in value if key in stay})

    def _smaller(self, whole: Json, place: Place, value: Json) -> Iterator[Json]:
        if self._may_be_left_empty(whole, place) and value is not None:
            yield replaced(whole, place, None)
        if not isinstance(value, dict | list):
            return
        yield replaced(whole, place, "a")
        yield from self._fewer_members(whole, place, value)
        if isinstance(value, list):
            yield from (replaced(whole, place, kept) for kept in _without_runs(value))
        for key, member in itertools.islice(members(value), _MOST_HOISTED):
            if key in self._fixed and self._shape.at(whole, place).fields:
                continue
            hoisted = replaced(whole, place, member)
            yield hoisted
            # Text may name the way to the member, as `a.b[0]` does.
            name = rf"\b{re.escape(str(key))}\b"
            for step in (rf"{name}\W?", rf"\W{name}", rf"\W{name}\W"):
                yield with_texts(hoisted, functools.partial(_without, step), self._fixed)
            if isinstance(key, str):
                yield replaced(whole, place, key)

    def _may_be_left_empty(self, whole: Json, place: Place) -> bool:
        """Tells a field that must be there, and in which null is the way to say nothing."""
        if not place or place[-1] not in self._shape.at(whole, place[:-1]).required:
            return False
        shape = self._shape.at(whole, place)
        return "null" in shape.kinds and shape.items is not shape

    def _texts(
        self, whole: Json, place: Place, value: Json, simpler: Callable[[str], Iterable[str]]
    ) -> Iterator[Json]:
        """Yields the input with one string, or one key of a map, made simpler."""
        if isinstance(value, str):
            yield from (replaced(whole, place, text) for text in simpler(value))
        elif isinstance(value, dict):
            for key in value:
                for text in () if key in self._fixed else simpler(key):
                    if text not in value:
                        yield replaced(whole, place, renamed(value, key, text))
                        # The key may be named in some text too.
                        if key:
                            yield self._with_substring(whole, key, text)

    def _with_substring(self, whole: Json, old: str, new: str) -> Json:
        return with_texts(whole, lambda text: text.replace(old, new), self._fixed)

    def _shorter(self, whole: Json, place: Place, value: Json) -> Iterator[Json]:
        return self._texts(whole, place, value, _fewer_tokens)

    def _plainer(self, whole: Json, place: Place, value: Json) -> Iterator[Json]:
        yield from self._texts(whole, place, value, _plainer_texts)
        if isinstance(value, dict):
            shape = self._shape.at(whole, place)
            order = [key for key in shape.fields if key in value] or sorted(value)
            yield replaced(whole, place, {key: value[key] for key in order} | value)
        if not isinstance(value, str) and not (
            value is None and self._may_be_left_empty(whole, place)
        ):
            yield from (replaced(whole, place, each) for each in _plainer_values(value))

    def _rename_words(self) -> Steps:
        """Calls the words `a`, `b` and so on, in the order in which they come."""
        for word in self._words():
            used = self._words()
            if word in used:
                free = next((each for each in string.ascii_lowercase if each not in used), word)
                names = [each for each in ("a", free) if (len(each), each) < (len(word), word)]
                if word.lower() != word:
                    names += [free, word.lower(), free.upper()]
                yield from self._first_good(
                    with_word(self.value, word, name, self._fixed) for name in names
                )

    def _rename_characters(self) -> Steps:
        """Replaces a character that must match itself somewhere else."""
        counts = Counter("".join(texts_in(self.value, self._fixed)))
        for old in (each for each in counts if counts[each] > 1 and each not in "ab"):
            yield from self._first_good(self._with_substring(self.value, old, new) for new in "ab")

    def _words(self) -> list[str]:
        return list(dict.fromkeys(WORD.findall(" ".join(texts_in(self.value, self._fixed)))))


def _without(pattern: str, text: str) -> str:
    return re.sub(pattern, "", text, count=1) or text


def _without_runs(parts: Sequence[Json]) -> Iterator[list[Json]]:
    """Yields the parts without all of them, without each half, and so on down to each one."""
    size = len(parts)
    while size:
        for start in range(0, len(parts), size):
            yield [*parts[:start], *parts[start + size :]]
        size = size // 2 if size < 3 else (size + 1) // 2


def _fewer_tokens(text: str) -> Iterator[str]:
    if len(text) < 2:
        return
    yield "a"
    tokens = TOKEN.findall(text)
    yield from filter(None, map("".join, _without_runs(tokens)))
    count = len(tokens)
    for size in range(count - 1 if count <= _FEW_TOKENS else 4, 1, -1):
        for start in range(count - size + 1):
            before, after = "".join(tokens[:start]), "".join(tokens[start + size :])
            yield before + after
            yield before + "a" + after
            if count <= _FEW_TOKENS:  # Takes off what is around the rest, such as brackets.
                yield "".join(tokens[start : start + size])


def _plainer_texts(text: str) -> Iterator[str]:
    if not text:
        yield "a"
    tokens = TOKEN.findall(text)
    for index, token in enumerate(tokens):
        before, after = "".join(tokens[:index]), "".join(tokens[index + 1 :])
        yield from (before + each + after for each in _plainer_tokens(token))


def _plainer_tokens(token: str) -> Iterator[str]:
    if token != "a":
        yield "a"
    if len(token) > 1:
        yield from filter(None, map("".join, _without_runs(token)))
        yield "a" * len(token)
        yield token.lower()
        if token.isdigit():
            yield "1"
            yield "1".ljust(len(token), "0")
    elif not token.isascii() or family_of(token) != "plain":
        plainer = _PLAINER.get(family_of(token), "")
        yield from plainer.partition(token)[0]
        if token.isalpha() and token.lower() != token and not token.isascii():
            yield from "A\xc9".partition(token)[0]


def _plainer_values(value: Json) -> Iterator[Json]:
    """A number keeps its families unless it can be plain, or it would slip to another cause."""
    yield "a"
    if type(value) is int and value == 1:
        return
    yield 1
    if not value:
        yield ""
        yield 0
    if type(value) in (int, float):
        families = set(number_families(value))
        for number in _ROUND_NUMBERS:
            if repr(number) == repr(value):
                return
            if {*number_families(number)} <= families | {"integer"}:
                yield number
        yield abs(value) if value else value
        yield from (each for each in _LARGE_NUMBERS if each < value and type(each) is type(value))
        for digits in (1, 3):
            rounded = type(value)(float(f"{value:.{digits}g}"))
            if set(number_families(rounded)) == families and abs(value) < 2**31:
                yield rounded
