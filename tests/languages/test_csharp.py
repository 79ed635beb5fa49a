"""What is particular to C#: results, errors and the class VectorAdapters."""

import pytest

from support import write
from support.command import run, vector_file

ANYTHING = {"match": {"": "any"}}
LOST = {
    'new JsonObject { ["a/b"] = new JsonArray(1, double.NaN) }': "NaN at /a~1b/1",
    "new { Points = new[] { new Point(1), new Point(1 / 0.0) } }": "Infinity at /Points/1/X",
    "new List<float> { float.NaN }": "NaN at /0",
    'new JsonArray("\\ud800")': "a lone surrogate at /0",
    'new JsonObject { ["\\udc00"] = 1 }': "a lone surrogate",
    'new { Text = "a\\ud800" }': "a lone surrogate at /Text",
    'new Dictionary<string, int> { ["\\ud800"] = 1 }': "a lone surrogate",
    'JsonNode.Parse("[\\"\\\\ud800\\"]")': "a lone surrogate at /0",
    "new { Inner = new JsonArray(double.NaN) }": "NaN at /Inner",
    "new object[] { new HashSet<int> { 1 } }": "type HashSet`1 at /0",
    "new JsonArray(JsonValue.Create(new HashSet<int>()))": "type HashSet`1 at /0",
    "new { F = (Func<int>)(() => 1) }": "type Func`1 at /F",
    "(1, 2)": "type ValueTuple`2 at the top level",
    "Task.FromResult(1).ConfigureAwait(false)": "type ConfiguredTaskAwaitable`1",
    "Task.FromResult(Task.FromResult(1))": "type Task`1",
    "new Ring()": "a cycle ($.Next.Next",
}
KEPT = {
    "new Point(0.1)": {"X": 0.1},
    'new Renamed("é🙂", null)': {"text": "é🙂"},
    "new Dictionary<double, object?> { [0.5] = DayOfWeek.Monday, [2] = null }": {
        "0.5": 1,
        "2": None,
    },
    "new object[] { ulong.MaxValue, 0.1f, 1.50m, 'c', (byte)7 }": [2**64 - 1, 0.1, 1.5, "c", 7],
    "new JsonArray(long.MinValue, (short)3, Guid.Empty)": [
        -(2**63),
        3,
        "00000000-0000-0000-0000-000000000000",
    ],
    'JsonSerializer.Deserialize<JsonNode>("[1.5, \\"a\\", true]")': [1.5, "a", True],
    'JsonDocument.Parse("{ \\"b\\": [ 1 ],\\n \\"a\\": null }").RootElement': {"a": None, "b": [1]},
    'Regex.Replace("a1", Digit().ToString(), "")': "a",
    "Task.CompletedTask": None,
    "Nothing()": None,
    "new ValueTask(Nothing())": None,
    "Task.Run(() => 1L << 62)": 2**62,
    "new ValueTask<Point>(new Point(2))": {"X": 2},
}
BUGS = [
    "((string?)null)!.Length",
    "(string)(object)1",
    '(int)ctx.Vector["absent"]!',
    '(int)ctx.Vector["name"]!',
    'new JsonArray(ctx.Vector["name"])',
    "((dynamic)1).Absent",
    "throw new NotImplementedException()",
    "Task.Run(() => ((string?)null)!.Length)",
    "Task.Run(() => ((string?)null)!.Length).Result",
    "Broken.Value",
    'throw new Exception("$XunitDynamicSkip$later")',
]
ERRORS = {
    'throw new InvalidOperationException("closed")': {"message": "closed"},
    'throw new VectorException("plain")': {"message": "plain"},
    'throw new VectorException("zero", 0)': 0,
    'Task.FromException<int>(new VectorException("wrapped", 1)).Result': 1,
    'ValueTask.FromException(new IOException("late"))': {"message": "late"},
}
MODULE = """
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;

record Point(double X);
record Renamed(
    [property: JsonPropertyName("text")] string Text,
    [property: JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)] string? Absent);
class Ring { public Ring Next => this; }
static class Broken { public static readonly int Value = int.Parse("x"); }

namespace Outer { namespace Inner.Most {
    static partial class VectorAdapters {
        static Dictionary<string, VectorAdapter> Adapters { get; } = new() {
            ["C.op"] = new(Evaluate),
            ["C.now"] = new(Evaluate),
            ["C.wrap"] = new((input, ctx) => input!["a"], (node, ctx) => new JsonArray(node)),
            ["C.doubles"] = new((input, ctx) => new JsonArray(ctx.Doubles)),
        };
        static readonly SortedList<string, string> waivers = new() { ["C.absent"] = "a field" };
        static JsonNode Doubles() => new JsonObject { ["clock"] = 0 };
        static async Task Nothing() => await Task.Yield();
        [GeneratedRegex("[0-9]")] private static partial Regex Digit();
        static object? Evaluate(JsonNode? input, VectorContext ctx) => (int)input! switch { CASES };
    }
} }
"""
EXPRESSIONS = [*LOST, *KEPT, *BUGS, *ERRORS]


@pytest.fixture(scope="module")
def evaluated(tmp_path_factory):
    """One run, in which each vector is named after the C# expression that it evaluates."""

    def vector(expression, **rest):
        return {"name": expression, "input": EXPRESSIONS.index(expression), **rest}

    folder = tmp_path_factory.mktemp("expressions")
    cases = "".join(f"{number} => {text},\n" for number, text in enumerate(EXPRESSIONS))
    write(folder, {"Adapters.cs": MODULE.replace("CASES", f"{cases}_ => (object?)null")})
    vectors = vector_file(
        folder,
        "C",
        op=[
            *(vector(text, expected=None, **ANYTHING) for text in LOST),
            *(vector(text, expected=value) for text, value in KEPT.items()),
            *(vector(text, expectedError=None, **ANYTHING) for text in BUGS),
            *(vector(text, expectedError=error) for text, error in ERRORS.items()),
        ],
        now={"sync": True, "vectors": [vector("Task.CompletedTask", expected=None)]},
        wrap=[{"input": {"a": {"b": 1}}, "expected": [{"b": 1}]}],
        doubles=[{"input": None, "expected": [{"clock": 0}]}] * 2,
        absent=[{"input": None, "expected": None}],
    )
    done = run("csharp", folder / "Adapters.cs", vectors)
    assert done.problems == []
    return done


def failures(done, names):
    return {name: done.reason(name) for name in names if done.verdicts()[name] != "pass"}


@pytest.mark.xdist_group("csharp-expressions")
class TestExpressions:
    def test_what_json_would_lose_fails_and_says_where(self, evaluated):
        for text, cause in LOST.items():
            assert cause in evaluated.reason(f"C.op:{text}"), text

    def test_other_results_take_the_form_that_the_serializer_gives(self, evaluated):
        assert failures(evaluated, [f"C.op:{text}" for text in KEPT]) == {}

    def test_bugs_and_skips_are_never_the_expected_error(self, evaluated):
        assert [text for text in BUGS if evaluated.verdicts()[f"C.op:{text}"] != "fail"] == []
        assert "VectorAdapters.Evaluate" in evaluated.reason(f"C.op:{BUGS[0]}")

    def test_other_errors_are_observed(self, evaluated):
        assert failures(evaluated, [f"C.op:{text}" for text in ERRORS]) == {}

    def test_a_finished_task_is_still_an_awaitable(self, evaluated):
        assert "the operation is sync" in evaluated.reason("C.now:Task.CompletedTask")

    def test_the_nodes_that_an_adapter_gets_have_no_parent(self, evaluated):
        assert failures(evaluated, ["C.wrap:#1", "C.doubles:#1", "C.doubles:#2"]) == {}

    def test_a_table_can_be_a_private_field(self, evaluated):
        assert evaluated.reason("C.absent:#1") == "waived: a field"


SAMPLE = """
namespace Todo.Contracts.Conformance;

using System.Text.Json.Nodes;

public static class VectorAdapters
{
    public static Dictionary<string, VectorAdapter> Adapters() => new()
    {
        ["Renderer.render"] = new VectorAdapter
        {
            Invoke = (input, ctx) => Renderer.Render(input, ctx.Doubles),
        },
    };
OPTIONAL
}
"""
RENDERER = """
namespace Todo.Contracts;
using System.Text.Json.Nodes;
static class Renderer {
    public static JsonNode? Render(JsonNode? input, JsonNode? doubles) => doubles ?? input;
}
"""
WAIVERS_AND_DOUBLES = """
    public static Dictionary<string, string> Waivers() => new();

    public static JsonNode? Doubles() => null;
"""
CAPABILITIES = """
    public static Dictionary<string, Func<VectorContext, bool>> Capabilities() =>
        new() { ["a:b"] = ctx => ctx.Operation == "render" };
"""


def sample(folder, optional):
    files = {"VectorAdapters.cs": SAMPLE.replace("OPTIONAL", optional), "Renderer.cs": RENDERER}
    render = [{"input": 1, "expected": 1}, {"input": 1, "expected": 1, "requires": ["a:b"]}]
    return write(folder, files) / "VectorAdapters.cs", vector_file(
        folder, "Renderer", render=render
    )


@pytest.mark.parametrize(
    ("optional", "guarded"),
    [(WAIVERS_AND_DOUBLES, "fail"), (CAPABILITIES, "pass")],
    ids=["waivers-and-doubles", "capabilities"],
)
def test_waivers_doubles_and_capabilities_are_optional(tmp_path, optional, guarded):
    assert list(run("csharp", *sample(tmp_path, optional)).verdicts().values()) == ["pass", guarded]


def test_an_edit_beside_the_adapter_is_seen_and_nothing_else_compiles(tmp_path):
    arguments = sample(tmp_path, CAPABILITIES)
    report = "System.IO.File.GetLastWriteTimeUtc(typeof(Renderer).Assembly.Location).Ticks"
    write(tmp_path, {"Renderer.cs": RENDERER.replace("doubles ?? input", report)})
    first, second = (run("csharp", *arguments).reason("Renderer.render:#1") for _ in range(2))
    assert "observed" in first
    assert first == second
    write(tmp_path, {"Renderer.cs": RENDERER})
    run("csharp", *arguments).ok()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("// class VectorAdapters", "declares no class VectorAdapters"),
        ("class VectorAdapters { int x = y; }", "A.cs(1,32): error CS0103"),
        ("class VectorAdapters { }", "has no Adapters()"),
        (
            "namespace Old; class VectorAdapter; class VectorAdapters {"
            " static Dictionary<string, VectorAdapter> Adapters() => new(); }",
            "are generated: delete any of your own",
        ),
        (
            "class VectorAdapters { static Dictionary<string, VectorAdapter> Adapters() => new();"
            " Dictionary<string, string> Waivers() => new(); }",
            "Waivers must be static",
        ),
    ],
    ids=["no-class", "no-compile", "no-table", "own-types", "not-static"],
)
def test_a_class_with_no_usable_registry_fails(tmp_path, text, cause):
    vectors = vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    done = run("csharp", write(tmp_path, {"A.cs": text}) / "A.cs", vectors)
    assert (done.status, done.verdicts()) == (1, {"C.op:#1": "fail"})
    assert cause in done.problems[0]
