"""Runs a whole suite against a harness."""

from __future__ import annotations

import contextlib
import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import RED, HarnessStartError
from ..core.masking import Secrets
from ..core.plan import Plan, Vector
from ..core.text import did_you_mean, listed, one_line
from .harness.hello import Registry
from .harness.protocol import DEFAULT_TIMEOUT, Channel, Conversation
from .stopping import Stopped, time_limit
from .verdict.registry import Coverage, cover
from .verdict.selection import select, shard
from .verdict.verdicts import FAIL, PASS, Judge, Result
from .verdict.waivers import NO_WAIVERS, WaiverFile

if TYPE_CHECKING:
    from .jobs import Crew
    from .play.player import Witness

MUST_HAVE_VARIABLE = "VECTOR_CONFORMANCE_MUST_HAVE"
_NO_HARNESS = "not run: the suite did not start"

# Takes a result, how many there are so far, and how many there will be.
Listener = Callable[[Result, int, int], None]


class Settings(NamedTuple):
    """How to run a suite. `secret_names` are masked in addition to the plan's `$env` names.

    `keep` narrows the vectors further than the filters do. `deadline` is on the monotonic clock.
    `server_url` is that of the suite's own server. A `witness` sees each step, for recording.
    `jobs` is how many harness processes share the vectors.
    """

    filters: Sequence[str] = ()
    shard_index: int = 0
    shard_total: int = 1
    timeout: float = DEFAULT_TIMEOUT
    must_have: Sequence[str] = ()
    other_vectors: Sequence[Vector] = ()
    secret_names: Sequence[str] = ()
    keep: Callable[[Vector], bool] | None = None
    deadline: float | None = None
    waivers: WaiverFile = NO_WAIVERS
    server_url: str = ""
    witness: Witness | None = None
    jobs: int = 1


class Outcome(NamedTuple):
    """A result for every selected vector, and what else fails the suite."""

    results: list[Result]
    problems: list[str]
    registry: Registry | None
    secrets: Secrets
    stopped: Stopped | None = None
    coverage: Coverage | None = None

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
    make: Callable[..., Judge] = Judge
    if any("exchanges" in s or any("steps" in g for g in s["groups"]) for s in plan.sources):
        from .play.casting import cast

        make = cast(plan, conversation, settings.server_url, settings.witness)
    registry = conversation.start()
    coverage = cover(registry, plan.vectors, settings.other_vectors, settings.waivers)
    known = {*registry.capabilities, *(t for source in plan.sources for t in source["requires"])}
    tokens = listed([*settings.must_have, os.environ.get(MUST_HAVE_VARIABLE, "")], known)
    must_have = {token if token in known else token.strip() for token in tokens} - {""}
    coverage.problems.extend(
        f'The must-have token "{one_line(token)}" is unknown: no vector requires it,'
        f" and no predicate has it.{did_you_mean(token, sorted(known))}"
        for token in sorted(must_have - known)
    )
    return make(conversation, registry, coverage, secrets, must_have)


def not_started(vectors: Sequence[Vector], problem: str) -> Outcome:
    """Returns the outcome of vectors for which there is no harness."""
    return Outcome(
        [Result(vector, FAIL, _NO_HARNESS) for vector in vectors], [problem], None, Secrets()
    )


def run_suite(
    plan: Plan, channel: Channel, settings: Settings, listener: Listener | None = None
) -> Outcome:
    """Judges the selected vectors. The registry is checked against all of them."""
    chosen, problems = select(plan.vectors, settings.filters)
    chosen = list(filter(settings.keep, chosen))
    alone = len(chosen) == 1 and bool(settings.filters)
    in_all_shards = chosen
    chosen = shard(chosen, settings.shard_index, settings.shard_total)
    secrets = secrets_of(plan, settings)
    results: list[Result] = []
    registry = stopped = coverage = None
    with contextlib.closing(Conversation(channel, secrets, settings.timeout)) as conversation:
        try:
            with _until(settings.deadline):
                judge = open_judge(plan, conversation, secrets, settings)
                registry, judge.keep_all_output = judge.registry, alone
                coverage = judge.coverage
                problems += coverage.problems
                judges = _with_jobs(judge, plan, settings) if len(chosen) > 1 else judge
                for result in judges.judge(chosen):
                    results.append(result)
                    if listener is not None:
                        listener(result, len(results), len(chosen))
                if settings.shard_total > 1 and settings.waivers.unsupported:
                    _settle_features(judge, chosen, in_all_shards)
                problems += coverage.unsupported.supported().values()
                conversation.finish()
                problems += judges.review(results)
        except HarnessStartError as error:
            problems.append(str(error))
            results += not_started(chosen[len(results) :], "").results
        except Stopped as error:
            stopped, left = error, chosen[len(results) :]
            what = "the adapter was loading"
            if registry is not None:
                what = f"{one_line(left[0].id)} was running" if left else "the harness was ending"
            problems.append(f"The run was stopped {error.cause}, while {what}.")
            results += [Result(vector, FAIL, "no verdict: the run was stopped") for vector in left]
    return Outcome(results, problems + conversation.strays, registry, secrets, stopped, coverage)


def _with_jobs(judge: Judge, plan: Plan, settings: Settings) -> Judge | Crew:
    """A recording has one witness, and `bazel coverage` may give the harness one file to write."""
    if settings.jobs == 1 or settings.witness or "COVERAGE_DIR" in os.environ:
        return judge
    from .jobs import Crew

    judge.conversation.finish()
    judge.conversation.drop()
    return Crew(judge, lambda own: open_judge(plan, own, judge.secrets, settings), settings.jobs)


def _settle_features(judge: Judge, own: Sequence[Vector], in_all_shards: Sequence[Vector]) -> None:
    """A shard with a feature's first vector tries the rest too, for as long as they all pass."""
    own_ids, all_ids = {v.id for v in own}, {v.id for v in in_all_shards}
    unsupported = judge.coverage.unsupported
    for name in unsupported.of_first(own_ids):
        left = unsupported.unproven(name)
        if all(vector.id in all_ids and vector.id not in own_ids for vector in left):
            for vector in left:
                if [result.verdict for result in judge.judge([vector])] != [PASS]:
                    break


def _until(deadline: float | None) -> contextlib.AbstractContextManager[None]:
    if deadline is None:
        return contextlib.nullcontext()
    stop = Stopped(RED, "just before the test's time-out")
    return time_limit(max(deadline - time.monotonic(), 1e-3), stop)
