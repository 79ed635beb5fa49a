"""Java and C# adapters under Bazel, in packages whose names are no identifiers or are taken."""

import pytest

from support.java import ADAPTER, adapter_text
from support.suites import vectors_json

JAVA = adapter_text('{ assert input.asInt() == 1 : "invariant"; return input; }')
CSHARP = """static class VectorAdapters {
    static Dictionary<string, VectorAdapter> Adapters() => new() { ["C.op"] = new((input, ctx) => {
        System.Diagnostics.Debug.Assert((int)input! == 1, "invariant");
        return input;
    }) };
}"""


@pytest.mark.parametrize(
    ("package", "language", "main", "text"),
    [("test/v1.0-java", "java", ADAPTER, JAVA), ("test/v1.0-csharp", "csharp", "A.cs", CSHARP)],
    ids=["java", "csharp"],
)
def test_the_adapter_runs_with_assertions_on(workspace, package, language, main, text):
    build = (
        'vector_library(name="v", srcs=["v.json"])\n'
        f'vector_adapter(name="a", language="{language}", main="{main}")\n'
        f'vector_conformance_suite(name="s", vectors=[":v"], language="{language}", adapter=":a")'
    )
    vectors = vectors_json(op=[{"input": number, "expected": number} for number in (1, 2)])
    workspace.package(package, build, {main: text, "v.json": vectors})
    done = workspace.test(f"//{package}:s")
    assert done.verdicts() == {"C.op:#1": "pass", "C.op:#2": "fail"}, done.output
    assert "invariant" in done.output
