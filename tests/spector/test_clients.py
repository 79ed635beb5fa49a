"""Generated clients against Microsoft's mock server. docs/http.md has the figures.

A scenario passes if the server's own coverage says so, and each call returns what the mock sends.
"""

import contextlib
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from spector import clients
from spector.derived_calls import NoCallError, derive
from support import spector
from support.command import call
from vector_conformance.core.errors import InputError
from vector_conformance.features import generating
from vector_conformance.sources.typespec import compiler
from vector_conformance.toolchain import cache

pytestmark = pytest.mark.xdist_group("spector-clients")

HERE = Path(__file__).parent
AT_LEAST = {"python": 697, "typescript": 697, "go": 697}


@pytest.fixture(scope="module")
def mocks():
    return json.loads(call("node", HERE / "mocks.mjs", spector.package()).ok().output)


@pytest.fixture(scope="module")
def dumps(mocks):
    node, library = compiler.installed()
    script = HERE / "dumps.mjs"

    def fill(out):
        done = call(node, script, library, *map(spector.source, mocks)).ok()
        (out / "dumps.jsonl").write_text(done.output)

    kept = cache.once(cache.place("spector-dumps", spector.LOCK, script, library.name), fill)
    found = {}
    for folder, line in zip(mocks, (kept / "dumps.jsonl").read_bytes().splitlines(), strict=True):
        document = json.loads(line)
        del document["facts"], document["undecodable"]
        found[folder] = compiler.load(json.dumps(document).encode())
    return found


@pytest.fixture
def address(tmp_path_factory):
    """Starts a server, which asks git for a commit to put in its report."""
    folder = tmp_path_factory.mktemp("server")
    call("git", "init", folder).ok()
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    call("git", *author, "commit", "--allow-empty", "--message=Start", cwd=folder).ok()
    said, log = folder / "address", folder / "log"
    command = ["node", HERE / "serve.mjs", spector.package(), folder / "coverage.json", said]
    env = {**os.environ, "GIT_DIR": str(folder / ".git")}
    with log.open("w") as out, subprocess.Popen(command, env=env, stdout=out, stderr=out) as server:
        try:
            deadline = time.monotonic() + 120
            while not said.exists():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield said.read_text()
        finally:
            server.kill()


def planned(mocks, dumps, language, out):
    """Generates the clients. Returns the calls, and why each other scenario has none."""
    calls, causes = [], {}
    for index, (folder, scenarios) in enumerate(mocks.items()):
        dump, package = dumps[folder], f"spec{index}"
        try:
            if dump.errors:
                raise compiler.refusal(dump.errors)
            with contextlib.redirect_stderr(io.StringIO()):
                schema = generating.translate(dump)
            clients.generate(schema, language, out / package)
        except InputError as error:
            cause = str(error).splitlines()[0].rpartition(".tsp")[2]
            causes |= dict.fromkeys(scenarios, f"{folder} is refused{cause}")
            continue
        source = spector.source(folder).read_text()
        for name, exchanges in scenarios.items():
            known = {"package": package, "scenario": name}
            try:
                calls += [derive(schema, source, each) | known for each in exchanges]
            except NoCallError as error:
                causes[name] = str(error)
    return calls, causes


def is_same(expected, actual):
    """Compares JSON values, where true is not 1."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        has_keys = expected.keys() == actual.keys()
        return has_keys and all(is_same(each, actual[key]) for key, each in expected.items())
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(is_same, expected, actual))
    return expected == actual and isinstance(expected, bool) == isinstance(actual, bool)


def report(language, total, covered, causes):
    by_cause = {}
    for name, cause in causes.items():
        by_cause.setdefault(cause, []).append(name)
    lines = [f"{names[0]} ({len(names)}): {cause}" for cause, names in by_cause.items()]
    figures = f"{language}: {total - len(causes)} of {total} pass. The server counts {covered}."
    return "\n".join(["", *lines, figures])


@pytest.mark.parametrize("language", AT_LEAST)
def test_no_fewer_scenarios_pass_than_the_docs_say(
    language, mocks, dumps, address, tmp_path, capsys
):
    calls, causes = planned(mocks, dumps, language, tmp_path)
    calls = json.loads(json.dumps(calls).replace("{baseUrl}", address))
    for each, outcome in zip(calls, clients.outcomes(language, tmp_path, calls), strict=True):
        message = outcome.pop("message", "")
        if not is_same(each["expected"], outcome):
            shown = f"expected {each['expected']!s:.200}, got {outcome!s:.300} {message:.200}"
            causes.setdefault(each["scenario"], shown)
    (coverage,) = httpx.get(f"{address}/.coverage", trust_env=False).json()
    states = coverage["results"]
    for name, state in states.items():
        if state != "pass":
            causes.setdefault(name, f"the server says {state}")
    covered = list(states.values()).count("pass")
    with capsys.disabled():
        print(report(language, len(states), covered, causes), file=sys.stderr)
    assert len(states) - len(causes) >= AT_LEAST[language]
