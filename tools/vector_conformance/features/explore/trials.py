"""Tries inputs on the panel, one batch for many questions, and remembers what came of it."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

import orjson

from ...core.plan import Operation
from ...core.relations import by_key
from ...core.values import Json
from .agreement import ERROR, FAULT, VALUE, Answer, answer_of
from .causes import Background
from .examples import Example
from .panel import Panel, Replies
from .seeds import Seed
from .symptoms import message_words
from .traits import traits_of

_AWAITED = b'{"awaited":true,'
_MOST_REMEMBERED = 64 << 20


class Trial(NamedTuple):
    """An input, and the vector that stands behind it."""

    seed: Seed
    text: bytes


# Yields trials, and is sent their replies.
Inquiry = Generator[Trial, Replies | None, None]


class Trials:
    """`tick` is called for each reply."""

    def __init__(self, panel: Panel, tick: Callable[[], None]) -> None:
        self.panel = panel
        self._tick = tick
        self.background = Background()
        self._remembered: dict[tuple[str, bytes], Replies] = {}
        self._remembered_bytes = 0

    def ask(
        self, trials: Sequence[Trial], spare_losses: bool = False
    ) -> Iterator[tuple[int, Replies]]:
        """Yields replies by the trial's index. `spare_losses` skips those after a crash or hang."""
        by_operation = by_key((trial.seed.operation, index) for index, trial in enumerate(trials))
        for operation, indexes in by_operation.items():
            cases = [trials[i].seed.case(trials[i].text, self.panel.secrets) for i in indexes]
            rows = self.panel.ask(operation, cases, spare_losses)
            for index, row in zip(indexes, rows, strict=False):
                self._tick()
                yield index, row

    def ask_all(self, trials: Sequence[Trial]) -> list[Replies]:
        """Returns the replies to each trial, in order."""
        found = dict(self.ask(trials))
        return [found[index] for index in range(len(trials))]

    def pursue(self, inquiries: Sequence[Inquiry]) -> None:
        """Runs inquiries side by side, to their ends. An input is seldom asked twice."""
        waiting = [(each, trial) for each in inquiries if (trial := self._advance(each, None))]
        while waiting:
            if self._remembered_bytes > _MOST_REMEMBERED:
                self._remembered, self._remembered_bytes = {}, 0
            asked = {(trial.seed.setting, trial.text): trial for _, trial in waiting}
            for key, row in zip(asked, self.ask_all(list(asked.values())), strict=True):
                self._remembered[key] = row
                self._remembered_bytes += len(key[1]) + sum(map(len, row))
            waiting = [
                (inquiry, following)
                for inquiry, trial in waiting
                if (following := self._advance(inquiry, self._recall(trial)))
            ]

    def _recall(self, trial: Trial) -> Replies | None:
        return self._remembered.get((trial.seed.setting, trial.text))

    def _advance(self, inquiry: Inquiry, replies: Replies | None) -> Trial | None:
        """Returns an inquiry's next trial whose replies are not known yet."""
        try:
            trial = inquiry.send(replies)
            while replies := self._recall(trial):
                trial = inquiry.send(replies)
        except StopIteration:
            return None
        return trial

    def names(self, operation: Operation) -> tuple[str, ...]:
        """Returns the implementations that serve an operation."""
        return tuple(member.name for member in self.panel.serving(operation))

    def example(self, trial: Trial, replies: Replies | None) -> Example | None:
        """Returns the difference that the replies show, if they show one."""
        if replies is None or _are_same_text(replies):
            return None
        seed = trial.seed
        answers = answers_of(seed, replies)
        camps = seed.standard.camps(answers)
        if not any(camps):
            return None
        value: Json = orjson.loads(trial.text)
        example = Example(seed, trial.text, value, self.names(seed.operation), answers, camps)
        if not example.conflicts:
            return None
        # An adapter need not cope with what no vector has shown it, such as a missing field.
        if any(each.kind == FAULT for each in answers) and not seed.form.shape.fits(value):
            return None
        return example

    def learn(self, trial: Trial, replies: Replies, is_agreed: bool) -> None:
        """Takes note of how errors are worded, and of the traits that did no harm."""
        lowered, seed = trial.text.decode().lower(), trial.seed
        answers = answers_of(seed, replies)
        for name, answer in zip(self.names(seed.operation), answers, strict=True):
            if answer.kind == ERROR and not answer.has_payload:
                words = tuple(word for word in message_words(answer) if word not in lowered)
                self.background.messages.setdefault(name, set()).add(words[:4])
        if is_agreed and answers[0].kind == VALUE:
            usual = self.background.traits.setdefault(seed.operation.key, Counter())
            usual.update(set(traits_of(orjson.loads(trial.text), seed.form.shape)))


def answers_of(seed: Seed, replies: Replies) -> tuple[Answer, ...]:
    """Reads replies, each spelling once."""
    read = {reply: answer_of(reply, seed.operation.sync) for reply in set(replies)}
    return tuple(read[reply] for reply in replies)


def _are_same_text(replies: Replies) -> bool:
    """Most answers are equal as text, but for the mark of an awaitable."""
    texts = {
        each.removeprefix(_AWAITED).removeprefix(b"{") if isinstance(each, bytes) else each
        for each in replies
    }
    return len(texts) == 1
