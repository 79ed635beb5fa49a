"""The quick JSON parser keeps integers exact, and no spelling hides a repeated key from it."""

import pytest

from vector_conformance.sources.json import json_parser
from vector_conformance.sources.parsed import UnreadableError


@pytest.mark.parametrize("number", [2**53 + 1, 2**64, -(2**63) - 1, 10**30 + 1, 1 - 10**400])
def test_integers_are_exact(number):
    assert json_parser.parse(b"[%d]" % number).documents == [[number]]


@pytest.mark.parametrize("other", [r'""', r'"\u0022\u0022"', r'"\\u0022\\u0022"', r'"\"\""'])
def test_quotes_in_strings_neither_hide_nor_fake_a_repeated_key(other):
    assert not json_parser.parse(f'{{"a": 1, "b": {other}}}'.encode()).flaws
    (flaw,) = json_parser.parse(f'{{"a": 1, "a": 2, "b": {other}}}'.encode()).flaws
    assert flaw.place == (0, "a")


@pytest.mark.parametrize("depth", [255, 900, 100_000])
def test_deep_text_is_refused_at_one_place(depth):
    with pytest.raises(UnreadableError) as raised:
        json_parser.parse(b"[" * depth + b"]" * depth)
    assert raised.value.position == (1, 255)
