"""What is particular to Java, under the judge."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support import write
from support.command import run, vector_file
from support.java import ADAPTER, ANYTHING, HOST, JAVA, adapter_text, expecting
from vector_conformance.core.errors import InputError
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Link
from vector_conformance.languages.java.names import runner_package

SAMPLE = """\
package typra.proof.adapters;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import typra.proof.VectorRunner.VectorAdapter;
import typra.proof.VectorRunner.VectorContext;
import typra.proof.VectorRunner.VectorException;

public final class VectorAdapters {
    private VectorAdapters() { }

    public static Map<String, VectorAdapter> adapters() {
        Map<String, VectorAdapter> m = new HashMap<>();
        m.put("Renderer.render", new VectorAdapter(Renderer::render));
        return m;
    }
%s
}

class Renderer {
    static JsonNode render(JsonNode input, VectorContext ctx) throws VectorException {
        return ctx.doubles;
    }
}
"""
OPTIONAL = """
    public static Map<String, String> waivers() { return new HashMap<>(); }
    public static JsonNode doubles() { return null; }
    static Map<String, typra.proof.VectorRunner.Capability> capabilities() {
        return Map.of("a:b", ctx -> true);
    }
"""


@pytest.mark.parametrize("optional", ["", OPTIONAL], ids=["bare", "full"])
def test_the_specs_sample_works_with_and_without_its_optional_parts(tmp_path, optional):
    write(tmp_path, {"VectorAdapters.java": SAMPLE % optional})
    vectors = [{"input": 0, "expected": {}}, {"input": 0, "expected": {}, "requires": ["a:b"]}]
    path = vector_file(tmp_path, "Renderer", render=vectors)
    done = run("java", tmp_path / "VectorAdapters.java", path)
    assert list(done.verdicts().values()) == ["pass", "pass" if optional else "fail"]


RESULTS = {
    "N.numberNode(0.1f)": 0.1,
    "2e23": 200000000000000000000000,
    'new BigDecimal("9007199254740993.00")': 9007199254740993,
    'new BigDecimal("0.50")': 0.5,
    "BigInteger.TWO.pow(64).subtract(BigInteger.ONE)": 2**64 - 1,
    "N.arrayNode().addPOJO(new Box(List.of(1, 'c')))": [{"x": [1, "c"]}],
    "Map.of(1, TimeUnit.DAYS)": {"1": "DAYS"},
    "N.binaryNode(new byte[] {1})": "AQ==",
    "new int[] {1}": [1],
    "N.missingNode()": None,
    "CompletableFuture.completedStage(1)": 1,
    "ForkJoinPool.commonPool().submit(() -> 1)": 1,
    "Executors.newSingleThreadExecutor().submit(() -> 1)": 1,
}
ERRORS = {
    'raise(new java.io.IOException("m"))': {"message": "m"},
    "raise(new IllegalStateException())": {"message": ""},
    'raise(new VectorException("m"))': {"message": "m"},
    'raise(new VectorException("m", N.nullNode()))': None,
    'CompletableFuture.failedStage(new Exception("m")).thenApply(x -> x)': {"message": "m"},
    'CompletableFuture.failedFuture(new Exception("m")).join()': {"message": "m"},
}
LOSSES = {
    'Map.of("a", List.of(Set.of(1)))': r"type java.util.\S+ at /a/0$",
    "List.of(0, new Box(Set.of()))": r"type java.util.\S+ at /1/x$",
    "List.of(new Box(Float.NaN))": "NaN at /0/x$",
    'N.objectNode().put("a/b", 1 / 0.0)': "Infinity at /a~1b$",
    'Map.of("f", (Runnable) () -> {})': " at /f$",
    "cycle()": "a cycle at /0$",
    "new Box(cycle())": "Infinite recursion .* at /x$",
    'Map.of(1, 1, "1", 2)': "a repeated key at the top level$",
    "Map.of(List.of(), 1)": "a key of type",
    'new BigDecimal("1.00000000000000000001")': "round to an integer",
    "List.of(CompletableFuture.completedFuture(1))": "CompletableFuture at /0$",
    '"x" + (char) 0xd800': "lone surrogate",
    '(char) 0xd800 + "x"': "lone surrogate",
}
BUGS = {
    "((String) (Object) 1).length()": "ClassCastException",
    "raise(new UnsupportedOperationException())": "UnsupportedOperationException",
    "raise(new AssertionError())": "AssertionError",
    "raise(new StackOverflowError())": "StackOverflowError",
    "raise(new CancellationException())": "CancellationException",
    'CompletableFuture.supplyAsync(() -> input.get("x").size())': "NullPointerException",
    "CompletableFuture.failedFuture(new AssertionError())": "AssertionError",
    'ctx.resolveInput(Map.of("$file", "absent"))': "resolveInput failed",
    "ctx.resolveInput(Double.NaN)": "NaN",
}


def test_results_errors_losses_and_bugs(tmp_path):
    tables = {
        **{text: {"expected": value} for text, value in RESULTS.items()},
        **{text: {"expectedError": value} for text, value in ERRORS.items()},
        **{text: {"expected": None, **ANYTHING} for text in LOSSES},
        **{text: {"expectedError": None, **ANYTHING} for text in BUGS},
    }
    cases = "".join(f"case {number} -> {text};\n" for number, text in enumerate(tables))
    members = """
        record Box(Object x) {}
        static Object cycle() { ArrayNode all = N.arrayNode(); return all.add(all); }
        static Object raise(Throwable error) throws Exception {
          if (error instanceof Error fatal) throw fatal;
          throw (Exception) error;
        }"""
    invoke = f"switch (input.asInt()) {{ {cases} default -> input; }}"
    write(tmp_path, {ADAPTER: adapter_text(invoke, members)})
    vectors = [{"input": number, **terms} for number, terms in enumerate(tables.values())]
    past_jacksons_limits = {"k" * 60_000: "v" * 21_000_000}
    vectors.append({"input": past_jacksons_limits, "expected": None, **ANYTHING})
    done = run("java", tmp_path / ADAPTER, vector_file(tmp_path, "C", op=vectors))
    assert done.problems == []
    for text, result in zip([*tables, "long"], done.results.values(), strict=True):
        cause = (LOSSES | BUGS).get(text)
        assert result["verdict"] == ("fail" if cause else "pass"), (text, result)
        assert re.search(cause or "", result["reason"], re.MULTILINE), text


def test_run_compiles_after_any_edit_and_only_then(tmp_path):
    library = "package sdk; public class Sdk { public static final int VALUE = %d; }"
    files = {
        f"src/test/java/{ADAPTER}": adapter_text("sdk.Sdk.VALUE"),
        "src/main/java/module-info.java": "module sdk {}",
        "src/main/java/sdk/Sdk.java": library % 1,
    }
    main, _, source = (write(tmp_path, files) / name for name in files)
    run("java", main, expecting(tmp_path, 1)).ok()
    before = source.stat()
    source.write_text(library % 2)
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    run("java", main, expecting(tmp_path, 2)).ok()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("vector_conformance.languages.java.language.call", None)
        assert harnesses.build(JAVA, main)

    source.unlink()
    assert "cannot find symbol" in run("java", main, expecting(tmp_path, 2)).problems[0]


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ("", "has no adapters()"),
        ("public Object adapters() { return null; }", "must be static"),
        (
            'static { if (true) throw new IllegalStateException("boom"); }'
            " public static java.util.Map<String, ?> adapters() { return java.util.Map.of(); }",
            "boom",
        ),
    ],
)
def test_a_class_with_no_usable_registry_fails(tmp_path, members, cause):
    write(tmp_path, {"Adapters.java": f"class Adapters {{ {members} }}"})
    done = run("java", tmp_path / "Adapters.java", expecting(tmp_path, 0))
    assert (done.status, done.verdicts()) == (1, {"C.op:#1": "fail"})
    assert cause in done.problems[0]


@pytest.mark.parametrize(
    ("adapter", "code", "package"),
    [
        ("a.b.X", "", "a"),
        ("a.X", "", "a"),
        ("a.b.X", "import c.d.VectorRunner.*; // import e.VectorRunner;", "c.d"),
        ("a.b.X", "VectorRunner.VectorAdapter one;", "a.b"),
        ("a.b.X", "import a.*; VectorRunner.VectorAdapter one;", "a"),
    ],
)
def test_the_runner_goes_where_the_adapter_looks_for_it(tmp_path, adapter, code, package):
    assert runner_package(adapter, write(tmp_path, {"X.java": code}) / "X.java") == package


@pytest.mark.parametrize("name", ['a"b', "a..b", "a.class.B", "a;b", "a\\u0041", "a\n"])
def test_a_name_that_is_not_javas_is_refused(name):
    with pytest.raises(InputError, match="is not the name of a Java package"):
        JAVA.support_types(name)
    with pytest.raises(InputError, match="is not the name of a Java class"):
        JAVA.linked_main(Link("VectorMain.java", "", {}, [], {}, name))


def test_a_jar_without_its_pinned_hash_is_refused(tmp_path):
    jackson = "com.fasterxml.jackson.core:jackson"
    write(tmp_path, {"jars.txt": f"{jackson}-core:2.23.0 {'0' * 64}\n{jackson}-annotations:2.23"})
    with pytest.raises(InputError, match=r"core:2.23.0 449798be\w+\n.*annotations:2.23 e5b60c30"):
        JAVA.fetch_packages(HOST, tmp_path / "jars.txt", tmp_path)
    assert not list(tmp_path.rglob("*.jar"))

    write(tmp_path, {"jars.txt": "# A comment\n<a>:b:1"})
    with pytest.raises(InputError, match=r"jars\.txt:2: a line has the form"):
        JAVA.fetch_packages(HOST, tmp_path / "jars.txt", tmp_path)


def test_bazel_builds_the_same_bytes_anywhere_and_finds_resources(workspace, tmp_path):
    build = (
        'vector_library(name="v", srcs=["vectors.json"])\n'
        f'vector_adapter(name="a", language="java", main="{ADAPTER}",'
        ' srcs=["src/main/resources/sdk/text.txt"])\n'
        'vector_conformance_suite(name="s", vectors=[":v"], language="java", adapter=":a")'
    )
    invoke = 'new String(VectorAdapters.class.getResourceAsStream("/sdk/text.txt").readAllBytes())'
    files = {ADAPTER: adapter_text(invoke), "src/main/resources/sdk/text.txt": "text"}
    for name in ("java_one", "java/two"):
        shutil.copy(expecting(tmp_path, "text"), workspace.package(name, build, files))
    workspace.bazel("test", "//java_one:s", "//java/two:s").ok()
    one, two = (
        {path.relative_to(tree): path.read_bytes() for path in tree.rglob("*") if path.is_file()}
        for tree in (workspace.root / f"bazel-bin/{n}/a.harness" for n in ("java_one", "java/two"))
    )
    assert Path("classes/sdk/VectorRunner.class") in one
    assert one == two
