"""Vectors of a protobuf service are checked against its messages, and take their JSON form."""

import json

import pytest
from google.protobuf import json_format
from google.protobuf.message_factory import GetMessageClass

from support import CHECKOUT, write
from support.command import call, command, run, vector_file
from support.docs import example_files
from vector_conformance.core.errors import InputError
from vector_conformance.features.exporting import snapshot
from vector_conformance.sources.protobuf.services import Services

EXAMPLE = CHECKOUT / "examples/protobuf"
PROTOS = {
    "old.proto": """
        syntax = "proto2";
        package lab;
        message Old { required int32 id = 1; optional int32 size = 2; extensions 10 to 20; }
        extend Old { optional int64 extra = 10; }
    """,
    "lab.proto": """
        syntax = "proto3";
        package lab;
        import "old.proto";
        import "google/protobuf/any.proto";
        import "google/protobuf/struct.proto";
        import "google/protobuf/timestamp.proto";
        import "google/protobuf/wrappers.proto";
        enum Color { NONE = 0; RED = 1; }
        message All {
          string user_name = 1; int64 big_id = 2; int32 count = 3; double ratio = 4;
          float small = 5; bytes blob = 6; Color color = 7; bool on = 8;
          optional int32 maybe = 9; repeated All sub_items = 10; map<int64, All> by_id = 11;
          map<bool, uint64> flags = 12; oneof pick { string left = 13; int32 right = 14; }
          google.protobuf.Timestamp at = 15; google.protobuf.Int64Value boxed = 16;
          google.protobuf.Struct free = 17; google.protobuf.Value loose = 18;
          google.protobuf.Any packed = 19; Old old = 20; string odd = 21 [json_name = "ODD"];
          repeated Color colors = 22;
        }
        service Lab { rpc Echo(All) returns (All); rpc Tail(All) returns (stream All); }
    """,
}


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    """One set for each file, without its imports, as proto_library makes them."""
    folder = write(tmp_path_factory.mktemp("protos"), PROTOS)
    for name in PROTOS:
        call("protoc", f"--descriptor_set_out={name}.bin", name, cwd=folder).ok()
    return [str(folder / "lab.proto.bin"), str(folder / "old.proto.bin")]


@pytest.fixture
def export(sets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def vectors(name, text=None):
        write(tmp_path, {name: text} if text else {})
        return [entry["vector"] for entry in json.loads(snapshot([name, *sets]))["vectors"]]

    return vectors


@pytest.fixture
def convert(export, tmp_path):
    def one(**vector):
        vector_file(tmp_path, "Lab", Echo=[{"input": None, "expected": None, **vector}])
        return export("vectors.json")[0]

    return one


def refusal(function, *arguments, **options):
    with pytest.raises(InputError) as raised:
        function(*arguments, **options)
    return str(raised.value)


ANY = "type.googleapis.com/"


@pytest.mark.parametrize(
    "written",
    [
        {"user_name": "é", "big_id": 2**63 - 1, "count": "7", "color": 1, "odd": "x", "on": True},
        {"userName": "", "bigId": "0", "ratio": 0, "blob": "", "color": "NONE", "on": False},
        {"sub_items": [], "by_id": {}, "at": None, "maybe": 0, "right": 0, "left": None},
        {"ratio": -0.0, "small": 0.1, "blob": "-_8", "colors": [0, "RED", 9], "count": 2.0},
        {"ratio": "-Infinity", "small": 16777217, "at": "2024-01-31T13:00:00.5+01:00"},
        {"sub_items": [{}, {"big_id": 1}], "by_id": {"07": {"count": 0}}, "flags": {"false": 0}},
        {"boxed": 0, "free": {"snake_case": [1, None]}, "loose": None},
        {"packed": {"@type": ANY + "lab.All", "big_id": 1, "count": 0}},
        {"packed": {"@type": ANY + "google.protobuf.Int64Value", "value": 5}},
        {"old": {"id": 0, "size": 0, "[lab.extra]": 3}},
    ],
)
def test_both_sides_are_what_protobuf_itself_prints(written, convert, sets):
    with open(sets[0], "rb") as lab, open(sets[1], "rb") as old:
        message = Services({"a": lab.read(), "b": old.read()}).rpc("Lab", "Echo").input_type
    pool = message.file.pool
    parsed = json_format.ParseDict(written, GetMessageClass(message)(), descriptor_pool=pool)
    printed = json_format.MessageToDict(parsed, descriptor_pool=pool)
    vector = convert(input=written, expected=written)
    assert (vector["input"], vector["expected"]) == (printed, printed)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ([], "`input` must be an object, for lab.All"),
        ({"user_nme": "x"}, 'is no field of lab.All. Did you mean "user_name"?'),
        ({"big_id": 1, "bigId": 1}, "the same field as `big_id`"),
        ({"left": "", "right": 1}, "both in the oneof pick"),
        ({"count": 2**31}, "an integer from -2147483648 to 2147483647"),
        ({"count": "1_0"}, "must be an integer"),
        ({"big_id": 1e18}, "must be an integer"),
        ({"ratio": True}, "must be a number"),
        ({"small": 10**40}, "in its type's range"),
        ({"blob": "not base64!"}, "in base64"),
        ({"color": "red"}, 'a value of lab.Color, not "red". Did you mean "RED"?'),
        ({"color": 1.5}, "a value of lab.Color"),
        ({"sub_items": [None]}, "`input.sub_items[0]` must be an object"),
        ({"by_id": {"x": {}}}, "needs a key that is an integer"),
        ({"by_id": {"1": {}, "01": {}}}, "repeats the key 1"),
        ({"at": "yesterday"}, "must be a time"),
        ({"free": []}, "must be an object"),
        ({"packed": {"@type": ANY + "lab.Gone"}}, "in the descriptor sets"),
        ({"old": {}}, "lacks the required field `id`"),
        ({"count": {"$env": "N"}}, "cannot take $env"),
        ({"$json": "gone.json"}, "is missing"),
        ({"user_name": "\ud800"}, "surrogate"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(written, cause, convert):
    assert cause in refusal(convert, input=written)


def test_every_flaw_has_its_line(export):
    text = """\
contract: lab.Lab
operations:
  Echo:
    vectors:
      - input:
          count: many
        expected:
          sub_items:
            - colour: RED
  Tail: {vectors: [{input: {}, expected: {}}]}
  Ecko: {vectors: [{input: {}, expected: {}}]}
---
contract: Labs
operations: {Echo: {vectors: [{input: {}, expected: {}}]}}
"""
    assert refusal(export, "v.yaml", text).splitlines() == [
        'v.yaml:6:11: `input.count` must be an integer from -2147483648 to 2147483647, not "many"',
        'v.yaml:9:15: `expected.sub_items[0].colour` is no field of lab.All. Did you mean "color"?',
        "v.yaml:10:3: lab.Lab.Tail streams, and only a unary rpc can have vectors",
        'v.yaml:11:3: the service lab.Lab has no rpc "Ecko". Did you mean "Echo"?',
        'v.yaml:13:1: the descriptor sets have no service "Labs". Did you mean "Lab"?',
    ]


def test_match_follows_the_fields_to_their_printed_names(convert):
    vector = convert(
        expected={
            "sub_items": [{"big_id": "[0-9]+"}],
            "at": None,
            "by_id": [{"01": {"on": False}}],
        },
        match={"/sub_items/*/big_id": "regex", "/at": "any", "/by_id": "oneOf"},
    )
    assert vector["expected"] == {
        "subItems": [{"bigId": "[0-9]+"}],
        "at": None,
        "byId": [{"1": {}}],
    }
    assert vector["match"] == {"/subItems/*/bigId": "regex", "/at": "any", "/byId": "oneOf"}


@pytest.mark.parametrize(
    ("expected", "match", "cause"),
    [
        ({"sub_items": [{"on": False}]}, {"": "subset"}, "`subset` would not check it"),
        ({"color": ["NONE", "RED"]}, {"/color": "oneOf"}, "may have its default value"),
        ({"color": ["RED", "BLUE"]}, {"/color": "oneOf"}, "`expected.color[1]` must be"),
        ({"ratio": 0.1}, {"/ratio": {"tolerance": 0.5}}, "may have its default value"),
        ({"count": "[0-9]"}, {"/count": "regex"}, "can never match"),
    ],
)
def test_a_rule_that_could_not_judge_rightly_is_refused(expected, match, cause, convert):
    assert cause in refusal(convert, expected=expected, match=match)


def test_json_fixtures_are_converted_and_text_references_stay(convert, tmp_path):
    fixtures = {"a.json": '[{"big_id": 1}]', "b.json": '{"on": 1}', "c.json": '{"$env": "X"}'}
    write(tmp_path, fixtures)
    written = {"sub_items": {"$json": "a.json"}, "user_name": {"$env": "U"}}
    printed = {"subItems": [{"bigId": "1"}], "userName": {"$env": "U"}}
    assert convert(input=written)["input"] == printed
    assert 'in $json "b.json": `input.on` must be' in refusal(convert, input={"$json": "b.json"})
    assert "can have no references" in refusal(convert, input={"loose": {"$json": "c.json"}})


def test_textproto_has_all_that_a_vector_can_have(export):
    first, second = export(
        "v.textproto",
        """contract: "Lab"  # A comment, with a } in it.
        operations { name: "Echo" vectors [{
          name: "a" description: "two " 'parts' requires: ["x", "y"]
          input < big_id: 0x10 blob: "\\xff}" at { seconds: 1 } ratio: -inf
                  packed { [type.googleapis.com/lab.All] { on: true } } >
          expected { user_name: "" ratio: 2 }
          match { pointer: "/user_name" rule: any }
          match { pointer: "/ratio" tolerance: 0.5 }
          match { pointer: "/big_id" choices: [1, 2] }
        }, { input {} expected_error { code: NOT_FOUND details: [{ n: 1 }] } }] }""",
    )
    assert (first["description"], first["requires"]) == ("two parts", ["x", "y"])
    assert first["input"] == {
        "bigId": "16",
        "blob": "/30=",
        "at": "1970-01-01T00:00:01Z",
        "ratio": "-Infinity",
        "packed": {"@type": ANY + "lab.All", "on": True},
    }
    assert first["expected"] == {"userName": None, "ratio": 2, "bigId": ["1", "2"]}
    rules = {"/userName": ["any"], "/ratio": [{"tolerance": 0.5}], "/bigId": ["oneOf"]}
    assert first["match"] == rules
    assert second["expectedError"] == {"code": "NOT_FOUND", "details": [{"n": 1}]}


def test_every_flaw_in_textproto_has_its_line(export):
    text = """\
contract: "Lab"
operations {
  name: "Echo"
  vectors { input { on: true
                    nope: 1 } expected { count: "x" } }
  vectors { input {} expected {} requirs: "a" }
  vectors { input {} match { rule: subset }
    expected { by_id { key: 1 value { sub_items { count: 0 } } } } }
  vectors { input {} }
}
"""
    lines = refusal(export, "v.txtpb", text).splitlines()
    wanted = {
        "5:21": "nope",
        "5:49": "integer",
        "6:34": "requires",
        "8:5": "subset",
        "9:3": "neither",
    }
    for line, (position, word) in zip(lines, wanted.items(), strict=True):
        assert line.startswith(f"v.txtpb:{position}: ")
        assert word in line
    assert refusal(export, "w.txtpb", "\noperations {").startswith("w.txtpb:2:12: ")


def test_sources_that_are_missing_or_wrong_say_what_to_give(sets, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a.proto": "", "a.pb": "text", "a.txtpb": ""}))
    other = str(vector_file(tmp_path, "Other", go=[{"input": 1, "expected": 1}]))
    protoc = "protoc --include_imports --descriptor_set_out=a.binpb a.proto"
    assert protoc in refusal(snapshot, ["a.proto", other])
    assert "a.pb: this is no descriptor set" in refusal(snapshot, ["a.pb", other])
    assert "need the descriptor set" in refusal(snapshot, ["a.txtpb"])
    assert "imports old.proto, which no" in refusal(snapshot, [sets[0], other])
    assert "no vector's `contract` names a service" in refusal(snapshot, [*sets, other])
    own = str(vector_file(tmp_path, "Lab", "own.json", Echo=[{"input": {}, "expected": {}}]))
    assert len(json.loads(snapshot([*sets, *sets, other, own]))["vectors"]) == 2


def test_record_writes_only_answers_in_the_json_form(sets, tmp_path):
    adapter = "VECTOR_ADAPTERS = {'Lab.Echo': lambda request, ctx: request['free']}"
    vectors = [
        {"name": "right", "input": {"free": {"bigId": "1"}}, "match": {"/big_id": "any"}},
        {"name": "number", "input": {"free": {"bigId": 1}}},
        {"name": "unknown", "input": {"free": {"nope": 1}}},
    ]
    path = vector_file(write(tmp_path, {"adapters.py": adapter}), "Lab", Echo=vectors)
    options = ["--language", "python", "--adapter", "adapters.py"]
    done = command("record", *options, path, *sets, cwd=tmp_path)
    assert done.status == 1
    assert "differs from protobuf's JSON form at /bigId" in done.output
    assert "is no field of lab.All" in done.output
    recorded = json.loads(path.read_text())["operations"]["Echo"]["vectors"]
    assert [each.get("expected") for each in recorded] == [{"bigId": "1"}, None, None]


def test_the_docs_vectors_pass_with_the_example(tmp_path):
    out = tmp_path / "pricing.binpb"
    source = "examples/protobuf/pricing.proto"
    call("protoc", "--include_imports", f"--descriptor_set_out={out}", source, cwd=CHECKOUT).ok()
    write(tmp_path, example_files("docs/protobuf.md"))
    adapter = (
        (EXAMPLE / "python/vector_adapters.py").read_text().replace("Pricing.", "shop.Pricing.")
    )
    write(
        tmp_path,
        {"adapters.py": adapter, "pricing.py": (EXAMPLE / "python/pricing.py").read_text()},
    )
    done = run("python", "adapters.py", "members.txtpb", out, cwd=tmp_path).ok()
    assert list(done.verdicts().values()) == ["pass", "pass"]


def test_the_example_passes_under_bazel(workspace):
    done = workspace.bazel("test", "//examples/protobuf/...").ok()
    assert "2 tests pass" in done.output


def test_a_library_with_protos_records_and_refuses_under_bazel(sets, workspace):
    build = """
vector_library(name = "vectors", srcs = ["vectors.json"], protos = [":lab"])
filegroup(name = "lab", srcs = glob(["*.bin"]))
vector_adapter(name = "adapter", language = "python", main = "adapters.py")
vector_conformance_suite(name = "suite", vectors = [":vectors"], language = "python",
    adapter = ":adapter")
"""
    files = {"adapters.py": "VECTOR_ADAPTERS = {'Lab.Echo': lambda request, ctx: request}"}
    folder = workspace.package("protos", build, files, copy=sets[0].rpartition("/")[0])
    path = vector_file(folder, "Lab", Echo=[{"input": {"big_id": 1}}])
    workspace.bazel("run", "//protos:suite.record").ok()
    assert '"expected": {"bigId": "1"}' in path.read_text()
    vector_file(folder, "Other", Echo=[{"input": {}, "expected": {}}])
    done = workspace.bazel("build", "//protos:vectors")
    assert done.status == 1
    assert 'protos/vectors.json:1:2: the descriptor sets have no service "Other"' in done.output


def test_numbers_take_every_json_spelling(convert):
    written = {"small": "-3.4028235e38", "big_id": "9.007199254740993e15", "count": "20.0"}
    printed = {"small": -3.4028235e38, "bigId": "9007199254740993", "count": 20}
    assert convert(input=written)["input"] == printed


@pytest.mark.parametrize(
    "written",
    [
        {"small": 3.4028236e38},
        {"big_id": "1e-1"},
        {"big_id": "1e999999999"},
        {"color": "0_1"},
        {"at": "2024-1-31T12:00:00Z"},
        {"at": "2024-01-31T12:00:00+00:99"},
        {"packed": {"@type": ANY + "google.protobuf.Timestamp", "value": "2024-01-31T12:00:00.Z"}},
    ],
)
def test_spellings_that_only_python_takes_are_refused(written, convert):
    assert "must be" in refusal(convert, input=written)


def in_textproto(fields):
    vector = f"vectors {{ input {{ {fields} }} expected {{}} }}"
    return f'contract: "Lab" operations {{ name: "Echo" {vector} }} # "\\q"'


def test_textproto_escapes_mean_what_they_do_to_protoc(export):
    fields = r'user_name: "\?\\?\X41\u005cn\ud834\udd1e\u00e9\1012" small: 3.4028235e38'
    (vector,) = export("v.txtpb", in_textproto(fields))
    assert vector["input"] == {"userName": "?\\?A\\n𝄞éA2", "small": 3.4028235e38}


@pytest.mark.parametrize(
    "fields", [r'odd: "\d+"', r'odd: "\N{DASH}"', r'odd: "\ud834"', "count: 1_0", "count: 0b1"]
)
def test_textproto_that_protoc_refuses_is_refused(fields, export):
    assert "this is not valid textproto" in refusal(export, "v.txtpb", in_textproto(fields))


def test_textproto_that_is_not_utf8_is_refused(export):
    assert refusal(export, "v.txtpb", b"# \xe9").startswith("v.txtpb:1:3: the file is not UTF-8")
