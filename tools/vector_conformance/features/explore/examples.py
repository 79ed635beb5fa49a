"""An input on which implementations differ."""

import functools
import itertools
import operator
from dataclasses import dataclass

from ...core.values import Json
from .agreement import Answer, is_conflict
from .seeds import Seed
from .symptoms import Symptom, have_like_words, symptom_of
from .traits import ORDINARY, Trait, traits_of

Pair = tuple[str, str]


@dataclass(eq=False)
class Example:
    """`camps` has a number for each answer, the same for those that agree.

    `count` is how many of the inputs tried it stands for. `is_covered` says that it came from a
    vector on which the implementations differ already.
    """

    seed: Seed
    text: bytes
    value: Json
    names: tuple[str, ...]
    answers: tuple[Answer, ...]
    camps: tuple[int, ...]
    count: int = 0
    is_covered: bool = False
    is_shrunk: bool = False

    @functools.cached_property
    def conflicts(self) -> dict[Pair, Symptom]:
        """The symptom between each two implementations that are in conflict."""
        found, by_camps = {}, dict[tuple[int, int], Symptom]()
        for one, other in itertools.combinations(range(len(self.names)), 2):
            first, second = self.answers[one], self.answers[other]
            camps = self.camps[one], self.camps[other]
            if camps[0] != camps[1] and is_conflict(first, second):
                if camps not in by_camps or by_camps[camps].words:
                    by_camps[camps] = symptom_of(self.seed, first, second, self.lowered)
                found[self.names[one], self.names[other]] = by_camps[camps]
        return found

    def front(self, pair: Pair) -> frozenset[int]:
        """Returns the two camps that a conflict is between."""
        return frozenset(self.camps[self.names.index(name)] for name in pair)

    @functools.cached_property
    def traits(self) -> frozenset[Trait]:
        """What is remarkable in the input."""
        return frozenset(traits_of(self.value, self.seed.form.shape))

    @functools.cached_property
    def words(self) -> frozenset[str]:
        """The words in the input. Those that shrinking left are keywords."""
        return frozenset(each.detail for each in self.traits if each.family == "word")

    @functools.cached_property
    def quirks(self) -> frozenset[str]:
        """The families of unusual characters and numbers in the input, wherever they are."""
        return frozenset(each.family for each in self.traits) - ORDINARY

    @functools.cached_property
    def lowered(self) -> str:
        """The input as text, in which to look for the words that a message only repeats."""
        return self.text.decode().lower()

    @property
    def is_lost(self) -> bool:
        """Whether it crashes or hangs an implementation, which makes asking dear."""
        return any(answer.lost for answer in self.answers)

    @property
    def order(self) -> tuple[int, int, bytes]:
        """Sorts the plainest first."""
        return len(self.traits), len(self.text), self.text

    def descends_from(self, larger: "Example", focus: Pair) -> bool:
        """Tells whether a step of shrinking kept one conflict, and did not slip to another cause.

        Other conflicts may go, since they may have other causes, but none may come.
        """
        if focus not in self.conflicts or not self.conflicts.keys() <= larger.conflicts.keys():
            return False
        new, old = self.conflicts[focus], larger.conflicts[focus]
        if (new.kinds, new.key) != (old.kinds, old.key):
            return False
        if new.types != old.types and not any(map(operator.eq, new.types, old.types)):
            return False
        if new.is_omission and old.is_omission and new.relation != old.relation:
            return False
        return have_like_words(new, old, self.lowered, larger.lowered)
