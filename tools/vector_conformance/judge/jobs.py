"""Judges vectors in several harness processes, with the verdicts that one would give.

Each job is a copy of the judge with its own harness, and takes every Nth vector. What depends on
the order of all the vectors is decided here, from what the jobs saw.
"""

from __future__ import annotations

import contextlib
import functools
import mmap
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..core.errors import HarnessStartError
from ..core.plan import Vector
from .harness.forks import forked
from .harness.protocol import Conversation
from .verdict.hangs import Hangs
from .verdict.verdicts import FAIL, Judge, Result

# What became of a vector, as far as hangs go.
_NOT_TRIED, _TRIED, _ANSWERED, _HUNG = range(4)
_SHARING = (
    "With one job it had loaded. If its processes share a port or a file, give each its own, or"
    " use one job."
)


class _GivenUp:
    """The operations that only hang, in memory that all the jobs share."""

    def __init__(self, vectors: Sequence[Vector]) -> None:
        keys = dict.fromkeys(vector.operation.key for vector in vectors)
        self._places = {key: place for place, key in enumerate(keys)}
        self._flags = mmap.mmap(-1, len(keys))

    def add(self, key: str) -> None:
        self._flags[self._places[key]] = 1

    def __contains__(self, key: str) -> bool:
        return bool(self._flags[self._places[key]])


class _Reported(Hangs):
    """A job's own vectors are not in a row, so it only says what it saw."""

    def __init__(self, given_up: _GivenUp) -> None:
        self.event = _NOT_TRIED
        self._given_up = given_up
        self._hanging: set[str] = set()

    def answered(self, key: str) -> None:
        self.event = _ANSWERED
        self._hanging.discard(key)

    def hung(self, key: str) -> None:
        self.event = _HUNG
        self._hanging.add(key)

    def refusal(self, key: str) -> str:
        """It stops only after a time-out, when no answers are on their way."""
        self.event = _TRIED
        return "not run" if key in self._hanging and key in self._given_up else ""


class Crew:
    """Stands in for a judge whose harness has ended. `open_judge` starts that of a job."""

    def __init__(self, judge: Judge, open_judge: Callable[[Conversation], Judge], jobs: int):
        self._judge, self._open_judge, self._jobs = judge, open_judge, jobs
        self._corrections: dict[str, tuple[Any, ...]] = {}
        self._problems: list[str] = []
        self._has_new_secrets = False

    def judge(self, vectors: Sequence[Vector]) -> Iterator[Result]:
        """Yields a result for each vector, in order. Raises HarnessStartError."""
        jobs, given_up = min(self._jobs, len(vectors)), _GivenUp(vectors)
        works = [functools.partial(self._job, vectors[n::jobs], given_up) for n in range(jobs)]
        refused = set()
        with forked(works) as forks:
            for number, vector in enumerate(vectors):
                event, names, fields = forks.take(number % jobs)
                self._learn(names)
                key = vector.operation.key
                if event != _NOT_TRIED and (refusal := self._judge.hangs.refusal(key)):
                    refused.add(vector.id)
                    yield Result(vector, FAIL, refusal)
                    continue
                result = self._masked(Result(vector, *fields))
                self._count(result, event)
                if event == _HUNG and self._judge.hangs.refusal(key):
                    given_up.add(key)
                yield result
            for job in range(jobs):
                names, strays, problems, corrections = forks.take(job)
                self._learn(names)
                for stray in strays:
                    self._judge.conversation.note(stray)
                self._problems += problems
                self._corrections.update(c for c in corrections if c[0] not in refused)
            forks.join()

    def review(self, results: list[Result]) -> list[str]:
        """Corrects the results as the jobs did, and returns their further problems."""
        for number, result in enumerate(results if self._corrections else ()):
            if fields := self._corrections.get(result.vector.id):
                results[number] = self._masked(Result(result.vector, *fields))
        return list(dict.fromkeys([*self._judge.review([]), *self._problems]))

    def _count(self, result: Result, event: int) -> None:
        if event == _HUNG:
            self._judge.hangs.hung(result.vector.operation.key)
        elif event == _ANSWERED:
            self._judge.hangs.answered(result.vector.operation.key)
            if result.vector.features and result.answer is None:
                self._judge.coverage.unsupported.passed(result.vector)

    def _learn(self, names: Sequence[str]) -> None:
        """A variable that one job has read is masked in what the others say."""
        for name in names:
            self._judge.secrets.read(name)
            self._has_new_secrets = True

    def _masked(self, result: Result) -> Result:
        if not self._has_new_secrets:
            return result
        mask = self._judge.secrets.mask
        return result._replace(reason=mask(result.reason), output=mask(result.output))

    def _job(self, vectors: Sequence[Vector], given_up: _GivenUp) -> Iterator[Any]:
        """Runs in a copy of this process."""
        first, secrets = self._judge.conversation, self._judge.secrets
        known = len(secrets.names)
        with contextlib.closing(Conversation(first.channel, secrets, first.timeout)) as own:
            try:
                judge = self._open_judge(own)
            except HarnessStartError as error:
                raise HarnessStartError(f"{error}\n{_SHARING}") from None
            judge.hangs = hangs = _Reported(given_up)
            results = []
            for result in judge.judge(vectors):
                results.append(result)
                yield hangs.event, secrets.names[known:], result[1:]
                hangs.event, known = _NOT_TRIED, len(secrets.names)
            own.finish()
            reviewed = list(results)
            problems = judge.review(reviewed)
        changed = [new for new, old in zip(reviewed, results) if new is not old]
        corrections = [(each.vector.id, each[1:]) for each in changed]
        yield secrets.names[known:], own.strays, problems, corrections
