"""Describes how two answers differ, in terms that do not depend on the very input."""

import functools
import itertools
import os
import re
from typing import NamedTuple

from ...core.values import Json, quote
from ...judge.verdict.compare import ABSENT, Difference
from .agreement import VALUE, Answer
from .seeds import Seed
from .trees import kind_of

_QUOTED = re.compile(r"""\B(?:"[^"]*"|'[^']*'|`[^`]*`)\B""")
_MESSAGE_WORD = re.compile(r"[a-z]{3,}")
_MESSAGE_WORDS = 12
_SHARED_WORDS = 0.65
_SHORT_PIECE = 12


class Symptom(NamedTuple):
    """How two answers differ.

    `kinds` are those of the answers, and `types` those of the first parts that differ, which are
    under the result's `key`. `pieces` are the characters in which two strings differ, and `words`
    those of a refusal.
    """

    kinds: tuple[str, ...]
    types: tuple[str, ...] = ()
    key: str = ""
    relation: str = ""
    pieces: tuple[str, str] | None = None
    words: tuple[str, ...] = ()

    @property
    def is_omission(self) -> bool:
        """Whether one string is the other with a stretch left out."""
        return self.pieces is not None and not all(self.pieces)

    @property
    def has_telling_pieces(self) -> bool:
        """A letter or a digit more or less could come from anything."""
        pieces = self.pieces or ("",)
        return max(map(len, pieces)) <= _SHORT_PIECE and any(p and not p.isalnum() for p in pieces)


def symptom_of(seed: Seed, one: Answer, other: Answer, lowered: str) -> Symptom:
    """Describes a conflict. `lowered` is the input, as text in lower case."""
    kinds = tuple("lost" if each.lost else each.kind for each in (one, other))
    difference = seed.standard.difference(one, other) if one.kind == other.kind else None
    if difference is None:
        return Symptom(kinds, words=message_words(other if one.kind == VALUE else one))
    sides = _sides(difference, one.content, other.content)
    # A key of the result tells causes apart, unless it only came in with the input.
    keys = (
        key
        for key in difference.place
        if isinstance(key, str) and (key in seed.form.fixed or quote(key).lower() not in lowered)
    )
    types = tuple("absent" if each is ABSENT else kind_of(each) for each in sides)
    return Symptom(kinds, () if "absent" in types else types, next(keys, ""), *_relation(*sides))


def _sides(difference: Difference, one: Json, other: Json) -> tuple[Json, Json]:
    """Where two arrays differ in length, their elements differ only by chance."""
    for key in difference.place:
        if isinstance(key, int) and len(one) != len(other):
            return one, other
        if isinstance(key, str) and not (key in one and key in other):
            break
        one, other = one[key], other[key]
    return difference.expected, difference.observed


def _relation(one: Json, other: Json) -> tuple[str, tuple[str, str] | None]:
    pieces = None
    if isinstance(one, str) and isinstance(other, str):
        start = len(os.path.commonprefix([one, other]))  # noqa: RUF071
        end = len(os.path.commonprefix([one[start:][::-1], other[start:][::-1]]))  # noqa: RUF071
        pieces = one[start : len(one) - end], other[start : len(other) - end]
        if one.lower() == other.lower():
            return "case", pieces
        if sorted(one) == sorted(other):
            return "order", pieces
    if _size(one) == _size(other):
        return "other", pieces
    return "more" if _size(one) > _size(other) else "less", pieces


def _size(value: Json) -> int:
    if value is None or value is ABSENT:
        return -1
    return len(value) if isinstance(value, str | list | dict) else 0


def message_words(refusal: Answer) -> tuple[str, ...]:
    """Returns the first words of an error or a fault, but for those in quotes."""
    content = refusal.content
    if isinstance(content, dict):
        content = " ".join(each for each in content.values() if isinstance(each, str))
    return _words_of(str(content)[:300])


@functools.lru_cache(maxsize=1 << 12)
def _words_of(message: str) -> tuple[str, ...]:
    line = message.partition("\n")[0].lower().removeprefix("a bug, which no vector can expect:")
    return tuple(itertools.islice(_MESSAGE_WORD.findall(_QUOTED.sub(" ", line)), _MESSAGE_WORDS))


def have_like_words(one: Symptom, other: Symptom, first: str, second: str) -> bool:
    """Compares two messages, but for what they repeat of the `first` or `second` input."""
    if one.words == other.words:
        return True
    shared = {*one.words} & {*other.words}
    own = [w for w in {*one.words, *other.words} - shared if w not in first and w not in second]
    return len(shared) >= _SHARED_WORDS * (len(shared) + len(own))
