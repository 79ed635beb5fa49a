"""The quickstart, in every language and in shards, with every action run by a remote executor."""

import json
import os
from xml.etree import ElementTree

import pytest

from support.checkouts import checkout_workspace
from support.command import command
from support.suites import suite, vectors_json
from vector_conformance import languages
from vector_conformance.languages.base import Host

pytestmark = pytest.mark.xdist_group("remote")

LANGUAGES = ["csharp", "go", "java", "python", "rust", "swift", "typescript"]

TOOLCHAIN = """
vector_toolchain(name = "{0}", language = "{0}", paths = {1!r}, identity = {2!r})
toolchain(
    name = "{0}_toolchain",
    toolchain = ":{0}",
    toolchain_type = "@rules_conformance//rules:{0}_toolchain_type",
)
"""


def installed_toolchain(name):
    """The executor is this machine, so it has the tools at the same paths."""
    language = languages.load(name)
    host = Host(language.locate(None), dict(os.environ))
    paths = {tool: str(path) for tool, path in host.tools.items()}
    return TOOLCHAIN.format(name, paths, language.identity(host))


@pytest.fixture(scope="module")
def workspace(executor):
    with checkout_workspace("remote") as workspace:
        load = 'load("@rules_conformance//rules:toolchains.bzl", "vector_toolchain")\n'
        workspace.package("executor", load + "".join(map(installed_toolchain, LANGUAGES)))
        with open(workspace.root / ".bazelrc", "a") as settings:
            settings.write(f"test --remote_executor={executor} --extra_toolchains=//executor:all\n")
            settings.write("test --remote_download_all --test_output=errors\n")
            # Python's gRPC server cancels calls when too many wait.
            settings.write("test --remote_max_connections=1\n")
        workspace.bazel("clean").ok()
        yield workspace


def test_the_quickstart_passes_remotely_in_shards(workspace):
    done, spawns = workspace.executed(
        "test",
        "//examples/quickstart/...",
        "--spawn_strategy=remote",
        "--test_sharding_strategy=forced=2",
    )
    done.ok()
    assert {spawn["runner"] for spawn in spawns} <= {"remote", "remote cache hit"}
    assert sum(spawn["mnemonic"] == "VectorGate" for spawn in spawns) == len(LANGUAGES)

    exported = command("export", workspace.root / "examples/quickstart/flags.yaml").ok()
    count = len(json.loads(exported.output)["vectors"])
    for language in LANGUAGES:
        logs = workspace.logs(f"//examples/quickstart/{language}:{language}")
        shards = [ElementTree.parse(path) for path in logs.glob("shard_*_of_2/test.xml")]
        names = [case.get("name") for shard in shards for case in shard.iter("testcase")]
        assert (len(shards), len(names), len(set(names))) == (2, count, count)


def test_a_suite_with_a_secret_runs_locally(workspace):
    vectors = vectors_json(op=[{"input": {"$env": "TOKEN"}, "expected": "right"}])
    label = suite(workspace, "secret", vectors, attrs='env_inherit = ["TOKEN"]')
    done, spawns = workspace.executed("test", label, env={"TOKEN": "right"})
    done.ok()
    local = [spawn["mnemonic"] for spawn in spawns if not spawn["runner"].startswith("remote")]
    assert local == ["TestRunner"]
