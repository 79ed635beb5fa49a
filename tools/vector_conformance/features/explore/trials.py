"""Tries inputs on the panel, one batch for many questions, and remembers what came of it."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

import orjson

from ...core.plan import Operation
from ...core.values import Json
from ...judge.harness.protocol import Fault
from .agreement import ERROR, FAULT, VALUE, Answer, answer_of
from .causes import Background
from .examples import Example
from .panel import Panel, Replies
from .seeds import Seed
from .symptoms import message_words
from .traits import traits_of

_AWAITED = b'{"awaited":true,'
_MOST_REMEMBERED = 200_000


class Trial(NamedTuple):
    """An input, and the vector that stands behind it."""

    seed: Seed
    text: bytes


# Yields trials, and is sent their replies.
Inquiry = Generator[Trial, Replies | None, None]


class Trials:
    """`losses` counts the crashes and hangs of each operation. `tick` is called between batches."""

    def __init__(self, panel: Panel, tick: Callable[[], None]) -> None:
        self.panel = panel
        self.losses: Counter[str] = Counter()
        self._tick = tick
        self._names: dict[str, tuple[str, ...]] = {}
        self.background = Background()
        self._remembered: dict[tuple[str, bytes], Replies] = {}

    def ask(self, trials: Sequence[Trial], most_losses: int = 1) -> list[Replies | None]:
        """Returns the replies to each trial, or None for one that was left out after a loss."""
        by_operation: dict[Operation, list[int]] = {}
        for index, trial in enumerate(trials):
            by_operation.setdefault(trial.seed.operation, []).append(index)
        found: list[Replies | None] = [None] * len(trials)
        for operation, indexes in by_operation.items():
            cases = [trials[i].seed.case(trials[i].text, self.panel.secrets) for i in indexes]
            replies = self.panel.ask(operation, cases, most_losses)
            for index, row in zip(indexes, replies, strict=True):
                found[index] = row
                self.losses[operation.key] += is_loss(row)
            self._tick()
        return found

    def ask_all(self, trials: Sequence[Trial]) -> list[Replies]:
        """Leaves none out, whatever it costs."""
        return [row for row in self.ask(trials, len(trials)) if row]

    def pursue(self, inquiries: Sequence[Inquiry]) -> None:
        """Runs inquiries side by side, to their ends. No input is asked twice."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.clear()
        waiting = [(each, trial) for each in inquiries if (trial := self._advance(each, None))]
        while waiting:
            asked = {(trial.seed.setting, trial.text): trial for _, trial in waiting}
            rows = self.ask_all(list(asked.values()))
            self._remembered.update(zip(asked, rows, strict=True))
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
        if operation.key not in self._names:
            self._names[operation.key] = tuple(m.name for m in self.panel.serving(operation))
        return self._names[operation.key]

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


def is_loss(replies: Replies | None) -> bool:
    """Tells whether an implementation crashed or hung."""
    return replies is not None and Fault in map(type, replies)


def _are_same_text(replies: Replies) -> bool:
    return len(set(_spellings(replies))) == 1


def _spellings(replies: Replies) -> Iterator[object]:
    for reply in replies:
        is_awaited = isinstance(reply, bytes) and reply.startswith(_AWAITED)
        yield b"{" + reply[len(_AWAITED) :] if is_awaited else reply  # type: ignore[operator]
