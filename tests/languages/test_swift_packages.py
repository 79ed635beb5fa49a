"""Swift in a SwiftPM package, and under XCTest."""

import re

import pytest

from support import TESTDATA, offers, probes, write
from support.command import call, command, run, vector_file

MANIFEST = """// swift-tools-version: 6.0
import PackageDescription

let package = Package(name: "NAME", REST)
"""

SDK = """dependencies: [.package(path: "../base")], targets: [
  .target(name: "Sdk", dependencies: [.product(name: "Base", package: "base")]),
  .testTarget(name: "SdkTests", dependencies: ["Sdk"], swiftSettings: [.define("TESTING")]),
]"""

BASE = 'products: [.library(name: "Base", targets: ["Base"])], targets: [.target(name: "Base")]'

ADAPTER = """
@testable import Sdk

#if TESTING
enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] { ["C.op": VectorAdapter { _, _ in both() }] }
}
#endif
"""

LATE = TESTDATA / "failures/swift/Adapters.swift"
OWN_MAIN = "import XCTest\nXCTMain([testCase(VectorConformanceTests.allTests)])\n"

_CASE = re.compile(
    r"^Test Case 'VectorConformanceTests\.(?!testVectors)([^\n]*)' started[^\n]*\n(.*?)"
    r"Test Case 'VectorConformanceTests\.\1' (pass|fail|skip)",
    re.MULTILINE | re.DOTALL,
)


def manifest(name, rest):
    return MANIFEST.replace("NAME", name).replace("REST", rest)


def xctest_results(done):
    cases = _CASE.findall(done.output)
    return {id_: probes.framework_result(outcome, text) for id_, text, outcome in cases}


def test_run_builds_the_adapter_as_a_part_of_its_package(tmp_path):
    files = {
        "base/Package.swift": manifest("Base", BASE),
        "base/Sources/Base/Base.swift": "public func base() -> Int { 1 }",
        "the sdk/Package.swift": manifest("Sdk", SDK),
        "the sdk/Sources/Sdk/Sdk.swift": "import Base\nfunc both() -> [Int] { [base(), 2] }",
        "the sdk/Tests/SdkTests/Adapters.swift": ADAPTER,
        "the sdk/Tests/SdkTests/SdkTests.swift": "import XCTest\nclass SdkTests: XCTestCase {}",
    }
    projects = write(tmp_path / "projects", files)
    before = sorted(projects.rglob("*"))
    vectors = vector_file(tmp_path, "C", op=[{"input": 0, "expected": [1, 2]}])
    main = projects / "the sdk/Tests/SdkTests/Adapters.swift"
    run("swift", main, vectors).ok()
    write(projects, {"base/Sources/Base/Base.swift": "public func base() -> Int { 3 }"})
    assert run("swift", main, vectors).verdicts() == {"C.op:#1": "fail"}
    assert sorted(projects.rglob("*")) == before


def emit(folder, *vectors):
    command("emit", "--language=swift", "--out=Tests/Suite", *vectors, cwd=folder).ok()


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """A package in Swift 6 mode whose one test target holds the probe adapter."""
    targets = 'targets: [.testTarget(name: "Suite", exclude: ["vector_judge"])]'
    files = {
        "Package.swift": manifest("Probe", targets),
        "Tests/Suite/Adapters.swift": probes.probe("swift").read_text(),
    }
    folder = write(tmp_path_factory.mktemp("xctest"), files)
    emit(folder, probes.VALUES)
    assert "warning" not in call("swift", "build", "--build-tests", cwd=folder).ok().output
    return folder


def swift_test(package, env=None):
    env = {**probes.ENV, **(env or {})}
    return call("swift", "test", "--disable-swift-testing", cwd=package, env=env)


def test_each_vector_gets_its_wanted_verdict_under_swift_test(package):
    emit(package, probes.VALUES)
    done = swift_test(package)
    assert done.status == 1
    results = xctest_results(done)
    assert results["registry"]["verdict"] == "pass"
    probes.assert_wanted(results, probes.VALUES, "swift")
    emitted = sorted(package.glob("Tests/Suite/Vector*.swift"))
    call("swift", "format", "lint", "--strict", *emitted).ok()


def test_a_rerun_sees_an_edit_of_a_vector_a_fixture_or_a_variable(package):
    def emit_one(expected):
        vector = {"input": [{"$file": "a.txt"}, {"$env": "WORD"}], "expected": expected}
        skipped = {"input": 1, "expected": 1, "requires": ["probe:off-a"]}
        vectors = vector_file(package, "Probe", echo=[vector, skipped])
        emit(package, "--other-vectors", probes.VALUES, vectors)

    write(package, {"a.txt": "a"})
    emit_one(["a", "b"])
    swift_test(package, {"WORD": "b"}).ok()
    assert swift_test(package, {"WORD": "c"}).status == 1
    emit_one(["a", "c"])
    swift_test(package, {"WORD": "c"}).ok()
    write(package, {"a.txt": "edited"})
    assert swift_test(package, {"WORD": "c"}).status == 1


def test_a_lost_judge_or_an_early_exit_is_a_failure(package):
    vectors = vector_file(package, "Fault", misbehave=[{"input": "exit-zero", "expected": 1}])
    emit(package, "--other-vectors", probes.FAULTS, vectors)
    done = swift_test(package)
    assert done.status == 1
    assert "The adapter ended the process" in done.output

    dying = """#!/bin/sh\nread hello\necho '{"type":"suite","tests":["registry"]}'\nread run\n"""
    (write(package, {"dying": dying}) / "dying").chmod(0o755)
    for python, cause in (("absent", "did not start"), (package / "dying", "has ended")):
        done = swift_test(package, {"VECTOR_CONFORMANCE_PYTHON": str(python)})
        assert done.status == 1
        assert cause in done.output


def test_a_judge_that_fails_after_the_last_vector_fails_swift_test(package):
    optional = {"input": 1, "expected": 1, "optionalFeatures": ["extra"]}
    write(package, {"waivers.yaml": "unsupported: {extra: Not here}"})
    vectors = vector_file(package, "Probe", echo=[optional])
    emit(package, "--waivers=waivers.yaml", "--other-vectors", probes.VALUES, vectors)
    done = swift_test(package)
    assert {each["verdict"] for each in xctest_results(done).values()} == {"pass"}
    assert done.status == 1
    assert "is stale: all of its vectors pass" in done.output


def test_a_trap_after_the_last_vector_fails_swift_test(package):
    write(package, {"Tests/Suite/Adapters.swift": LATE.read_text()})
    emit(package, vector_file(package, "C", act=[{"input": "late-task", "expected": "ok"}]))
    done = swift_test(package, {"SWIFT_BACKTRACE": "enable=no"})
    write(package, {"Tests/Suite/Adapters.swift": probes.probe("swift").read_text()})
    assert done.status == 1
    assert "Fatal error: left behind" in done.output


def test_a_main_of_ones_own_can_run_one_vector_and_needs_the_adapter(tmp_path):
    emit(tmp_path, probes.VALUES)
    sources = [write(tmp_path, {"main.swift": OWN_MAIN}) / "main.swift"]
    sources += tmp_path.glob("Tests/Suite/*.swift")
    compile_ = ["swiftc", "-wmo", "-module-name", "Suite", "-o", tmp_path / "suite", *sources]
    assert "cannot find type 'VectorAdapters'" in call(*compile_).output
    call(*compile_, "-warnings-as-errors", probes.probe("swift")).ok()
    done = call(tmp_path / "suite", "Suite.VectorConformanceTests/Probe.later:value").ok()
    assert "Executed 1 test" in done.output
    assert xctest_results(done) == {"Probe.later:value": {"verdict": "pass", "reason": ""}}

    emit(tmp_path, vector_file(tmp_path, "Probe", echo=offers.VECTORS))
    kept = ",".join(f"Suite.VectorConformanceTests/Probe.echo:{name}" for name in offers.KEPT)
    done = call(tmp_path / "suite", kept).ok()
    offers.assert_only_the_kept_passed(xctest_results(done), "Probe.echo")
