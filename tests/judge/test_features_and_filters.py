"""Filters, and unsupported features under filters and shards."""

import sys

import pytest

from support import TESTDATA
from support.command import vector_file
from vector_conformance.judge.harness.process import HarnessProcess
from vector_conformance.judge.suite import Settings, run_suite
from vector_conformance.judge.verdict.selection import select
from vector_conformance.judge.verdict.waivers import WaiverFile
from vector_conformance.sources.lowering import Lowering

NAMES = ["a", "b", "a,b", "x, -y", "-z", "two\nlines"]


def vector(name, expected=1, *features):
    marks = {"optionalFeatures": list(features)} if features else {}
    return {"name": name, "input": 1, "expected": expected, **marks}


def plan_of(folder, **operations):
    return Lowering().plan([str(vector_file(folder, "M", **operations))])


@pytest.mark.parametrize(
    ("filters", "chosen"),
    [
        (["M.op:a,b"], ["a,b"]),
        (["M.op:x, -y"], ["x, -y"]),
        (["M.op:two\\nlines"], ["two\nlines"]),
        (["M.op:a,M.op:b"], ["a", "b"]),
        (["op:b, other"], ["b", "f", "g"]),
        (["M.op:a,b,M.op:-z"], ["a,b", "-z"]),
        (["op:a*,-M.op:a,b"], ["a"]),
        (["-op"], ["f", "g"]),
        (["!op", "-feature:extra"], ["g"]),
        (["feature:extra"], ["f"]),
        (["feature:ex*"], ["f"]),
        (["extra"], ["f"]),
    ],
)
def test_a_filter_takes_features_several_patterns_and_exclusions(tmp_path, filters, chosen):
    other = [vector("f", 1, "extra"), vector("g")]
    found, problems = select(
        plan_of(tmp_path, op=[*map(vector, NAMES)], other=other).vectors, filters
    )
    assert ([each.id.partition(":")[2] for each in found], problems) == (chosen, [])


@pytest.mark.parametrize("text", ["op,absent", "op,-absent", "op,-op", "feature:op2", "op,"])
def test_a_pattern_with_no_effect_fails(tmp_path, text):
    assert len(select(plan_of(tmp_path, op=[vector("a")]).vectors, [text])[1]) == 1


def outcome(plan, feature="extra", **settings):
    harness = HarnessProcess([sys.executable, "-S", str(TESTDATA / "miniature.py")])
    file = WaiverFile("w.yaml", {}, {feature: "later"})
    return run_suite(plan, harness, Settings(waivers=file, **settings))


def test_an_unsupported_feature_waives_what_fails_and_needs_no_adapter(tmp_path):
    own = [vector("a", 1, "extra"), vector("b", 2, "extra"), vector("c", 2, "more")]
    plan = plan_of(tmp_path, op=own, absent=[vector("d", 1, "extra")])
    done = outcome(plan)
    assert [each.verdict for each in done.results] == ["pass", "waived", "fail", "waived"]
    assert (done.results[1].reason, done.problems) == ("waived: extra is unsupported: later", [])
    assert 'no vector has it. Did you mean "extra"?' in outcome(plan, "extar").problems[-1]


@pytest.mark.parametrize(("last", "stale"), [(2, 0), (1, 1)])
def test_filters_and_shards_do_not_change_whether_a_feature_is_stale(tmp_path, last, stale):
    plan = plan_of(tmp_path, op=[vector("a", 1, "extra"), vector("b"), vector("c", last, "extra")])
    assert len(outcome(plan).problems) == stale
    shards = [outcome(plan, shard_index=n, shard_total=3) for n in range(3)]
    assert sum(len(each.problems) for each in shards) == stale
    assert [len(each.results) for each in shards] == [1, 1, 1]
    assert outcome(plan, filters=["M.op:a"]).green
    assert outcome(plan, keep=lambda _: False).green
