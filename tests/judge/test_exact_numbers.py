"""The rule `exactNumbers`, and the recipes of docs/numbers.md."""

import json

import pytest

from support import write
from support.command import run, vector_file
from support.docs import example_files
from vector_conformance.core.masking import Secrets
from vector_conformance.judge.verdict.answers import objection
from vector_conformance.judge.verdict.matchers import compile_match

EXACT = {"": "exactNumbers"}


@pytest.mark.parametrize(
    ("expected", "observed", "match", "why"),
    [
        ('[1, 1.0, -0.0, {"a": 1e2}]', '[1, 1.00, -0, {"a": 100.0}]', EXACT, ""),
        ('"no number"', '"no number"', EXACT, ""),
        ("1", "2", EXACT, "differs"),
        ("1", "true", EXACT, "differs"),
        ('{"a": [1]}', '{"a": [1.0]}', EXACT, "/a/0: it is a float"),
        ("1.0", "1", EXACT, "Some languages write a whole float so"),
        ("0.0", "-0.0", EXACT, "the zero has the other sign"),
        ("0", "-0", EXACT, "it is a float"),
        ("0", "-0", {}, ""),
        ("[1, 1]", "[1, 1.0]", {"/0": "exactNumbers"}, ""),
        ("[1, 1]", "[1, 1.1]", {**EXACT, "/1": {"tolerance": 0.5}}, ""),
        ("[1, 1]", "[1.0, 1.1]", {**EXACT, "/1": "any"}, "/0: it is a float"),
        ("[1, 1]", "[2, 1.0]", {"": "any", "/1": "exactNumbers"}, "/1: it is a float"),
        ("[1, 1.0]", "[1.0, 1]", {"": ["unordered", "exactNumbers"]}, ""),
        ("[1, 1.0]", "[1, 1]", {"": ["unordered", "exactNumbers"]}, "no partner"),
        ("[[1], [2]]", "[2]", {"": ["oneOf", "exactNumbers"]}, ""),
        ("[[1, 2]]", "[2.0]", {**EXACT, "/0": "oneOf"}, "none of the choices"),
        ('{"a": 1}', '{"a": 1.0, "b": 2}', {"": ["subset", "exactNumbers"]}, "/a: it is a float"),
    ],
)
def test_the_rule(expected, observed, match, why):
    assert compile_match(match, json.loads(expected))[1] == []
    answer, terms = f'{{"value": {observed}}}'.encode(), {"match": match}
    found = objection(answer, expected.encode(), terms, False, Secrets())
    assert why in found if why else not found


def test_a_tolerance_at_the_same_place_is_refused():
    (flaw,) = compile_match({"": ["exactNumbers", {"tolerance": 1}]}, 1)[1]
    assert "can have no effect" in flaw.cause


def test_typescript_keeps_a_zero_s_sign_and_can_spell_a_float(tmp_path):
    source = (
        'export default { op: { invoke: (n: any) => (n === "raw" ? JSON.rawJSON("1.0") : n) } };'
    )
    pairs = [(-0.0, -0.0), (-0.0, 0), ("raw", 1.0), (1.0, 1.0)]
    vectors = [{"input": given, "expected": wanted, "match": EXACT} for given, wanted in pairs]
    write(tmp_path, {"a.ts": source})
    done = run("typescript", tmp_path / "a.ts", vector_file(tmp_path, "C", op=vectors))
    assert list(done.verdicts().values()) == ["pass", "fail", "pass", "fail"]


@pytest.mark.parametrize(
    ("language", "adapter"),
    [("python", "vector_adapters.py"), ("typescript", "vector-adapters.ts")],
)
def test_the_recipe_for_bytes_nan_and_huge_integers(tmp_path, language, adapter):
    write(tmp_path, example_files("docs/numbers.md"))
    done = run(language, adapter, "values.yaml", cwd=tmp_path).ok()
    assert list(done.verdicts().values()) == ["pass"] * 4
