"""What lowering keeps, whichever way the file was written."""

import codecs
import json
import tempfile

import pytest
import yaml
from hypothesis import given

from support import strategies, write
from vector_conformance.core.plan import unpack
from vector_conformance.features.exporting import snapshot
from vector_conformance.sources.lowering import Lowering

HEAD = "contract: C\noperations:\n  op:\n    vectors:\n"


def lowered(text, name):
    """Returns {id: the vector, as the adapter's context will hold it}."""
    with tempfile.TemporaryDirectory() as folder:
        plan = Lowering().plan([str(write(folder, {name: text}) / name)])
    vectors = {}
    for vector in plan.vectors:
        _, expected, input_, whole = map(bytes.decode, unpack(vector.case))
        vectors[vector.id] = json.loads(whole) | {"input": json.loads(input_)}
        vectors[vector.id]["expected"] = json.loads(expected)
    return vectors


def spelled(value):
    """Tells 1 from 1.0 and from true, which == does not."""
    return json.dumps(value, sort_keys=True)


class Quoting(yaml.SafeDumper):
    pass


Quoting.add_representer(str, lambda d, text: d.represent_scalar("tag:yaml.org,2002:str", text, '"'))


@given(strategies.values, strategies.values)
def test_values_survive_json_yaml_and_export(input_, expected):
    vector = {"input": input_, "expected": expected, "extra": [input_]}
    document = {"contract": "C", "operations": {"op": {"vectors": [vector]}}}
    wanted = spelled({"C.op:#1": {**vector, "stage": "callable", "operation": "op"}})
    assert spelled(lowered(json.dumps(document), "v.json")) == wanted
    assert spelled(lowered(yaml.dump(document, Dumper=Quoting), "v.yaml")) == wanted
    with tempfile.TemporaryDirectory() as folder:
        exported = snapshot([str(write(folder, {"v.json": json.dumps(document)}) / "v.json")])
    assert spelled(lowered(exported, "vectors.json")) == wanted


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((word, word) for word in ("no", "on", "y", "2024-01-01", "1:30", "1_000", "0b1", "=")),
        *(("~", None), ("", None), ("True", True), ("010", 10), ("0o10", 8), ("0xff", 255)),
        *(("1e3", 1000.0), (".5", 0.5), ("'1'", "1"), ("!!str 1", "1"), ("!!float 1", 1.0)),
        ("{200: ok, null: 1}", {"200": "ok", "null": 1}),
        ("{<<: [{a: 1, b: 1}, {b: 2, c: 2}], a: 3, '<<': 4}", {"a": 3, "b": 1, "c": 2, "<<": 4}),
    ],
)
def test_yaml_is_version_1_2(text, value):
    vectors = lowered(f"{HEAD}    - expected: 1\n      input: {text}\n", "v.yaml")
    assert spelled(vectors["C.op:#1"]["input"]) == spelled(value)


def test_anchors_and_documents():
    first = f"{HEAD}    - &base {{input: &in [1], expected: *in}}\n    - {{<<: *base, name: b}}\n"
    vectors = lowered(
        f"---\n{first}---\n# empty\n---\n{HEAD}    - {{input: 2, expected: 2}}", "v.yml"
    )
    assert {id_: vector["expected"] for id_, vector in vectors.items()} == {
        "C.op:#1": [1],
        "C.op:b": [1],
        "C.op:#3": 2,
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("é ü.yaml", f"{HEAD}    - input: |\n        café\n        two\n      expected: 1\n"),
        (
            "É Ü.JSON",
            '{"contract": "C",\n"operations": {"op": {"vectors": [\n'
            '{"input": "café\\ntwo\\n", "expected": 1}]}}}\n',
        ),
    ],
)
@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(name, text, mark, line_end):
    vectors = lowered(mark + text.replace("\n", line_end).encode(), name)
    assert vectors["C.op:#1"]["input"] == "café\ntwo\n"


def test_an_integer_past_64_bits_is_a_double_as_input_and_exact_as_expectation():
    text = f"{HEAD}    - {{input: {10**21}, expected: {2**70 + 1}}}"
    vector = lowered(text, "v.yaml")["C.op:#1"]
    assert spelled([vector["input"], vector["expected"]]) == spelled([1e21, 2**70 + 1])


def test_a_newer_snapshot_keeps_its_keys(tmp_path):
    vector = {"name": "n", "input": 1, "expected": 1, "batch": 2, "output": 3}
    entry = {"namespace": "N", "contract": "C", "operation": "op", "group": "g", "vector": vector}
    text = json.dumps({"emitter": "typra-emitter", "version": 1, "vectors": [entry]})
    assert lowered(text, "vectors.json")["C.op:n"]["batch"] == 2
    exported = snapshot([str(write(tmp_path, {"v.json": text}) / "v.json")])
    assert json.loads(exported) == json.loads(text)
