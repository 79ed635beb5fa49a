"""Projects that are older, stricter or laid out otherwise than our examples."""

import sys

import pytest

from support import csharp, write
from support.command import call, command, run, vector_file
from vector_conformance.languages.base import Job
from vector_conformance.languages.java.language import _with_jackson

ONE = [{"input": 1, "expected": 1}]
GO_KINDS = """package vectoradapters

import "fmt"

func kinds(input interface{}, ctx Context) (interface{}, error) {
    resolved, err := ctx.ResolveInput(input)
    text := ""
    for index, each := range input.([]interface{}) {
        text += fmt.Sprintf("%T/%T ", each, resolved.([]interface{})[index])
    }
    return text, err
}

func echo(input interface{}, ctx Context) (interface{}, error) { return input, nil }

var VectorAdapters = map[string]Adapter{
    "C.kept": {Invoke: kinds, KeepIntegers: true},
    "C.echo": {Invoke: echo, KeepIntegers: true},
    "C.usual": {Invoke: kinds},
}
"""


def test_an_old_go_module_keeps_integers_apart_under_run_and_go_test(tmp_path):
    files = {"go.mod": "module example.com/sdk\n\ngo 1.17\n", "vectoradapters/a.go": GO_KINDS}
    write(tmp_path, files)
    kept = "int64/int64 float64/float64 float64/float64 uint64/uint64 "
    nested = {"a": [1, 1.0, -0.0, 1e21, [], {}, None]}
    vectors = vector_file(
        tmp_path,
        "C",
        kept=[{"input": [1, 1.0, 1e2, 2**63], "expected": kept}],
        usual=[{"input": [1, 1.0], "expected": "float64/float64 float64/float64 "}],
        echo=[{"input": nested, "expected": nested, "match": {"": "exactNumbers"}}],
    )
    run("go", "vectoradapters/a.go", vectors, cwd=tmp_path).ok()
    command("emit", "--language=go", "--out=suite", vectors, cwd=tmp_path).ok()
    call("go", "test", "-ldflags=-s -w", "./...", cwd=tmp_path).ok()


@pytest.mark.parametrize("options", [[], ["--adapter-path=vector_adapters"]])
def test_two_pytest_suites_in_one_run_each_judge_their_own_adapter(tmp_path, options):
    vectors = vector_file(tmp_path, "C", op=ONE)
    for name, answer in (("right", 1), ("wrong", 2)):
        adapter = f"VECTOR_ADAPTERS = {{'C.op': lambda input, ctx: {answer}}}"
        write(tmp_path, {f"{name}/vector_adapters.py": adapter})
        command("emit", "--language=python", f"--out={name}", *options, vectors, cwd=tmp_path).ok()
    done = call(sys.executable, "-m", "pytest", "-q", cwd=tmp_path)
    assert "1 failed, 3 passed" in done.output
    assert "FAILED wrong/" in done.output


def test_a_pytest_suite_does_not_take_another_suites_implementation(tmp_path):
    vectors = vector_file(tmp_path, "C", op=ONE)
    adapter = "import sdk\nVECTOR_ADAPTERS = {'C.op': lambda input, ctx: sdk.ANSWER}"
    for name, answer in (("right", 1), ("wrong", 2)):
        write(tmp_path / name, {"vector_adapters.py": adapter, "sdk.py": f"ANSWER = {answer}"})
        command("emit", "--language=python", f"--out={name}", vectors, cwd=tmp_path).ok()
    done = call(sys.executable, "-m", "pytest", "-q", cwd=tmp_path)
    assert done.status != 0
    assert "hides `sdk`" in done.output


CSHARP_ADAPTER = """using System.Collections.Generic;
namespace Conformance {
    static class VectorAdapters {
        public static Dictionary<string, VectorAdapter> Adapters() {
            var echo = new VectorAdapter((input, ctx) => input);
            return new Dictionary<string, VectorAdapter> { ["C.op"] = echo };
        }
    }
}
"""


def test_the_emitted_csharp_suite_is_csharp_9_with_all_its_documentation(tmp_path):
    write(tmp_path, {"suite/VectorAdapters.cs": CSHARP_ADAPTER})
    *sources, stand_in = csharp.emit(tmp_path, vector_file(tmp_path, "C", op=ONE))
    sdk, xunit = csharp.find_sdk(), tmp_path / "xunit.dll"
    friend = '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Tests")]'
    write(tmp_path, {"Friend.cs": friend})
    csharp.program(sdk, xunit, [stand_in, csharp.IMPLICIT_USINGS, tmp_path / "Friend.cs"])
    options = ["-langversion:9", "-target:library", f"-r:{xunit}", f"-doc:{tmp_path}/doc.xml"]
    csharp.program(sdk, tmp_path / "Tests.dll", sources, *options)
    assert "T:Conformance.VectorAdapter" in (tmp_path / "doc.xml").read_text()


@pytest.mark.parametrize("included", ['"src", "test"', '"src"'])
def test_a_tsconfig_is_followed_through_its_references(tmp_path, included):
    references = '[{"path": "./tsconfig.node.json"}, {"path": "./tsconfig.app.json"},]'
    files = {
        "tsconfig.json": f'// As Vite writes it.\n{{"files": [], "references": {references}}}',
        "tsconfig.node.json": '{"include": ["vite.config.ts"]}',
        "tsconfig.app.json": f'{{"extends": "./base", "include": [{included}]}}',
        "base.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
        "src/sdk.ts": "export const same = (value: unknown) => value;",
        "test/a.ts": 'import { same } from "@/sdk"; export default { op: { invoke: same } };',
    }
    write(tmp_path, files)
    run("typescript", tmp_path / "test/a.ts", vector_file(tmp_path, "C", op=ONE)).ok()


def test_java_finds_a_class_in_a_file_of_another_name(tmp_path):
    adapter = """package shop;
        import java.util.Map;
        public class VectorAdapters {
          public static Map<String, VectorRunner.VectorAdapter> adapters() {
            return Map.of("C.op", new VectorRunner.VectorAdapter((i, c) -> new Coin(1).cents()));
          }
        }"""
    files = {
        "src/test/java/shop/VectorAdapters.java": adapter,
        "src/main/java/shop/Parts.java": "package shop; record Coin(int cents) {}",
        "src/main/java/shop/Unused.java": "package shop; class Other extends absent.Base {}",
    }
    main = write(tmp_path, files) / "src/test/java/shop/VectorAdapters.java"
    run("java", main, vector_file(tmp_path, "C", op=ONE)).ok()


@pytest.mark.parametrize(("version", "first"), [("2.14.0", "ours"), ("2.16.0", "theirs")])
def test_a_jackson_that_is_too_old_for_the_harness_comes_second(tmp_path, version, first):
    ours = write(tmp_path / "ours", {"jackson-databind.jar": ""})
    job = Job(tmp_path, tmp_path, None, lambda: ours, None)
    theirs = tmp_path / f"theirs/jackson-databind-{version}.jar"
    assert _with_jackson(job, [theirs])[0].parent.name == first
