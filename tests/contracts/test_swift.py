"""Generated Swift."""

from support import write
from support.command import call, command, run, vector_file
from support.contracts import CONTRACTS, KITCHEN, generated
from vector_conformance import languages

STRICT = ["swiftc", "-swift-version", "6", "-warnings-as-errors", "-wmo", "-parse-as-library"]
AWKWARD = """
import "@typra/emitter";
model Sequence {}
enum Level { none, rawValue, `init` }
@discriminator("kind") model Pet { kind: string; }
model Cat extends Pet { kind: "default"; `let`: boolean = true; }
model Data {
  level: Level | null = Level.none;
  pet: Pet = #{ kind: "default" };
  text: string = "\\\\(x)";
  any: unknown = #{ a: #[1, true, 0.5, null, 18446744073709551615] };
}
interface Maths {
  @sync divide(by: float64): float64;
  @sync echo(data: Data): Data;
}
"""
USE = """
import Foundation

struct Plain: Maths {
  func divide(by number: Double) -> Double { 0 / number }
  func echo(data: Data_) throws -> Data_ {
    let copy = try JSONDecoder().decode(Data_.self, from: JSONEncoder().encode(data))
    let fresh = try Data_.fromJSON("{}")
    precondition(fresh == Data_() && Set([fresh, Data_(), Data_(text: "")]).count == 2)
    precondition(sampleRoundTrips(of: SecondSamples.self).isEmpty && Other(id: 1).id == 1)
    let twins = Data_(any: .object(["\\u{e9}": .null, "e\\u{301}": .null]))
    precondition((try? JSONEncoder().encode(twins)) == nil)
    return try .load(copy.save())
  }
}

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] { mathsAdapters(Plain()) }
}
"""


def test_it_compiles_strictly_as_a_module_with_an_own_token_but_not_with_a_method_missing(tmp_path):
    adapters = generated("swift", tmp_path, KITCHEN).read_text()
    adapters = adapters.replace("step: Int32)", "step: Int32, cancellation: Token?)")
    options = ["--types=Contracts.swift", "--adapters=Generated.swift", "--import-path=Sdk"]
    options += ["--language=swift", "--cancellation-type=Token"]
    command("generate", *options, KITCHEN, cwd=tmp_path).ok()
    files = {
        "Token.swift": "public struct Token {}\n",
        "Support.swift": languages.load("swift").support_types(None),
        "Adapters.swift": f"import Sdk\n{adapters}",
        "Partial.swift": "import Sdk\nstruct Partial: Echo {}\n",
    }
    write(tmp_path, files)
    library = ["-emit-module", "-module-name", "Sdk", "Contracts.swift", "Token.swift"]
    library.append("ContractSupport.swift")
    call(*STRICT, *library, cwd=tmp_path).ok()
    check = [*STRICT, "-typecheck", "-I."]
    call(*check, "Support.swift", "Generated.swift", "Adapters.swift", cwd=tmp_path).ok()
    partial = call(*check, "Partial.swift", cwd=tmp_path)
    assert "'Partial' does not conform to protocol 'Echo'" in partial.output


NESTED = """
enum Level { low, high }
enum Rank { first: 1, second: 2 }
model Point { x: int32; y: int32; }
model Wide { a: string; b: string; c: string; d: string; tags: string[]; }
model Holder { wide: Wide; spare?: Wide; point: Point; next?: Holder; }
"""
USE_NESTED = """
import Foundation

@main struct Main {
  static func main() throws {
    let wide = Wide(a: "a", b: "b", c: "c", d: "d", tags: ["one"])
    let first = Holder(wide: wide, point: Point(x: 1, y: 2))
    var second = first
    second.wide.tags.append("two")
    second.next = first
    second.next?.wide.a = "z"
    print(first.wide.tags, first.wide.a, second.wide.tags, second.next!.wide.a, first == second)
    print(MemoryLayout<Holder>.size, "\\(first)".contains("storage"))
    let buffer = second.wide.tags.withUnsafeBufferPointer { $0.baseAddress }
    second.wide.tags[0] = "in place"
    print(buffer == second.wide.tags.withUnsafeBufferPointer { $0.baseAddress })
    do { _ = try JSONDecoder().decode([Level].self, from: Data("[1]".utf8)) } catch { print(error) }
    do { _ = try JSONDecoder().decode([Rank].self, from: Data("[3]".utf8)) } catch { print(error) }
  }
}
"""


def test_nested_models_are_small_values_and_enums_decode_by_the_table(tmp_path):
    write(tmp_path, {"nested.tsp": NESTED, "Main.swift": USE_NESTED})
    command("generate", "--language=swift", "--types=Types.swift", "nested.tsp", cwd=tmp_path).ok()
    call(*STRICT, *tmp_path.glob("*.swift"), "-o", "nested", cwd=tmp_path).ok()
    assert call(tmp_path / "nested").ok().output.splitlines() == [
        '["one"] a ["one", "two"] z false',
        "32 false",
        "true",
        'expected one of "low", "high"',
        "expected one of 1, 2",
    ]


LONG = """
import "@typra/emitter";
namespace Long;
enum AnswerToTheQuestionThatWasAskedBefore { yes: 1, no: 12345678 }
@discriminator("kind") model Event { kind: string; size: int64 = 9007199254740991; }
model PermissionToInvokeTheToolWasRequested extends Event {
  kind: "permission-to-invoke-the-tool-was-requested";
  @sample(#{ weight: 1 }) weight: float64 = 12345678.5;
  answer?: AnswerToTheQuestionThatWasAskedBefore;
}
interface ResolverOfPermissionsForTools {
  resolveBeforeTheCall(requestedPermission: Event, earlierPermissions: Event[]): Event;
}
"""


def test_swift_format_finds_nothing(tmp_path):
    write(tmp_path, {"long.tsp": LONG})
    for source in (CONTRACTS / "models/models.tsp", tmp_path / "long.tsp"):
        options = [f"--out={source.stem}", f"--adapters={source.stem}/Generated.swift"]
        command("generate", "--language=swift", *options, source, cwd=tmp_path).ok()
    call("swift", "format", "lint", "--strict", "--recursive", ".", cwd=tmp_path).ok()


def test_awkward_names_defaults_and_values(tmp_path):
    write(tmp_path, {"awkward.tsp": AWKWARD, "Adapters.swift": USE})
    options = ["--language=swift", "--types=Contracts.swift", "--adapters=Generated.swift"]
    command("generate", *options, "awkward.tsp", cwd=tmp_path).ok()
    write(tmp_path, {"second.tsp": "model Other { id: int32; }"})
    options = ["--language=swift", "--types=Second.swift", "--adapters=SecondGenerated.swift"]
    command("generate", *options, "second.tsp", cwd=tmp_path).ok()
    defaults = {
        "level": "none",
        "pet": {"kind": "default", "let": True},
        "text": "\\(x)",
        "any": {"a": [1, True, 0.5, None, 2**64 - 1]},
    }
    numbers = [0, False, 1, True, -(2**63), 2**63, 2**64 - 1, 2.0**64, 1e300, -1e19, 5e-324, 1e-7]
    given = {**defaults, "text": "\ufeffa", "any": [numbers, {"\0": "\0"}]}
    echo = [
        {"name": "defaults", "input": {"data": {}}, "expected": defaults},
        {"name": "exact", "input": {"data": given}, "expected": given},
    ]
    divide = [{"name": "nan", "input": {"by": 0}, "expectedError": None, "match": {"": "any"}}]
    file = vector_file(
        tmp_path,
        "Maths",
        echo={"sync": True, "vectors": echo},
        divide={"sync": True, "vectors": divide},
    )
    done = run("swift", tmp_path / "Adapters.swift", file)
    wanted = {"Maths.echo:defaults": "pass", "Maths.echo:exact": "pass", "Maths.divide:nan": "fail"}
    assert done.verdicts() == wanted, done.output
    assert "the result does not save" in done.reason("Maths.divide:nan")
