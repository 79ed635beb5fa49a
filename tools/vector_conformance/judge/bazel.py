"""The judge under Bazel: the test contract, and the gate that runs during the build.

Both read a suite file that rules/private/suite.bzl writes.
"""

from __future__ import annotations

import json
import os
import shlex
import sys
import tempfile
from collections.abc import Mapping, Sequence
from typing import TypedDict

from . import console
from .errors import GREEN, RED
from .junit import write_junit
from .plan import Plan, assemble, read_library
from .process import HarnessProcess, exit_on_signals
from .results import write_results
from .suite import Settings, run_suite


class SuiteFile(TypedDict):
    """A `vector_conformance_suite`. A library is the paths of its index and, to run, its cases.

    The harness runs in `folder`, the workspace's folder in its runfiles, and its path starts there.
    """

    label: str
    language: str
    harness: str
    folder: str
    libraries: list[list[str]]
    other_libraries: list[list[str]]
    env: dict[str, str]
    env_inherit: list[str]
    live: bool
    must_have: list[str]
    vector_timeout: float


def main(command: str, *arguments: str) -> int:
    """Runs `test` or `gate`."""
    exit_on_signals()
    return gate(*arguments) if command == "gate" else test(*arguments)


def _load(path: str) -> tuple[SuiteFile, Plan, Settings]:
    with open(path, "rb") as stream:
        suite: SuiteFile = json.load(stream)
    plan = assemble(read_library(*paths) for paths in suite["libraries"])
    others = assemble(read_library(*paths) for paths in suite["other_libraries"])
    settings = Settings(
        timeout=suite["vector_timeout"],
        must_have=suite["must_have"],
        other_vectors=others.vectors,
        secret_names=suite["env_inherit"],
    )
    return suite, plan, settings


def test(suite_path: str, *filters: str) -> int:
    """Runs a suite as Bazel's test encyclopedia asks."""
    environ = os.environ
    exit_file = environ.get("TEST_PREMATURE_EXIT_FILE")
    for path in (exit_file, environ.get("TEST_SHARD_STATUS_FILE")):
        if path:
            open(path, "w").close()

    suite, plan, settings = _load(suite_path)
    test_filter = environ.get("TESTBRIDGE_TEST_ONLY")
    settings = settings._replace(
        filters=[test_filter, *filters] if test_filter else filters,
        shard_index=int(environ.get("TEST_SHARD_INDEX", "0")),
        shard_total=int(environ.get("TEST_TOTAL_SHARDS", "1")),
    )
    outcome = run_suite(plan, _harness(suite, environ), settings)

    label = suite["label"]
    print(console.log(outcome, lambda id_: _rerun(label, id_)))
    if environ.get("XML_OUTPUT_FILE"):
        write_junit(outcome, label, environ["XML_OUTPUT_FILE"])
    if environ.get("TEST_UNDECLARED_OUTPUTS_DIR"):
        path = os.path.join(environ["TEST_UNDECLARED_OUTPUTS_DIR"], "results.json")
        write_results(outcome, label, path)
    if exit_file:
        os.remove(exit_file)
    return GREEN if outcome.green else RED


def _rerun(label: str, id_: str) -> str:
    return f"bazel test {shlex.quote(label)} --test_filter={shlex.quote(id_)}"


def gate(suite_path: str, stamp_path: str) -> int:
    """Fails the build on a missing declaration or a registry error. It invokes no adapter."""
    suite, plan, settings = _load(suite_path)
    problems = list(_undeclared(suite, plan))
    with tempfile.TemporaryDirectory() as home:
        no_vectors = settings._replace(shard_index=len(plan.vectors))
        problems += run_suite(plan, _build_time_harness(suite, home), no_vectors).problems
    if problems:
        sys.stderr.write(f"{suite['label']} cannot pass:\n\n{console.show_problems(problems)}")
        return RED
    open(stamp_path, "w").close()
    return GREEN


def _build_time_harness(suite: SuiteFile, home: str) -> HarnessProcess:
    """Gives the harness the folder and variables that it would have in a test."""
    runfiles = os.path.dirname(os.path.abspath(suite["folder"]))
    env = {"PATH": os.defpath, "HOME": home, "TMPDIR": home, "RUNFILES_DIR": runfiles}
    return _harness(suite, {**env, **suite["env"]})


def _harness(suite: SuiteFile, env: Mapping[str, str]) -> HarnessProcess:
    executable = os.path.abspath(os.path.join(suite["folder"], suite["harness"]))
    return HarnessProcess([executable], env, suite["folder"])


def _undeclared(suite: SuiteFile, plan: Plan) -> Sequence[str]:
    """Bazel must know of `$env` and `requires` before any action has read the vectors."""
    problems = []
    declared = {*suite["env_inherit"], *suite["env"]}
    names = {name: s["path"] for s in plan.sources for name in s["env"] if name not in declared}
    if names:
        uses = ", ".join(f"{name} ({path})" for name, path in names.items())
        inherited = json.dumps(sorted({*suite["env_inherit"], *names}))
        problems.append(
            f"The vectors read $env variables that the suite does not declare: {uses}.\n"
            f"Add to the suite:\n    env_inherit = {inherited},"
        )
    live = [source["path"] for source in plan.sources if source["requires"]]
    if live and not suite["live"]:
        problems.append(
            f"{live[0]} has vectors with `requires`, so a cached result could hide a live test.\n"
            "Add to the suite:\n    live = True,"
        )
    return problems
