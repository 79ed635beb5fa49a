"""Runs a whole suite against a harness."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .errors import HarnessStartError
from .masking import Secrets
from .plan import Plan, Vector
from .protocol import DEFAULT_TIMEOUT, Channel, Conversation
from .registry import Registry, cover
from .selection import select, shard
from .verdicts import FAIL, Judge, Result

_NO_HARNESS = "not run: the suite did not start"


class Settings(NamedTuple):
    """How to run a suite. `secret_names` are masked in addition to the plan's `$env` names.

    `keep` narrows the vectors further than the filters do.
    """

    filters: Sequence[str] = ()
    shard_index: int = 0
    shard_total: int = 1
    timeout: float = DEFAULT_TIMEOUT
    must_have: Sequence[str] = ()
    other_vectors: Sequence[Vector] = ()
    secret_names: Sequence[str] = ()
    keep: Callable[[Vector], bool] | None = None


class Outcome(NamedTuple):
    """A result for every selected vector, and what else fails the suite."""

    results: list[Result]
    problems: list[str]
    registry: Registry | None
    secrets: Secrets

    @property
    def green(self) -> bool:
        """Tells whether the suite passes."""
        return not self.problems and all(result.verdict != FAIL for result in self.results)

    def tally(self) -> Counter[str]:
        """Counts the results by verdict."""
        return Counter(result.verdict for result in self.results)


def secrets_of(plan: Plan, settings: Settings) -> Secrets:
    """Returns the mask for a run."""
    return Secrets([*settings.secret_names, *(n for source in plan.sources for n in source["env"])])


def open_judge(
    plan: Plan, conversation: Conversation, secrets: Secrets, settings: Settings
) -> Judge:
    """Starts the harness and checks its registry. Raises HarnessStartError."""
    registry = conversation.start()
    coverage = cover(registry, plan.vectors, settings.other_vectors)
    return Judge(conversation, registry, coverage, secrets, settings.must_have)


def not_started(vectors: Sequence[Vector], problem: str) -> Outcome:
    """Returns the outcome of vectors for which there is no harness."""
    return Outcome(
        [Result(vector, FAIL, _NO_HARNESS) for vector in vectors], [problem], None, Secrets()
    )


def run_suite(
    plan: Plan,
    channel: Channel,
    settings: Settings,
    on_progress: Callable[[int, int], None] | None = None,
) -> Outcome:
    """Judges the selected vectors. The registry is checked against all of them."""
    chosen, problems = select(plan.vectors, settings.filters)
    chosen = list(filter(settings.keep, chosen))
    alone = len(chosen) == 1 and bool(settings.filters)
    chosen = shard(chosen, settings.shard_index, settings.shard_total)
    secrets = secrets_of(plan, settings)
    results: list[Result] = []
    registry = None
    with contextlib.closing(Conversation(channel, secrets, settings.timeout)) as conversation:
        try:
            judge = open_judge(plan, conversation, secrets, settings)
            registry = judge.registry
            problems += judge.coverage.problems
            for result in judge._replace(keep_all_output=alone).judge(chosen):
                results.append(result)
                if on_progress is not None:
                    on_progress(len(results), len(chosen))
            problems += conversation.finish()
        except HarnessStartError as error:
            problems.append(str(error))
            results += not_started(chosen[len(results) :], "").results
    return Outcome(results, problems, registry, secrets)
