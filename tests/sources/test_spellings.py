"""YAML is read as version 1.2 reads it, or refused with the cause."""

import json

import pytest

from vector_conformance.core.errors import InputError
from vector_conformance.sources import reading


def read(text):
    parsed = reading.parse(text.encode(), "v.yaml")
    assert not parsed.flaws
    return parsed.documents[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[?sort=up,?x, a ?b, '?c']", ["?sort=up", "?x", "a ?b", "?c"]),
        ("{?q: :id, ? k : ::ffff:1}", {"?q": ":id", "k": "::ffff:1"}),
        ('{"a":1, "b" :2, "c"::d, "e":?f}', {"a": 1, "b": 2, "c": ":d", "e": "?f"}),
        ('[:a, "\\ue000", \ue001]', [":a", "\ue000", "\ue001"]),
        (json.dumps(["𝄞", "\\𝄞", "\\ud834"]), ["𝄞", "\\𝄞", "\\ud834"]),
        (r"['\uD834\uDD1E', \ud834]", [r"\uD834\uDD1E", r"\ud834"]),
        ("a: |-  # make\r\n\r\n  \tcc\r\n  \tld\r\nb: 1", {"a": "\n\tcc\n\tld", "b": 1}),
        ("- |+\n  x\n  ", ["x\n\n"]),
        ("é: &k old\n&k new: 1\nz: [*k]", {"é": "old", "new": 1, "z": ["new"]}),
        ("!!str <<: {a: 1}", {"<<": {"a": 1}}),
    ],
)
def test_yaml_1_2(text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: &x?y 1", "1:4: The name of an anchor"),
        ("a: &x 1\nb: *x:y", "2:4: The name of an anchor"),
        ("&k:v a: 1", "v.yaml:1:"),
        ("a: &v1.0 1", "The name of an anchor"),
        ("[? ]", "a key is missing"),
        ("a: >\n  \tx\n", "give its indentation"),
        ("a:\n  b: |\n  \tc: 1", "3:3: a line starts with a tab"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused(text, message):
    with pytest.raises(InputError) as caught:
        read(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("name", ["500", "007", "1.10", "true", "1e3"])
def test_a_name_is_text_as_it_is_spelled_but_data_is_not(name):
    document = read(f"operations: {{f: {{vectors: [{{name: {name}, input: {{name: 1}}}}]}}}}")
    assert document["operations"]["f"]["vectors"] == [{"name": name, "input": {"name": 1}}]
