"""`record --update` changes only what differs, and writes no outage and no secret."""

import json
import random
import re

import pytest
import yaml

from support import write
from support.command import command, run, vector_file
from vector_conformance.features.record.revising import as_written, revised
from vector_conformance.judge.verdict.matchers import compile_match
from vector_conformance.sources import editing, reading

ADAPTER = """
import base64, os
def invoke(input, ctx):
    if input == "down": raise ConnectionRefusedError(111, "Connection refused")
    if input == "error": raise ValueError("no")
    if input == "typo": return {}["itmes"]
    if isinstance(input, str) and input.startswith("="): return eval(input[1:])
    return input
VECTOR_ADAPTERS = {"C.op": invoke}
"""
HEAD = "contract: C\noperations:\n  op:\n    vectors:\n"

# Each line is kept, or has its form before and after the arrow. A side may be empty.
UPDATE = """\
    - input: {id: 7, t: 1.5, near: 1.01, extra: 2, n: 3, bag: [3, 9, 1], who: Bo, q: it's}
      expected:
        # Ids are random.
        t: 1.50  # exact
        id: 1
        n: 0x4  # counted→        n: 3  # counted
        gone: 1→
        near: 1.0
        bag: [0x1, 2, 3]→        bag: [0x1, 9, 3]
        who: Al→        who: Bo
        q: 'a'→        q: 'it''s'
      match: {/id: any, "": subset, /near: {tolerance: 0.1}, /bag: unordered}
    - input: {text: "a\\nb\\n", list: [0, 1, 3], id: x1, new: true}
      expected: &shared
        text: |  # two lines
          a
          c→          b
        list:
→        - 0
        - 1.0  # one
        - 2→        - 3
        id: 'x\\d'
→        new: true
      match: {/id: regex}
    - input: {a: 1, b: 3}
      expected:
        <<: &base {a: 1.0, b: 2}
→        b: 3
    - input: {a: 5}
      expected: *base→      expected: {"a": 5}
"""


@pytest.fixture
def record(tmp_path):
    write(tmp_path, {"a.py": ADAPTER})

    def record(name, **env):
        arguments = ["--update", "--language=python", "--adapter=a.py", name]
        return command("record", *arguments, cwd=tmp_path, env=env)

    return record


def vectors_in(path):
    return json.loads(path.read_text())["operations"]["op"]["vectors"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_what_differs_changes(record, tmp_path, line_end):
    def saved(side):
        lines = [line.split("→")[side] for line in (HEAD + UPDATE).splitlines()]
        return "".join(line + line_end for line in lines if line).encode()

    write(tmp_path, {"v.yaml": saved(0)})
    record("v.yaml").ok()
    assert (tmp_path / "v.yaml").read_bytes().decode() == saved(-1).decode()
    run("python", "a.py", "v.yaml", cwd=tmp_path).ok()


def test_an_outage_a_bug_and_a_change_of_outcome_are_left(record, tmp_path):
    vectors = [
        {"input": "down"},
        {"input": "typo"},
        {"input": "down", "expectedError": {"message": "no"}},
        {"input": "error", "expected": [1]},
        {"input": 1, "expectedError": {"message": "no"}},
        {"input": "b", "expected": "a+", "match": {"": "regex"}},
    ]
    path = vector_file(tmp_path, "C", op=[*vectors, {"input": "error"}])
    done = record(path)
    assert (done.status, done.output.count("NOT RECORDED")) == (1, 6)
    assert 'RECORDED AS AN ERROR C.op:#7\n  {"message":"no"}' in done.output
    assert vectors_in(path)[:6] == vectors


def test_what_the_sdk_reads_from_the_environment_is_not_written(record, tmp_path):
    env = {
        "API_KEY": "sk-made-up-123",
        "DB_PASSWORD": "hunter2",
        "TENANT": "some-tenant",
        "DB": "postgres://app:sesame@db/main",
        "LANG": "en_US.UTF-8",
        "HOME": "/home/somebody",
        "AUTH_URL": "https://example.com/login",
        "MAX_TOKENS": "4096",
    }
    leaks = [
        "='Bearer ' + os.environ['API_KEY'][:10]",
        "=base64.b64encode(b'u:' + os.environb[b'DB_PASSWORD']).decode()",
        "={os.environ['TENANT']: 1}",
        "=os.environ['DB'][15:21]",
    ]
    ordinary = "=['some' 'body', 'en_US.' 'UTF-8', '/usr/' 'bin', 'https://example.com/', 2**12]"
    path = vector_file(tmp_path, "C", op=[{"input": each} for each in [*leaks, ordinary]])
    done = record(path, **env)
    assert re.findall(r"value of \$(\w+)", done.output) == list(env)[:4]
    assert ["expected" in vector for vector in vectors_in(path)] == [False] * 4 + [True]


def test_a_new_element_does_not_widen_a_subset():
    old, observed = [{"a": 1.0}], [{"a": 0, "b": 0}, {"a": 1, "b": 0}]
    new = revised(old, observed, compile_match({"": "subset"}, old)[0])
    assert repr(new) == "[{'a': 0}, {'a': 1.0}]"


def test_protobuf_spellings_stay():
    written, lowered = {"big_id": 1, "a_b": [2]}, {"bigId": "1", "aB": ["2"]}
    assert as_written(written, lowered, {"bigId": "1", "aB": ["3"]}) == {"big_id": 1, "a_b": ["3"]}


SCALARS = [
    None,
    True,
    0,
    -1.5,
    "",
    "a b",
    "no",
    "1e3",
    "it's",
    "é: #",
    "a\nb\n",
    " a\n\n",
    "x" * 90,
]


def some_value(rng, depth=3):
    kind, size = rng.randrange(3 if depth else 1), rng.randrange(4)
    if kind == 1:
        return [some_value(rng, depth - 1) for _ in range(size)]
    keys = rng.sample(["a", "b", "c d", "1", "<<", "-"], size)
    return {key: some_value(rng, depth - 1) for key in keys} if kind else rng.choice(SCALARS)


def changed(rng, value):
    if rng.random() < 0.15:
        return some_value(rng, 2)
    if isinstance(value, dict):
        kept = {key: changed(rng, each) for key, each in value.items() if rng.random() < 0.8}
        return kept | ({"new": some_value(rng, 1)} if rng.random() < 0.3 else {})
    if isinstance(value, list):
        value = [changed(rng, each) for each in value if rng.random() < 0.8]
        if rng.random() < 0.3:
            value.insert(rng.randint(0, len(value)), some_value(rng, 1))
    return value


class Dumper(yaml.SafeDumper):
    """Writes block scalars, and quotes what only YAML 1.2 takes for a number."""

    def represent_str(self, text):
        style = "|" if "\n" in text else "'" if text == "1e3" else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


Dumper.add_representer(str, Dumper.represent_str)


def with_comments(text):
    """Adds a comment to each line where that changes no value."""
    wanted, lines = reading.parse(text.encode(), "v.yaml").documents, text.splitlines()
    for number, line in enumerate(lines):
        lines[number] = f"{line}  # note {number},"
        if yaml.safe_load("\n".join(lines) + "\n") != yaml.safe_load(text):
            lines[number] = line
    assert reading.parse("\n".join([*lines, ""]).encode(), "v.yaml").documents == wanted
    return "\n".join([*lines, ""])


@pytest.mark.parametrize("style", ["json", "compact", "block", "mixed", "flow"])
def test_any_edit_reads_back_and_keeps_the_comments_of_what_stays(style):
    rng = random.Random(style)
    for _ in range(60):
        old, kept = some_value(rng), some_value(rng, 1)
        vector = {"expected": {"first": kept, "value": old, "last": kept}, "input": 1}
        document = json.loads(json.dumps({"vectors": [vector]}))
        name, text = "v.json", json.dumps(document, indent=2 if style == "json" else None)
        if style in ("block", "mixed", "flow"):
            flow = {"block": False, "mixed": None, "flow": True}[style]
            text = yaml.dump(document, None, Dumper, default_flow_style=flow, sort_keys=False)
            name, text = "v.yaml", with_comments(text) if style != "flow" else text
            if style == "flow" and rng.random() < 0.7:
                text = with_comments(json.dumps(document, indent=2) + "\n")
        text = text.replace("\n", rng.choice(["\n", "\r\n"]))
        new = vector["expected"] = {**vector["expected"], "value": changed(rng, old)}
        edit = {(0, "vectors", 0): ("expected", new)}
        edited = editing.with_expectations(text.encode(), name, edit).decode()
        assert reading.parse(edited.encode(), name).documents == [{"vectors": [vector]}]
        assert edited.startswith(text[: text.index("value")])
        assert edited.endswith(text[text.index("last") :])
