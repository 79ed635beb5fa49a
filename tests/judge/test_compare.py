"""Comparison and `match`, against slow and obvious models."""

import itertools
import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import strategies
from vector_conformance.core.masking import Secrets
from vector_conformance.core.values import encode
from vector_conformance.judge.verdict.answers import objection
from vector_conformance.judge.verdict.matchers import compile_match


def why(expected, observed, match=None):
    assert compile_match(match or {}, expected)[1] == []
    answer = b'{"value":%b}' % encode(observed)
    return objection(answer, encode(expected), {"match": match} if match else {}, False, Secrets())


def equal(expected, observed):

    if type(expected) in (int, float) and type(observed) in (int, float):
        if type(expected) is float:
            return expected == float(observed)
        return expected == Decimal(repr(observed))
    if type(expected) is not type(observed):
        return False
    if isinstance(expected, dict):
        same_keys = expected.keys() == observed.keys()
        return same_keys and all(equal(expected[key], observed[key]) for key in expected)
    if isinstance(expected, list):
        return len(expected) == len(observed) and all(map(equal, expected, observed))
    return expected == observed


ALIKE = st.sampled_from([0, 0.0, -0.0, False, 1, 1.0, True, "1", None, 2**53, 2**53 + 1, 2.0**53])
SMALL = st.recursive(
    ALIKE,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=3,
)


@given(strategies.values)
def test_a_value_equals_itself_in_any_key_order(value):
    assert why(value, json.loads(json.dumps(value, sort_keys=True))) == ""


@given(SMALL, SMALL)
def test_equality_follows_the_model(expected, observed):
    assert (why(expected, observed) == "") == equal(expected, observed)


@given(st.lists(SMALL, max_size=4), st.data())
def test_unordered_holds_when_some_order_does(expected, data):
    observed = data.draw(st.permutations(expected))
    if observed and data.draw(st.booleans()):
        observed[0] = data.draw(SMALL)
    some_order = any(equal(expected, list(order)) for order in itertools.permutations(observed))
    assert (why(expected, observed, {"": "unordered"}) == "") == some_order


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=5))
def test_unordered_finds_a_pairing_that_greed_would_miss(pairs):
    expected, observed = map(list, zip(*pairs, strict=True))
    some_order = any(
        all(abs(e - o) <= 1 for e, o in zip(expected, order, strict=True))
        for order in itertools.permutations(observed)
    )
    match = {"": "unordered", "/*": {"tolerance": 1}}
    assert (why(expected, observed, match) == "") == some_order


@pytest.mark.parametrize(
    ("expected", "match", "right", "wrong"),
    [
        ([{"a": 1}, {}], {"": ["subset", "unordered"]}, [{"b": 2}, {"a": 1, "b": 2}], [{}, {}]),
        (["a+", "b"], {"": ["oneOf", "regex"]}, "aaa", "ab"),
        ({"a/b": 0, "c": 1}, {"/a~1b": "any"}, {"a/b": [], "c": 1}, {"a/b": [], "c": 2}),
        ({"a": 1, "b": 2}, {"/*": {"tolerance": 0.5}}, {"a": 1.5, "b": 2}, {"a": True, "b": 2}),
        ("\\d+", {"": "regex"}, "12", "12\n"),
        (0.3, {"": {"tolerance": 0.1}}, 0.4, 0.41),
        ([0, 2], {"/*": "any", "/1": {"tolerance": 0.01}}, ["x", 2.01], [0, 99]),
        ([1, 2], {"/*": {"tolerance": 0.001}, "/1": {"tolerance": 1}}, [1, 2.5], [1.5, 2]),
        ([1, "a+"], {"/*": {"tolerance": 1}, "/1": "regex"}, [2, "aa"], [2, "b"]),
        ([1, 2], {"/*": {"tolerance": 1}, "/1": "any"}, [2, None], [3, None]),
        ([[1, 2], [{}]], {"/*": "unordered", "/1": "subset"}, [[2, 1], [{"a": 1}]], [[2], [{}]]),
        (
            {"m": {"id": "r.*"}},
            {"/m": "any", "/m/id": "regex"},
            {"m": {"id": "r1", "x": 1}},
            {"m": 0},
        ),
        ({"m": {"id": 0}}, {"": "any", "/m/id": "any"}, {"m": {"id": 1}, "x": 1}, {"m": {}}),
        ([[1], [1]], {"/*": "any", "/1/*": {"tolerance": 1}}, [0, [2, 9]], [0, {"0": 1}]),
        ([[1, 1], [1]], {"/0/*": "any", "/*/0": {"tolerance": 1}}, [[2, 9], [2]], [[9, 9], [2]]),
        ([["a+"], ["b"]], {"/*": "oneOf", "/0": "regex"}, ["aa", "b"], ["a+", "b"]),
    ],
)
def test_rules_combine(expected, match, right, wrong):
    assert why(expected, right, match) == ""
    assert why(expected, wrong, match).startswith("differs at ")


@pytest.mark.parametrize(
    ("expected", "match", "idle"),
    [
        ("a", {"": ["any", "regex"]}, 'any of match ""'),
        (1, {"": [{"tolerance": 1}, {"tolerance": 2}]}, 'tolerance of match ""'),
        ({"a": 1}, {"/*": {"tolerance": 1}, "/a": "any"}, 'tolerance of match "/*"'),
        ({"a": 1}, {"/a": "subset"}, 'subset of match "/a"'),
        ({"a": {"b": ["x"]}}, {"/a/b": "any", "/*/*/0": "regex"}, 'regex of match "/*/*/0"'),
    ],
)
def test_a_rule_that_can_have_no_effect_is_refused(expected, match, idle):
    (flaw,) = compile_match(match, expected)[1]
    assert f"the rule {idle} can have no effect" in flaw.cause


def test_a_pattern_that_backtracks_is_held_to_the_time_out():
    answer, terms = b'{"value":"%b!"}' % (b"word " * 40), {"match": {"": "regex"}}
    reason = objection(answer, encode(r"(\w+ ?)+\."), terms, False, Secrets(), timeout=0.2)
    assert reason.startswith("timed out: `match` found no match in 0.2 s")


def test_a_diff_is_cut_to_what_differs():
    reason = why({"a": ["x" * 9000 + "1" + "y" * 9000]}, {"a": ["x" * 9000 + "2" + "y" * 9000]})
    assert reason.startswith("differs at /a/0\n")
    assert "x1y" in reason
    assert "x2y" in reason
    assert len(reason) < 400
