"""What needs Bazel 7's built-in rules: `proto_library`, and the script that collects coverage."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from bootstrap import toolchains
from support import CHECKOUT, write
from support.bazel import Workspace
from support.suites import RIGHT, vectors_json

WORKSPACE = f"""
local_repository(name = "rules_conformance", path = "{CHECKOUT}")

load("@rules_conformance//rules:repositories.bzl", "rules_conformance_toolchains")

rules_conformance_toolchains()
"""
PROTOBUF = """
sh_binary(name = "protoc", srcs = ["protoc.sh"])
proto_library(name = "known", srcs = glob(["include/**"]), strip_import_prefix = "include")
proto_library(name = "money", srcs = ["money.proto"], deps = [":known"])
proto_library(name = "pricing", srcs = ["pricing.proto"], deps = [":known", ":money"])
vector_library(name = "vectors", srcs = ["members.txtpb", "pricing.yaml"], protos = [":pricing"])
vector_adapter(
    name = "adapter", language = "python", main = "vector_adapters.py", srcs = ["pricing.py"]
)
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "python", adapter = ":adapter"
)
"""
COVERED = f"""
load(":own_rules.bzl", "own_binary", "own_library")

sh_binary(name = "merger", srcs = ["merger.sh"])
own_library(name = "sdk", srcs = ["sdk.py"], imports = ["."])
own_library(name = "adapters", srcs = ["adapters.py"], imports = ["."], deps = [":sdk"])
vector_library(name = "vectors", srcs = ["v.json"])
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "python", adapter = ":adapters",
    binary_rule = own_binary, binary_attrs = {{"interpreter": "{Path(sys.executable).resolve()}"}},
)
"""
# Like a coverage library, it writes as the process ends.
MEASURING = """
import atexit, os, pathlib
VECTOR_ADAPTERS = {"C.op": lambda input, ctx: input}
if folder := os.environ.get("COVERAGE_DIR"):
    atexit.register(pathlib.Path(folder, "a.dat").write_text, "measured\\n")
    assert os.environ["VECTOR_CONFORMANCE_REQUESTS"].startswith(os.environ["TEST_TMPDIR"])
"""
# Bazel's own merger is a download.
MERGER = '#!/bin/sh\ncat "$COVERAGE_MANIFEST" "$COVERAGE_DIR"/*.dat >"$COVERAGE_OUTPUT_FILE"\n'


@pytest.fixture(scope="module")
def bazel_7():
    with Workspace("built-in-rules", {"WORKSPACE": WORKSPACE}, version="7") as workspace:
        yield workspace


def test_vectors_take_their_types_from_a_proto_library(bazel_7):
    example = CHECKOUT / "examples/protobuf"
    folder = bazel_7.package("examples/protobuf", PROTOBUF, copy=example)
    for source in example.glob("python/*.py"):
        shutil.copy(source, folder)
    prefix = toolchains.named("protoc").install()
    for name in re.findall(r'import "(google/.*)"', (folder / "pricing.proto").read_text()):
        write(folder, {f"include/{name}": (prefix / "include" / name).read_text()})
    write(folder, {"protoc.sh": f'#!/bin/sh\nexec {prefix}/bin/protoc "$@"\n'})
    (folder / "protoc.sh").chmod(0o755)
    done = bazel_7.test("//examples/protobuf:suite", "--proto_compiler=//examples/protobuf:protoc")
    assert set(done.ok().verdicts().values()) == {"pass"}


def test_coverage_has_the_adapters_files_and_what_the_harness_measured(bazel_7):
    files = {
        "own_rules.bzl": Path(__file__).with_name("own_rules.bzl").read_text(),
        "adapters.py": MEASURING,
        "sdk.py": "",
        "merger.sh": MERGER,
        "v.json": vectors_json(op=[RIGHT]),
    }
    (bazel_7.package("covered", COVERED, files) / "merger.sh").chmod(0o755)
    tools = [f"--coverage_{kind}_generator=//covered:merger" for kind in ("output", "report")]
    bazel_7.bazel("coverage", "//covered:suite", "--combined_report=none", *tools).ok()
    report = (bazel_7.logs("//covered:suite") / "coverage.dat").read_text().split()
    assert sorted(report) == ["covered/adapters.py", "covered/sdk.py", "measured"]
