"""Judges the implementations of a project, and puts their results side by side."""

import functools
import os
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...core.errors import GREEN, HarnessStartError, InputError
from ...core.plan import Plan
from ...judge.harness.process import HarnessProcess
from ...judge.output.results import Heading
from ...judge.running import Reports, run_and_report
from ...judge.stopping import Stopped
from ...judge.suite import Settings
from ...sources import cached
from .model import Implementation, Project

_Suite = tuple[Plan, Settings]


@dataclass
class Run:
    """One run of a project. `inputs` gathers the files that it reads.

    `rerun` gives the command that runs one vector of one implementation, and `waive` the
    one that updates its waivers.
    """

    rerun: Callable[[Implementation, str], str]
    waive: Callable[[Implementation], str]
    results: str | None = None
    junit: str | None = None
    page: str | None = None
    inputs: set[str] = field(default_factory=set)

    def judge(self, project: Project) -> int:
        """Returns the exit status. Raises InputError or Stopped."""
        chosen = project.implementations
        self.inputs.update(project.files())
        lower = functools.cache(self._plan)
        # Bad input stops the run before anything is built.
        suites = [
            (lower(each.sources, each.base_dir, each.no_samples), each.settings())
            for each in chosen
        ]
        if len(chosen) == 1 and not self.page:
            return self._one(chosen[0], suites[0], self.results, self.junit, alone=True)()
        with tempfile.TemporaryDirectory() as folder:
            return self._several(chosen, suites, Path(folder))

    def _plan(self, sources: tuple[str, ...], base_dir: str | None, no_samples: bool) -> Plan:
        return cached.lowered(sources, base_dir, not no_samples, inputs=self.inputs).plan()

    def _one(
        self,
        one: Implementation,
        suite: _Suite,
        results: str | None,
        junit: str | None,
        alone: bool,
    ) -> Callable[[], int]:
        plan, settings = suite
        label = one.name if one.folder else one.adapter or ""
        name = "" if one.name == one.language else one.name
        heading = Heading(label, one.language or "", name)
        reports = Reports(
            heading, functools.partial(self.rerun, one), results, junit, self.waive(one)
        )
        subject = one.for_judge()
        if subject.build and not alone:
            subject = subject._replace(build=functools.partial(_built, one))
        return functools.partial(run_and_report, plan, subject, settings, reports)

    def _several(self, chosen: Sequence[Implementation], suites: list[_Suite], folder: Path) -> int:
        from . import joining

        alone, status, stopped, runs = len(chosen) == 1, GREEN, None, {}
        for number, (each, suite) in enumerate(zip(chosen, suites, strict=True)):
            stem = os.path.join(folder, f"{number:06}")
            junit = self.junit and f"{stem}.xml"
            runs[each.name] = self._one(each, suite, f"{stem}.json", junit, alone)
        try:
            if not alone and all(each.jobs > 1 and not each.debug for each in chosen):
                from . import side_by_side

                status = side_by_side.run_all(runs, folder)
            else:
                status = _in_turn(runs)
        except Stopped as error:
            stopped = error
        # Files that lack an implementation would speak for the whole project.
        if len(files := sorted(folder.glob("*.json"))) == len(chosen):
            table = joining.join_results(files, self.results, self.page)
            if self.junit:
                joining.join_junit(sorted(folder.glob("*.xml")), self.junit)
            if not alone:
                print(table)
        if stopped:
            raise stopped
        return status


def _in_turn(runs: dict[str, Callable[[], int]]) -> int:
    """With one job, an adapter may count on having files and ports to itself."""
    status = GREEN
    for name, run in runs.items():
        if len(runs) > 1:
            print(f"== {name}\n", flush=True)
        status |= run()
        print(flush=True)
    return status


def _built(implementation: Implementation) -> HarnessProcess:
    """A missing compiler or a bad manifest keeps no other implementation from running."""
    try:
        return implementation.build()
    except InputError as error:
        raise HarnessStartError(str(error)) from None
