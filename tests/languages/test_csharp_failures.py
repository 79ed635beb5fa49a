"""C#'s bugs, its failures in the background, and which class a suite runs."""

import shlex

import pytest

from support import write
from support.command import judged, run, vector_file
from support.csharp import IMPLICIT_USINGS, emit, find_sdk, outcomes, program
from vector_conformance.languages.base import Link
from vector_conformance.languages.csharp.language import LANGUAGE

BUGS = {
    "Checked()": "crashed",  # The log shows only the first failures in full.
    "((int?)null)!.Value": "InvalidOperationException",
    "((int[])null!).First()": "ArgumentNullException",
    "((object[])new string[1])[0] = 1": "ArrayTypeMismatchException",
    "input!.AsObject()": "InvalidOperationException",
    'Type.GetType("Absent", true)': "TypeLoadException",
    'System.Reflection.Assembly.Load("Absent")': "FileNotFoundException",
    "(new int[0])[Zero]": "IndexOutOfRangeException",
    '""[Zero]': "IndexOutOfRangeException",
    '"a".Substring(2)': "ArgumentOutOfRangeException",
    '"a".Substring(-1)': "ArgumentOutOfRangeException",
    '"a".Substring(0, 2)': "ArgumentOutOfRangeException",
    '"a"[..(Zero - 1)]': "ArgumentOutOfRangeException",
    '"a".Remove(0, 2)': "ArgumentOutOfRangeException",
    '"a".AsSpan(2).Length': "ArgumentOutOfRangeException",
    "(new int[1])[2..]": "ArgumentOutOfRangeException",
    "new List<int>()[0]": "ArgumentOutOfRangeException",
    "new List<int>().GetRange(0, 1)": "ArgumentException",
    "new JsonArray()[0]": "ArgumentOutOfRangeException",
    "Enumerable.Range(0, 1).ElementAt(1)": "ArgumentOutOfRangeException",
    "System.Collections.Immutable.ImmutableList<int>.Empty[0]": "ArgumentOutOfRangeException",
    'new Dictionary<string, int>()["a"]': "KeyNotFoundException",
    'JsonDocument.Parse("{}").RootElement.GetProperty("a")': "KeyNotFoundException",
    "new int[0].First()": "InvalidOperationException",
    "new int[1].Single(each => each > 0)": "InvalidOperationException",
    "new int[0].Max()": "InvalidOperationException",
    "new Queue<int>().Dequeue()": "InvalidOperationException",
    "new Stack<int>().Peek()": "InvalidOperationException",
    "((System.Collections.IEnumerator)new int[0].GetEnumerator()).Current": "InvalidOperation",
    "1 / Zero": "DivideByZeroException",
    "1m % Zero": "DivideByZeroException",
    "System.Numerics.BigInteger.One / Zero": "DivideByZeroException",
    "Zero switch { 1 => 1 }": "SwitchExpressionException",
    "throw new UnreachableException()": "UnreachableException",
    "throw new Xunit.Sdk.EqualException()": "EqualException",
    "Task.WhenAll(Task.FromException(new IOException()), Task.Run(() => 1 / Zero))": "DivideByZero",
    "Forever()": "crashed",
}
ERRORS = [
    "throw new Missing()",
    "throw new Own.NullReferenceException()",
    "throw new Several(new NullReferenceException())",
    'throw new IOException("m", new NullReferenceException())',
    'throw new ArgumentOutOfRangeException("index")',
    'throw new InvalidOperationException("Queue empty.")',
    "Guarded(-1)",
    'int.Parse("x")',
    "new DateTime(2000, 13, 1)",
    'File.ReadAllText("/absent")',
]
MODULE = """
using System.Diagnostics;
using System.Text.Json;
using System.Text.Json.Nodes;
class Missing : KeyNotFoundException;
class Several(Exception inner) : AggregateException(inner);
namespace Own { class NullReferenceException : Exception; }
namespace Xunit.Sdk { class EqualException : Exception; }
static class VectorAdapters {
    static int Zero => 0;
    static int Forever() => Forever() + 1;
    static int Checked() { Debug.Assert(Zero == 1, "invariant"); throw new IOException(); }
    static int Guarded(int age) { ArgumentOutOfRangeException.ThrowIfNegative(age); return age; }
    static JsonNode Doubles() => new JsonArray();
    static Dictionary<string, VectorAdapter> Adapters() => new() {
        ["C.op"] = new((input, ctx) => (int)input! switch { CASES _ => (object?)null }),
        ["C.count"] = new((input, ctx) => {
            ctx.Doubles!.AsArray().Add(0);
            return new JsonObject { ["seen"] = ctx.Doubles };
        }),
    };
}
"""


def test_bugs_are_never_the_expected_error_and_doubles_are_made_once(tmp_path):
    texts = [*BUGS, *ERRORS]
    cases = "".join(f"{number} => {text},\n" for number, text in enumerate(texts))
    write(tmp_path, {"A.cs": MODULE.replace("CASES", cases)})
    anything = {"expectedError": None, "match": {"": "any"}}
    vectors = vector_file(
        tmp_path,
        "C",
        op=[{"name": text, "input": number, **anything} for number, text in enumerate(texts)],
        count=[{"input": 0, "expected": {"seen": [0] * count}} for count in (1, 2)],
    )
    done = run("csharp", tmp_path / "A.cs", vectors)
    assert done.problems == []
    verdicts = done.verdicts()
    assert [text for text in texts if verdicts[f"C.op:{text}"] == "pass"] == ERRORS
    for text, name in BUGS.items():
        assert name in done.reason(f"C.op:{text}"), text
    assert "invariant" in done.output
    assert verdicts["C.count:#1"] == verdicts["C.count:#2"] == "pass"


BACKGROUND = """
namespace Conformance;
static class VectorAdapters {
    static Timer? timer;
    static void Late(string how) { Thread.Sleep(50); throw new IOException($"lost in {how}"); }
    static async Task Later(string how) { await Task.Delay(50); Late(how); }
    static async void Forget(string how) => await Later(how);
    static int Start(string how) {
        switch (how) {
            case "thread": new Thread(() => Late(how)) { IsBackground = true }.Start(); break;
            case "pool": ThreadPool.QueueUserWorkItem(_ => Late(how)); break;
            case "timer": timer = new Timer(_ => Late(how), null, 50, Timeout.Infinite); break;
            case "task": _ = Later(how); break;
            case "async-void": Forget(how); break;
            case "lingering": new Thread(() => Thread.Sleep(Timeout.Infinite)).Start(); break;
            case "handled": Later(how).ContinueWith(task => task.Exception); break;
        }
        return 1;
    }
    static Dictionary<string, VectorAdapter> Adapters() => new() {
        ["C.op"] = new((input, ctx) => Start((string)input!)),
    };
}
"""
PLACES = ["thread", "pool", "timer", "task", "async-void"]


@pytest.fixture(scope="module")
def adapter(tmp_path_factory):
    return write(tmp_path_factory.mktemp("background"), {"A.cs": BACKGROUND}) / "A.cs"


def starting(folder, *places):
    return vector_file(folder, "C", op=[{"input": place, "expected": 1} for place in places])


@pytest.mark.parametrize("place", PLACES)
def test_a_failure_after_the_last_answer_fails_the_suite_and_no_vector(adapter, tmp_path, place):
    done = run("csharp", adapter, starting(tmp_path, place, "nothing"))
    assert (done.status, set(done.verdicts().values())) == (1, {"pass"})
    assert f"lost in {place}" in "".join(done.problems)


def test_a_handled_failure_and_a_thread_that_never_ends_are_no_failures(adapter, tmp_path):
    run("csharp", adapter, starting(tmp_path, "lingering", "handled")).ok()


def test_the_stand_in_for_xunit_fails_too(adapter, tmp_path):
    sources = emit(tmp_path, starting(tmp_path, *PLACES))
    tests = program(find_sdk(), tmp_path / "Tests.dll", [*sources, adapter, IMPLICIT_USINGS])
    done = outcomes(tests, tmp_path)
    assert (done.status, set(done.verdicts().values())) == (1, {"pass"})
    assert [place for place in PLACES if f"lost in {place}" not in done.output] == []


def answering(number, visibility=""):
    return f"""{visibility} static class VectorAdapters {{
        static System.Collections.Generic.Dictionary<string, VectorAdapter> Adapters() =>
            new() {{ ["C.op"] = new((input, ctx) => {number}) }}; }}"""


def test_a_dependencys_class_never_stands_in_for_a_librarys(tmp_path):
    sdk = find_sdk()
    files = {"Own.cs": answering(2), "Other.cs": answering(1, "public")}
    write(tmp_path, {**files, "Support.cs": LANGUAGE.support_types(None)})
    own, other, support = (tmp_path / name for name in (*files, "Support.cs"))
    link = Link("Main.cs", "v1.0", {"v1.0/Own.cs": own}, ["v1.0/net10.0/Own.dll"], {})
    main = write(tmp_path, {"Main.cs": LANGUAGE.linked_main(link)}) / "Main.cs"
    references = [f"-reference:{tmp_path / name}" for name in ("Other.dll", "Own.dll")]
    program(sdk, tmp_path / "Other.dll", [other, support], "-target:library")
    program(sdk, tmp_path / "Own.dll", [own], "-target:library", references[0])
    harness = program(sdk, tmp_path / "Main.dll", [main], *references)
    vectors = vector_file(tmp_path, "C", op=[{"input": 0, "expected": 2}])
    judged("--harness", shlex.join(harness), vectors).ok()


def test_an_adapter_that_its_project_leaves_out_is_refused(tmp_path):
    files = {
        "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
        "P.csproj": """<Project Sdk="Microsoft.NET.Sdk">
            <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
            <ItemGroup><Compile Remove="Own.cs" /></ItemGroup>
        </Project>""",
        "Own.cs": answering(2),
        "Other.cs": answering(1),
    }
    root = write(tmp_path / "project", files)
    env = {"XDG_DATA_HOME": str(tmp_path / "data")}
    done = run("csharp", root / "Own.cs", starting(tmp_path, "nothing"), env=env)
    assert "does not compile" in done.problems[0]
