"""Bazel takes the tools that a version manager chooses in the workspace's root."""

import os

from bootstrap import bazel, toolchains
from support import write
from support.bazel import Workspace
from support.command import call
from support.suites import suite, vectors_json

ADAPTER = "import sys\nVECTOR_ADAPTERS = {'C.op': lambda input, ctx: sys.version_info.minor}\n"


def test_an_edit_of_python_version_changes_the_interpreter(tmp_path):
    for version, name in (("3.9", "python39"), ("3.13", "python")):
        (tmp_path / version).symlink_to(toolchains.named(name).install())
    shim = f'#!/bin/sh\nexec {tmp_path}/$(cat .python-version || echo 3.13)/bin/python3 "$@"\n'
    (write(tmp_path, {"shims/python3": shim}) / "shims/python3").chmod(0o755)
    env = {"PATH": f"{tmp_path / 'shims'}:{os.defpath}"}
    with Workspace("version-files") as workspace:
        for minor in (9, 13):
            write(workspace.root, {".python-version": f"3.{minor}\n"})
            vectors = vectors_json(op=[{"input": 0, "expected": minor}])
            label = suite(workspace, "sdk", vectors, ADAPTER)
            call(*bazel.command(["test", label])[0], cwd=workspace.root, env=env).ok()
