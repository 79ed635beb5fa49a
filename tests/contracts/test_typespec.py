"""Reading TypeSpec: vectors, samples, and errors with their places."""

import json

import pytest

from support import write
from vector_conformance.core.errors import InputError
from vector_conformance.core.plan import unpack
from vector_conformance.features import generating
from vector_conformance.features.exporting import snapshot
from vector_conformance.sources.lowering import Lowering
from vector_conformance.sources.typespec import compiler

HEAD = 'import "@typra/emitter";\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_vectors_in_every_form_keep_their_order_and_exact_numbers(folder):
    numbers = "9007199254740993, -9223372036854775808, 0x20000000000001, 0.001, 1e-7, 5e-324, 1e21"
    main = f"""{HEAD}import "@typespec/json-schema";
import "./more/set.tsp";
enum Colour {{ red: "r" }}
@abstract @coerce(string, #{{ a: "{{value}}" }}) @factory("f", #{{}}) @method("m", "string")
model M {{ @knownAs("p", "n") @defaultFor("p", 1) @sample(#{{ a: "x" }}) a: string; b: int8 = 1 }}
interface C {{
  @vector(#{{ name: "inline", input: #[{numbers}], expected: Colour.red }})
  @vector("[{{\\"name\\": \\"text\\", \\"input\\": 18446744073709551615, \\"expected\\": 1.0}}]")
  @vector(Set)
  @sync call(m?: M, list: string[]): int32 | null;
}}"""
    other = 'const Set = #[#{ name: "constant", input: #{ `$file`: "f.txt" }, expected: null }];'
    write(folder, {"main.tsp": main, "more/set.tsp": other, "more/f.txt": ""})
    cases = {vector.id: unpack(vector.case) for vector in Lowering().plan(["main.tsp"]).vectors}
    assert {id_: tuple(case[1:3]) for id_, case in cases.items()} == {
        "C.call:inline": (
            b'"r"',
            b"[9007199254740993,-9223372036854775808,9007199254740993,0.001,1e-7,5e-324,1e+21]",
        ),
        "C.call:text": (b"1.0", b"18446744073709551615"),
        "C.call:constant": (b"null", b'{"$file":"f.txt"}'),
        "Samples.M:sample-1": (b'{"a":"x","b":1}', b'{"a":"x"}'),
    }
    entries = json.loads(snapshot(["main.tsp"]))["vectors"]
    assert [entry["vector"]["name"] for entry in entries] == ["inline", "text", "constant"]
    signature = [entries[0][key] for key in ("params", "returns", "sync")]
    assert signature == [{"m": "M?", "list": "string[]"}, "int32?", True]


@pytest.mark.parametrize(
    ("text", "messages"),
    [
        (
            "model M { a: strin }\nconst c = #{ a: 1, a: 2 };",
            ['3:20: the key "a" is repeated', "2:14: Unknown identifier strin"],
        ),
        (
            "interface C {\n@vector(#[\n#{ input: 1 },\n"
            "#{ input: 1e400, expected: 1 }]) f(): void; }",
            ["4:1: the vector has neither", "5:1: the number is not finite"],
        ),
        (
            'interface C {\n@vector("[1,]") f(): void; }',
            ["3:9: in this @vector's JSON, at line 1, column 3: JSON allows no trailing comma"],
        ),
        (
            "model M { @sample(#{ b: 1 }) a: int8 }\n@vector(#{}) op f(): void;",
            ["2:11: @sample needs an object with the key `a`", "3:1: an operation with @vector"],
        ),
        ("model M {}", [" there are no vectors"]),
    ],
)
def test_a_flaw_gives_its_file_line_and_cause(folder, text, messages):
    write(folder, {"a.tsp": HEAD + text})
    with pytest.raises(InputError) as caught:
        Lowering().plan(["a.tsp"])
    for line, message in zip(str(caught.value).splitlines(), messages, strict=True):
        assert line.startswith(f"a.tsp:{message}")


UNSUPPORTED = {
    "model A { @invisible(Lifecycle) a: string }": "`a: string` in A: @invisible, which changes",
    '@parseAlias("x", #["b"]) union B { "a", "c" }': "@parseAlias names 'x'",
    'model C { @encode("rot13") a: string }': "@encode as rot13",
    'model D { @pattern("(a)\\\\1") a: string }': "a back-reference",
    "model E { a: [string, int8] }": "`a: [string, int8]` in E: a type of the kind Tuple",
    "union F { { a: F }, { a: F, b: int8 } }": "several cases hold it in the same place",
    '@entryShorthand("b") model G { a: string }': "@entryShorthand names 'b'",
    "op loose(): void;": "an operation outside an interface",
    "model K is Record<K>;": "a list or record of itself",
}


def test_what_cannot_be_generated_is_refused_line_by_line(folder):
    write(folder, {"a.tsp": HEAD + "\n".join(UNSUPPORTED)})
    with pytest.raises(InputError) as caught:
        generating.generate(compiler.read(["a.tsp"]), "python", generating.Request({}))
    lines = str(caught.value).splitlines()
    for number, cause in enumerate(UNSUPPORTED.values(), 2):
        assert [line for line in lines if line.startswith(f"a.tsp:{number}:") and cause in line]


def test_a_decorator_with_no_effect_is_reported(folder, capsys):
    write(folder, {"a.tsp": HEAD + "model M { @secret a: string }"})
    generating.generate(compiler.read(["a.tsp"]), "python", generating.Request({}))
    assert capsys.readouterr().err == "a.tsp:2:11: @secret has no effect on generated code\n"


def test_under_bazel_an_undeclared_import_fails(workspace):
    files = {"a.tsp": 'import "./b.tsp";', "b.tsp": ""}
    workspace.package("tsp_import", 'vector_library(name = "v", srcs = ["a.tsp"])', files)
    done = workspace.bazel("build", "//tsp_import:v")
    assert done.status == 1
    assert "tsp_import/a.tsp:1:1: Couldn't resolve import" in done.output


@pytest.mark.parametrize(("encoding", "place"), [("cp1252", "2:13"), ("utf-16", "1:1")])
def test_an_import_that_is_not_utf8_is_refused(folder, encoding, place):
    other = '\nconst A = "Köln";'.encode(encoding)
    write(folder, {"main.tsp": 'import "./more/a.tsp";', "more/a.tsp": other})
    with pytest.raises(InputError, match=f"^more/a.tsp:{place}: the file is not UTF-8"):
        compiler.read(["main.tsp"])


def test_a_long_chain_of_models_compiles(folder):
    models = "".join(f"model M{n} {{ next?: M{n + 1}[] }}\n" for n in range(1200))
    last = 'model M1200 { @sample(#{ a: "x" }) a: string }'
    first = 'model First { @sample(#{ a: "y" }) a: string; next?: M0 }'
    write(folder, {"main.tsp": HEAD + first + models + last})
    ids = {vector.id for vector in Lowering().plan(["main.tsp"]).vectors}
    assert ids == {"Samples.First:sample-1", "Samples.M1200:sample-1"}
