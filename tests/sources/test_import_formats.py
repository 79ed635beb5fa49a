"""The formats of imported files, as people save them."""

import pytest

from support import write
from support.importing import inputs, lower, mapping, refusal
from vector_conformance.core import globs
from vector_conformance.core.plan import place_of

TWO = [{"a": "1", "b": "x, y"}, {"a": "007", "b": ""}]
TOML = '''\
# [[case]]
title = """
[[case]]
"""
[[case]]
a = 9007199254740993 # ]
[[case.step]]
when = 1979-05-27T07:32:00Z

[[ "case" ]]
a = 1.0
step = [
  # [ {
  {b = "]"}, {b = ['[', 1]},
  {b = 3},
]
'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name, text, **more):
    vectors = lower(mapping(**more), {f"up/{name}": text.encode()})
    return repr(inputs(vectors)), [int(place_of(each).rpartition(":")[2]) for each in vectors]


@pytest.mark.parametrize(
    ("name", "text", "rows", "lines"),
    [
        ("a.csv", 'a,b\n1,"x, y"\n007,\n', TWO, [2, 3]),
        ("a.CSV", '\ufeffa;b\r\n1;x, y\r\n;\r\n\r\n007;""', TWO, [2, 5]),
        ("a.csv", 'a,b,,\r1,"x, y",,\r007,,,\r', TWO, [2, 3]),
        ("a.csv", '\na, b\n1, "x, y"\n007, \n', TWO, [3, 4]),
        ("a.csv", "sep=|\na|b\n1|x, y\n  \n007|\n", TWO, [3, 5]),
        ("a.tsv", "a\tb\n1\tx, y\n007\t\n", TWO, [2, 3]),
        ("a.csv", 'a\n" 1\r\n2"\n""\n', [{"a": " 1\r\n2"}, {"a": ""}], [2, 4]),
        ("a.jsonl", '\ufeff{"a": 1.0}\r\n\r\n"\u2028"\r\n', [{"a": 1.0}, "\u2028"], [1, 3]),
        ("a.json", "\ufeff\n[\n9007199254740993,\n\n-0.0]", [2**53 + 1, -0.0], [3, 5]),
        ("a.yaml", "# Cases\n- no\n\n- {a: 1}\n", ["no", {"a": 1}], [2, 4]),
    ],
)
def test_rows_and_their_lines(name, text, rows, lines):
    assert read(name, text) == (repr(rows), lines)


def test_each_yaml_document_is_a_document_and_its_keys_mean_nothing():
    text = "name: 404\n---\nname: 1.0\n---\n"
    assert read("a.yaml", text, rows="{{ [document] }}") == (
        "[{'name': 404}, {'name': 1.0}]",
        [1, 3],
    )


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_toml(saved):
    loops = {"for": {"outer": "{{ document.case }}", "case": "{{ outer.step }}"}}
    steps = [{"when": "1979-05-27T07:32:00Z"}, {"b": "]"}, {"b": ["[", 1]}, {"b": 3}]
    assert read("a.toml", saved(TOML), **loops) == (repr(steps), [7, 14, 14, 15])
    numbers = {"vector": {"input": "{{ case.a }}", "expected": 0}, "rows": "{{ document.case }}"}
    assert read("a.toml", saved(TOML), **numbers) == (repr([2**53 + 1, 1.0]), [5, 10])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "Cases\na,b\n1,2\n", "a.csv:2:1: the row has 2 cells, but line 1 names 1 column"),
        ("a.csv", "a,b\n1\n", "a.csv:2:1: the row has 1 cell"),
        ("a.csv", "a,a\n1,2\n", 'a.csv:1:1: 2 columns have the name "a"'),
        ("a.csv", 'a,b\n1,2\n"1,2\n3,4\n', "a.csv:3:1: this is not valid CSV"),
        ("a.csv", "a\né".encode("cp1252"), "a.csv:2:1: the file is not UTF-8"),
        ("a.toml", "a = 1\nb = \n", "a.toml:2:5: this is not valid TOML"),
        ("a.jsonl", "1\n\n2, 3\n", "a.jsonl:3:2: this is not valid JSON"),
        ("a.jsonl", "[1\n2]\n", "a.jsonl:1:3: this is not valid JSON"),
        ("a.jsonl", '1\n{"a": 1, "a": 2}\n', 'a.jsonl:2:1: the key "a" is repeated'),
        ("a.json", "[1,\nNaN]", "a.json:2: the number is not finite"),
        ("a.toml", "a =\xa01\n", "no-break space"),
        ("a.txt", "1", "use read_text(file.path)"),
    ],
)
def test_a_flaw_is_named_by_its_line(name, content, cause):
    assert cause in refusal(mapping(), {f"up/{name}": content})


@pytest.mark.parametrize(
    "pattern", ["*", "**", "**/*.json", "a/**/c.*", "*/.*", "[ab]/?.json", "a/../*"]
)
def test_a_glob_matches_the_same_on_disk_and_among_declared_files(tmp_path, pattern):
    names = ["x.json", "a/c.json", "a/b/c.json", "a/.c.json", ".git/c.json", "b/c.JSON"]
    declared = [f"[pkg]/{name}" for name in names]
    write(tmp_path, dict.fromkeys(declared, ""))
    found = globs.matching("[pkg]", pattern)
    assert found
    assert found == globs.matching("[pkg]", pattern, [*declared, "other/x.json"])
