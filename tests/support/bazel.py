"""Runs real Bazel in workspaces outside the checkout."""

import json
import os
import shutil
from pathlib import Path

from vector_conformance.toolchain import cache

from . import CHECKOUT, write
from .command import call

LOAD = (
    'load("@rules_conformance//rules:defs.bzl", "vector_adapter", "vector_conformance_suite",'
    ' "vector_contract_library",'
    ' "vector_emit", "vector_library", "vector_parity_report", "vector_server", "vector_support")\n'
)
OWN_PYTHON = """
new_local_repository = use_repo_rule(
    "@bazel_tools//tools/build_defs/repo:local.bzl", "new_local_repository"
)
new_local_repository(
    name = "own_python", path = "{prefix}", build_file_content = 'exports_files(["bin/python3"])'
)
conformance = use_extension("@rules_conformance//rules:extensions.bzl", "conformance")
conformance.python(interpreter = "@own_python//:bin/python3")
"""


def module(checkout=CHECKOUT, extra=""):
    return (
        'bazel_dep(name = "platforms", version = "0.0.9")\n'
        'bazel_dep(name = "rules_conformance")\n'
        f'local_path_override(module_name = "rules_conformance", path = "{checkout}")\n{extra}'
    )


class Workspace:
    """A workspace at a lasting path, so that Bazel's own cache keeps later test runs short."""

    def __init__(self, name, files=None, version="9"):
        self.root = cache.place(f"test-workspaces/{name}", str(CHECKOUT))
        self.env = {"VECTOR_CONFORMANCE_BAZEL": version}
        shutil.rmtree(self.root, ignore_errors=True)
        write(self.root, {"MODULE.bazel": module()} if files is None else files)
        # Linux's sandbox has a /tmp of its own, which would hide a checkout that lies there.
        write(self.root, {".bazelrc": f"build '--sandbox_add_mount_pair={CHECKOUT}'\n"})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.bazel("shutdown")

    def bazel(self, *arguments, env=None):
        bazel = CHECKOUT / "tools/bazel"
        return call(bazel, *arguments, cwd=self.root, env={**self.env, **(env or {})})

    def package(self, name, build, files=None, copy=None):
        """Writes a package: a copy of a folder, files, and a BUILD file with our rules loaded."""
        folder = self.root / name
        shutil.rmtree(folder, ignore_errors=True)
        if copy:
            shutil.copytree(copy, folder)
        return write(folder, {**(files or {}), "BUILD.bazel": LOAD + build})

    def logs(self, label):
        return Path(self.root, "bazel-testlogs", *label.removeprefix("//").split(":"))

    def test(self, label, *options, env=None):
        """Tests one unsharded suite, and reads its results file."""
        results = self.logs(label) / "test.outputs/results.json"
        flags = ["--test_output=all", "--nozip_undeclared_test_outputs"]
        done = self.bazel("test", label, *flags, *options, env=env)
        return done.read_results(results) if done.status in (0, 3) else done

    def executed(self, *arguments, env=None):
        """Runs Bazel, and returns what it printed and the spawns of its execution log."""
        log = self.root / "execution.log"
        done = self.bazel(arguments[0], f"--execution_log_json_file={log}", *arguments[1:], env=env)
        text, spawns, offset = log.read_text(), [], 0
        os.remove(log)
        while (offset := text.find("{", offset)) >= 0:
            spawn, offset = json.JSONDecoder().raw_decode(text, offset)
            spawns.append(spawn)
        return done, spawns
