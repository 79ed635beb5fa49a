"""Exchanges, the state of scenarios, and streams, in every language."""

import shutil
import sys

import pytest

from support import CHECKOUT, TESTDATA
from support.command import call, command, run
from support.probes import junit_results
from support.typescript import project_with_tools
from vector_conformance.languages import NAMES

WIRE = TESTDATA / "wire"
VECTORS = WIRE / "wire.yaml"


def adapter(language):
    (main,) = (WIRE / language).rglob("*[Aa]dapters.*")
    return main


def assert_only_the_wrong_fail(verdicts, count):
    assert verdicts == {id_: "fail" if ":wrong" in id_ else "pass" for id_ in verdicts}
    assert len(verdicts) == count


@pytest.mark.parametrize("language", NAMES)
def test_each_fault_fails_its_own_vector_and_no_other(language):
    done = run(language, adapter(language), VECTORS, "--filter=-*-late")
    assert done.problems == []
    assert_only_the_wrong_fail(done.verdicts(), 23)


@pytest.mark.parametrize("language", NAMES)
def test_a_late_request_fails_its_sender_and_no_other(language):
    done = run(language, adapter(language), VECTORS, "--filter=*-late")
    assert done.problems == []
    assert_only_the_wrong_fail(done.verdicts(), 2)
    assert "/late" in done.reason("Wire.send:wrong-late")


def test_the_example_sdk_passes_in_three_languages():
    done = command("run", cwd=CHECKOUT / "examples/sdk").ok()
    assert done.output.count("8 passed, 0 failed") == 3


@pytest.fixture
def on_time(tmp_path):
    """Under a framework, a late request can only fail the run as a whole."""
    lines = VECTORS.read_text().splitlines(keepends=True)
    (tmp_path / "v.yaml").write_text("".join(line for line in lines if "-late" not in line))
    return tmp_path


def test_under_pytest(on_time):
    shutil.copytree(WIRE / "python", on_time / "s")
    command("emit", "--language=python", "--out=s", "v.yaml", cwd=on_time).ok()
    call(sys.executable, "-m", "pytest", "--junitxml=j.xml", "s", cwd=on_time)
    results = junit_results(on_time / "j.xml")
    assert_only_the_wrong_fail({id_: each["verdict"] for id_, each in results.items()}, 24)


def test_under_node_test(on_time):
    shutil.copytree(WIRE / "typescript", project_with_tools(on_time) / "s")
    command("emit", "--language=typescript", "--out=s", "v.yaml", cwd=on_time).ok()
    reporter = ["--test-reporter=junit", "--test-reporter-destination=j.xml"]
    call("node", "--import=tsx", "--test", *reporter, "s/vector-conformance.test.ts", cwd=on_time)
    results = junit_results(on_time / "j.xml")
    assert_only_the_wrong_fail({id_: each["verdict"] for id_, each in results.items()}, 24)


def test_under_go_test(on_time):
    shutil.copytree(WIRE / "go", on_time, dirs_exist_ok=True)
    command("emit", "--language=go", "--out=s", "v.yaml", cwd=on_time).ok()
    lines = call("go", "test", "-v", "./s", cwd=on_time).output.splitlines()
    ends = [line.split() for line in lines if line.startswith("    --- ")]
    assert_only_the_wrong_fail({name: word[:-1].lower() for _, word, name, _ in ends}, 24)
