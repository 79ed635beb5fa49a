"""examples/pants, under real Pants."""

import re
import shlex

from support.pants import EXAMPLE, Project, log_of, outcomes

PYTHON, TYPESCRIPT, GO = SUITES = [f"{name}:conformance" for name in ("python", "typescript", "go")]
NEW_OPERATION = """
  bump:
    vectors:
      - {name: patch, input: 1.2.3, expected: 1.2.4}
  latest:"""


def test_the_example_passes_and_reruns_only_what_changed(tmp_path):
    project = Project(tmp_path)
    done = project.test("::").ok()
    assert outcomes(done) == dict.fromkeys(SUITES, "succeeded")
    assert all("4 passed, 0 failed" in log_of(done, suite) for suite in SUITES)

    assert outcomes(project.test("::").ok()) == dict.fromkeys(SUITES, "cached")

    # No suite names this file: Pants infers it from the adapter's imports.
    project.edit("python/versions.py", "max(", "min(")
    project.edit("go/versions/versions.go", "newest) > 0", "newest) != 0")
    done = project.test("::")
    assert outcomes(done) == {PYTHON: "failed", TYPESCRIPT: "cached", GO: "failed"}
    assert all("FAIL Versions.latest:from-a-file" in log_of(done, each) for each in (PYTHON, GO))


def test_a_new_operation_fails_in_every_language(tmp_path):
    project = Project(tmp_path)
    project.edit("vectors/versions.yaml", "\n  latest:", NEW_OPERATION)
    done = project.test("::")
    assert done.status == 1
    assert outcomes(done) == dict.fromkeys(SUITES, "failed")
    for suite in SUITES:
        assert re.search(r"^ERROR .*Versions\.bump", log_of(done, suite), re.M), done.output
        assert "4 passed, 1 failed" in log_of(done, suite)


def test_a_missing_adapter_target_stops_pants_before_any_test(tmp_path):
    project = Project(tmp_path)
    project.edit("python/BUILD.pants", 'name="adapter"', 'name="renamed"')
    done = project.test("::")
    assert done.status == 1
    assert "python:adapter" in done.output
    assert "does not exist" in done.output
    assert "Completed: Test" not in done.output


def test_a_wrong_result_reads_as_under_bazel(tmp_path, workspace):
    project = Project(tmp_path)
    project.edit("typescript/versions.ts", "parse(version)[0]", "parse(version)[1]")
    workspace.package(
        "pants_vectors",
        'vector_library(name = "vectors", srcs = ["versions.yaml"], data = glob(["fixtures/*"]),'
        ' visibility = ["//visibility:public"])',
        copy=EXAMPLE / "vectors",
    )
    build = (EXAMPLE / "typescript/BUILD.pants").read_text()
    build = build.replace("//vectors", "//pants_vectors:vectors")
    workspace.package("pants_typescript", build, copy=project.root / "typescript")

    def failure(log):
        return re.search(r"^FAIL .*?^  in: ", log, re.M | re.S)[0]

    log = log_of(project.test(TYPESCRIPT), TYPESCRIPT)
    assert failure(log) == failure(workspace.test("//pants_typescript:conformance").output)
    assert "Versions.latest:from-a-file" in failure(log)
    assert "/major" in failure(log)

    variable, *command = shlex.split(re.search(r"rerun: (.*)", log)[1])
    assert command[:2] == ["pants", "test"]
    again = project.test(*command[2:], env=dict([variable.split("=", 1)]))
    assert "0 passed, 1 failed" in log_of(again, TYPESCRIPT)
