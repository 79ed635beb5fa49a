"""Where a contract has types, every input fits them, and fields that no vector has are tried."""

import json

from support.command import call, command

LOG = "open('asked.jsonl', 'a').write(__import__('json').dumps(input) + '\\n')\nreturn 0"
TYPESPEC = """
enum Color { red, green }
model Item { name: string; count: int8; color?: Color; parts?: Item[] }
interface C { op op_(item: Item): int32; }
"""
PROTO = """
syntax = "proto3";
enum Color { NONE = 0; green = 1; }
message Item { string name = 1; int32 count = 2; int64 big = 3; Color color = 4; }
service C { rpc op(Item) returns (Item); }
"""


def asked(project):
    return list(map(json.loads, (project.folder / "asked.jsonl").read_text().splitlines()))


def test_typespec(project):
    (project.folder / "c.tsp").write_text(TYPESPEC.replace("op op_", "`op`"))
    vectors = [{"input": {"item": {"name": "pen", "count": 1}}, "expected": 0}]
    two = "return int(input['item'].get('color') == 'green')"
    project.write(vectors, ["vectors.json", "c.tsp"], one=LOG, two=two)
    assert project.explore().inputs == [{"item": {"name": "a", "count": 1, "color": "green"}}]

    def check(item):
        assert type(item["name"]) is str
        assert item["count"] in range(-128, 128)
        assert item.get("color") in (None, "red", "green")
        assert item.keys() <= {"name", "count", "color", "parts"}
        for part in item.get("parts") or ():
            check(part)

    for each in asked(project):
        check(each["item"])


def test_a_project_with_no_samples_has_none_to_vary(project):
    model = 'import "@typra/emitter"; model Item { @sample(#{ name: "pen" }) name: string }'
    (project.folder / "c.tsp").write_text(model)
    project.write([{"input": 1, "expected": 0}], ["vectors.json", "c.tsp"], one=LOG, two=LOG)
    assert "Samples.Item" in command("explore", "--inputs=1", cwd=project.folder).ok().output
    file = project.folder / "vector-conformance.toml"
    file.write_text("samples = false\n" + file.read_text())
    assert "Samples.Item" not in command("explore", "--inputs=1", cwd=project.folder).ok().output


def test_protobuf(project):
    (project.folder / "c.proto").write_text(PROTO)
    call("protoc", "--descriptor_set_out=c.binpb", "c.proto", cwd=project.folder).ok()
    vectors = [{"input": {"name": "pen", "count": 1}, "expected": {}}]
    two = "return int(input.get('color') == 'green')"
    project.write(vectors, ["vectors.json", "c.binpb"], one=LOG, two=two)
    assert project.explore().inputs == [{"color": "green"}]
    inputs = asked(project)
    assert any("big" in each for each in inputs)
    for each in inputs:
        assert each.get("count", 1) in range(-(2**31), 2**31)
        assert each.get("big", "1") == str(int(each.get("big", "1")))
        assert all(each.values())  # Printers leave defaults out.
