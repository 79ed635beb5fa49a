"""`jobs` on a suite."""

from support.suites import suite, vectors_json

# Each call waits for the other two.
MEETING = """
import os, pathlib, time

def meet(input, ctx):
    folder = pathlib.Path(os.environ["TEST_TMPDIR"])
    (folder / f"met-{input}").touch()
    while len(list(folder.glob("met-*"))) < 3:
        time.sleep(0.01)
    return input

VECTOR_ADAPTERS = {"C.op": meet}
"""


def test_vectors_run_side_by_side(workspace):
    vectors = vectors_json(op=[{"input": n, "expected": n} for n in range(3)])
    label = suite(workspace, "jobs", vectors, MEETING, attrs="jobs = 3")
    assert "3 passed" in workspace.bazel("test", "--test_output=all", label).ok().output
