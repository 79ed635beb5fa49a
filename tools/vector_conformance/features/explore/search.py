"""Looks for differences in rounds: vary, ask, and shrink whatever no known cause explains."""

import itertools
import json
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from ...core.plan import Vector
from ...core.relations import by_key
from ...core.values import Json
from .agreement import VALUE
from .causes import Catalog, Cause, grouped
from .examples import Example, Pair
from .mutations import Mutator
from .panel import Panel, Replies, is_loss
from .seeds import Seed
from .shrinking import Shrinker
from .traits import Trait, traits_of
from .trials import Inquiry, Trial, Trials, answers_of

_FIRST_ROUND, _LARGEST_ROUND = 250, 8000
_ROUND_BYTES = 16 << 20
_WAVE = 48
_BACKGROUND = 5000
_SHRUNK_EACH_ROUND = 480
_MOST_COVERED = 1000
_MOST_STEPS, _MOST_TRIMS = 1500, 60
_MOST_LOSSES_IN_SHRINKING = 10
_LOSSES_BEFORE_GIVING_UP = 80
_REPEATS_BEFORE, _REPEATS_AFTER = 2, 48
_ATTEMPTS = 20
_USES = 8  # Of so many variations of a seed, one starts from it untrimmed.
_LARGEST_GROWTH = 4096


@dataclass
class Tally:
    """How far a search has come. `unexamined` differences were too many to shrink."""

    inputs: int = 0
    differences: int = 0
    unsteady: int = 0
    unexamined: int = 0
    causes: int = 0
    covering: int = 0
    abandoned: list[str] = field(default_factory=list)


@dataclass
class _Bed:
    """The seeds of one operation, each with the inputs to start from.

    `losses` has what was new in each input that crashed or hung an implementation.
    """

    key: str
    mutator: Mutator
    starts: list[tuple[Seed, Json]]
    tried: int = 0
    losses: list[frozenset[Trait]] = field(default_factory=list)
    is_spent: bool = False


class Search:
    """One exploration. Whenever it is stopped, `causes` gives what has been found."""

    def __init__(self, panel: Panel, seed: int, report: Callable[[Tally], None]) -> None:
        self.tally = Tally()
        self._trials = Trials(panel, lambda: report(self.tally))
        self._rng = random.Random(seed)
        self._seen: set[int] = set()
        self._shrunk: dict[tuple[str, bytes], Example] = {}
        self._waiting: list[Example] = []
        self._catalog = Catalog(self._trials.background)

    def run(self, seeds: Sequence[Seed], varied: set[Vector], inputs: int) -> None:
        """Tries so many inputs, made from the `varied` vectors. Any seed may cover a cause."""
        beds = self._prepare(seeds, varied, inputs)
        while beds and self.tally.inputs < inputs:
            size = min(_FIRST_ROUND + self.tally.inputs, _LARGEST_ROUND)
            share = -(-min(size, inputs - self.tally.inputs) // len(beds))
            for bed in beds:
                self._vary(bed, min(share, inputs - self.tally.inputs))
            beds = [bed for bed in beds if not bed.is_spent]
            self._examine()
        self._confirm()

    def causes(self) -> list[Cause]:
        """Returns the findings. Those that a stop left unshrunk are among them, one of a sort."""
        unshrunk = _varied_choice(self._unexplained(self._waiting), _WAVE, once=True)
        return grouped([*self._shrunk.values(), *unshrunk], self._trials.background)

    def _prepare(self, seeds: Sequence[Seed], varied: set[Vector], inputs: int) -> list[_Bed]:
        """Asks the vectors themselves. Where they differ already, a vector covers the cause."""
        trials = [Trial(seed, seed.text) for seed in seeds]
        agreed: dict[Seed, Replies] = {}
        covering = []
        for trial, replies in zip(trials, self._trials.ask_all(trials), strict=True):
            self._seen.add(hash((trial.seed.setting, trial.text)))
            example = self._trials.example(trial, replies)
            self._trials.learn(trial, replies, is_agreed=example is None)
            if example:
                example.is_covered = True
                covering.append(example)
            elif not is_loss(replies) and trial.seed.vector in varied:
                agreed[trial.seed] = replies
        self.tally.covering = len(covering)
        self._shrink(self._steady(_varied_choice(covering, _MOST_COVERED), _REPEATS_BEFORE))

        chosen = self._rng.sample(list(agreed), min(len(agreed), inputs // 20))
        trimmed = {seed: Shrinker(seed.input, seed.form.shape, seed.form.fixed) for seed in chosen}
        self._trials.pursue([_trimming(s, each, agreed[s]) for s, each in trimmed.items()])
        by_operation = by_key((seed.operation.key, seed) for seed in seeds if seed.vector in varied)
        beds = []
        for key, group in by_operation.items():
            mutator = Mutator(group[0].form.shape, [seed.input for seed in group], self._rng)
            starts = []
            for seed in [each for each in group if each in agreed] or group:
                lean = trimmed[seed].value if seed in trimmed else seed.input
                starts += [(seed, seed.input), *[(seed, lean)] * (_USES - 1)]
            beds.append(_Bed(key, mutator, starts))
        return beds

    def _vary(self, bed: _Bed, number: int) -> None:
        """Tries new inputs of one operation."""
        trials = list(self._fresh(bed, number))
        unasked = dict(enumerate(trials))
        for index, replies in self._trials.ask(trials, spare_losses=True):
            trial = unasked.pop(index)
            self.tally.inputs += 1
            bed.tried += 1
            if is_loss(replies):
                shape = trial.seed.form.shape
                traits = frozenset(traits_of(json.loads(trial.text), shape))
                bed.losses.append(traits.difference(traits_of(trial.seed.input, shape)))
            example = self._trials.example(trial, replies)
            if bed.tried <= _BACKGROUND:
                self._trials.learn(trial, replies, is_agreed=example is None)
            if example:
                example.count = 1
                self.tally.differences += 1
                self._waiting.append(example)
        self._seen.difference_update(
            hash((each.seed.setting, each.text)) for each in unasked.values()
        )
        if len(bed.losses) >= _LOSSES_BEFORE_GIVING_UP:
            self.tally.abandoned.append(bed.key)
            bed.is_spent = True

    def _fresh(self, bed: _Bed, number: int) -> Iterator[Trial]:
        """Yields inputs that have not been tried, until they get hard to come by."""
        deadly, room = self._deadly(bed), _ROUND_BYTES
        for _ in range((number + _ATTEMPTS) * _ATTEMPTS):
            if not number or room < 0:
                return
            seed, start = self._rng.choice(bed.starts)
            value = bed.mutator.vary(start)
            text = seed.admitted(value)
            if text is None or (key := hash((seed.setting, text))) in self._seen:
                continue
            if len(text) > _LARGEST_GROWTH + 2 * len(seed.text):
                continue
            if deadly and any(map(set(traits_of(value, seed.form.shape)).issuperset, deadly)):
                continue
            self._seen.add(key)
            number, room = number - 1, room - len(text)
            yield Trial(seed, text)
        bed.is_spent = True

    def _deadly(self, bed: _Bed) -> list[frozenset[Trait]]:
        """Returns the traits that crash or hang something. Asking for that again is too dear."""
        found = bed.losses + [
            each.traits
            for each in self._shrunk.values()
            if each.is_lost and each.seed.operation.key == bed.key
        ]
        usual = [set(traits_of(v, s.form.shape)) for s, v in bed.starts[::_USES]] if found else []
        return [each for each in found if 2 * sum(each <= traits for traits in usual) < len(usual)]

    def _examine(self) -> None:
        """Shrinks differences in waves. Each wave explains many of those that wait."""
        for _ in range(_SHRUNK_EACH_ROUND // _WAVE):
            self._waiting = self._unexplained(self._waiting)
            wave = _varied_choice(self._waiting, _WAVE)
            steady = self._steady(wave, _REPEATS_BEFORE)
            self.tally.unsteady += len(wave) - len(steady)
            self._shrink(steady)
            done = set(wave)
            self._waiting = [each for each in self._waiting if each not in done]
        self.tally.unexamined += len(self._unexplained(self._waiting))
        self._waiting = []
        self.tally.causes = len(self.causes())

    def _unexplained(self, examples: list[Example]) -> list[Example]:
        left = []
        for example in examples:
            if isinstance(known := self._catalog.explanation(example), Example):
                known.count, example.count = known.count + example.count, 0
            else:
                left.append(example)
        return left

    def _shrink(self, examples: list[Example]) -> None:
        best = {(example, focus): example for example in examples for focus in self._foci(example)}
        self._trials.pursue([self._shrinking(*goal, best) for goal in best])
        new: dict[tuple[str, bytes], Example] = {}
        for (example, _), small in best.items():
            key = small.seed.setting, small.text
            kept = self._shrunk.get(key) or new.setdefault(key, small)
            count, example.count = example.count, 0
            kept.count += count
            kept.is_covered |= example.is_covered
            kept.is_shrunk = True
        steady = self._steady(list(new.values()), _REPEATS_BEFORE)
        self.tally.unsteady += len(new) - len(steady)
        self._shrunk.update(((each.seed.setting, each.text), each) for each in steady)
        in_order = sorted(self._shrunk.values(), key=lambda each: each.order)
        self._catalog = Catalog(self._trials.background, in_order)
        for example in in_order:
            self._catalog.add(example)

    def _foci(self, example: Example) -> list[Pair]:
        """Returns the conflicts to keep while shrinking: a new one, or all that a vector covers."""
        if example.is_covered and not example.is_lost:
            return list({example.front(pair): pair for pair in example.conflicts}.values())
        new = self._catalog.explanation(example)
        return [next(iter(example.conflicts)) if isinstance(new, Example) else new]

    def _shrinking(
        self, example: Example, focus: Pair, best: dict[tuple[Example, Pair], Example]
    ) -> Inquiry:
        seed, form = example.seed, example.seed.form
        shrinker = Shrinker(example.value, form.shape, form.fixed)
        was_fit, losses = form.shape.fits(example.value), 0
        for candidate in itertools.islice(shrinker.shrink(), _MOST_STEPS):
            text = seed.admitted(candidate)
            if text is None or text == best[example, focus].text:
                continue
            if was_fit and not form.shape.fits(candidate):
                continue
            trial = Trial(seed, text)
            replies = yield trial
            found = self._trials.example(trial, replies)
            if found and found.descends_from(best[example, focus], focus):
                best[example, focus], shrinker.value = found, candidate
            losses += is_loss(replies)
            if losses >= _MOST_LOSSES_IN_SHRINKING:
                return

    def _steady(self, examples: list[Example], repeats: int) -> list[Example]:
        """Returns those on which every implementation agrees with itself."""
        asked = [each for each in examples if not each.is_lost for _ in range(repeats)]
        return self._repeated(examples, asked)

    def _repeated(self, examples: list[Example], asked: list[Example]) -> list[Example]:
        rows = self._trials.ask_all([Trial(each.seed, each.text) for each in asked])
        unsteady = set()
        for example, replies in dict.fromkeys(zip(asked, rows, strict=True)):
            pairs = zip(example.answers, answers_of(example.seed, replies), strict=True)
            if any(example.seed.standard.camps(pair)[1] for pair in pairs):
                unsteady.add(example)
        return [each for each in examples if each not in unsteady]

    def _confirm(self) -> None:
        """Asks fresh processes, with the whole time-out: a finding must not depend on the past."""
        confirmed: set[Example] = set()
        while shown := [c.example for c in self.causes() if c.example not in confirmed]:
            self._trials.panel.start()
            steady = self._steady([each for each in shown if not each.is_lost], _REPEATS_AFTER)
            for example in (each for each in shown if each.is_lost):
                self._trials.panel.be_patient()
                steady += self._repeated([example], [example])
            confirmed.update(steady)
            for example in shown:
                if example not in confirmed:
                    self.tally.unsteady += 1
                    del self._shrunk[example.seed.setting, example.text]


def _trimming(seed: Seed, shrinker: Shrinker, replies: Replies) -> Inquiry:
    """Takes out of a seed what no answer depends on, since varying that would be in vain."""

    def values(given: Replies) -> list[Json]:
        return [a.content if a.kind == VALUE else a.kind for a in answers_of(seed, given)]

    wanted = values(replies)
    for candidate in itertools.islice(shrinker.trim(), _MOST_TRIMS):
        text = seed.admitted(candidate)
        given = (yield Trial(seed, text)) if text else None
        if is_loss(given):
            return
        if given is not None and (given == replies or values(given) == wanted):
            shrinker.value = candidate


def _varied_choice(examples: list[Example], most: int, once: bool = False) -> list[Example]:
    """Takes the shortest of each sort, then the next of each, so that a rare sort gets its turn."""
    sorts: dict[object, int] = {}
    ranked = []
    for example in sorted(examples, key=lambda each: (len(each.text), each.text)):
        symptoms = tuple((*each[:4], each.words[:3]) for each in example.conflicts.values())
        sort = example.seed.operation.key, example.camps, symptoms
        rank = sorts[sort] = sorts.get(sort, -1) + 1
        if not (rank and (once or example.is_lost)):
            ranked.append((rank, example))
    return [example for _, example in sorted(ranked, key=lambda each: each[0])[:most]]
