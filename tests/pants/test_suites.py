"""What enters Pants' cache key, and what a suite refuses. The tests share their runs of Pants."""

import pytest

from support import TESTDATA
from support.pants import Project, log_of, outcomes

pytestmark = pytest.mark.xdist_group("pants-suites")

AWKWARD = 'it\'s "$(exit 1)" {chroot}\nzoë'
CHECK = 'test "$0" = "$TEXT" && test "$0" != "${0#*chroot}" && s/harness.py'
BUILD = f"""
def suite(name, source, data=(), harness="harness.py", **options):
    vector_library(name=name + "_vectors", srcs=source.split(), data=data)
    vectors = [":" + name + "_vectors"]
    vector_conformance_suite(name, vectors, "miniature", harness=harness, **options)

suite("fixture", "fixture.yaml", data=["act.txt"])
suite("undeclared_fixture", "fixture.yaml")
suite("missing_source", "plain.yaml absent.yaml")
suite("inherited", "env.yaml", env_inherit=["ACT"], upload_env=True)
suite("undeclared_env", "env.yaml")
suite("undeclared_live", "requires.yaml")
suite("waived", "wrong.yaml", waivers="waivers.yaml")
suite("live", "plain.yaml", live=True)

shell_command(name="generated", command="echo 'op: 1' > made.yaml", output_files=["made.yaml"])
suite("generated_source", "plain.yaml :generated")

files(name="programs", sources=["harness.py"])
suite(
    "text",
    "plain.yaml",
    harness=":programs",
    harness_command=["sh", "-c", {CHECK!r}, {AWKWARD!r}],
    env={{"TEXT": {AWKWARD!r}}},
)

suite(
    "served",
    "plain.yaml",
    harness_command=["sh", "-c", "python3 s/fetch.py && s/harness.py"],
    server="fetch.py",
    server_command=["sh", "-c", "exec python3 -m http.server --bind 127.0.0.1 $PORT"],
)

vector_library(name="exchanges", srcs=["exchanges.yaml"])
vector_conformance_suite(
    "service",
    [":exchanges"],
    server="act.txt",
    server_command=["sh", "-c", "exec python3 -m http.server --bind 127.0.0.1 $PORT"],
)

vector_conformance_suite("not_vectors", [":programs"], "miniature", harness="harness.py")
vector_conformance_suite("not_an_adapter", [":live_vectors"], "go", adapter=":programs")
"""
EXCHANGE = "{request: {method: GET, path: /s/act.txt}, response: {status: 200, text: right}}"
FETCH = """import os, urllib.request
urllib.request.urlopen(os.environ["VECTOR_CONFORMANCE_SERVER_URL"] + "/s/plain.yaml")
"""


def vectors(fields):
    return f"contract: M\noperations:\n  op:\n    vectors:\n      - {{expected: 1, {fields}}}\n"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    files = {
        "s/BUILD": BUILD,
        "s/harness.py": "#!/usr/bin/env python3\n" + (TESTDATA / "miniature.py").read_text(),
        "s/fetch.py": FETCH,
        "s/act.txt": "right",
        "s/plain.yaml": vectors("input: right"),
        "s/wrong.yaml": vectors("input: different, name: known"),
        "s/waivers.yaml": "waivers:\n  M.op:known: {reason: tracked, observed: 2}\n",
        "s/exchanges.yaml": vectors(f"input: 1, httpExchanges: [{EXCHANGE}]"),
        "s/fixture.yaml": vectors("input: {$file: act.txt}"),
        "s/env.yaml": vectors("input: {$env: ACT}"),
        "s/requires.yaml": vectors("input: right, requires: [network]"),
    }
    project = Project(tmp_path_factory.mktemp("pants"), files)
    (project.root / "s/harness.py").chmod(0o755)
    first = project.test("s:", env={"ACT": "right"})
    project.edit("s/act.txt", "right", "different")
    project.edit("s/waivers.yaml", "observed: 2", "observed: 3")
    second = project.test(
        "s:fixture", "s:inherited", "s:text", "s:waived", env={"ACT": "different"}
    )
    return project, first, second


@pytest.mark.parametrize("suite", ["s:fixture", "s:inherited"])
def test_a_changed_input_reruns_the_suite(runs, suite):
    _, first, second = runs
    assert outcomes(first)[suite] == "succeeded", first.output
    assert outcomes(second)[suite] == "failed"
    assert "FAIL M.op:#1" in log_of(second, suite)


def test_a_waiver_file_holds_until_it_is_edited(runs):
    _, first, second = runs
    assert outcomes(first)["s:waived"] == "succeeded", first.output
    assert "it now fails in another way" in log_of(second, "s:waived")


def test_a_harness_gets_its_words_and_variables_as_written(runs):
    _, first, second = runs
    assert outcomes(first)["s:text"] == "succeeded", first.output
    assert outcomes(second)["s:text"] == "cached"


def test_a_server_with_no_adapter_gets_the_exchanges(runs):
    _, first, _ = runs
    assert outcomes(first)["s:service"] == "succeeded", first.output


def test_the_harness_reaches_the_server(runs):
    _, first, _ = runs
    assert outcomes(first)["s:served"] == "succeeded", first.output


@pytest.mark.parametrize(
    ("suite", "message"),
    [
        ("s:undeclared_env", 'env_inherit = ["ACT"],'),
        ("s:undeclared_live", "live = True,"),
        ("s:undeclared_fixture", 'data = ["act.txt"],'),
        ("s:missing_source", "s/absent.yaml"),
        ("s:generated_source", "s/made.yaml:1:1"),
        ("s:not_vectors", ":programs is not a vector_library."),
        ("s:not_an_adapter", ":programs is not a vector_adapter."),
        ("s:live", "PANTS_TEST_FORCE=true pants test //s:live"),
    ],
)
def test_a_refusal_says_why(runs, suite, message):
    _, first, _ = runs
    assert outcomes(first)[suite] == "failed", first.output
    assert message in log_of(first, suite)


def test_a_live_suite_is_never_cached(runs):
    project, *_ = runs
    for _ in range(2):
        done = project.test("s:live", env={"PANTS_TEST_FORCE": "true"})
        assert outcomes(done) == {"s:live": "succeeded"}, done.output
