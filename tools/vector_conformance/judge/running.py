"""The one way to run a suite and report on it, for Bazel, Pants and the command."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..core.errors import GREEN, RED, HarnessStartError
from ..core.plan import Plan
from .harness.absent import NoHarness
from .harness.debugging import DebuggedHarness
from .harness.process import HarnessProcess
from .output.console import Log
from .output.junit import write_junit
from .output.results import Heading, write_results
from .server import with_server
from .suite import Listener, Outcome, Settings, not_started, run_suite, secrets_of


class Subject(NamedTuple):
    """What is judged. `build` raises HarnessStartError; with no command there is no server.

    The server runs in `folder`, or else in the current one. With a `debugger`, even an empty one,
    the harness has the terminal. With no `build`, the server itself is judged.
    """

    build: Callable[[], HarnessProcess] | None
    server: Sequence[str] = ()
    folder: str | None = None
    debugger: Sequence[str] | None = None


class Reports(NamedTuple):
    """Where an outcome goes. `rerun` gives the command that runs one vector, by its printed id.

    `waive` is the command that updates the waiver file, where there is or can be one.
    """

    heading: Heading
    rerun: Callable[[str], str]
    results: str | None = None
    junit: str | None = None
    waive: str = ""


def judge_subject(
    plan: Plan, subject: Subject, settings: Settings, listener: Listener | None = None
) -> Outcome:
    """Builds the harness, and runs the plan against it while its server listens."""
    try:
        harness = subject.build() if subject.build else None
    except HarnessStartError as error:
        return not_started(plan.vectors, str(error))._replace(secrets=secrets_of(plan, settings))

    def run(address: str) -> Outcome:
        served = settings._replace(server_url=address)
        if harness is None:
            return run_suite(plan, NoHarness(plan, settings.waivers.waivers), served, listener)
        if address:
            harness.point_at(address)
        if subject.debugger is None:
            return run_suite(plan, harness, served, listener)
        # A listener would print over the debugger's prompt.
        return run_suite(plan, DebuggedHarness(harness, subject.debugger), served._replace(jobs=1))

    return with_server(subject.server, plan, settings, run, subject.folder)


def run_and_report(plan: Plan, subject: Subject, settings: Settings, reports: Reports) -> int:
    """Returns the exit status. A run that was stopped is reported before it raises Stopped."""
    log = Log(reports.rerun, secrets_of(plan, settings))
    log.unset(name for source in plan.sources for name in source["env"] if name not in os.environ)
    outcome = judge_subject(plan, subject, settings, log.result)
    language = reports.heading.language or (outcome.registry and outcome.registry.language)
    heading = reports.heading._replace(language=language or "harness")
    heading = heading._replace(suite=heading.suite or heading.language)
    if reports.results:
        write_results(outcome, heading, settings, reports.results, reports.rerun)
    if reports.junit:
        write_junit(outcome, heading.suite, reports.junit)
    log.summary(outcome, reports.waive)
    if outcome.stopped:
        raise outcome.stopped
    return GREEN if outcome.green else RED
