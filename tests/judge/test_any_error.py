"""`anyError` and `optionalFeatures`."""

import sys

import pytest

from support import TESTDATA
from support.command import vector_file
from vector_conformance.core.errors import InputError
from vector_conformance.core.plan import assemble, read_library, write_library
from vector_conformance.judge.harness.process import HarnessProcess
from vector_conformance.judge.suite import Settings, run_suite
from vector_conformance.sources.lowering import Lowering


def test_any_error_takes_every_error_and_nothing_else(tmp_path):
    bug = {"error": {"message": "x"}, "raised": [{"class": "builtins.KeyError", "message": "x"}]}
    answers = [{"error": {"code": 7}}, {"error": None}, {"value": None}, {"fault": "panic"}, bug]
    vectors = [{"input": answer, "anyError": True} for answer in answers]
    vectors.append({"input": {"value": 1}, "anyError": False, "expected": 1})
    plan = Lowering().plan([str(vector_file(tmp_path, "M", op=vectors))])
    harness = HarnessProcess([sys.executable, "-IS", str(TESTDATA / "puppet.py"), "{}"])
    results = run_suite(plan, harness, Settings()).results
    assert [each.verdict for each in results] == ["pass", "pass", "fail", "fail", "fail", "pass"]
    assert "expected any error, but the adapter returned a value" in results[2].reason
    assert "a bug" in results[4].reason


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"anyError": True, "expected": None}, "`anyError: true` has no `expected`"),
        ({"anyError": True, "expectedError": {}}, "`anyError: true` has no `expectedError`"),
        ({"anyError": True, "match": {"": "any"}}, "`anyError: true` has no `match`"),
        ({"anyError": False}, "neither `expected` nor `expectedError`"),
        ({"anyError": "yes"}, "`anyError` must be true or false"),
        ({"expected": 1, "optionalFeatures": "x"}, "`optionalFeatures` must be a list"),
    ],
)
def test_a_misuse_is_refused(tmp_path, keys, cause):
    with pytest.raises(InputError, match=cause):
        Lowering().plan([str(vector_file(tmp_path, "M", op=[{"input": 1, **keys}]))])


def test_features_are_in_the_index(tmp_path):
    plain = {"input": 1, "expected": 1}
    marked = [{**plain, "optionalFeatures": names} for names in (["a", "b", "a"], [], ["b"])]
    path = vector_file(tmp_path, "M", first=[plain], second=[plain, *marked])
    write_library(Lowering().library([str(path)]), tmp_path / "index", tmp_path / "cases")
    plan = assemble([read_library(tmp_path / "index")])
    assert [vector.features for vector in plan.vectors] == [(), (), ("a", "b"), (), ("b",)]
