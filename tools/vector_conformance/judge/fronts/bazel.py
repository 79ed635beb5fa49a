"""The judge under Bazel: the test contract, and the gate and survey that run during the build.

Each reads a suite file that rules/private/suite_parts.bzl writes.
"""

from __future__ import annotations

import json
import os
import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypedDict

from ...core.errors import GREEN, RED, InputError
from ...core.plan import Plan, Vector, assemble, read_library
from ...core.text import one_line
from ..harness.absent import NoHarness
from ..harness.address import URL_VARIABLE
from ..harness.process import HarnessProcess
from ..harness.protocol import NO_HELLO, Channel, is_time_out
from ..output import console
from ..output.results import Heading, write_results
from ..running import Reports, Subject, run_and_report
from ..stopping import Stopped, exit_on_signals
from ..suite import Settings, run_suite
from ..verdict.verdicts import FAIL, NOT_RUN, Result, terms_of
from ..verdict.waivers import read_stored

# What Bazel gives a test under --incompatible_strict_action_env.
_TEST_PATH = "/bin:/usr/bin:/usr/local/bin"


class Declarations(NamedTuple):
    """What a suite tells its build system about the world outside its inputs."""

    env: dict[str, str]
    env_inherit: list[str]
    live: bool


class SuiteFile(TypedDict):
    """A `vector_conformance_suite`. A library is the paths of its index and, to run, its cases.

    The harness runs in `folder`, the workspace's folder in its runfiles, and its path starts there.
    A suite with no harness judges its server.
    """

    env: dict[str, str]
    env_inherit: list[str]
    live: bool
    label: str
    language: str
    implementation: str
    harness: str | None
    has_server: bool
    server: str | None
    folder: str
    libraries: list[list[str]]
    other_libraries: list[list[str]]
    must_have: list[str]
    vector_timeout: float
    jobs: int
    waivers: str | None


def main(command: str, *arguments: str) -> int:
    """Runs `test`, `gate` or `survey`."""
    exit_on_signals()
    commands: dict[str, Callable[..., int]] = {"test": test, "gate": gate, "survey": survey}
    return commands[command](*arguments)


def load(path: str) -> tuple[SuiteFile, Plan, Settings]:
    """Reads a suite file, and all that it names."""
    with open(path, "rb") as stream:
        suite: SuiteFile = json.load(stream)
    plan = assemble((read_library(*paths) for paths in suite["libraries"]), suite["folder"])
    others = assemble(read_library(*paths) for paths in suite["other_libraries"])
    settings = Settings(
        timeout=suite["vector_timeout"],
        jobs=suite["jobs"],
        must_have=suite["must_have"],
        other_vectors=others.vectors,
        secret_names=suite["env_inherit"],
        waivers=read_stored(suite["waivers"]),
    )
    return suite, plan, settings


def test(suite_path: str, *arguments: str) -> int:
    """Runs a suite as Bazel's test encyclopedia asks."""
    environ, deadline = os.environ, _deadline(os.environ)
    filters, debugger = _options(arguments)
    exit_file = environ.get("TEST_PREMATURE_EXIT_FILE")
    for path in (exit_file, environ.get("TEST_SHARD_STATUS_FILE")):
        if path:
            open(path, "w").close()

    suite, plan, settings = load(suite_path)
    test_filter = environ.get("TESTBRIDGE_TEST_ONLY")
    settings = settings._replace(
        filters=[test_filter, *filters] if test_filter else filters,
        shard_index=int(environ.get("TEST_SHARD_INDEX", "0")),
        shard_total=int(environ.get("TEST_TOTAL_SHARDS", "1")),
        deadline=deadline,
    )
    outputs = environ.get("TEST_UNDECLARED_OUTPUTS_DIR")
    reports = Reports(
        _heading(suite),
        _rerun(suite),
        results=outputs and os.path.join(outputs, "results.json"),
        junit=environ.get("XML_OUTPUT_FILE"),
        waive=f"{_waive(suite)} --" if suite["waivers"] else "",
    )
    try:
        subject = subject_of(suite, environ)._replace(debugger=debugger)
        status = run_and_report(plan, subject, settings, reports)
    except Stopped:
        status = RED
    if exit_file:
        os.remove(exit_file)
    return status


def _options(arguments: Sequence[str]) -> tuple[list[str], list[str] | None]:
    """Returns the filters, and the debugger's command if there is `--debug` or `--debugger`."""
    filters, debugger, words = [], None, iter(arguments)
    for word in words:
        name, equals, value = word.partition("=")
        if name == "--debugger":
            try:
                debugger = shlex.split(value if equals else next(words, ""))
            except ValueError as error:
                raise InputError(f"--debugger: {error}") from None
        elif word == "--debug":
            debugger = debugger or []
        else:
            filters.append(word)
    return filters, debugger


def _deadline(environ: Mapping[str, str]) -> float | None:
    """Leaves time to write the verdicts. `bazel run` states a time-out, but enforces none."""
    if "TEST_TIMEOUT" not in environ or "BUILD_WORKSPACE_DIRECTORY" in environ:
        return None
    seconds = float(environ["TEST_TIMEOUT"])
    return time.monotonic() + seconds - min(max(seconds / 20, 1.0), seconds / 2, 15.0)


def _heading(suite: SuiteFile) -> Heading:
    return Heading(suite["label"], suite["language"], suite["implementation"])


def _rerun(suite: SuiteFile) -> Callable[[str], str]:
    return lambda id_: f"bazel test {shlex.quote(suite['label'])} --test_filter={shlex.quote(id_)}"


def _waive(suite: SuiteFile) -> str:
    return f"bazel run {shlex.quote(suite['label'] + '.waive')}"


def gate(suite_path: str, stamp_path: str) -> int:
    """Fails the build on a missing declaration or a registry error. It invokes no adapter."""
    suite, plan, settings = load(suite_path)
    problems = list(_undeclared(suite, plan))
    with tempfile.TemporaryDirectory() as home:
        no_vectors = settings._replace(keep=lambda _: False)
        problems += run_suite(
            plan, _build_time_harness(suite, home, plan, settings), no_vectors
        ).problems
    if problems:
        sys.stderr.write(f"{suite['label']} cannot pass:\n\n{console.show_problems(problems)}")
        if suite["waivers"]:
            sys.stderr.write(f"`{_waive(suite)} -- --reason TEXT` updates the waiver file.\n")
        return RED
    open(stamp_path, "w").close()
    return GREEN


def survey(suite_path: str, results_path: str) -> int:
    """Writes the results that depend on inputs alone, whatever they are, for a parity report."""
    suite, plan, settings = load(suite_path)
    with tempfile.TemporaryDirectory() as home:
        hermetic = settings._replace(keep=lambda vector: not _why_not_hermetic(suite, vector))
        outcome = run_suite(plan, _build_time_harness(suite, home, plan, settings), hermetic)
    if outcome.stopped:
        raise outcome.stopped
    # A time-out says more of the machine than of the inputs. Only a failed action is not cached.
    late = [r.vector.id for r in outcome.results if r.verdict == FAIL and is_time_out(r.answer)]
    if late or any(NO_HELLO in problem for problem in outcome.problems):
        what = one_line(late[0]) if late else "Loading the adapter"
        sys.stderr.write(f"{suite['label']}: {what} timed out, so no report is cached.\n")
        return RED

    def placeless(text: str) -> str:
        return text.replace(os.path.dirname(os.path.abspath(suite["folder"])) + os.sep, "")

    judged = {r.vector.id: r._replace(reason=placeless(r.reason)) for r in outcome.results}
    outcome = outcome._replace(
        results=[
            judged.get(v.id) or Result(v, NOT_RUN, _why_not_hermetic(suite, v))
            for v in plan.vectors
        ],
        problems=[*_undeclared(suite, plan), *map(placeless, outcome.problems)],
    )
    write_results(outcome, _heading(suite), settings, results_path, _rerun(suite))
    return GREEN


def _why_not_hermetic(suite: SuiteFile, vector: Vector) -> str:
    if suite["has_server"]:
        return "not run in a build: the suite needs a server"
    terms = terms_of(vector)
    cause = "has `requires`" if "requires" in terms else "reads $env" if "env" in terms else ""
    return cause and f"not run in a build: the vector {cause}"


def _build_time_harness(suite: SuiteFile, home: str, plan: Plan, settings: Settings) -> Channel:
    """Gives the harness the folder and variables that it would have in a test."""
    runfiles = os.path.dirname(os.path.abspath(suite["folder"]))
    env = {"PATH": _TEST_PATH, "HOME": home, "TMPDIR": home, "RUNFILES_DIR": runfiles}
    build = subject_of(suite, {**env, **suite["env"], URL_VARIABLE: ""}).build
    return build() if build else NoHarness(plan, settings.waivers.waivers)


def subject_of(suite: SuiteFile, env: Mapping[str, str]) -> Subject:
    """Returns a suite's server, and its harness with these variables."""
    server = [os.path.abspath(suite["server"])] if suite["server"] else []
    if suite["harness"] is None:
        return Subject(None, server)
    executable = os.path.abspath(os.path.join(suite["folder"], suite["harness"]))
    return Subject(lambda: HarnessProcess([executable], env, suite["folder"]), server)


def _undeclared(suite: SuiteFile, plan: Plan) -> Sequence[str]:
    return undeclared(Declarations(suite["env"], suite["env_inherit"], suite["live"]), plan)


def undeclared(suite: Declarations, plan: Plan) -> Sequence[str]:
    """A build system must know of `$env` and `requires` before any action has read the vectors."""
    problems = []
    declared = {*suite.env_inherit, *suite.env}
    names = {name: s["path"] for s in plan.sources for name in s["env"] if name not in declared}
    if names:
        uses = ", ".join(f"{name} ({path})" for name, path in names.items())
        inherited = json.dumps(sorted({*suite.env_inherit, *names}))
        problems.append(
            f"The vectors read $env variables that the suite does not declare: {uses}.\n"
            f"Add to the suite:\n    env_inherit = {inherited},"
        )
    live = [source["path"] for source in plan.sources if source["requires"]]
    if live and not suite.live:
        problems.append(
            f"{live[0]} has vectors with `requires`, so a cached result could hide a live test.\n"
            "Add to the suite:\n    live = True,"
        )
    return problems
