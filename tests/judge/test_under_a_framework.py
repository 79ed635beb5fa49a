"""The emitted judge, with this test in the place of a framework's process."""

import hashlib
import json
import subprocess
import sys
import time

import pytest
from jsonschema import Draft202012Validator

from support import CHECKOUT, write
from support.command import command, vector_file
from vector_conformance.judge.fronts.staleness import fingerprint

DEFINITIONS = json.loads((CHECKOUT / "docs/protocol.schema.json").read_text())["$defs"]
PASSED = {"type": "verdict", "outcome": "pass", "reason": ""}
DECLINE = {"type": "decline"}


def echoes(count):
    return [{"input": number, "expected": number} for number in range(1, count + 1)]


class Talk:
    """Holds each line, in both directions, to the protocol's schema."""

    def __init__(self, process):
        self.process = process

    def send(self, message):
        self._check("fromHarness", message)
        self.process.stdin.write(json.dumps(message) + "\n")
        self.process.stdin.flush()

    def receive(self):
        return self._check("fromJudge", json.loads(self.process.stdout.readline()))

    def _check(self, side, message):
        Draft202012Validator({"$ref": f"#/$defs/{side}", "$defs": DEFINITIONS}).validate(message)
        return message

    def serve(self):
        while "cases" in (message := self.receive()):
            (case,) = message["cases"]
            value = True if message["type"] == "probe" else case["input"]
            self.send({"seq": case["seq"], "value": value})
        return message

    def run(self, number, **more):
        self.send({"type": "run", "test": number, **more})
        return self.serve()

    def first_two(self):
        assert self.run(1, offers=True) == PASSED
        return self.run(2, offers=True)

    def end(self):
        """Returns the judge's status, the lines that were left unread, and its complaints."""
        self.process.stdin.close()
        return self.process.wait(60), self.process.stdout.read(), self.process.stderr.read()


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*options, protocol=2, cases=None, **operations):
        path = vector_file(tmp_path, "C", **operations)
        command("emit", "--language=python", "--out=suite", *options, path, cwd=tmp_path).ok()
        write(tmp_path, {} if cases is None else {"suite/vector_judge/suite/cases.tsv": cases})
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        program = [sys.executable, "-ISB", tmp_path / "suite/vector_judge", "serve"]
        started.append(subprocess.Popen(program, text=True, **pipes))
        talk = Talk(started[-1])
        if cases is None:
            registry = {"adapters": ["C.op"], "capabilities": ["a:b"]}
            talk.send({"type": "hello", "protocol": protocol, **registry})
            assert talk.receive()["tests"][0] == "registry"
        return talk

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.mark.parametrize("protocol", [1, 2])
def test_nothing_is_offered_to_a_process_that_did_not_ask(start, protocol):
    talk = start(op=echoes(4), protocol=protocol)
    assert [talk.run(number) for number in range(5)] == [PASSED] * 5
    assert talk.end() == (0, "", "")


def test_each_offered_test_gets_its_own_verdict(start):
    wrong, guarded = {"input": 3, "expected": 0}, {"input": 4, "expected": 4, "requires": ["a:b"]}
    talk = start(op=[*echoes(2), wrong, guarded, *echoes(1)])
    verdicts = [talk.first_two(), talk.serve(), talk.serve(), talk.serve()]
    assert [each["outcome"] for each in verdicts] == ["pass", "fail", "pass", "pass"]
    assert [each.get("next") for each in verdicts] == [3, 4, 5, None]
    assert talk.end() == (0, "", "")


def test_a_declined_test_has_not_run_and_can_run_later(start, tmp_path):
    write(tmp_path, {"waivers.yaml": "unsupported: {extra: Not here}"})
    optional = {"input": 3, "expected": 3, "optionalFeatures": ["extra"]}
    for later, status in (([], 0), ([3], 1)):
        talk = start("--waivers=waivers.yaml", op=[*echoes(2), optional])
        assert talk.first_two()["next"] == 3
        assert talk.receive()["cases"][0]["input"] == 3
        talk.send(DECLINE)
        assert [talk.run(number) for number in later] == [PASSED] * len(later)
        assert talk.end()[0] == status  # The feature is stale once its vector has passed.


def test_an_offer_is_not_lost_to_a_stray(start):
    talk = start(op=echoes(3))
    talk.first_two()
    talk.send({"type": "stray", "detail": "between two tests"})
    assert talk.serve() == PASSED
    status, _, complaints = talk.end()
    assert status == 1
    assert "between two tests" in complaints


def test_an_offered_test_is_held_to_the_time_out(start):
    talk = start("--vector-timeout=1", op=echoes(3))
    talk.first_two()
    time.sleep(1.1)
    assert talk.serve()["reason"].startswith("timed out: no answer in 1 s")


def test_a_process_that_ends_inside_an_offered_test_fails_the_judge(start):
    talk = start(op=echoes(3))
    talk.first_two()
    status, _, complaints = talk.end()
    assert status == 1
    assert "in the middle of a vector" in complaints


@pytest.mark.parametrize(
    "third",
    [
        {"input": {"$file": "text"}, "expected": "new"},
        {"input": "x" * 5000, "expected": "x" * 5000},
    ],
    ids=["reference", "large"],
)
def test_some_tests_are_not_offered(start, tmp_path, third):
    write(tmp_path, {"text": "old"})
    talk = start(op=[*echoes(2), third, *echoes(1)])
    assert talk.first_two() == PASSED
    write(tmp_path, {"text": "new"})
    assert talk.run(3, offers=True) == {**PASSED, "next": 4, "withinMs": 5}


def test_a_test_that_needs_no_batch_is_not_offered(start):
    talk = start(op=echoes(2), absent=echoes(1))
    assert talk.first_two() == PASSED
    assert "no adapter and no waiver for C.absent" in talk.run(3, offers=True)["reason"]


def test_tests_in_another_order_get_no_offers(start):
    talk = start(op=echoes(6))
    assert [talk.run(number, offers=True) for number in (4, 2, 5, 1, 3)] == [PASSED] * 5


def test_cases_that_are_missing_or_replaced_are_not_judged(start, tmp_path):
    status, _, complaints = start(op=echoes(2), cases="").end()
    assert status == 2
    assert "0 cases for 2 vectors" in complaints

    talk = start(op=echoes(2))
    cases = tmp_path / "suite/vector_judge/suite/cases.tsv"
    cases.write_text("".join(reversed(cases.read_text().splitlines(keepends=True))))
    talk.send({"type": "run", "test": 1})
    status, unread, complaints = talk.end()
    assert (status, unread) == (2, "")
    assert "changed while the tests ran" in complaints


@pytest.mark.parametrize("before", range(2**16 - 3, 2**16 + 1))
def test_a_fingerprint_ignores_line_ends_wherever_they_fall(tmp_path, before):
    text = b"x" * before + b"\r\r\n\r\ny\r"
    (tmp_path / "source").write_bytes(text)
    wanted = hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest()
    assert fingerprint(str(tmp_path / "source")) == wanted
