"""`vector_parity_report`, and `record` through `bazel run`."""

import glob
import json

from support.suites import ECHO, RIGHT, suite, vectors_json


def report_of(workspace, name, *suites):
    workspace.package(name, f'vector_parity_report(name = "r", suites = {json.dumps(suites)})')
    return workspace.bazel("build", f"//{name}:r"), workspace.root / "bazel-bin" / name


PUBLIC = 'visibility = ["//visibility:public"]'


def test_a_report_is_built_though_a_suite_and_its_gate_fail(workspace):
    vectors = vectors_json(
        op=[
            {**RIGHT, "input": {"$file": "f.txt"}, "expected": "text"},
            {"name": "env", "input": {"$env": "X"}, "expected": ""},
            {**RIGHT, "name": "live", "requires": ["a:b"]},
        ],
        fresh=[RIGHT],
    )
    options = {"library": 'data = ["f.txt"]', "files": {"f.txt": "text"}, "attrs": PUBLIC}
    right = suite(workspace, "surveyed_right", vectors, **options)
    wrong = suite(
        workspace, "surveyed_wrong", vectors, ECHO.replace(": input", ": 1 / 0"), **options
    )
    done, outputs = report_of(workspace, "surveyed", right, wrong)
    done.ok()
    first, second = json.loads((outputs / "r.json").read_text())["suites"]
    assert [each["verdict"] for each in first["results"]] == ["pass", "not-run", "not-run", "fail"]
    assert "No adapter and no waiver for C.fresh" in first["problems"][-1]
    assert 'File "_main/surveyed_wrong/a.py"' in second["results"][0]["reason"]
    assert "not run in a build: the vector reads \\$env" in (outputs / "r.md").read_text()
    assert (outputs / "r.html").read_text().startswith("<!doctype html>")


def test_a_time_out_is_never_cached(workspace):
    adapter = "import time\n" + ECHO.replace(": input", ": time.sleep(60)")
    slow = suite(workspace, "slow", adapter=adapter, attrs=f"vector_timeout = 0.2, {PUBLIC}")
    done, _ = report_of(workspace, "slow_report", slow)
    assert done.status == 1
    assert "//slow:suite: C.op:one timed out, so no report is cached." in done.output


def test_record_fills_in_the_file_in_the_workspace(workspace):
    label = suite(workspace, "recorded", vectors_json(op=[{"input": [1]}]))
    assert "vector-conformance record" in workspace.bazel("build", label).output
    workspace.bazel("run", f"{label}.record").ok()
    recorded = (workspace.root / "recorded/v.json").read_text()
    assert recorded == vectors_json(op=[{"input": [1], "expected": [1]}])
    workspace.test(label).ok()


def test_runfiles_lie_where_no_wildcard_of_a_compiler_finds_them(workspace):
    label = suite(workspace, "unseen")
    workspace.bazel("build", label, f"{label}.record", "//unseen:adapter").ok()
    outputs = str(workspace.root / "bazel-bin/unseen")
    assert glob.glob("**/*.ts", root_dir=outputs, recursive=True, include_hidden=True)
    assert not glob.glob("**/*.runfiles", root_dir=outputs, recursive=True)
