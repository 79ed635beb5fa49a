"""The judge against a harness that is wrong on purpose."""

import json
import re
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import TESTDATA
from support.command import vector_file
from support.processes import assert_ends
from vector_conformance.judge.harness.process import HarnessProcess
from vector_conformance.judge.suite import Settings, run_suite
from vector_conformance.sources.lowering import Lowering

RIGHT = ["plain", "in-pieces"]
WRONG = ["exit", "garbage", "skip-ahead", "both", "neither", "nan", "twice", "different", "resolve"]


def judge(acts, *hello, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = vector_file(Path(folder), "M", op=[{"input": act, "expected": 1} for act in acts])
        harness = HarnessProcess([sys.executable, "-IS", str(TESTDATA / "miniature.py"), *hello])
        return run_suite(Lowering().plan([str(path)]), harness, Settings(**options))


@settings(max_examples=25)
@given(st.lists(st.sampled_from(RIGHT * 4 + WRONG), min_size=1, max_size=10))
def test_exactly_the_guilty_vectors_fail(acts):
    outcome = judge(acts)
    verdicts = [result.verdict for result in outcome.results]
    assert verdicts == ["pass" if act in RIGHT else "fail" for act in acts]
    assert outcome.green == (set(acts) <= set(RIGHT))


def test_blame_stays_exact_across_batches():
    acts = ["exit" if n in (511, 512, 700) else "plain" for n in range(1500)]
    failed = [n for n, result in enumerate(judge(acts).results) if result.verdict == "fail"]
    assert failed == [511, 512, 700]


def test_a_hang_ends_the_harness_and_its_children():
    hung, after = judge(["spawn-and-hang", "plain"], timeout=2).results
    assert (hung.reason, after.verdict) == ("timed out: no answer in 2 s", "pass")
    assert_ends(int(re.search(r"child (\d+)", hung.output)[1]))


def test_a_failure_on_the_way_out_fails_the_suite():
    outcome = judge(["fail-at-exit"])
    assert outcome.problems == ["After its last answer, the harness exited with status 3."]


@pytest.mark.parametrize(
    ("hello", "cause"),
    [
        ({"type": "hello", "protocol": 99}, "it speaks protocol 99, not 1 or 2"),
        ({"type": "hello", "protocol": 1, "adapters": "M.op"}, "`adapters` in its hello is not"),
        ([], "its first message is not a hello"),
    ],
)
def test_a_bad_hello_fails_every_vector(hello, cause):
    outcome = judge(["plain", "plain"], json.dumps(hello))
    assert cause in outcome.problems[0]
    assert outcome.tally() == {"fail": 2}


def test_shards_share_out_the_vectors_and_may_be_empty():
    outcomes = [judge(["plain"] * 3, shard_index=index, shard_total=4) for index in range(4)]
    assert all(outcome.green for outcome in outcomes)
    ids = [result.vector.id for outcome in outcomes for result in outcome.results]
    assert ids == ["M.op:#1", "M.op:#2", "M.op:#3"]
