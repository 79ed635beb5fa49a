"""Go, Rust and Swift run the file that was chosen, as it is now."""

import os

import pytest

from support import write
from support.command import run, vector_file

GO = """package adapters

var VectorAdapters = map[string]Adapter{"C.op": {Invoke: func(any, Context) (any, error) {
    return ANSWER, nil
}}}
"""
RUST = """use vector_support::Adapter;
pub fn adapters() -> [(&'static str, Adapter); 1] {
    [("C.op", Adapter::sync(|_, _| Ok(ANSWER.into())))]
}
"""
SWIFT = """enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] { ["C.op": VectorAdapter { _, _ in ANSWER }] }
}
"""


def answering(template, answer):
    return template.replace("ANSWER", str(answer))


def write_with_a_fixed_time(folder, files):
    """Writes files as unpacking a reproducible archive does."""
    write(folder, files)
    for name in files:
        os.utime(folder / name, (1e9, 1e9))


@pytest.fixture
def vectors(tmp_path):
    return vector_file(tmp_path, "C", op=[{"input": 0, "expected": 1}])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("old.go", f"//go:build ignore\n\n{GO}"),
        ("adapters_plan9.go", GO),
        ("adapters_test.go", GO),
        ("_draft.go", GO),
    ],
    ids=["constraint", "platform", "test", "underscore"],
)
def test_a_go_file_outside_the_build_is_refused(tmp_path, vectors, name, text):
    write(tmp_path, {"right_one.go": answering(GO, 1), name: answering(text, 2)})
    done = run("go", tmp_path / name, vectors)
    assert done.status != 0
    assert f"{name} out of package adapters" in done.output
    run("go", tmp_path / "right_one.go", vectors).ok()


def test_a_swift_file_without_the_registry_is_refused(tmp_path, vectors):
    other = answering(SWIFT, 2).replace("enum VectorAdapters", "// enum VectorAdapters\nenum Mine")
    write(tmp_path, {"Right.swift": answering(SWIFT, 1), "Mine.swift": other})
    done = run("swift", tmp_path / "Mine.swift", vectors)
    assert done.status == 2
    assert "Mine.swift neither declares nor extends `VectorAdapters`" in done.output


def test_go_sees_a_swap_of_build_constraints_that_keeps_sizes_and_times(tmp_path, vectors):
    def run_with(one, two):
        files = {"go.mod": "module example.com/sdk\n\ngo 1.21\n", "a.go": answering(GO, "answer")}
        for number, tag in ((1, one), (2, two)):
            files[f"n{number}.go"] = (
                f"//go:build {tag}\n\npackage adapters\nconst answer = {number}"
            )
        write_with_a_fixed_time(tmp_path / "sdk", files)
        return run("go", tmp_path / "sdk/a.go", vectors)

    run_with("go1.1", "never").ok()
    assert run_with("never", "go1.1").verdicts() == {"C.op:#1": "fail"}


def test_swiftpm_sees_an_edit_of_a_c_header_that_keeps_its_size_and_time(tmp_path, vectors):
    targets = '.target(name: "Core"), .testTarget(name: "Suite", dependencies: ["Core"])'
    files = {
        "Package.swift": "// swift-tools-version: 6.0\nimport PackageDescription\n"
        f'let package = Package(name: "Sdk", targets: [{targets}])',
        "Sources/Core/include/core.h": "int answer(void);",
        "Sources/Core/core.c": '#include "value.h"\nint answer(void) { return VALUE; }',
        "Tests/Suite/Adapters.swift": "import Core\n" + answering(SWIFT, "answer()"),
    }
    package = write(tmp_path / "my sdk", files)
    for value, verdict in ((1, "pass"), (2, "fail")):
        write_with_a_fixed_time(package, {"Sources/Core/value.h": f"#define VALUE {value}\n"})
        done = run("swift", package / "Tests/Suite/Adapters.swift", vectors)
        assert done.verdicts() == {"C.op:#1": verdict}, done.output


@pytest.mark.parametrize(
    ("language", "main", "template"),
    [("go", "a.go", GO), ("rust", "a.rs", RUST), ("swift", "A.swift", SWIFT)],
    ids=["go", "rust", "swift"],
)
def test_bazel_runs_the_own_adapter_of_a_package_with_an_awkward_name(
    workspace, language, main, template
):
    build = f"""
vector_library(name = "vectors", srcs = ["v.yaml"])
vector_adapter(name = "adapter", language = "{language}", main = "{main}")
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "{language}", adapter = ":adapter"
)"""
    text = "contract: C\noperations: {op: {vectors: [{input: 0, expected: 7}]}}\n"
    package = f"test/{language}/v1.0"
    workspace.package(package, build, {main: answering(template, 7), "v.yaml": text})
    workspace.bazel("test", f"//{package}:suite").ok()
