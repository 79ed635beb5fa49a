"""The steps of a verdict, against a harness that answers what each vector tells it to."""

import json
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from support import TESTDATA, write
from support.command import command, judged, vector_file
from support.processes import wait_until
from vector_conformance.core.errors import InputError
from vector_conformance.core.plan import read_library, write_library
from vector_conformance.judge.harness.process import HarnessProcess
from vector_conformance.judge.suite import Settings, run_suite
from vector_conformance.sources.lowering import Lowering

PUPPET = [sys.executable, "-IS", str(TESTDATA / "puppet.py")]
HARNESS = f"--harness={' '.join(PUPPET)}"
ANY_ERROR = {"expectedError": {}, "match": {"": "any"}}
RIGHT = {"input": {"value": 1}, "expected": 1}
HANG = {"input": {"do": "hang"}, "expected": 1}


@pytest.fixture
def judge(tmp_path):
    def run(vectors, hello=None, other=(), **settings):
        operations = {"op": vectors, "other": list(other)} if other else {"op": vectors}
        plan = Lowering().plan([str(vector_file(tmp_path, "M", **operations))])
        harness = HarnessProcess([*PUPPET, json.dumps(hello or {})])
        return run_suite(plan, harness, Settings(**settings))

    return run


def verdicts(outcome):
    return [result.verdict for result in outcome.results]


def test_a_stale_waiver_fails(judge):
    vectors = [{**RIGHT, "name": "fixed"}, {**RIGHT, "name": "gap", "expected": 2}]
    outcome = judge(vectors, {"waivers": {"M.op:fixed": "old", "M.op:gap": "known"}})
    assert (verdicts(outcome), outcome.green) == (["fail", "waived"], False)


@pytest.mark.parametrize("rules", [{}, {"match": {"": "any"}}])
def test_a_value_is_no_error_and_an_error_is_no_value(judge, rules):
    vectors = [
        {"input": {kind: {"message": "m"}}, key: {"message": "m"}, **rules}
        for kind in ("value", "error")
        for key in ("expected", "expectedError")
    ]
    assert verdicts(judge(vectors)) == ["pass", "fail", "fail", "pass"]


@pytest.mark.parametrize("lost", [1, 2, 3])
def test_a_truncated_plan_is_refused(tmp_path, lost):
    library = Lowering().library([str(vector_file(tmp_path, "M", op=[RIGHT] * 3))])
    index, cases = tmp_path / "index", tmp_path / "cases"
    write_library(library, index, cases)
    cases.write_bytes(b"".join(cases.read_bytes().splitlines(keepends=True)[:-lost]))
    with pytest.raises(InputError, match=f"{3 - lost} cases for 3 vectors"):
        read_library(index, cases)


def test_a_predicate_must_give_a_boolean(judge):
    answers = [True, False, 1, 0, "true", None, [True]]
    vectors = [{**RIGHT, "requires": ["a:b"], "probe": {"value": each}} for each in answers]
    assert verdicts(judge(vectors)) == ["pass", "unavailable", *["fail"] * 5]


@pytest.mark.parametrize(
    ("raised", "verdict"),
    [
        ([{"class": "builtins.KeyError"}], "fail"),
        ([{"class": "builtins.ValueError"}], "pass"),
        ([{"class": "sdk.KeyError"}], "pass"),
        ([{"class": "builtins.ExceptionGroup"}, {"class": "builtins.IndexError"}], "fail"),
        ([{"class": "globalThis.RangeError", "message": "Division by zero"}], "fail"),
        ([{"class": "globalThis.RangeError", "message": "percent is over 100"}], "pass"),
        ([{"class": "java.lang.AssertionError"}], "fail"),
        ("builtins.KeyError", "fail"),
        ([], "pass"),
    ],
)
def test_the_table_decides_what_is_a_bug(judge, raised, verdict):
    vector = {"input": {"raised": raised, "error": {"message": "m"}}, **ANY_ERROR}
    assert verdicts(judge([vector])) == [verdict]


@pytest.mark.parametrize("act", ["stray", "stray-at-exit", "crash-the-next"])
def test_a_background_failure_fails_the_suite_and_no_vector(judge, act):
    guilty = {"input": {"do": act, "value": 1}, "expected": 1}
    outcome = judge([guilty, RIGHT, RIGHT])
    assert verdicts(outcome) == ["pass"] * 3
    (problem,) = outcome.problems
    assert "in the background" in problem

    waived = judge([guilty, {**RIGHT, "name": "b", "expected": 2}], {"waivers": {"M.op:b": "gap"}})
    assert (verdicts(waived), waived.green) == (["pass", "waived"], False)


def test_an_operation_that_only_hangs_is_given_up(judge):
    vectors = [{**HANG, "name": f"v{n}"} for n in range(200)]
    outcome = judge(
        vectors, {"waivers": {"M.op:v0": "gap", "M.op:v9": "gap"}}, [RIGHT], timeout=0.5
    )
    assert verdicts(outcome) == ["waived", *["fail"] * 199, "pass"]
    assert outcome.results[3].reason.startswith("timed out")
    assert outcome.results[4].reason == "not run: M.op timed out 3 times in a row"


def test_verdicts_are_kept_at_a_deadline(judge):
    outcome = judge([RIGHT, HANG, RIGHT], deadline=time.monotonic() + 2)
    assert verdicts(outcome) == ["pass", "fail", "fail"]
    assert outcome.problems[0].endswith("time-out, while M.op:#2 was running.")


def test_failures_show_as_they_come_and_sigterm_keeps_the_verdicts(tmp_path):
    path = vector_file(tmp_path, "M", op=[RIGHT, {**RIGHT, "expected": 2}, HANG, RIGHT])
    arguments = ["vector-conformance", "run", HARNESS, "--results=r.json", "--junit=j.xml", path]
    log = tmp_path / "log"
    with log.open("w") as out, subprocess.Popen(arguments, cwd=tmp_path, stdout=out) as process:
        wait_until(lambda: "FAIL M.op:#2" in log.read_text(), "the first failure")
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 143
    assert "stopped by SIGTERM, while M.op:#3 was running" in log.read_text()
    results = json.loads((tmp_path / "r.json").read_text())
    assert [each["verdict"] for each in results["results"]] == ["pass", "fail", "fail", "fail"]
    assert results["partial"]
    assert ElementTree.parse(tmp_path / "j.xml").find("testsuite").get("failures") == "3"


@pytest.mark.parametrize(
    ("option", "variable", "verdict", "unknown"),
    [
        ("a:b", "", "fail", []),
        ("", " c:d , a:b ", "fail", []),
        ("c:d,a:b", "", "fail", []),
        ("c:d", "", "unavailable", []),
        ("a:bb", "b", "unavailable", ["a:bb", "b"]),
    ],
)
def test_a_must_have_token_must_be_known(tmp_path, option, variable, verdict, unknown):
    path = vector_file(
        tmp_path, "M", op=[{**RIGHT, "requires": ["a:b"], "probe": {"value": False}}]
    )
    env = {"VECTOR_CONFORMANCE_MUST_HAVE": variable}
    done = judged(HARNESS, f"--must-have={option}", path, env=env)
    assert done.verdicts() == {"M.op:#1": verdict}
    assert [problem.split('"')[1] for problem in done.problems] == unknown


@pytest.mark.parametrize("mistake", [["absent.json"], ["--adapter=absent.py"], ["--language=x"]])
def test_a_run_that_stops_early_leaves_no_old_results(tmp_path, mistake):
    path = vector_file(tmp_path, "M", op=[RIGHT])
    arguments = [HARNESS, "--results=r.json", "--junit=j.xml", path]
    command("run", *arguments, cwd=tmp_path).ok()
    assert command("run", *mistake, *arguments, cwd=tmp_path).status == 2
    assert [each.name for each in tmp_path.iterdir()] == [path.name]


def test_only_our_own_files_are_withdrawn(tmp_path):
    write(tmp_path, {"v.yaml": "contract: M"})
    assert command("run", HARNESS, "--junit", "v.yaml", cwd=tmp_path).status == 2
    assert (tmp_path / "v.yaml").read_text() == "contract: M"


def test_every_waiver_line_is_printed_and_an_unset_variable_is_named(tmp_path):
    wrong = {"input": {"value": {"$env": "NEVER_SET"}}}
    vectors = [{**wrong, "name": f"v{n}", "expected": n} for n in range(60)]
    output = judged(HARNESS, vector_file(tmp_path, "M", op=vectors)).output
    assert output.count('": "why, and a link to the issue"') == 60
    assert "NEVER_SET is not set" in output
