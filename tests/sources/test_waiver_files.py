"""Reading a waiver file, and editing it as people have written it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vector_conformance.core.errors import InputError
from vector_conformance.sources import waivers
from vector_conformance.sources.editing.entries import with_sections

NEW = {"reason": "new", "observed": [1]}
BLOCK = "  C.op:n:\n    reason: new\n    observed: [1]\n"


def edited(text, entries, path="w.yaml"):
    return with_sections(text.encode(), path, {"waivers": entries}).decode()


@pytest.mark.parametrize(
    ("old", "entries", "new"),
    [
        ("", {"C.op:n": NEW}, "waivers:\n" + BLOCK),
        ("# Mine.", {"C.op:n": NEW}, "# Mine.\nwaivers:\n" + BLOCK),
        ("---\n", {"C.op:n": NEW}, "---\nwaivers:\n" + BLOCK),
        ("waivers:", {"C.op:n": NEW}, "waivers:\n" + BLOCK),
        ("waivers: {}  # None.\n", {"C.op:n": NEW}, "waivers:  # None.\n" + BLOCK),
        (
            "waivers:\n  # Soon.\nunsupported: {a: b}\n",
            {"C.op:n": NEW},
            f"waivers:\n{BLOCK}  # Soon.\nunsupported: {{a: b}}\n",
        ),
        ("waivers:\n  # Above.\n  a: r\n# Below.\n", {}, "waivers:\n  # Above.\n# Below.\n"),
        ("waivers:\n  a: r", {"C.op:n": NEW}, "waivers:\n" + BLOCK),
        ("waivers:\n  C.op:n: new # Why.\n", {"C.op:n": NEW}, "waivers:\n  # Why.\n" + BLOCK),
        (
            "waivers:\n    a: |\n        text\n    b: r\n",
            {"a": "text\n", "c": "r"},
            "waivers:\n    a: |\n        text\n    c: r\n",
        ),
        (
            "waivers:\n  C.op:n:\n    failsWith: crash\n    reason: 'new' # Why.",
            {"C.op:n": NEW},
            "waivers:\n  C.op:n:\n    reason: 'new' # Why.\n    observed: [1]\n",
        ),
        ("waivers:\r  a: r\r  b: s\r", {"b": "s", "c": "t"}, "waivers:\r  b: s\r  c: t\r"),
        ("waivers:\n  a: &why text\n  b: *why\n", {"b": "text"}, "waivers:\n  b: text\n"),
        ("waivers: {a: r, b: s}\n", {"b": "s", "c": "t"}, 'waivers: {b: s, c: "t"}\n'),
        (
            "\ufeffwaivers:\r\n  a: r\r\n  b: s\r\n",
            {"b": "s", "c": "t"},
            "\ufeffwaivers:\r\n  b: s\r\n  c: t\r\n",
        ),
    ],
)
def test_an_edit_keeps_all_else(old, entries, new):
    assert edited(old, entries) == new


TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=8) | st.sampled_from(
    ["a:", "a: b", "a #b", "- a", "null", "1", "<<", "*a", "&a", "x" * 1100]
)
VALUE = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text("a<: #"), inner, max_size=2)
    ),
    max_leaves=4,
)
REASON = TEXT.filter(str.strip)
ENTRY = REASON | st.fixed_dictionaries({"reason": REASON, "observed": VALUE})
ENTRIES = st.dictionaries(TEXT | st.sampled_from("abc"), ENTRY, max_size=4)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(ENTRIES, ENTRIES, st.sampled_from([("", "w.yaml"), ("{}", "w.json")]))
def test_whatever_is_written_reads_back(first, second, start):
    text, path = start
    for entries in (first, {**first, **second}, second):
        text = edited(text, entries, path)
        wanted = {key: {"reason": e} if isinstance(e, str) else e for key, e in entries.items()}
        assert json.loads(waivers.lower(text.encode(), path).stored())["waivers"] == wanted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("C.op:a: why", '1:1: unknown key "C.op:a". An id goes under `waivers:`'),
        ("waivers:\n  - C.op:a", "1:1: `waivers` must be a mapping"),
        ("waivers:\n  C.op:a: #12", "2:3: the reason is blank"),
        ("waivers:\n  C.op:a: 12", "2:3: the reason must be text"),
        ("waivers:\n  a: r\n  a: s", "3:3: "),
        ("waivers:\n  a: {reason: r, observd: 1}", 'Did you mean "observed"?'),
        ("waivers:\n  a: {reason: r, observed: 1, failsWith: crash}", "has either"),
        ("waivers:\n  a: {reason: r, failsWith: [panic]}", "is one of value, error"),
        ("waivers:\n  a: {reason: r, observed: {}, match: {/b: any}}", '2:40: match "/b"'),
        ("waivers:\n  a: {reason: r, observed: .nan}", "not finite"),
        ("unsupported:\n  lambdas: ' '", "2:3: the reason is blank"),
        ("waivers:\n---\nunsupported:", "one document"),
    ],
)
def test_a_mistake_names_its_place_and_cause(text, message):
    with pytest.raises(InputError, match=r"^w\.yaml:") as raised:
        waivers.lower(text.encode(), "w.yaml")
    assert message in str(raised.value)
