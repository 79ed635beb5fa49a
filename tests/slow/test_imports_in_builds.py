"""`imports` under Bazel and Pants, where only declared files exist."""

import json

from support import TESTDATA, write
from support.command import command
from support.importing import mapping
from support.pants import Project, log_of, outcomes
from support.suites import ECHO

BUILD = """
genrule(name = "made", outs = ["up/made.json"], cmd = "echo '[3]' > $@")
vector_library(name = "own", srcs = ["v.yaml"], data = glob(["up/*"]))
vector_library(name = "all", srcs = ["v.yaml"], data = glob(["up/*"]) + [":made"])
vector_library(name = "undeclared", srcs = ["v.yaml"])
vector_adapter(name = "py", language = "python", main = "a.py")
vector_conformance_suite(name = "suite", vectors = [":all"], language = "python", adapter = ":py")
vector_emit(name = "emitted", vectors = [":own"], language = "python", adapter_path = "a")
"""
PANTS_BUILD = """
vector_library(name="vectors", srcs=["v.yaml"], data=["up/*.json"])
vector_conformance_suite("suite", [":vectors"], "miniature", harness="harness.py")
"""


def test_bazel(workspace):
    files = {"v.yaml": mapping(), "a.py": ECHO, "up/a.json": '[{"$env": "HOME"}]'}
    folder = workspace.package("imported", BUILD, files)
    assert len(workspace.test("//imported:suite").ok().results) == 2
    write(folder, {"up/b.json": "[2]"})
    assert len(workspace.test("//imported:suite").ok().results) == 3
    assert 'data = glob(["up/*"])' in workspace.bazel("build", "//imported:undeclared").output

    workspace.bazel("build", "//imported:emitted").ok()
    command(
        "emit", "--language=python", "--adapter-path=a", "--out=emitted", "v.yaml", cwd=folder
    ).ok()
    built = workspace.root / "bazel-bin/imported/emitted"
    for name in json.loads((folder / "emitted/vector_judge/emitted.json").read_text()):
        assert (built / name).read_bytes() == (folder / "emitted" / name).read_bytes(), name


def test_pants(tmp_path):
    text = mapping({"input": "{{ case }}", "expected": 1}).replace("contract: C", "contract: M")
    harness = "#!/usr/bin/env python3\n" + (TESTDATA / "miniature.py").read_text()
    files = {"BUILD": PANTS_BUILD, "harness.py": harness, "v.yaml": text, "up/a.json": '["right"]'}
    project = Project(tmp_path, {f"s/{name}": content for name, content in files.items()})
    (project.root / "s/harness.py").chmod(0o755)
    first = project.test("s:suite")
    assert outcomes(first) == {"s:suite": "succeeded"}, first.output
    write(project.root, {"s/up/b.json": '[\n"different"]'})
    assert "in: s/up/b.json:2" in log_of(project.test("s:suite"), "s:suite")
