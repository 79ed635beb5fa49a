"""What a mapping makes of rows, and what it refuses."""

import json
import os
import random

import pytest

from support import write
from support.command import call
from support.docs import example_files
from support.importing import ECHO, inputs, lower, mapping, refusal, wholes
from vector_conformance.core.errors import InputError
from vector_conformance.core.plan import place_of
from vector_conformance.judge.verdict.verdicts import terms_of
from vector_conformance.sources.imports import entries, importing
from vector_conformance.sources.lowering import Lowering

ROW = {"up/a.json": [{"n": 1, "items": [1, 2], "s": "a", "nothing": None}]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


def of(input_, **more):
    return mapping({"input": input_, "expected": 0}, **more)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("{{ case.items }}", [1, 2]),
        ("{{ case.values | default('no member') }}", "no member"),
        ("{{ case.get('n') }}", 1),
        ("{{ case.keys() }}", ["n", "items", "s", "nothing"]),
        ("{{ '1' }}", "1"),
        ("{{ [case.x is defined, case.nothing is none] }}", [False, True]),
        ("{{ case.items | select('gt', 1) }}", [2]),
        ("{% for n in case.items %}{{ loop.index }}{% endfor %}", "12"),
        ("{{ case.n }} ", "1 "),
        ("{{ case.nothing }}|{{ case.items }}|{{ true }}\n", "null|[1,2]|true\n"),
        ("{#x} {{ case.s }}", "{#x} a"),
        ("{% if case.n %}1{% endif %}", "1"),
        ("{% raw %}{{ x }}{% endraw %}", "{{ x }}"),
        ("{{ case.items | map('string') }}", ["1", "2"]),
        ("{{ {'a': omit, 'b': [omit, (1, null)]} }}", {"b": [[1, None]]}),
        ({"a": "{{ omit }}", "b": ["{{ omit }}", 1.0, []]}, {"b": [1.0, []]}),
        (
            "{{ [file.name, file.stem, file.path, file.folder] }}",
            ["a.json", "a", "up/a.json", "up"],
        ),
        ("{{ '9007199254740993' | int }}", 2**53 + 1),
        ("{{ '[1.0]' | from_json }}", [1.0]),
    ],
)
def test_a_value(written, value):
    assert repr(inputs(lower(of(written), ROW))) == repr([value])


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{{ case.itmes }}", '"itmes" is undefined: the object has "n", "items"'),
        ("{{ case.ITEMS }}", 'Did you mean "items"'),
        ("{{ n | default(omit) }}", "'n' is undefined"),
        ("{{ case.x is none }}", '"x" is undefined'),
        ("{{ csae }}", "'csae' is undefined"),
        ("{{ {'a': [case.x]} }}", '"x" is undefined'),
        ("a {{ case.x }}", '"x" is undefined'),
        ("{{ case.nothing.x }}", '"x" is undefined in null'),
        ("{{ 1 if case.nothing }}", "no else section"),
        ("a {{ omit }}", "`omit` cannot be part of a text"),
        ("{{ case.s | int }}", '"a" is no integer'),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ {1: 2} }}", "the key 1 is no string"),
        ("{{ read_text }}", "is no JSON value"),
        ("{{ 'nan' | float }}", "not finite"),
        ("{{ 2 ** 64 + 1 }}", "outside 64 bits"),
        ("{{ 9 ** (9 ** 9) }}", "too large"),
        ("{{ 'a' * 10 ** 10 }}", "too large"),
        ("{{ case.items.append(3) }}", "unsafe"),
        ("{{ read_text.__wrapped__ }}", "__wrapped__"),
        ("{{ case.__class__.__subclasses__() }}", '"__class__" is undefined'),
        ("{{ '{0.__class__}'.format(case) }}", '"__class__" is undefined'),
        ("{% include 'v.yaml' %}", "no loader"),
        ("{{ omit }}", "`input` is missing"),
    ],
)
def test_a_mistake_names_the_mapping_and_the_row(written, cause):
    message = refusal(of(written), ROW)
    assert message.startswith("v.yaml:6:")
    assert "for the row at up/a.json:2: " in message
    assert cause in message


def test_a_mistake_names_the_first_row_that_has_it():
    rows = [{"a": n} for n in range(1500)] + [{"b": 1}]
    text = of("{{ case.a }}", when="{{ case.get('a') != 1400 }}")
    assert f"up/a.json:{2 + 3 * 1500}: " in refusal(text, {"up/a.json": rows})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (mapping(files="down/*"), 'v.yaml:3:5: "down/*" matches no file'),
        (mapping(files=["up/*", "x"]), '"x" matches no file'),
        (mapping(files="up"), 'write "up/*"'),
        (mapping(files="/up/*"), "relative to the vector file's folder"),
        (mapping(files=[]), "must be a glob, or a list of globs"),
        (mapping(rows="{{ [] }}"), "yields no vector: no rows"),
        (
            mapping(when="{{ false }}"),
            "v.yaml:7:5: the entry yields no vector: `when` left out all",
        ),
        (mapping(when="case.n > 1"), 'as in "{{ case.n > 1 }}"'),
        (mapping(when="{{ case.x }}"), '"x" is undefined'),
        (mapping(wehn=True), 'Did you mean "when"'),
        (mapping(rows="{{ document[0] }}"), "`for` needs a list, but this is an object"),
        (mapping(operation="{{ case.n }}"), "up/a.json:2: the operation is 1"),
        (of("{{ case. }}"), "no valid expression"),
        (of("{{ case | nope }}"), "No filter named 'nope'"),
        (of({"{{ case.s }}": 1}), "a key is not computed"),
        (mapping({**ECHO, "requires": "{{ case.s }}"}), "up/a.json:2: `requires` must be a list"),
        (mapping({"input": 1, "expectd": 1}), 'Did you mean "expected"'),
        (mapping({"input": 1}), "the mapping gives it none of"),
        ("contract: C\nimports: {}\n", "`imports` must be a list"),
        ("contract: C\nimports: [1]\n", "must be an object"),
        ("contract: C\nimports: [{files: x}]\n", "`operation` is missing"),
        ("contract: C\nimports: []\n", "the file has no vectors"),
    ],
)
def test_a_refusal(text, cause):
    assert cause in refusal(text, ROW)


def test_loops_nest_and_entries_add_up():
    text = """\
contract: C
operations:
  b: {sync: true, vectors: [{name: own, input: 0, expected: 0}]}
imports:
  - &entry
    files: [up/**/*.json, up/x/a.json]
    for:
      group: "{{ document }}"
      case: "{{ group.cases }}"
    when: "{{ 'bench' not in case }}"
    operation: "{{ case.op }}"
    vector: {name: "{{ case.id }}", input: "{{ group.given }}", expected: 0}
  - {<<: *entry, operation: c}
"""
    cases = [{"id": 1, "op": "a"}, {"bench": 1}, {"id": 2, "op": "b"}]
    rows = "[\n" + json.dumps({"given": 7, "cases": cases}).replace('{"id', '\n{"id') + "]"
    vectors = lower(text, {"up/x/a.json": rows})
    assert [(each.id, each.operation.sync, place_of(each)) for each in vectors] == [
        ("C.b:own", True, "v.yaml:3"),
        ("C.a:1", False, "up/x/a.json:3"),
        ("C.b:2", True, "up/x/a.json:4"),
        ("C.c:1", False, "up/x/a.json:3"),
        ("C.c:2", False, "up/x/a.json:4"),
    ]
    lowering = Lowering()
    lowering.plan(["v.yaml"])
    assert (lowering.left_out, lowering.embedded) == (2, {"up/x/a.json"})


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("{{ document.list | reverse }}", [3, 2]),
        ("{{ document.named | items }}", [5, 6]),
        ("{{ document.texts }}", [8, 9]),
        ([1, 2], [1, 1]),
    ],
)
def test_a_row_is_found_in_a_list_that_an_expression_made(rows, lines):
    text = '{"list": [\n{},\n{}],\n"named": {\n"a": [],\n"b": []},\n"texts": [\n"",\n""]}'
    vectors = lower(mapping(rows=rows), {"up/a.json": text})
    assert list(map(place_of, vectors)) == [f"up/a.json:{line}" for line in lines]


def test_an_id_is_the_stem_and_a_digest_that_never_changes():
    rows = [{"a": 1, "b": [1e16, None]}]
    assert [each.id for each in lower(mapping(), {"up/a.json": rows})] == ["C.op:a-a77a84ac2b"]
    turned = lower(mapping(), {"up/a.json": [{"b": [1e16, None], "a": 1}]})
    assert turned[0].id == "C.op:a-a77a84ac2b"


@pytest.mark.parametrize("seed", range(5))
def test_ids_are_distinct_and_survive_reordering(seed):
    chance = random.Random(seed)
    picks = {
        "name": ["x", "x-2", None],
        "input": [1, 1.0, "1"],
        "expected": [1, 2],
        "description": "ab",
    }
    rows = [{key: chance.choice(values) for key, values in picks.items()} for _ in range(60)]
    runs = []
    for _ in range(2):
        chance.shuffle(rows)
        vectors = lower(mapping("{{ case }}"), {"up/a.json": rows})
        runs.append({each["name"]: repr(each) for each in wholes(vectors)})
    assert len(runs[0]) == len(rows)
    assert runs[0] == runs[1]


def test_a_folder_of_inputs_and_golden_files():
    files = {"in/a.json": "{broken\r\n", "out/a.json": "[1.0]", "in/a.bin": b"\xff\x00"}
    vector = {
        "input": ["{{ read_text(file.path) }}", "{{ read_base64('in/' ~ file.stem ~ '.bin') }}"],
        "expected": "{{ read_json('out/' ~ file.name) }}",
    }
    (whole,) = wholes(lower(mapping(vector, "in/*.json", None), files))
    assert repr((whole["input"], whole["expected"])) == repr((["{broken\r\n", "/wA="], [1.0]))
    assert "in/a.bin:1:1: the file is not UTF-8" in refusal(mapping(vector, "in/*.bin", None), {})


@pytest.mark.parametrize(
    "written",
    [
        "{{ read_text(case) }}",
        "{{ read_json(case) }}",
        "{{ read_base64(case) }}",
        {"$file": "{{ case }}"},
    ],
)
@pytest.mark.parametrize("path", ["../private", "up/../../private", "link", ".env", "ABSOLUTE"])
def test_an_expression_cannot_read_outside_its_files(tmp_path, written, path):
    write(tmp_path, {"private": "12345", "project/.env": "12345"})
    os.symlink("../private", "link")
    files = {"up/a.json": [path.replace("ABSOLUTE", str(tmp_path / "private"))]}
    message = refusal(of(written), files)
    assert "is outside the files" in message or "relative to the vector file" in message


def test_a_glob_follows_no_link_out_of_its_folder(tmp_path):
    write(tmp_path, {"private": "[1]", "project/up/a.json": "[1]"})
    os.symlink("../../private", "up/b.json")
    assert '"up/b.json" is outside the files' in refusal(mapping(), {})


def test_upstream_may_lie_beside_the_folder_or_behind_a_link(tmp_path):
    write(tmp_path, {"suite/in/a.txt": "1", "suite/out/a.txt": "2"})
    os.symlink("../suite", "linked")
    for top in ("../suite", "linked"):
        text = of(
            "{{ read_text(file.path | replace('/in/', '/out/')) }}", files=f"{top}/in/*", rows=None
        )
        assert inputs(lower(text, {})) == ["2"]


def test_under_a_build_system_only_declared_files_exist(tmp_path):
    write(tmp_path, {"generated": '["there.txt"]'})
    files = {"up/undeclared.json": [1], "there.txt": "text"}
    declared = {"v.yaml": "v.yaml", "up/a.json": str(tmp_path / "generated")}
    text = of("{{ read_text(case) }}")
    assert 'data = ["there.txt"]' in refusal(text, files, declared=declared)
    assert inputs(lower(text, {}, declared={**declared, "there.txt": "there.txt"})) == ["text"]
    assert 'data = glob(["up/*"])' in refusal(text, {}, declared={"v.yaml": "v.yaml"})


def test_the_limits_of_vector_files_hold():
    deep = json.loads("[" * 101 + "]" * 101)
    assert "nested more than 100 deep" in refusal(mapping(), {"up/a.json": [deep]})
    assert "lone surrogate" in refusal(mapping(), {"up/a.json": '["\\ud800"]'})
    assert 'up/a.json:1:11: the key "a" is repeated' in refusal(
        mapping(), {"up/a.json": '[{"a": 1, "a": 2}]'}
    )
    crossed = mapping(**{"for": dict.fromkeys(("a", "b", "case"), "{{ document }}")})
    assert "more than 1,000,000 rows" in refusal(crossed, {"up/a.json": list(range(2000))})
    shared = {"up/a.json": {"given": "x" * 2**20, "cases": [0] * 100_000}}
    text = of("{{ document.given }}", rows="{{ document.cases }}")
    assert "larger than 256 MiB" in refusal(text, shared)
    os.truncate("up/a.json", 2**28 + 1)
    assert "up/a.json: the file is larger than 256 MiB" in refusal(text, {})


def test_the_entries_of_a_file_share_the_limit_on_vectors(monkeypatch):
    monkeypatch.setattr(importing, "MAX_VECTORS", 3)
    monkeypatch.setattr(entries, "MAX_VECTORS", 3)
    text = mapping() + mapping().partition("imports:\n")[2]
    assert "there are more than" in refusal(text, {"up/a.json": [1, 2]})


def test_a_large_json_vector_file_keeps_its_imports(tmp_path):
    own = [{"input": "x" * 2**20, "expected": 1}]
    entry = {
        "files": "*.json",
        "operation": "op",
        "vector": {"input": "{{ document }}", "expected": 1},
    }
    document = {"contract": "C", "operations": {"op": {"vectors": own}}, "imports": [entry]}
    write(tmp_path, {"project/v.json": json.dumps(document), "project/a.json": "7"})
    assert inputs(Lowering().plan(["v.json"]).vectors)[1:] == [7]


@pytest.mark.parametrize(
    ("name", "content", "vector"),
    [
        (
            "a.json",
            {"tests": [{"name": "n", "text": "t", "expected": 1}]},
            {"name": "n", "input": {"text": "t"}, "expected": 1},
        ),
        (
            "a.json",
            {"vectors": [{"input": 1, "should-fail": True}]},
            {"input": 1, "anyError": True},
        ),
        (
            "a.json",
            [{"given": 1, "cases": [{"e": 2, "result": 3}, {"bench": 1}]}],
            {"input": {"e": 2, "given": 1}, "expected": 3},
        ),
        ("a.json", [["in", "out"]], {"input": "in", "expected": "out"}),
        ("a.csv", "raw text,want\n1,2\n", {"input": {"raw text": "1"}, "expected": "2"}),
        ("a.toml", "[[case]]\ninput = 1\noutput = 2\n", {"input": 1, "expected": 2}),
    ],
)
def test_the_entry_that_a_refusal_suggests_works(tmp_path, name, content, vector):
    write(
        tmp_path / "project", {name: content if isinstance(content, str) else json.dumps(content)}
    )
    with pytest.raises(InputError) as caught:
        Lowering().plan([name])
    (whole,) = wholes(lower("contract:" + str(caught.value).partition("\ncontract:")[2], {}))
    assert {key: whole[key] for key in vector} == vector


def test_the_mappings_in_the_docs(tmp_path):
    folder = {"cases/a/input.txt": "in", "cases/a/golden.txt": "out"}
    write(tmp_path, {**example_files("docs/imports.md"), **folder})
    plan = Lowering().plan([str(tmp_path / "search.yaml"), str(tmp_path / "format.yaml")])
    found, failing, golden = wholes(plan.vectors)
    assert (found["expected"], failing["expectedError"]) == (7, {"kind": "syntax"})
    assert (golden["name"], golden["input"], golden["expected"]) == ("cases/a", "in", "out")


def test_base_dir_moves_references_and_not_globs():
    files = {"up/a.json": ["f.txt"], "base/f.txt": ""}
    text = of({"$file": "{{ case }}"})
    assert inputs(lower(text, files, base_dir="base")) == [{"$file": "f.txt"}]
    assert "is outside" in refusal(text, {"up/a.json": ["../v.yaml"]}, base_dir="base")


def test_rows_for_a_protobuf_service_are_checked_and_stay_data(tmp_path):
    proto = """syntax = "proto3"; import "google/protobuf/struct.proto";
        message M { int64 big_id = 1; google.protobuf.Value free = 2; }
        service C { rpc op(M) returns (M); }"""
    lower(mapping(), {"c.proto": proto, "up/a.json": [{"big_id": 1, "free": {"$json": "x"}}]})
    call("protoc", "--descriptor_set_out=c.binpb", "c.proto").ok()
    vectors = Lowering().plan(["c.binpb", "v.yaml"]).vectors
    assert inputs(vectors) == [{"bigId": "1", "free": {"$json": "x"}}]
    assert "references" not in terms_of(vectors[0])
    write(tmp_path, {"project/up/a.json": '[\n{"other": 1}]'})
    with pytest.raises(InputError, match=r"v\.yaml:6:\d+: for the row at up/a\.json:2: "):
        Lowering().plan(["c.binpb", "v.yaml"])
