"""A suite's `waivers`, and `SUITE.waive`."""

from support import write
from support.command import vector_file

BUILD = """
vector_library(name = "vectors", srcs = ["vectors.json"])
vector_adapter(name = "adapter", language = "go", main = "adapters.go", data = ["fixed.txt"])
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "go", adapter = ":adapter",
    waivers = "w.yaml",
)
vector_emit(name = "emitted", vectors = [":vectors"], language = "python", waivers = "w.yaml")
"""
ADAPTER = """package vectoradapters

import "os"

// Each byte of the file fixes one more vector.
func answer(input any, _ VectorContext) (any, error) {
	fixed, err := os.ReadFile("waived/fixed.txt")
	if int(input.(float64)) >= len(fixed) {
		return "wrong", err
	}
	return input, err
}

var VectorAdapters = map[string]VectorAdapter{"M.op": {Invoke: answer}}
"""


def test_waive_keeps_the_file_and_no_edit_of_it_runs_a_compiler(workspace):
    folder = workspace.package("waived", BUILD, {"adapters.go": ADAPTER, "fixed.txt": ""})
    vector_file(folder, "M", op=[{"name": f"v{n}", "input": n, "expected": n} for n in range(100)])
    workspace.bazel("build", "//waived:adapter").ok()
    ran = set()

    def bazel(*arguments):
        done, spawns = workspace.executed(*arguments)
        ran.update(spawn["mnemonic"] for spawn in spawns)
        return done

    waive = ("run", "//waived:suite.waive", "--", "--reason=known")
    assert "100 added" in bazel(*waive).ok().output
    bazel("test", "//waived:suite").ok()

    write(folder, {"fixed.txt": "x" * 40})
    done = bazel("test", "//waived:suite", "--test_output=all", "--test_filter=op:v3?,-op:v30")
    assert "bazel run //waived:suite.waive --\n" in done.output
    assert "0 passed, 9 failed" in done.output
    assert "0 added, 0 pinned anew, 40 removed" in bazel(*waive).ok().output
    bazel("test", "//waived:suite").ok()

    with (folder / "w.yaml").open("a") as stream:
        stream.write("  M.op:absent: gone\n")
    assert (
        'waived/w.yaml: The waiver "M.op:absent" is stale'
        in bazel("build", "//waived:suite").output
    )
    assert "1 removed" in bazel(*waive).ok().output
    assert "VectorWaivers" in ran
    assert ran <= {"VectorLower", "VectorWaivers", "VectorGate", "TestRunner"}

    workspace.bazel("build", "//waived:emitted").ok()
    stored = workspace.root / "bazel-bin/waived/emitted/vector_judge/suite/waivers.json"
    assert '"M.op:v99":{"reason":"known","observed":"wrong"}' in stored.read_text()
