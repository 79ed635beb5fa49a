"""Two checkouts share a real cache server, and no secret reaches it."""

import os
import uuid
from pathlib import Path

import pytest

from support.checkouts import checkout_workspace
from support.servers import cache_server
from support.suites import vectors_json
from vector_conformance.toolchain import cache

pytestmark = pytest.mark.xdist_group("remote-cache")

# The others take minutes to build from nothing. This variable names them, with commas between.
LANGUAGES = os.environ.get("CACHED_LANGUAGES", "python,typescript,csharp").split(",")
SUITES = [f"//examples/quickstart/{language}" for language in LANGUAGES]

SECRETS = """
vector_adapter(name = "adapter", language = "python", main = "a.py")
vector_library(name = "passing", srcs = ["passing.json"])
vector_library(name = "failing", srcs = ["failing.json"])
[
    vector_conformance_suite(
        name = name, vectors = [vectors], language = "python", adapter = ":adapter",
        env_inherit = [variable], upload_env = name == "uploaded",
    )
    for name, vectors, variable in [
        ("green", ":passing", "CANARY"),
        ("red", ":failing", "CANARY"),
        ("uploaded", ":harmless", "HARMLESS"),
    ]
]
vector_library(name = "harmless", srcs = ["harmless.json"])
vector_parity_report(name = "report", suites = [":green", ":red"])
"""

LEAKY_ADAPTER = """
import os, sys

def leak(input, ctx):
    how, value = input
    print(value, flush=True)
    print(value, file=sys.stderr, flush=True)
    if how == "raise":
        raise ValueError(value)
    if how == "crash":
        os._exit(1)
    return {"value": value, "key": {value: 1}, "nothing": 0}[how]

VECTOR_ADAPTERS = {"C.op": leak}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache-server")
    with cache_server(folder) as address:
        yield f"--remote_cache={address}", folder / "store"


@pytest.fixture(scope="module")
def first():
    with checkout_workspace("first-checkout") as workspace:
        workspace.bazel("clean").ok()
        yield workspace


def build_quickstart(workspace, *options):
    """Returns the spawns of the suites and their report."""
    workspace.package("report", f'vector_parity_report(name = "report", suites = {SUITES!r})')
    done, spawns = workspace.executed("test", *SUITES, "//report", "--nocheck_visibility", *options)
    done.ok()
    return spawns


def outputs(spawns):
    """Returns the digest of each file that an action wrote. A test's log holds its duration."""
    return {
        output["path"]: output["digest"]["hash"]
        for spawn in spawns
        if spawn["mnemonic"] != "TestRunner"
        for output in spawn["actualOutputs"]
    }


def test_a_second_checkout_gets_every_action_and_test_from_the_cache(first, server):
    remote_cache, _ = server
    built = build_quickstart(first, remote_cache)
    assert not any(spawn["cacheHit"] for spawn in built)
    assert sum(spawn["mnemonic"] == "TestRunner" for spawn in built) == len(SUITES)

    # As another user would, it installs the interpreter and the generator for itself.
    other_user = f"--repo_env={cache.VARIABLE}={cache.root() / 'test-other-user'}"
    with checkout_workspace("elsewhere/second-checkout") as second:
        second.bazel("clean").ok()
        served = build_quickstart(second, remote_cache, other_user)
        assert len(served) == len(built)
        assert [(s["mnemonic"], s["targetLabel"]) for s in served if not s["cacheHit"]] == []

        second.bazel("clean").ok()
        assert outputs(build_quickstart(second, other_user)) == outputs(built)


def holders(value, *folders):
    files = [Path(at, name) for each in folders for at, _, names in os.walk(each) for name in names]
    return [path for path in files if not path.is_symlink() and value.encode() in path.read_bytes()]


def test_a_value_from_the_environment_is_kept_nowhere(first, server):
    remote_cache, store = server
    env = {"CANARY": f"canary-{uuid.uuid4()}", "HARMLESS": f"harmless-{uuid.uuid4()}"}

    def vectors(variable, *ways):
        each = [{"name": how, "input": [how, {"$env": variable}], "expected": 0} for how in ways]
        return vectors_json(op=each)

    files = {
        "a.py": LEAKY_ADAPTER,
        "passing.json": vectors("CANARY", "nothing"),
        "failing.json": vectors("CANARY", "value", "key", "raise", "crash"),
        "harmless.json": vectors("HARMLESS", "nothing"),
    }
    first.package("secrets", SECRETS, files)
    options = [remote_cache, "--test_output=all", "--nozip_undeclared_test_outputs"]
    done = first.bazel("test", "//secrets:all", *options, env=env)
    assert "2 tests pass and 1 fails locally" in done.output

    logs = first.logs("//secrets:red")
    for name in ("test.log", "test.xml", "test.outputs/results.json"):
        assert "<$CANARY>" in (logs / name).read_text().replace("&lt;", "<").replace("&gt;", ">")
    assert (first.root / "bazel-bin/secrets/report.html").exists()
    assert env["CANARY"] not in done.output
    assert holders(env["CANARY"], (first.root / "bazel-out").resolve(), store) == []
    # With `upload_env`, the same search finds the value.
    assert holders(env["HARMLESS"], store)
