"""Comparison and `match`, against slow and obvious models."""

import itertools
import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import strategies
from vector_conformance.judge.answers import objection
from vector_conformance.judge.masking import Secrets
from vector_conformance.judge.values import encode


def why(expected, observed, match=None):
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
    ],
)
def test_rules_combine(expected, match, right, wrong):
    assert why(expected, right, match) == ""
    assert why(expected, wrong, match).startswith("differs at ")


def test_a_diff_is_cut_to_what_differs():
    reason = why({"a": ["x" * 9000 + "1" + "y" * 9000]}, {"a": ["x" * 9000 + "2" + "y" * 9000]})
    assert reason.startswith("differs at /a/0\n")
    assert "x1y" in reason
    assert "x2y" in reason
    assert len(reason) < 400
