"""What is particular to Go, through `run`, Bazel and a `binary_rule`."""

import itertools

import pytest

from support import probes, write
from support.command import call, judged, run, vector_file
from vector_conformance import languages
from vector_conformance.core.errors import InputError
from vector_conformance.languages.base import Link
from vector_conformance.languages.go.sources import read_package

GO = languages.load("go")
GO_MOD = "module example.com/sdk\n\ngo 1.21\n"
ANYTHING = {"match": {"": "any"}}


def adapter(body, imports="", declarations=""):
    return f"""package vectoradapters

import ({imports})

{declarations}

func Adapters() map[string]VectorAdapter {{
    return map[string]VectorAdapter{{
        "C.op": {{Invoke: func(input any, ctx VectorContext) (any, error) {{ {body} }}}},
    }}
}}
"""


def run_expressions(folder, vectors, imports, declarations):
    """Each vector's name is a Go expression list for the adapter's two results."""
    cases = "".join(f"case {n}.0: return {each['name']}\n" for n, each in enumerate(vectors))
    text = adapter(f"switch input {{\n{cases}}}\npanic(input)", imports, declarations)
    numbered = [{"input": number, **each} for number, each in enumerate(vectors)]
    main = write(folder, {"adapters.go": text}) / "adapters.go"
    done = run("go", main, vector_file(folder, "C", op=numbered))
    assert done.problems == []
    return done


TYPES = """
type tagged struct {
    Name   any `json:"a/b"`
    Hidden any `json:"-"`
    Absent any `json:",omitempty"`
    secret string
}
type outer struct{ tagged }
type custom struct{ text string }
type node struct{ Next *node }

func (c custom) MarshalJSON() ([]byte, error) { return json.Marshal(c.text) }
func ring() *node { n := &node{}; n.Next = n; return n }
"""


def test_results_take_their_usual_form_and_losses_say_where(tmp_path):
    kept = {
        'tagged{Name: struct{}{}, Hidden: "\\xff", secret: "\\xff"}': {"a/b": {}},
        '[]any{outer{tagged{Name: "\\ufffd"}}, custom{`\\ufffd`}}': [{"a/b": "\ufffd"}, "\\ufffd"],
        "[]any{time.Unix(0, 0).UTC(), map[int]int{}}": ["1970-01-01T00:00:00Z", {}],
        'json.RawMessage("[\\n \\"\\\\ufffd\\"]")': ["\ufffd"],
        '[]any{[]byte("x"), []int(nil), (*node)(nil), float32(0.1)}': ["eA==", None, None, 0.1],
    }
    lost = {
        'map[string]any{"a": []string{"", "\\xff"}}': "invalid UTF-8 at /a/1",
        '[]any{map[string]int{"\\xff": 1}}': "invalid UTF-8 at /0",
        '[]custom{{"\\xff"}}': "invalid UTF-8 at /0",
        'json.RawMessage("\\"\\xff\\"")': "no JSON form",
        "&outer{tagged{Name: math.NaN()}}": "NaN at /a~1b",
        "tagged{Absent: ring}": "type func() *vectoradapters.node at /Absent",
        "[]any{make(chan int)}": "type chan int at /0",
        "ring()": "a cycle at /Next",
        "map[bool]int{true: 1}": "a key of type bool",
        '[]error{errors.New("x")}': "which has no exported field, at /0",
        '[]json.RawMessage{[]byte("{")}': "unexpected end of JSON input at /0",
    }
    vectors = [{"name": f"{text}, nil", "expected": value} for text, value in kept.items()]
    vectors += [{"name": f"{text}, nil", "expected": None, **ANYTHING} for text in lost]
    done = run_expressions(tmp_path, vectors, '"encoding/json"; "errors"; "math"; "time"', TYPES)
    assert list(done.verdicts().values()) == ["pass"] * len(kept) + ["fail"] * len(lost), (
        done.output
    )
    for text, cause in lost.items():
        assert cause in done.reason(f"C.op:{text}, nil")


ERRORS = """
type carrier struct{ error }

func (carrier) TypraVector() any { return 0 }
func goexit() error { runtime.Goexit(); return nil }
func throw(cause any) error { panic(cause) }
func recovered() (err error) {
    defer func() { err = recover().(error) }()
    return *(*error)(nil)
}
"""


def test_bugs_are_never_the_expected_error(tmp_path):
    bugs = {
        "nil, goexit()": "runtime.Goexit",
        "nil, throw(nil)": "panic",
        "nil, throw(carrier{errors.ErrUnsupported})": "adapters.go:",
        "nil, (*carrier)(nil)": "panic",
        "nil, recovered()": "nil pointer dereference",
        'nil, fmt.Errorf("op: %w", errors.ErrUnsupported)': "a bug",
        'nil, errors.New("\\xff")': "invalid UTF-8 at /message",
        "ctx.ResolveInput(goexit)": "no JSON form",
        'ctx.ResolveInput(map[string]any{"$file": "absent"})': "resolveInput failed",
    }
    vectors = [{"name": text, "expectedError": None, **ANYTHING} for text in bugs]
    vectors.append({"name": "nil, errors.Join(carrier{recovered()})", "expectedError": 0})
    done = run_expressions(tmp_path, vectors, '"errors"; "fmt"; "runtime"', ERRORS)
    assert list(done.verdicts().values()) == ["fail"] * len(bugs) + ["pass"], done.output
    for text, cause in bugs.items():
        assert cause in done.reason(f"C.op:{text}")
        assert "crashed" not in done.reason(f"C.op:{text}")


def test_numbers_are_float64_unless_that_would_round_them(tmp_path):
    kinds = {
        "float64": [0, 2**53, -(2**53), 1e17, 10**21],
        "int64": [2**53 + 1, -(2**53) - 1, 2**63 - 1],
        "uint64": [2**63, 2**64 - 1],
    }
    vectors = [{"input": n, "expected": kind} for kind, numbers in kinds.items() for n in numbers]
    write(tmp_path, {"adapters.go": adapter('return fmt.Sprintf("%T", input), nil', '"fmt"')})
    run("go", tmp_path / "adapters.go", vector_file(tmp_path, "C", op=vectors)).ok()


def test_run_builds_inside_the_module_sees_each_edit_and_writes_nothing_there(tmp_path):
    files = {
        "go.mod": "// An SDK.\nmodule example.com/sdk // Old on purpose.\n\ngo 1.18\n",
        "internal/value/value.go": "package value\n\nconst Value = 1\n",
        "internal/adapters/a.go": adapter(
            "return value.Value, nil", '"example.com/sdk/internal/value"'
        ),
    }
    project = write(tmp_path / "a project", files)
    main = project / "internal/adapters/a.go"
    vectors = vector_file(tmp_path, "C", op=[{"name": "one", "input": 0, "expected": 1}])
    run("go", main, vectors).ok()
    assert {str(p.relative_to(project)) for p in project.rglob("*") if p.is_file()} == set(files)

    refuse = write(tmp_path, {"refuse": '#!/bin/sh\n[ "$2" = -V=full ] && exec "$@"\n'}) / "refuse"
    refuse.chmod(0o755)
    no_compiler = {"GOFLAGS": f"-toolexec={refuse}"}
    run("go", main, vectors, env=no_compiler).ok()

    write(project, {"internal/value/value.go": "package value\n\nconst Value = 2\n"})
    assert "did not build" in run("go", main, vectors, env=no_compiler).problems[0]
    assert "observed: 2" in run("go", main, vectors).reason("C.op:one")
    waivers = 'package vectoradapters\n\nvar VectorWaivers = map[string]string{"C.op:one": "x"}\n'
    write(project, {"internal/adapters/waivers.go": waivers})
    assert run("go", main, vectors).ok().verdicts() == {"C.op:one": "waived"}


def test_a_nested_module_with_no_lock_is_built_from_the_module_that_uses_it(tmp_path):
    local = "require {0} v0.0.0\nreplace {0} => ./{0}\n"
    files = {
        "go.mod": GO_MOD + local.format("vectoradapters") + local.format("value"),
        "go.sum": "",
        "value/go.mod": "module value\n",
        "value/value.go": "package value\n\nconst Value = 1\n",
        "vectoradapters/go.mod": "module vectoradapters\n\ngo 1.21\n",
        "vectoradapters/a.go": adapter("return value.Value, nil", '"value"'),
    }
    vectors = vector_file(write(tmp_path, files), "C", op=[{"input": 0, "expected": 1}])
    run("go", tmp_path / "vectoradapters/a.go", vectors).ok()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"adapters.go": "package a\n"}, "neither `func Adapters()` nor `var VectorAdapters`"),
        ({"adapters.go": adapter("return absent, nil")}, "undefined: absent"),
        ({"adapters.go": adapter(""), "vector_support.go": ""}, "Rename it"),
    ],
)
def test_a_package_that_cannot_be_built_fails(tmp_path, files, cause):
    vectors = vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    done = run("go", write(tmp_path, files) / "adapters.go", vectors)
    assert (done.status, done.verdicts()) == (1, {"C.op:#1": "fail"})
    assert cause in done.problems[0]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("func Waivers () T {}", "Waivers()"),
        ("var VectorWaivers map[string]string", "VectorWaivers"),
        ("var x T\nvar VectorWaivers T", "VectorWaivers"),
        ("var a, VectorWaivers = f()", "VectorWaivers"),
        ("var (\n a = f(')', `)`, T{})\n\n Waivers = T{}\n)", "Waivers"),
        ("var a = []rune{'\\x41','('}\nvar VectorWaivers T", "VectorWaivers"),
        ("var(a int; VectorWaivers T)", "VectorWaivers"),
        ("// func Waivers() {}\nconst a = `\nvar VectorWaivers T`", None),
        ("func (r T) Waivers() {}\ntype Waivers struct{ VectorWaivers T }", None),
        ("func f() {\nvar VectorWaivers T\n}\nvar a = other.VectorWaivers", None),
    ],
)
def test_a_table_is_found_however_it_is_declared(tmp_path, text, found):
    files = {
        "a.go": "package a\nfunc Adapters() {}",
        "b.go": f"package a\n{text}",
        "b_test.go": "package a\nfunc Doubles() {}",
        "a_script.go": "//go:build ignore\npackage main\nfunc Doubles() {}",
    }
    tables = read_package(write(tmp_path, files).iterdir()).tables
    assert tables == {"Adapters": "Adapters()", **({"Waivers": found} if found else {})}


def test_two_spellings_of_one_table_are_refused(tmp_path):
    write(tmp_path, {"a.go": "package a\nfunc Waivers() {}\nvar VectorWaivers T"})
    with pytest.raises(InputError, match=r"both Waivers\(\) and VectorWaivers"):
        read_package(tmp_path.iterdir())


SAMPLE = """package vectoradapters

func Adapters() map[string]VectorAdapter {
  return map[string]VectorAdapter{
    "Renderer.render": {Invoke: func(input any, ctx VectorContext) (any, error) {
      return NewRenderer(ctx.Doubles).Render(input)
    }},
  }
}

type NewRenderer map[string]any

func (doubles NewRenderer) Render(any) (any, error) { return doubles["clock"], nil }
"""
OPTIONAL = (
    'func Waivers() map[string]string { return map[string]string{"Renderer.ignore": "Not yet"} }\n',
    'func Doubles() map[string]any { return map[string]any{"clock": 0} }\n',
    'var VectorCapabilities = map[string]func(Context) bool{"a:b": func(Context) bool '
    "{ return false }}\n",
)


def link(folder, name, text):
    """Writes what a `binary_rule` compiles, as the packages NAME and NAME/main of a module."""
    write(folder, {f"{name}/a.go": text, f"{name}/vector_support.go": GO.support_types(None)})
    srcs = {file.name: file for file in (folder / name).iterdir()}
    attributes = {"importpath": f"example.com/sdk/{name}"}
    main = GO.linked_main(Link("main.go", name, srcs, [], attributes))
    write(folder, {"go.mod": GO_MOD, f"{name}/{name}/main.go": main})


def test_the_sample_of_the_spec_links_with_and_without_each_optional_table(tmp_path):
    choices = {f"p{n}": each for n, each in enumerate(itertools.product([0, 1], repeat=3))}
    for name, choice in choices.items():
        link(tmp_path, name, SAMPLE + "".join(itertools.compress(OPTIONAL, choice)))
    call("go", "build", "-ldflags=-s -w", "-o", "bin/", "./...", cwd=tmp_path).ok()
    render = [{"input": 0, "expected": 0}, {"input": 0, "expected": 0, "requires": ["a:b"]}]
    vectors = vector_file(tmp_path, "Renderer", ignore=render[:1], render=render)
    for name, choice in choices.items():
        wanted = zip(choice, ["waived", "pass", "unavailable"], strict=True)
        done = judged("--harness", tmp_path / "bin" / name, vectors)
        assert list(done.verdicts().values()) == [each if on else "fail" for on, each in wanted]


def test_a_linked_main_is_clean_and_gives_the_wanted_verdicts(tmp_path):
    link(tmp_path, "probe", probes.probe("go").read_text())
    assert call("gofmt", "-d", ".", cwd=tmp_path).ok().output == ""
    call("go", "vet", "./...", cwd=tmp_path).ok()
    call("go", "build", "-o", "harness", "./probe/probe", cwd=tmp_path).ok()
    done = judged("--harness", tmp_path / "harness", probes.VALUES, env=probes.ENV)
    probes.assert_wanted(done.results, probes.VALUES, "go")


def test_a_library_that_cannot_be_linked_is_refused(tmp_path):
    srcs = {"a.go": write(tmp_path, {"a.go": SAMPLE}) / "a.go"}
    with pytest.raises(InputError, match="no `importpath`"):
        GO.linked_main(Link("main.go", "a", srcs, [], {}))
    with pytest.raises(InputError, match="not a Go import path"):
        GO.linked_main(Link("main.go", "a", srcs, [], {}, 'a"; import "b'))
    with pytest.raises(InputError, match="declares neither"):
        GO.linked_main(Link("main.go", "a", {}, [], {"importpath": "a"}))
    with pytest.raises(InputError, match="not the name of a Go package"):
        GO.support_types("func")


def test_a_harness_under_bazel_is_reproducible_and_sees_only_what_is_declared(workspace):
    files = {"a/adapters.go": adapter("return b.B, nil", '"example.com/sdk/b"')}
    files |= {"go.mod": GO_MOD, "b/b.go": "package b\n\nconst B = 1\n"}
    rule = 'vector_adapter(name="{}", language="go", main="a/adapters.go", srcs={})\n'
    whole = ["go.mod", "b/b.go"]
    build = rule.format("one", whole) + rule.format("two", whole) + rule.format("part", whole[:1])
    workspace.package("go_adapter", build, files)
    done = workspace.bazel("build", "--keep_going", "//go_adapter:all")
    assert done.status == 1
    assert "no required module provides package example.com/sdk/b" in done.output
    built = workspace.root / "bazel-bin/go_adapter"
    one, two = ((built / f"{name}.harness/harness").read_bytes() for name in ("one", "two"))
    assert one == two
    assert b"/stage/" not in one
