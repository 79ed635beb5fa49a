"""Each refusal names the file, the line and column, and the cause."""

import json

import pytest

from support import write
from vector_conformance.core.errors import InputError
from vector_conformance.sources.lowering import Lowering

HEAD = "contract: C\noperations:\n  op:\n    vectors:\n"


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def refuse(files, *names):
        write(tmp_path, files)
        with pytest.raises(InputError) as caught:
            Lowering().plan(names or list(files)[:1])
        return str(caught.value)

    return refuse


def in_json(vector):
    return '{"contract": "C", "operations": {"op": {"vectors": [\n' + vector + "\n]}}}"


VECTORS = [
    ('{"expected": 1}', 1, "`input` is missing"),
    ('{"input": 1}', 1, "neither `expected` nor `expectedError`. Write one, or let `vector-conf"),
    ('{"input": 1, "expected": 1, "expectedError": 1}', 29, "not both"),
    ('{"input": 1, "expectedErorr": 1}', 14, 'Did you mean "expectedError"?'),
    ('{"input": 1, "expected": 1, "require": []}', 29, 'Did you mean "requires"?'),
    ('{"input": 1, "expected": 1, "Match": {}}', 29, 'Did you mean "match"?'),
    ('{"input": 1, "expected": 1, "sync": true}', 29, "belongs to the operation"),
    ('{"input": 1, "expected": 1, "name": [4]}', 29, "`name` must be a string"),
    ('{"input": 1, "expected": 1, "name": ""}', 29, "`name` must not be empty"),
    ('{"input": 1, "expected": 1, "requires": "a:b"}', 29, "`requires` must be a list"),
    ('{"input": 1, "expected": 1, "requires": [""]}', 42, "each item of `requires` must not be"),
    ('{"input": [0, 1e400], "expected": 1}', 15, "not finite"),
    ('{"input": 1, "expected": {"a": -1e400}}', 27, "not finite"),
    ('{"input": [18446744073709551617], "expected": 1}', 12, "outside 64 bits"),
    ('{"input": 1, "expected": {}, "match": {"/a": "any"}}', 40, "points at nothing"),
    ('{"input": 1, "expected": [], "match": {"/*": "any"}}', 40, "points at nothing"),
    ('{"input": 1, "expected": {}, "match": {"a": "any"}}', 40, "is no JSON Pointer"),
    ('{"input": 1, "expected": {}, "match": {"": "subsets"}}', 40, 'Did you mean "subset"?'),
    ('{"input": 1, "expected": "(", "match": {"": "regex"}}', 31, "needs a valid pattern"),
    ('{"input": 1, "expected": 1, "match": {"": "unordered"}}', 29, "needs an array"),
    ('{"input": [{"$file": "no.txt"}], "expected": 1}', 12, '$file "no.txt" is missing'),
    ('{"input": {"$json": "/etc/x.json"}, "expected": 1}', 2, "is absolute"),
    ('{"input": {"$env": 1}, "expected": 1}', 2, "$env needs a name"),
    ("7", 1, "each item of `vectors` must be an object"),
]


@pytest.mark.parametrize(("vector", "column", "cause"), VECTORS)
def test_a_flawed_vector_is_refused_alike_in_json_and_yaml(refusal, vector, column, cause):
    (line,) = refusal({"v.json": in_json(vector)}).splitlines()
    assert line.startswith(f"v.json:2:{column}: ")
    assert cause in line
    in_yaml = refusal({"v.yaml": f"{HEAD}    - {vector}"})
    assert in_yaml == line.replace(f"v.json:2:{column}", f"v.yaml:5:{column + 6}")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("v.json", "", "v.json:1:1: the file is empty"),
        ("v.json", "[]", "v.json:1:1: this is no vector file"),
        ("v.json", '{"contract": "C", "operations": {}}', "v.json:1:1: the file has no vectors"),
        ("v.json", '{"version": 2, "vectors": []}', "v.json:1:2: `version` must be 1"),
        ("v.json", in_json('{"input": 1, "expected": 1},'), "v.json:2:28: JSON allows no trailing"),
        ("v.json", in_json("// note"), "v.json:2:1: this is not valid JSON: expecting value. JSON"),
        ("v.json", in_json('{"input": NaN, "expected": 1}'), "v.json:2:2: the number is not"),
        ("v.json", in_json('{"input": "\\ud800", "expected": 1}'), "v.json:2:2: the string holds"),
        (
            "v.json",
            in_json('{"input": {"a": 1, "a": 2}, "expected": 1}'),
            'v.json:2:20: the key "a"',
        ),
        ("v.json", "{}".encode("utf-16"), "v.json:1:1: the file is not UTF-8 text"),
        ("v.yaml", HEAD.encode() + b"    - input: caf\xe9", "v.yaml:5:17: the file is not UTF-8"),
        ("v.yaml", "# nothing\n", "v.yaml:1:1: the file has no vectors"),
        ("v.yaml", HEAD + "\t- input: 1", "v.yaml:5:1: this is not valid YAML"),
        (
            "v.yaml",
            HEAD + "    - {input: 1, input: 2, expected: 1}",
            'v.yaml:5:18: the key "input"',
        ),
        (
            "v.yaml",
            HEAD + "    - {input: .inf, expected: 1}",
            "v.yaml:5:8: the number is not finite",
        ),
        (
            "v.yaml",
            HEAD + "    - {input: !!binary AA==, expected: 1}",
            "v.yaml:5:8: the tag !!binary",
        ),
        ("v.yaml", HEAD + "    - &a {input: *a}", "v.yaml:5:18: the alias *a has no finished"),
        ("v.yaml", HEAD + "    - input: {{x}}", "v.yaml:5:15: a key must be text"),
        ("v.yaml", HEAD + "    - input: a\u2028b", "v.yaml:5:15: the character U+2028 must be"),
        ("v.yaml", "contract: C\noperations:\n  a.b: {vectors: []}", 'v.yaml:3:3: the name "a.b"'),
        (
            "v.yaml",
            HEAD + "    - {input: 1, expected: 1}\n    synk: true",
            'v.yaml:6:5: the key "synk" is unknown. Did you mean "sync"?',
        ),
        ("v.yaml", HEAD + "    - input:\n        a:\xa01", "v.yaml:6:9: A no-break space"),
        ("v.yaml", HEAD + "    - input:\n      \xa0\xa0a: 1", "v.yaml:6:7: A no-break space"),
        ("v.txt", "", "v.txt: the name of a vector file ends in"),
    ],
)
def test_a_flawed_file_is_refused(refusal, name, text, message):
    assert refusal({name: text}).startswith(message)


def test_all_flaws_of_all_files_come_at_once(refusal):
    first = in_json('{"input": {"a": 1, "a": 1}, "expected": "\\udc00"},\n{"input": 1e400}')
    lines = refusal({"a.json": first, "b.yaml": HEAD + "    - {}"}, "a.json", "b.yaml", "c.json")
    assert [line.partition(" ")[0] for line in lines.splitlines()] == [
        *("a.json:2:20:", "a.json:2:29:", "a.json:3:1:", "a.json:3:2:"),
        *("b.yaml:5:7:", "b.yaml:5:7:", "c.json:"),
    ]


def test_an_id_is_not_repeated_in_one_file_or_across_two(refusal):
    one = HEAD + "    - {name: x, input: 1, expected: 1}\n"
    message = "the id C.op:x is repeated; it is also in a.yaml"
    assert refusal({"a.yaml": one + one[len(HEAD) :]}) == f"a.yaml:6:8: {message}"
    assert refusal({"a.yaml": one, "b.yaml": one}, "a.yaml", "b.yaml") == f"b.yaml:5:8: {message}"


def test_a_name_cannot_take_the_number_of_an_unnamed_vector(refusal):
    text = HEAD + "    - {input: 1, expected: 1}\n    - {name: '#1', input: 1, expected: 1}"
    assert "the id C.op:#1 is repeated" in refusal({"a.yaml": text})


def test_two_documents_agree_on_sync(refusal):
    one = HEAD + "    - {input: 1, expected: 1}\n"
    assert "a.yaml:12:5: `sync` differs" in refusal({"a.yaml": f"{one}---\n{one}    sync: true"})


def test_a_json_fixture_is_held_to_the_same_rules(refusal):
    files = {
        "v.json": in_json('{"input": {"$json": "f.json"}, "expected": 1}'),
        "f.json": "[1e400]",
    }
    assert refusal(files) == (
        'v.json:2:2: $json "f.json" cannot be used: at /0: the number is not finite as a double'
    )


@pytest.mark.parametrize("name", ["v.json", "v.yaml"])
@pytest.mark.parametrize("innermost", ["", "1"])
def test_values_nest_100_deep_and_no_deeper(refusal, tmp_path, name, innermost):
    def nested(depth):
        return in_json(f'{{"input": {"[" * depth}{innermost}{"]" * depth}, "expected": 1}}')

    assert len(Lowering().plan([write(tmp_path, {name: nested(100)}) / name]).vectors) == 1
    for depth in (101, 150, 300):
        assert refusal({name: nested(depth)}).endswith("values are nested more than 100 deep")


def test_a_flood_of_flaws_is_counted(refusal):
    vectors = ",\n".join([json.dumps({"input": 1})] * 250)
    assert refusal({"v.json": in_json(vectors)}).endswith("v.json: ... and 150 more flaws")
