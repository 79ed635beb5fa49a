"""Tells whether two differences have one cause, from their inputs and answers alone.

A difference is a set of conflicts, each between two implementations. It is nothing new if each
of its conflicts is like one in a plainer example. So two causes in one input are not a third.

In doubt, two examples are joined. If that was wrong, the second shows once the first is fixed.
"""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from .agreement import VALUE
from .examples import Example, Pair
from .symptoms import have_like_words
from .traits import NUMERIC, Trait

_TELLING_MESSAGES = 4
_SHARED_KEYWORDS = 3
_COMMONER, _BY_CHANCE = 4, 12


@dataclass
class Background:
    """What is usual: the traits of inputs on which all agree, and each one's error messages."""

    traits: dict[str, Counter[Trait]] = field(default_factory=dict)
    messages: dict[str, set[tuple[str, ...]]] = field(default_factory=dict)

    def has_telling_messages(self, name: str) -> bool:
        """Tells whether an implementation words each way to be wrong differently."""
        return len(self.messages.get(name, ())) >= _TELLING_MESSAGES

    def suspects(self, example: Example) -> list[Trait]:
        """Returns the traits of a shrunk example that seldom do no harm, the rarest first."""
        usual = self.traits.get(example.seed.operation.key, Counter())
        ranked = sorted(example.traits, key=lambda trait: (usual[trait], trait))
        return [each for each in ranked if usual[each] <= _COMMONER * usual[ranked[0]] + _BY_CHANCE]


@dataclass(eq=False)
class Cause:
    """The plainest example of a cause, and the other shrunk ones that seem to have it."""

    example: Example
    alike: list[Example] = field(default_factory=list)

    @property
    def count(self) -> int:
        """How many of the inputs tried it stands for."""
        return sum(each.count for each in (self.example, *self.alike))


class Catalog:
    """Shrunk examples, by their conflicts. `coming` are those that may be added."""

    def __init__(self, background: Background, coming: Sequence[Example] = ()) -> None:
        self._background = background
        self._known: dict[tuple[object, ...], list[Example]] = {}
        self._suspects_of = functools.cache(background.suspects)
        self._keywords: dict[str, set[str]] = {}
        for example in coming:
            if example.is_shrunk:
                self._keywords.setdefault(example.seed.operation.key, set()).update(example.words)

    def add(self, example: Example) -> None:
        """Lets an example explain later ones."""
        for pair, symptom in example.conflicts.items():
            key = example.seed.operation.contract, pair, symptom.kinds
            self._known.setdefault(key, []).append(example)

    def explanation(self, example: Example) -> Example | Pair:
        """Returns the known example that explains the most, or else a conflict that is new."""
        found: dict[Pair, Example] = {}
        settled: set[frozenset[int]] = set()
        for pair in example.conflicts:
            if example.front(pair) not in settled and (known := self._like(example, pair)):
                found[pair] = known
                if (known.names, known.camps) == (example.names, example.camps):
                    settled.add(example.front(pair))
        for pair in example.conflicts:
            if pair not in found and example.front(pair) not in settled:
                return pair
        return Counter(found.values()).most_common(1)[0][0]

    def _like(self, example: Example, pair: Pair) -> Example | None:
        key = example.seed.operation.contract, pair, example.conflicts[pair].kinds
        tests = [self._has_same_words, self._has_same_pieces, self._contains]
        if example.is_shrunk:
            tests += [self._has_other_marks, self._has_same_trigger, self._has_same_quirks]
            tests.append(self._has_like_numbers)
        for known in self._known.get(key, ()):
            if any(test(example, known, pair) for test in tests):
                return known
        return None

    def _has_same_words(self, new: Example, known: Example, pair: Pair) -> bool:
        """One implementation refuses both, and says the same."""
        symptom = new.conflicts[pair]
        if not symptom.words or "lost" in symptom.kinds:
            return False
        refuser = pair[symptom.kinds[0] == VALUE]
        is_telling = "fault" in symptom.kinds or self._background.has_telling_messages(refuser)
        return is_telling and _are_worded_alike(new, known, pair)

    def _has_same_pieces(self, new: Example, known: Example, pair: Pair) -> bool:
        """The answers differ in the very same characters."""
        mine = new.conflicts[pair]
        if mine.pieces != known.conflicts[pair].pieces or not mine.has_telling_pieces:
            return False
        return self._are_related(new, known)

    def _contains(self, new: Example, known: Example, pair: Pair) -> bool:
        """The input has all that the known one needs, and the answers differ in the same way."""
        return (
            new.seed.operation.key == known.seed.operation.key
            and known.traits <= new.traits
            and new.conflicts[pair][:4] == known.conflicts[pair][:4]
            and _are_worded_alike(new, known, pair)
        )

    def _has_other_marks(self, new: Example, known: Example, pair: Pair) -> bool:
        """The input has `(` where the known one has `*`, or is the same for a related operation."""
        missing, added = known.traits - new.traits, new.traits - known.traits
        if not self._are_related(new, known) or len(missing) > 2:
            return False
        if not missing and not added:
            return new.seed.operation.key != known.seed.operation.key
        return (
            new.conflicts[pair][:4] == known.conflicts[pair][:4]
            and {each.family for each in missing} == {"mark"}
            and {each[:2] for each in missing} <= {each[:2] for each in added}
            and _are_worded_alike(new, known, pair)
        )

    def _has_same_trigger(self, new: Example, known: Example, pair: Pair) -> bool:
        """Both hinge on the known one's rarest trait."""
        mine, its = new.conflicts[pair], known.conflicts[pair]
        if mine.relation != its.relation or not self._are_related(new, known):
            return False
        # A keyword picks the code that runs. Different code that refuses one thing has one cause.
        if mine.kinds[0] == mine.kinds[1] and not known.words <= new.words:
            return False
        is_elsewhere = new.seed.operation.key != known.seed.operation.key
        any_field = (is_elsewhere or mine.key == its.key) and _are_worded_alike(new, known, pair)
        return any(
            each[1:] == trigger[1:] and (any_field or each.field == trigger.field)
            for trigger in self._suspects_of(known)[:1]
            for each in self._suspects_of(new)
        )

    def _has_same_quirks(self, new: Example, known: Example, pair: Pair) -> bool:
        """The same odd characters, or keywords that change the case, cause the same split."""
        mine, its = new.conflicts[pair], known.conflicts[pair]
        same_quirks = bool(new.quirks) and new.quirks == known.quirks
        same_keywords = mine.relation == "case" and bool(new.words) and new.words == known.words
        return (
            bool(mine.pieces and its.pieces)
            and (same_quirks or same_keywords)
            and (new.camps, mine.relation) == (known.camps, its.relation)
            and (mine.key == its.key or bool(new.words))
            and self._are_related(new, known)
        )

    def _has_like_numbers(self, new: Example, known: Example, pair: Pair) -> bool:
        """Each language has its own thresholds, but two tiny or two large numbers are one story."""
        return (
            new.seed.operation.key == known.seed.operation.key
            and new.conflicts[pair][:3] == known.conflicts[pair][:3]
            and new.quirks == known.quirks
            and new.words == known.words
            and not NUMERIC.isdisjoint(new.quirks)
        )

    def _are_related(self, new: Example, known: Example) -> bool:
        """Operations that heed the same keywords are likely to share their code."""
        one, other = new.seed.operation.key, known.seed.operation.key
        shared = self._keywords.get(one, set()) & self._keywords.get(other, set())
        return one == other or len(shared) >= _SHARED_KEYWORDS


def _are_worded_alike(new: Example, known: Example, pair: Pair) -> bool:
    return have_like_words(new.conflicts[pair], known.conflicts[pair], new.lowered, known.lowered)


def grouped(examples: Sequence[Example], background: Background) -> list[Cause]:
    """Returns the causes, commonest first, without those that a vector has shown already."""
    catalog = Catalog(background, examples)
    causes: dict[Example, Cause] = {}
    for example in sorted(examples, key=lambda e: (not e.is_covered, not e.is_shrunk, e.order)):
        known = None if example.is_covered else catalog.explanation(example)
        if isinstance(known, Example):
            causes[example] = causes[known]
            causes[known].alike.append(example)
        else:
            causes[example] = Cause(example)
        catalog.add(example)
    new = [cause for cause in dict.fromkeys(causes.values()) if not cause.example.is_covered]
    return sorted(new, key=lambda cause: -cause.count)
