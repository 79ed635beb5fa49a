"""Workspaces outside the checkout get the rules by archive, by git and by path."""

import sys
from pathlib import Path

import pytest

from support import CHECKOUT, write
from support.bazel import LOAD, OWN_PYTHON, Workspace
from support.checkouts import commit_checkout
from support.command import call
from support.suites import RIGHT, suite, vectors_json
from vector_conformance.toolchain import cache

pytestmark = pytest.mark.xdist_group("consumers")


CONTRACTS = {
    "MODULE.bazel": 'module(name = "contracts")\nbazel_dep(name = "rules_conformance")\n',
    "v/BUILD.bazel": LOAD
    + """
vector_library(
    name = "v", srcs = ["v.json"], data = ["fixtures/f.txt"], visibility = ["//visibility:public"]
)
""",
    "v/v.json": vectors_json(op=[{**RIGHT, "input": {"$file": "fixtures/f.txt"}, "expected": "f"}]),
    "v/fixtures/f.txt": "f",
}


@pytest.fixture(scope="module")
def repository():
    """It has a lasting path, so that Bazel fetches it again only when the rules change."""
    folder = cache.place("test-workspaces/repository", str(CHECKOUT))
    return folder, commit_checkout(folder)


def fetched(workspace):
    """Returns the folders of our repositories that Bazel has fetched, by their own names."""
    external = Path(workspace.bazel("info", "output_base").ok().output.splitlines()[-1], "external")
    return {
        "vector_" + folder.name.rpartition("vector_")[2]: folder
        for folder in external.glob("*vector_*/")
    }


def assert_passes_with_python_alone(workspace, label):
    assert workspace.test(label).ok().verdicts() == {"C.op:one": "pass"}
    workspace.bazel("build", "//...").ok()
    wanted = ["generator", "python_support", "python_tools", "toolchains"]
    assert sorted(fetched(workspace)) == [f"vector_{name}" for name in wanted]


def test_bazel_9_takes_the_release_archive_and_the_users_python(repository):
    folder, _ = repository
    snippet = call(folder / "tools/release").ok().output
    module = snippet + OWN_PYTHON.format(prefix=sys.base_prefix)
    with Workspace("by-archive", {"MODULE.bazel": module}) as workspace:
        # tools/bazel allows no download, not even from a file.
        with open(workspace.root / ".bazelrc", "a") as settings:
            settings.write(f"common '--distdir={folder / 'dist'}' --repository_cache=\n")
        label = suite(workspace, "sdk")
        assert_passes_with_python_alone(workspace, label)
        assert not (fetched(workspace)["vector_generator"] / "python").exists()
        actions = workspace.bazel("aquery", f"mnemonic(VectorGate, {label})").ok().output
        assert "own_python/bin/python3 \\\n    -ISB" in actions


def test_bazel_7_takes_a_git_url_and_vectors_from_another_module(repository):
    folder, commit = repository
    module = f"""
bazel_dep(name = "rules_conformance")
git_override(module_name = "rules_conformance", remote = "{folder.as_uri()}", commit = "{commit}")
bazel_dep(name = "contracts")
local_path_override(module_name = "contracts", path = "contracts")
"""
    files = {"MODULE.bazel": module, ".bazelignore": "contracts\n"}
    with Workspace("by-git", files, version="7") as workspace:
        write(workspace.root / "contracts", CONTRACTS)
        label = suite(workspace, "sdk")
        build = workspace.root / "sdk/BUILD.bazel"
        build.write_text(build.read_text().replace('[":vectors"]', '["@contracts//v"]'))
        (workspace.root / "sdk/v.json").write_text(vectors_json(unused=[RIGHT]))
        assert_passes_with_python_alone(workspace, label)


def test_bazel_7_takes_a_path_in_a_workspace_file():
    text = f"""
local_repository(name = "rules_conformance", path = "{CHECKOUT}")

load("@rules_conformance//rules:repositories.bzl", "rules_conformance_toolchains")

rules_conformance_toolchains()
"""
    with Workspace("by-path", {"WORKSPACE": text}, version="7") as workspace:
        label = suite(workspace, "sdk")
        assert_passes_with_python_alone(workspace, label)
        suite(workspace, "sdk", vectors_json(op=[RIGHT], fresh=[RIGHT]))
        done = workspace.bazel("build", label)
        assert done.status == 1
        assert "No adapter and no waiver for C.fresh." in done.output


def test_a_release_refuses_changes_that_it_would_leave_out(tmp_path):
    commit_checkout(tmp_path)
    write(tmp_path, {"README.md": "edited"})
    done = call(tmp_path / "tools/release")
    assert done.status == 2
    assert "not committed" in done.output
    assert not (tmp_path / "dist").exists()
