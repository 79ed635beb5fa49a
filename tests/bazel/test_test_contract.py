"""A suite behaves as any Bazel test does."""

import json
import shlex
import uuid
from xml.etree import ElementTree

from support import CHECKOUT, probes, write
from support.command import command
from support.suites import ECHO, RIGHT, suite, vectors_json


def test_each_vector_is_a_junit_case_in_one_shard(workspace):
    vectors = [{**RIGHT, "name": f"v{n}"} for n in range(4)] + [{**RIGHT, "expected": 2}]
    adapter = ECHO + "VECTOR_WAIVERS = {'C.op:one': 'known gap'}"
    label = suite(workspace, "sharded", vectors_json(op=vectors), adapter, "shard_count = 6")
    workspace.bazel("test", label).ok()
    reports = [ElementTree.parse(path) for path in workspace.logs(label).glob("shard_*/test.xml")]
    cases = {case.get("name"): case for report in reports for case in report.iter("testcase")}
    assert len(reports) == 6
    assert sorted(cases) == ["C.op:one", "C.op:v0", "C.op:v1", "C.op:v2", "C.op:v3"]
    assert cases["C.op:one"].find("skipped").get("message") == "waived: known gap"


def test_one_wrong_character_turns_one_suite_red_with_a_command_to_rerun(workspace):
    quickstart = CHECKOUT / "examples/quickstart"
    files = {
        str(path.relative_to(quickstart)): path.read_text().replace("//examples/quickstart", "//q")
        for pattern in ("*.*", "fixtures/*", "python/*.*", "typescript/*.*")
        for path in quickstart.glob(pattern)
    }
    files["BUILD.bazel"] = files["BUILD.bazel"].partition("\nvector_parity_report(")[0]
    files["BUILD.bazel"] = files["BUILD.bazel"].replace("//examples:", "//q:")
    files["python/flags.py"] = files["python/flags.py"].replace("user) < flag", "user) <= flag")
    write(workspace.root / "q", files)
    done = workspace.bazel("test", "//q/...", "--test_output=errors")
    assert "1 test passes and 1 fails locally" in done.output
    assert (
        "FAIL Flags.evaluate:edge-of-rollout\n"
        "  differs at /on\n    - expected: false\n    + observed: true\n"
    ) in done.output
    rerun = shlex.split(done.output.partition("rerun: bazel ")[2].splitlines()[0])
    assert "0 passed, 1 failed" in workspace.bazel(*rerun, "--test_output=errors").output


def test_a_filter_that_matches_nothing_fails(workspace):
    done = workspace.test(suite(workspace, "filtered"), "--test_filter=C.absent")
    assert done.status == 3
    assert "matches no vector" in done.problems[0]


def test_editing_a_vector_runs_no_compiler_and_no_gate(workspace):
    label = suite(workspace, "edited")
    workspace.bazel("test", label).ok()
    fresh = str(uuid.uuid4())
    edited = vectors_json(op=[{**RIGHT, "input": fresh, "expected": fresh}])
    write(workspace.root, {"edited/v.json": edited})
    done, spawns = workspace.executed("test", label)
    done.ok()
    assert sorted(spawn["mnemonic"] for spawn in spawns) == ["TestRunner", "VectorLower"]


def test_data_env_and_fixtures_arrive_under_awkward_names(workspace):
    build = """
genrule(name = "made", srcs = ["é t.in"], outs = ["made/é v.json"], cmd = 'cp "$<" "$@"')
genrule(name = "fixture", outs = ["made/ü f.txt"], cmd = 'printf made > "$@"')
vector_library(name = "vectors", srcs = [":made"], data = [":fixture"])
vector_adapter(name = "adapter", language = "python", main = "a.py", data = ["own.txt"])
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "python", adapter = ":adapter",
    data = ["data.txt"], env = {"DATA": "$(rootpath data.txt)", "WORD": "it's $$5"},
    size = "medium", tags = ["team"],
)
"""
    adapter = (
        "import os\nLOADED = [open(os.environ['DATA']).read(), open('awkward/own.txt').read()]\n"
        "VECTOR_ADAPTERS = {'C.op': lambda input, ctx: input + LOADED}"
    )
    vector = {
        "input": [{"$file": "ü f.txt"}, {"$env": "WORD"}],
        "expected": ["made", "it's $5", "data", "own"],
    }
    files = {"é t.in": vectors_json(op=[vector]), "a.py": adapter, "data.txt": "data"}
    workspace.package("awkward", build, {**files, "own.txt": "own"})
    assert workspace.test("//awkward:suite").ok().verdicts() == {"C.op:#1": "pass"}
    assert (
        "//awkward:suite"
        in workspace.bazel("query", "attr(tags, team, tests(//awkward:all))").output
    )


def test_an_incompatible_suite_is_skipped_whole(workspace):
    attrs = 'target_compatible_with = ["@platforms//:incompatible"]'
    suite(workspace, "incompatible", adapter="broken(", attrs=attrs)
    assert "SKIPPED" in workspace.bazel("test", "//incompatible:all").output


def test_a_changed_env_value_reruns_the_test(workspace):
    vector = {"input": {"$env": "TOKEN"}, "expected": "right"}
    label = suite(workspace, "env", vectors_json(op=[vector]), attrs='env_inherit = ["TOKEN"]')
    workspace.test(label, env={"TOKEN": "right"}).ok()
    assert "(cached)" in workspace.test(label, env={"TOKEN": "right"}).ok().output
    assert workspace.test(label, env={"TOKEN": "wrong"}).status == 3


def test_a_live_suite_is_never_cached(workspace, tmp_path):
    switch = tmp_path / "on"
    probe = f"import os\nVECTOR_CAPABILITIES = {{'a:b': lambda ctx: os.path.exists('{switch}')}}\n"
    vectors = vectors_json(op=[{**RIGHT, "expected": 2, "requires": ["a:b"]}])
    label = suite(workspace, "live", vectors, probe + ECHO, 'live = True, tags = ["no-sandbox"]')
    cache = f"--disk_cache={tmp_path / 'cache'}"
    assert workspace.test(label, cache).ok().verdicts() == {"C.op:one": "unavailable"}
    switch.touch()
    assert workspace.test(label, cache).verdicts() == {"C.op:one": "fail"}


def test_the_probe_gets_its_verdicts_and_an_exit_cannot_pass(workspace):
    build = """
vector_library(name = "vectors", srcs = glob(["*.json"]), data = glob(["fixtures/*"]))
vector_adapter(name = "adapter", language = "python", main = "a.py")
vector_conformance_suite(
    name = "suite", vectors = [":vectors"], language = "python", adapter = ":adapter", live = True,
    env_inherit = ["PROBE_VALUE", "PROBE_NEVER_SET"], vector_timeout = 2,
)
"""
    workspace.package("probe", build, {"a.py": probes.probe("python").read_text()}, probes.VERDICTS)
    done = workspace.test("//probe:suite", env=probes.ENV)
    probes.assert_wanted(done.results, probes.VALUES, "python")
    probes.assert_wanted(done.results, probes.FAULTS, "python")


def test_vector_emit_gives_the_files_of_the_command(workspace):
    build = """
vector_library(name = "vectors", srcs = ["v.json"])
vector_emit(name = "suite", vectors = [":vectors"], language = "python", adapter_path = "sdk.a")
"""
    folder = workspace.package("emitted", build, {"v.json": vectors_json(op=[RIGHT])})
    workspace.bazel("build", "//emitted:suite").ok()
    arguments = ["--language=python", "--adapter-path=sdk.a", "--out=suite", "v.json"]
    command("emit", *arguments, cwd=folder).ok()
    built = workspace.root / "bazel-bin/emitted/suite"
    for name in json.loads((folder / "suite/vector_judge/emitted.json").read_text()):
        assert (built / name).read_bytes() == (folder / "suite" / name).read_bytes(), name
