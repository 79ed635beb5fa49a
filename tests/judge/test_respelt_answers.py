"""An answer that is only spelt another way is right, and one that only looks so is wrong."""

import pytest

from vector_conformance.core.masking import Secrets
from vector_conformance.judge.verdict.answers import objection


@pytest.mark.parametrize(
    ("value", "expected", "is_right"),
    [
        ('{"b":1,"a":2}', '{"a":2,"b":1}', True),
        (r'"\ud83d\ude42\u00e9"', '"🙂é"', True),
        ('{"b":2,"a":1}', '{"a":2,"b":1}', False),
        (r'["\u00e9",true]', '["é",1]', False),
        (r'{"a":0,"a":"\u00e9"}', '{"a":"é"}', False),
        (r'"\ud83d"', r'"\\ud83d"', False),
        (r'"\u00e9","awaited":true', '"é"', False),
    ],
)
def test_respelt(value, expected, is_right):
    why = objection(f'{{"value":{value}}}'.encode(), expected.encode(), {}, True, Secrets())
    assert (not why) == is_right, why
