"""A language with no built-in harness: the C++ example, which only speaks the protocol."""

import shlex
import shutil

from support import CHECKOUT, write
from support.command import call, judged, vector_file
from vector_conformance.toolchain.programs import which

EXAMPLE, QUICKSTART = CHECKOUT / "examples/custom_harness", CHECKOUT / "examples/quickstart"
OFF_BY_ONE = ("user) < flag.percent", "user) <= flag.percent")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def failed(done):
    return [id_ for id_, verdict in done.verdicts().items() if verdict != "pass"]


def compiled(source, folder):
    compiler = which("c++", "Install g++ or clang.")
    flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror"]
    call(compiler, *flags, "-o", folder / "harness", source / "harness.cc").ok()
    return shlex.quote(str(folder / "harness"))


def test_run_judges_it(tmp_path):
    harness = compiled(EXAMPLE, tmp_path)
    assert len(judged("--harness", harness, QUICKSTART / "flags.yaml").ok().results) == 11

    key = 'a"\\/\n\x00\x7f\u2028,:]} é🙂'
    write(tmp_path, {"spaced.json": '[ {"key" : "\\u00e9\\/",\n "percent": 100} ]'})
    vectors = vector_file(
        tmp_path,
        "Flags",
        enabled=[
            {"input": {"flags": [{"key": key, "percent": 100}], "user": "a"}, "expected": [key]},
            {"input": {"flags": {"$json": "spaced.json"}, "user": "a"}, "expected": ["é/"]},
            {"input": {"flags": 1, "user": "a"}, "expectedError": {}, "match": {"": "any"}},
        ],
    )
    done = judged("--harness", harness, vectors)
    assert failed(done) == ["Flags.enabled:#3"]
    assert "1 is not an array" in done.reason("Flags.enabled:#3")


def test_run_fails_a_wrong_implementation(tmp_path):
    source = shutil.copytree(EXAMPLE, tmp_path / "source")
    edit(source / "flags.h", *OFF_BY_ONE)
    done = judged("--harness", compiled(source, tmp_path), QUICKSTART / "flags.yaml")
    assert (done.status, failed(done)) == (1, ["Flags.evaluate:edge-of-rollout"])


def test_the_example_passes_under_bazel(workspace):
    done = workspace.bazel("test", "//examples/custom_harness:all").ok()
    assert "1 test passes" in done.output


def test_bazel_fails_a_wrong_implementation_and_an_absent_one(workspace):
    build = (EXAMPLE / "BUILD.bazel").read_text().partition("\n")[2]
    build = build.replace("//examples/quickstart:vectors", ":vectors")
    build += 'vector_library(name = "vectors", srcs = glob(["*.yaml"]), data = glob(["*/*.json"]))'
    files = {
        name: (QUICKSTART / name).read_text() for name in ("flags.yaml", "fixtures/flags.json")
    }
    package = workspace.package("custom_harness", build, files, copy=EXAMPLE)
    edit(package / "flags.h", *OFF_BY_ONE)
    done = workspace.test("//custom_harness:cpp")
    assert (done.status, failed(done)) == (3, ["Flags.evaluate:edge-of-rollout"]), done.output

    more = "{contract: More, operations: {op: {vectors: [{input: 1, expected: 1}]}}}"
    write(package, {"more.yaml": more})
    done = workspace.bazel("build", "//custom_harness:cpp")
    assert done.status == 1
    assert "No adapter and no waiver for More.op" in done.output
