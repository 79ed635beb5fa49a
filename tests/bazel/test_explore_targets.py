"""`REPORT.explore` and `REPORT.ask`."""

import json

from support.suites import ECHO, suite, vectors_json

PUBLIC = 'visibility = ["//visibility:public"]'


def test_explore_and_ask_run_every_suite_of_a_report(workspace):
    vectors = vectors_json(op=[{"input": {"$file": "f.txt"}, "expected": "text"}])
    options = {"library": 'data = ["f.txt"]', "files": {"f.txt": "text"}}
    lossy = "import os\n" + ECHO.replace(": input", ": input.replace(os.environ['DROP'], '')")
    attrs = PUBLIC + ', implementation = "lossy", env = {"DROP": "*"}'
    suites = [
        suite(workspace, "explored_whole", vectors, attrs=PUBLIC, **options),
        suite(workspace, "explored_lossy", vectors, lossy, attrs, **options),
    ]
    workspace.package("explored", f'vector_parity_report(name="r", suites={json.dumps(suites)})')
    arguments = ["--inputs=600", "--out=explored/found.json"]
    done = workspace.bazel("run", "//explored:r.explore", "--", *arguments)
    assert done.status == 1, done.output
    written = json.loads((workspace.root / "explored/found.json").read_text())
    (found,) = written["operations"]["op"]["vectors"]
    assert found["x-answers"] == {"python": {"expected": "*"}, "lossy": {"expected": ""}}
    done = workspace.bazel("run", "//explored:r.ask", "--", "C.op", '"a*"')
    assert 'python  "a*"\nlossy   "a"\n' in done.output
