"""What is particular to Swift."""

import json
import os
import shutil

import pytest

from support import CHECKOUT, write
from support.command import call, judged, run, vector_file
from vector_conformance.core.errors import InputError
from vector_conformance.languages import load
from vector_conformance.languages.base import Declared, Host, Job, Link

SWIFT = load("swift")
ANY_VALUE = {"expected": None, "match": {"": "any"}}
ANY_ERROR = {"expectedError": None, "match": {"": "any"}}

NATIVE = """
import Foundation

struct Point: Encodable { let x: Double; var label: String? = nil }
struct Opaque {}
enum Plain: Error { case badInput }

func make(_ name: String) throws -> Any? {
  switch name {
  case "set": return ["a": [Set([1])]]
  case "nan": return ["a/b": [Point(x: .nan)]]
  case "function": return ["f": { 1 }]
  case "struct": return Opaque()
  case "deep": return (0..<300).reduce([Any]()) { inner, _ in [inner] }
  case "numbers":
    return [Int8(1), UInt64.max, Float(0.1), Decimal(string: "1.5")!, AnyHashable(true)] as [Any]
  case "foundation":
    return try JSONSerialization.jsonObject(with: Data(#"[1, true, 0, 2.5, null, "é"]"#.utf8))
  case "boxed":
    return [NSNumber(value: true), NSNumber(value: Int8(1)), NSNumber(value: UInt64.max),
            NSString("s"), NSDictionary(dictionary: ["k": [1]])] as [Any]
  case "models": return [Point(x: 1), "a b".prefix(1), [1, nil] as [Int?]] as [Any]
  case "void": return ()
  case "plain": throw Plain.badInput
  case "null-payload": throw VectorError("m", payload: NSNull())
  case "cancelled": throw CancellationError()
  case "twins": return VectorObject([("\\u{212b}", 1), ("\\u{c5}", 2)])
  case "repeated": return ["a": VectorObject([("k", 1), ("k", 2)])]
  default:
    assertionFailure("no such value")
    return nil
  }
}

enum Own {
  static func adapters() -> [String: VectorAdapter] {
    [
      "C.make": VectorAdapter { input, _ in try make(input as! String) },
      "C.types": VectorAdapter { input, _ in (input as! [Any]).map { "\\(type(of: $0))" } },
      "C.count": VectorAdapter { input, _ in (input as! [String: Any]).count },
      "C.pick": VectorAdapter { input, _ in (input as! VectorObject)["e\\u{301}"] },
      "C.peek": VectorAdapter { _, ctx in ctx.vector["cases"] },
      "C.resolve": VectorAdapter { input, ctx in try ctx.resolveInput(["$json": input]) },
    ]
  }
  static func doubles() -> [String: Int] { ["clock": 0] }
}
"""

SAMPLE = """
import Foundation

enum Renderer {
    static func render(_ input: Any?, _ doubles: Any?) throws -> Any? { doubles ?? input }
}

enum VectorAdapters {
    static func adapters() -> [String: VectorAdapter] {
        var m: [String: VectorAdapter] = [:]
        m["Renderer.render"] = VectorAdapter { input, ctx in
            try Renderer.render(input, ctx.doubles)
        }
        return m
    }
    TABLES
}
"""

SELF_AWARE = """
import Foundation

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    let program = try! FileManager.default.attributesOfItem(atPath: CommandLine.arguments[0])
    let time = (program[.modificationDate] as! Date).timeIntervalSince1970
    return [
      "C.answer": VectorAdapter { _, _ in answer },
      "C.built": VectorAdapter { _, _ in "built at \\(time)" },
    ]
  }
}
"""

TABLES = """
    static func waivers() -> [String: String] { return ["Renderer.render:gap": "known"] }
    static func doubles() -> Any? { return 7 }
    static func capabilities() -> [String: (VectorContext) -> Bool] { ["a:b": { _ in true }] }
"""


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    """Judges vectors against one compiled adapter."""
    folder = write(tmp_path_factory.mktemp("native"), {"Adapters.swift": NATIVE})

    def judge(**operations):
        vectors = vector_file(folder, "C", **operations)
        done = run("swift", folder / "Adapters.swift", "--adapter-path=Own", vectors)
        assert done.problems == [], done.output
        return done

    judge.folder = folder
    return judge


def named(names, **terms):
    return [{"name": name, "input": name, **terms} for name in names]


def test_what_json_would_lose_fails_and_says_where(native):
    lossy = {
        "set": "type Set<Int> at /a/0",
        "nan": "nan at /a~1b/0/x",
        "function": "at /f",
        "struct": "type Opaque at the top level",
        "repeated": "a repeated key at /a/k",
        "deep": "nesting too deep at /0/0/",
    }
    done = native(make=named(lossy, **ANY_VALUE))
    for name, cause in lossy.items():
        assert cause in done.reason(f"C.make:{name}")


def test_native_values_keep_their_kind(native):
    values = {
        "numbers": [1, 2**64 - 1, 0.1, 1.5, True],
        "foundation": [1, True, 0, 2.5, None, "é"],
        "boxed": [True, 1, 2**64 - 1, "s", {"k": [1]}],
        "models": [{"x": 1}, "a", [1, None]],
        "void": None,
    }
    inputs = [1, True, 1.5, 2**63, None, "", [], {}]
    types = ["Int", "Bool", "Double", "UInt64", "NSNull", "String", "Array<Any>"]
    native(
        make=[{"name": name, "input": name, "expected": value} for name, value in values.items()],
        types=[{"input": inputs, "expected": [*types, "Dictionary<String, Any>"]}],
    ).ok()


def test_bugs_and_cancellations_are_never_the_expected_error(native):
    errors = named(["plain"], expectedError={"message": "badInput"})
    errors += named(["null-payload"], expectedError=None)
    done = native(make=errors + named(["cancelled", "assertion"], **ANY_ERROR))
    assert list(done.verdicts().values()) == ["pass", "pass", "fail", "fail"]
    assert "no such value" in done.output


def test_keys_that_a_dictionary_would_merge_stay_apart(native):
    twins = {"\u00e9": 1, "e\u0301": 2}
    write(native.folder, {"twins.json": json.dumps([twins])})
    done = native(
        make=named(["twins"], expected={"\u212b": 1, "\u00c5": 2}),
        pick=[{"input": twins, "expected": 2}],
        peek=[{"input": 0, "expected": each, "cases": each} for each in (twins, {'"}\\': 1})],
        resolve=[{"input": "twins.json", "expected": [twins]}],
        count=[{"input": each, "expected": 1} for each in ({"e\u0301": 1}, twins)],
    )
    assert list(done.verdicts().values()) == ["pass"] * 6 + ["fail"], done.output


def test_the_sample_works_with_and_without_its_optional_tables(tmp_path):
    render = [
        {"name": "doubles", "input": 1, "expected": 7},
        {"name": "guarded", "input": 7, "expected": 7, "requires": ["a:b"]},
        {"name": "gap", "input": 1, "expected": 1},
    ]
    vectors = vector_file(tmp_path, "Renderer", render=render)

    def with_tables(tables):
        write(tmp_path, {"Adapters.swift": SAMPLE.replace("TABLES", tables)})
        return run("swift", tmp_path / "Adapters.swift", vectors)

    assert list(with_tables(TABLES).verdicts().values()) == ["pass", "pass", "waived"]
    assert list(with_tables("").verdicts().values()) == ["fail", "fail", "pass"]
    for wrong in ("static func waivers() -> [String] { [] }", 'static let doubles = ["a": 1]'):
        done = with_tables(wrong)
        assert done.status != 0
        assert "swiftc failed" in done.output


def test_run_compiles_again_only_after_an_edit(tmp_path):
    files = {
        "Adapters.swift": SELF_AWARE,
        "Answer.swift": "let answer = 1",
        "OtherTests.swift": "import XCTest\nthis does not compile",
    }
    write(tmp_path, files)
    each = [{"input": 0, "expected": 1}]
    vectors = vector_file(tmp_path, "C", answer=each, built=each)
    first, second = (run("swift", tmp_path / "Adapters.swift", vectors) for _ in range(2))
    assert first.verdicts()["C.answer:#1"] == "pass"
    assert "built at" in first.reason("C.built:#1")
    assert second.reason("C.built:#1") == first.reason("C.built:#1")
    write(tmp_path, {"Answer.swift": "let answer = 2"})
    third = run("swift", tmp_path / "Adapters.swift", vectors)
    assert third.verdicts()["C.answer:#1"] == "fail"
    assert third.reason("C.built:#1") != first.reason("C.built:#1")


def test_a_declared_harness_holds_no_path(tmp_path):
    host = Host(SWIFT.locate(None), dict(os.environ))

    def build(root):
        shutil.copytree(CHECKOUT / "examples/quickstart/swift", root / "repository")
        prepared, out, repository = root / "prepared", root / "out", root / "repository"
        prepared.mkdir()
        SWIFT.prepare(host, root, prepared)
        declared = Declared(root, repository, repository, sorted(repository.iterdir()), False)
        main = repository / "Adapters.swift"
        SWIFT.build(Job(main, out, host, lambda: root, lambda: prepared, declared))
        return {path.name: path.read_bytes() for path in (*prepared.iterdir(), *out.iterdir())}

    one, two = build(tmp_path / "one"), build(tmp_path / "second")
    assert [name for name in one if one[name] != two[name]] == []
    for path in (tmp_path, host.tools["swiftc"].parents[1]):
        assert [name for name, data in one.items() if bytes(path) in data] == []


def link(**attributes):
    return Link("main.swift", "sdk/swift-5", {}, [], {"name": "adapters", **attributes})


def test_the_linked_main_and_the_support_types_make_a_harness(tmp_path):
    files = {
        "main.swift": SWIFT.linked_main(link()),
        "Support.swift": SWIFT.support_types(None),
        "Adapters.swift": SAMPLE.replace("TABLES", TABLES),
    }
    write(tmp_path, files)
    library = ["-module-name", "sdk_swift_5_adapters", "-emit-module", "-parse-as-library"]
    library += ["-wmo", "-c", "Support.swift", "Adapters.swift", "-o", "library.o"]
    call("swiftc", "-warnings-as-errors", *library, cwd=tmp_path).ok()
    call("swiftc", "-I.", "main.swift", "library.o", "-o", "harness", cwd=tmp_path).ok()
    render = [{"input": 1, "expected": 7}, {"name": "gap", "input": 1, "expected": 1}]
    vectors = vector_file(tmp_path, "Renderer", render=render)
    done = judged("--harness", tmp_path / "harness", vectors).ok()
    assert list(done.verdicts().values()) == ["pass", "waived"]
    assert "import Named\n" in SWIFT.linked_main(link(module_name="Named"))


def test_a_name_that_is_no_identifier_is_refused():
    with pytest.raises(InputError, match="not the name of a Swift module"):
        SWIFT.linked_main(link(module_name="A; exit(0)"))
    with pytest.raises(InputError, match="not the name of a Swift type"):
        SWIFT.support_types("A {}\n")
