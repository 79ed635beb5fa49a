"""The implementations to compare and their vectors, from a project or from Bazel's suites."""

import functools
import json
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from ...core.errors import HarnessStartError, InputError
from ...core.plan import Plan, Vector
from ...core.text import listed
from ...core.values import Json, quote
from ...judge.fronts import bazel
from ...judge.running import Subject
from ...judge.server import with_server
from ...judge.suite import Outcome, Settings, secrets_of
from ...sources.lowering import Lowering
from ..project.model import Project
from .panel import Panel
from .typings import Typings

_Result = TypeVar("_Result")


@dataclass
class Parties:
    """`subjects` are by name. `notes` say who was left out."""

    subjects: dict[str, Subject]
    plan: Plan
    typings: Typings
    secret_names: Sequence[str] = ()
    notes: list[str] = field(default_factory=list)
    timeouts: set[float] = field(default_factory=set)

    def add(self, name: str, subject: Subject, timeout: float, live: bool) -> None:
        """Takes in an implementation, or notes why not."""
        if not subject.build:
            self.notes.append(f"{name} is left out: it is a service, with no adapter.")
        elif subject.server and not live:
            self.notes.append(f"{name} is left out: it has a server. --live takes it in.")
        else:
            self.subjects[name] = subject
            self.timeouts.add(timeout)

    def convene(self, timeout: float, work: Callable[[Panel], _Result]) -> _Result:
        """Builds the harnesses, and calls `work` while their servers listen."""
        harnesses = {}
        for name, subject in self.subjects.items():
            try:
                if subject.build:
                    harnesses[name] = subject.build()
            except HarnessStartError as error:
                raise HarnessStartError(f"{name}: {error}") from None
        results: list[_Result] = []
        settings = Settings(secret_names=self.secret_names)

        def serve(names: list[str], address: str = "", last: str = "") -> Outcome:
            if address:
                harnesses[last].point_at(address)
            if not names:
                secrets = secrets_of(self.plan, settings)
                with closing(Panel(harnesses, self.plan.vectors, secrets, timeout)) as panel:
                    panel.start()
                    results.append(work(panel))
                return Outcome([], [], None, secrets)
            subject = self.subjects[names[0]]
            rest = functools.partial(serve, names[1:], last=names[0])
            return with_server(subject.server, self.plan, settings, rest, subject.folder)

        with ExitStack() as stack:
            if any("exchanges" in source for source in self.plan.sources):
                # With no address, an SDK would not load, or would turn to its real service.
                from ...judge.http.stage import Stage

                refusing = stack.enter_context(closing(Stage()))
                for harness in harnesses.values():
                    harness.point_at(refusing.address)
            problems = serve([name for name in harnesses if self.subjects[name].server]).problems
        if not results:
            raise HarnessStartError("\n".join(problems))
        self.notes += problems
        return results[0]


def of_project(project: Project, live: bool, without: str | None = None) -> Parties:
    """`without` is a file that is not to be read, even if the project names it."""
    plans, dumps, services = [], [], []
    for sources, base_dir, no_samples in dict.fromkeys(
        (each.sources, each.base_dir, each.no_samples) for each in project.implementations
    ):
        paths = [path for path in sources if not (without and _is_same_file(path, without))]
        lowering = Lowering(base_dir, recording=True, with_samples=not no_samples)
        plans.append(lowering.plan(paths))
        if lowering.program:
            dumps.append(lowering.program)
        if lowering.services:
            services.append(lowering.services)
    parties = Parties({}, _joined(plans), Typings(dumps, services))
    for each in project.implementations:
        parties.add(each.name, each.for_judge(), each.vector_timeout, live)
    return parties


def of_suites(path: str, only: Sequence[str], live: bool) -> Parties:
    """Reads the file that rules/private/explore.bzl writes. Its paths start in the runfiles."""
    given = json.loads(Path(path).read_bytes())
    loaded = list(map(bazel.load, given["suites"]))
    suites, plans = [suite for suite, _, _ in loaded], [plan for _, plan, _ in loaded]
    dumps, services = [], []
    if given["dumps"]:
        from ...sources.typespec import compiler

        dumps = [compiler.load(Path(each).read_bytes()) for each in given["dumps"]]
    for sets in given["protos"]:
        from ...sources.protobuf.services import Services

        services.append(Services({each: Path(each).read_bytes() for each in sets}))
    secret_names = [name for each in suites for name in each["env_inherit"]]
    parties = Parties({}, _joined(plans), Typings(dumps, services), secret_names)

    for name, suite in _by_name(suites, only).items():
        subject = bazel.subject_of(suite, os.environ | suite["env"])
        parties.add(name, subject, suite["vector_timeout"], live)
    # A `$env` is read here, and may name a variable that a suite sets.
    read = {name for source in parties.plan.sources for name in source["env"]}
    os.environ.update({k: v for each in suites for k, v in each["env"].items() if k in read})
    return parties


def _by_name(suites: Sequence[Json], only: Sequence[str]) -> dict[str, Json]:
    """Suites that share a name and a harness are one implementation."""
    names = [each["implementation"] or each["language"] for each in suites]
    wanted = listed(only, names)
    for name in wanted:
        if name not in names:
            raise InputError(f'No suite is named "{name}". There are: {", ".join(names)}.')
    distinct: dict[tuple[str, str], Json] = {}
    for name, suite in zip(names, suites, strict=True):
        if not wanted or name in wanted:
            distinct.setdefault((name, quote([suite["harness"], suite["env"]])), suite)
    uses = Counter(name for name, _ in distinct)
    return {
        name if uses[name] == 1 else f"{name} ({suite['label']})": suite
        for (name, _), suite in distinct.items()
    }


def _joined(plans: Sequence[Plan]) -> Plan:
    """Suites share most of their vectors, and each is wanted once."""
    vectors: dict[tuple[str, str, bytes], Vector] = {}
    for vector in (vector for plan in plans for vector in plan.vectors):
        vectors.setdefault((vector.operation.key, vector.operation.source, vector.case), vector)
    return Plan(list(vectors.values()), [source for plan in plans for source in plan.sources])


def _is_same_file(one: str, other: str) -> bool:
    return os.path.realpath(one) == os.path.realpath(other)
