"""A failure explains itself: in the log, in JUnit XML, in the results and under a framework."""

import sys
from xml.etree import ElementTree

import pytest

from support import write
from support.command import call, command, run

VECTORS = """\
contract: C
operations:
  op:
    vectors:
      - {name: right, input: 1, expected: 1}
      - name: long
        description: Keeps <b> as it is, with key-0123456789.
        input: "The quick brown fox\\njumps over the lazy\\u00a0dog, twice"
        expected: "The quick brown fox\\njumps over the lazy dog, twice"
        optionalFeatures: [text]
      - {name: secret, input: {$env: TOKEN}, expectedError: {code: 1}}
"""
EXPLAINED = [
    'from character 40 (line 2): expected " ", observed "\\u00a0"',
    "about: Keeps <b> as it is, with <$TOKEN>.",
    'input: "The quick brown fox\\njumps over the lazy',
    "v.yaml:6",
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "key-0123456789")
    adapter = "VECTOR_ADAPTERS = {'C.op': lambda i, c: i}"
    monkeypatch.chdir(write(tmp_path, {"v.yaml": VECTORS, "s/vector_adapters.py": adapter}))


def test_the_log_junit_and_results(project):
    done = run("python", "s/vector_adapters.py", "v.yaml", "--junit=j.xml")
    case = ElementTree.parse("j.xml").find(".//testcase[@name='C.op:long']")
    assert (case.get("file"), case.get("line")) == ("v.yaml", "6")
    for text in (done.output, case.find("failure").text):
        assert [part for part in EXPLAINED if part not in text] == []
    assert done.results["C.op:right"] == {"id": "C.op:right", "verdict": "pass", "reason": ""}
    assert done.results["C.op:long"]["features"] == ["text"]
    secret = done.results["C.op:secret"]
    assert [secret[key] for key in ("place", "input", "expected", "observed")] == [
        "v.yaml:11",
        '{"$env": "TOKEN"}',
        '{"error": {"code": 1}}',
        '{"value": "<$TOKEN>"}',
    ]
    assert "0 passed, 1 failed" in call("sh", "-c", secret["rerun"]).output


def test_under_a_framework(project):
    command("emit", "--language=python", "--out=s", "v.yaml").ok()
    output = call(sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "s").output
    assert [part for part in EXPLAINED if part not in output] == []
