"""`binary_rule`: the adapter is an ordinary library, and the user's own rule links the harness."""

import re
import sys
import uuid
from pathlib import Path

from support import write
from support.suites import ECHO, RIGHT, suite, vectors_json

BUILD = """
load(":own_rules.bzl", "own_binary", "own_library")

own_library(name = "core", srcs = ["lib/core.py"], imports = ["lib"])
own_library(name = "sdk", srcs = ["lib/sdk.py"], deps = [":core"])
own_library(name = "extra", srcs = ["lib/extra.py"])
own_library(
    name = "adapters", srcs = glob(["src/**"]), imports = ["src"], deps = [":sdk"],
)
vector_library(name = "vectors", srcs = ["v.json"])
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "python", adapter = ":adapters",
    binary_rule = own_binary, binary_attrs = {{"interpreter": "{python}", "deps": [":extra"]}},
    {attrs}
)
platform(
    name = "elsewhere", constraint_values = ["@platforms//os:linux", "@platforms//cpu:s390x"]
)
"""

FILES = {
    "own_rules.bzl": Path(__file__).with_name("own_rules.bzl").read_text(),
    "lib/core.py": "NAME, STEP = 'C.op', 0\n",
    "lib/sdk.py": "from core import NAME, STEP\n",
    "lib/extra.py": "",
    "src/checks/helper.py": "",
    "src/checks/adapters.py": (
        "import extra, sdk\nVECTOR_ADAPTERS = {sdk.NAME: lambda input, ctx: input + sdk.STEP}\n"
    ),
    "v.json": vectors_json(op=[RIGHT]),
}
NEW_OPERATION = {"v.json": vectors_json(op=[RIGHT], fresh=[RIGHT])}


def linked(workspace, name, files=None, attrs=""):
    build = BUILD.format(python=Path(sys.executable).resolve(), attrs=attrs)
    workspace.package(name, build, {**FILES, **(files or {})})
    return f"//{name}:suite"


def test_a_new_operation_with_no_adapter_fails_the_build(workspace):
    done = workspace.bazel("build", linked(workspace, "linked_gap", NEW_OPERATION))
    assert done.status == 1
    assert "No adapter and no waiver for C.fresh." in done.output


def test_a_transitive_dependency_reruns_the_gate_and_the_suite(workspace):
    label = linked(workspace, "linked")
    assert workspace.test(label).ok().verdicts() == {"C.op:one": "pass"}

    def edit_core(text):
        write(workspace.root, {"linked/lib/core.py": f"NAME, STEP = {text}  # {uuid.uuid4()}\n"})

    edit_core("'C.op', 1")
    done, spawns = workspace.executed("test", label)
    assert done.status == 3
    assert sorted(spawn["mnemonic"] for spawn in spawns) == ["TestRunner", "VectorGate"]

    edit_core("'C.renamed', 0")
    done = workspace.bazel("build", label)
    assert done.status == 1
    assert "No adapter and no waiver for C.op." in done.output


def test_adapter_path_chooses_between_two_registries(workspace):
    second = {"src/checks/helper.py": "VECTOR_ADAPTERS = {}\n"}
    done = workspace.bazel("build", linked(workspace, "linked_twice", second))
    assert done.status == 1
    assert "adapter_path" in done.output
    label = linked(workspace, "linked_twice", second, 'adapter_path = "checks.adapters"')
    assert workspace.test(label).ok().verdicts() == {"C.op:one": "pass"}


def test_binary_attrs_keep_the_harness_manual_and_private_and_give_it_env(workspace):
    core = {"lib/core.py": "import os\nNAME, STEP = os.environ['OPERATION'], 0\n"}
    label = linked(workspace, "attrs", core, 'visibility = ["//visibility:public"]')
    build = workspace.root / "attrs/BUILD.bazel"
    more = '"tags": ["mine"], "env": {"OPERATION": "C.op"}, "interpreter"'
    build.write_text(build.read_text().replace('"interpreter"', more))
    assert workspace.test(label).ok().verdicts() == {"C.op:one": "pass"}

    def found(query):
        return re.findall(r"^//attrs:(.*)", workspace.bazel("query", query).ok().output, re.M)

    assert found("attr(tags, manual, attr(tags, mine, //attrs:all))") == ["suite_harness"]
    assert found("attr(visibility, public, //attrs:all)") == ["suite", "suite.parts"]


TWINS = """
load(":own_rules.bzl", "own_binary", "own_library")

own_library(name = "base", srcs = ["base/adapters.py"], imports = ["base"])
own_library(name = "own", srcs = ["adapters.py"], imports = ["."], deps = [":base"])
vector_library(name = "vectors", srcs = ["v.json"])
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "python", adapter = ":own",
    binary_rule = own_binary, binary_attrs = {{"interpreter": "{python}"}},
)
"""


def test_a_dependency_of_the_same_name_does_not_stand_in(workspace):
    files = {**FILES, "base/adapters.py": ECHO, "adapters.py": ECHO.replace(": input", ": 'own'")}
    workspace.package("twins/v1.0", TWINS.format(python=Path(sys.executable).resolve()), files)
    done = workspace.test("//twins/v1.0:suite")
    assert done.verdicts() == {"C.op:one": "fail"}
    assert '"own"' in done.reason("C.op:one")


def test_a_vector_adapter_takes_no_binary_rule(workspace):
    attrs = 'binary_rule = own_binary, binary_attrs = {"interpreter": "none"}'
    label = suite(workspace, "linked_needlessly", attrs=attrs, files=FILES)
    build = workspace.root / "linked_needlessly/BUILD.bazel"
    build.write_text('load(":own_rules.bzl", "own_binary")\n' + build.read_text())
    assert "Remove `binary_rule`." in workspace.bazel("build", label).output


def test_the_gate_is_left_out_when_cross_compiling(workspace):
    label = linked(workspace, "crossed", NEW_OPERATION)
    # Bazel 9 builds no test unless some execution platform could run it.
    executors = "--extra_execution_platforms=//crossed:elsewhere"
    workspace.bazel("build", label, "--platforms=//crossed:elsewhere", executors).ok()
    assert workspace.bazel("build", label).status == 1


JAVASCRIPT = """
load(":rules.bzl", "library", "binary")

library(name = "compiled", srcs = ["dist/a.js"])
library(name = "wrapper", srcs = ["package.json"], deps = [":compiled"])
vector_library(name = "vectors", srcs = ["v.json"])
[
    vector_conformance_suite(
        name = name, vectors = [":vectors"], language = "typescript", adapter = ":wrapper",
        binary_rule = binary, adapter_path = path,
    )
    for name, path in [("found", None), ("named", "dist/a.js")]
]
"""
JAVASCRIPT_RULES = """
library = rule(
    implementation = lambda ctx: [DefaultInfo(files = depset(ctx.files.srcs))],
    attrs = {"deps": attr.label_list(), "srcs": attr.label_list(allow_files = True)},
)

def binary(**kwargs):
    pass
"""


def test_a_javascript_library_stands_for_the_compiled_code_below_it(workspace):
    files = {"rules.bzl": JAVASCRIPT_RULES, "dist/a.js": "", "package.json": "{}", "v.json": ""}
    workspace.package("wrapped", JAVASCRIPT, files)
    for name in ("found", "named"):
        workspace.bazel("build", f"//wrapped:{name}_harness_main").ok()
        main = workspace.root / f"bazel-bin/wrapped/{name}_harness_srcs/vector-main.cjs"
        assert 'import("../dist/a.js")' in main.read_text()
