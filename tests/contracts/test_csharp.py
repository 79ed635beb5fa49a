"""Generated C#."""

import os

import pytest

from support import CHECKOUT, write
from support.command import call, command
from support.contracts import KITCHEN, generated
from vector_conformance.languages.base import Host
from vector_conformance.languages.csharp.language import LANGUAGE
from vector_conformance.languages.csharp.sdk import Sdk
from vector_conformance.toolchain.programs import BuildError

CLASHES = """String Exception System Task JsonNode JsonObject JsonConverter JsonException Save
    JsonConverterAttribute NotImplementedException Dictionary Table OwnTable IJobs LoadContext
    VectorRuntime IVectorModel Func Type Entry Json Case TestCase Omissible"""
OWN = f"""
import "{KITCHEN}";
{" ".join(f"model {name} {{}}" for name in CLASHES.split())}
model Parent {{ parent: int8 = 1; child: Parent | null; string: string; members?: float64[]; }}
model Chain {{ next: Chain | null; price: decimal = 1.5; }}
model Longer extends Chain {{ toJson?: string | null; sizes: int8[] = #[1]; }}
union Either {{ test: TestCase, list: string[] }}
model Child extends Parent {{ ownTable2: uint64 | null = 18446744073709551615; }}
interface Jobs {{
  @runtimeCancellable @sync
  effects(@doc("a < b") cancellationToken: Save, scale: float64 = 2): void;
  @optionalOperation run(): unknown;
  @optionalOperation @sync runAsync(): Child[] | null;
}}
"""
SECOND = "model Second { price: decimal; }"
USE = """
using System.Text.Json;
using Kitchen;

var shape = JsonSerializer.Deserialize<IShape>("{\\"kind\\": \\"circle\\", \\"radius\\": 1}")!;
object[] values = [shape, new Point { X = 1 }, Colour.DarkGreen];
Console.WriteLine(JsonSerializer.Serialize(values));
Console.WriteLine(IEcho.Effects["raise"]);
Console.WriteLine((new Options().Point.X, new Own.Child { String = "" }.Parent_));
object[] more = [new Own.Longer { ToJson_ = null }, new Own.Either.ListCase(["a"])];
Console.WriteLine(JsonSerializer.Serialize(more));
var price = Second.FromJson("{\\"price\\": 1e2}").Price;
Console.WriteLine(((decimal)price, new Second { Price = 2m }.Twice));
Func<object>[] bad = [
    () => new Framed { Inner = new Circle { Radius = double.NaN } }.Save(),
    () => new Framed { Inner = null! }.Save(),
    () => new Options { Colour = (Colour)9 }.Save(),
    () => JsonSerializer.Deserialize<Point[]>("[{\\"x\\": 1, \\"x\\": 2}]")!,
];
foreach (var save in bad)
{
    try { save(); }
    catch (JsonException error) { Console.WriteLine(error.Message); }
}

namespace Kitchen
{
    /// <summary>Has a member that is written by hand.</summary>
    partial record Second
    {
        internal decimal Twice => 2 * (decimal)Price;
    }
}

/// <summary>Cancels.</summary>
public class Token;

class Jobs : Own.IJobs_
{
    public void Effects_(Own.Save_ first, double scale, Token? token) { }
}
"""


def compiled(folder, *options):
    sdk = Sdk.of(Host(LANGUAGE.locate(None), dict(os.environ)))
    support = {"Support.cs": LANGUAGE.support_types(None)}
    write(folder, {**support, "Use.runtimeconfig.json": sdk.runtime_config()})
    sources = [*folder.rglob("*.cs"), CHECKOUT / "templates/csharp/harness/ImplicitUsings.cs"]
    strict = ["-langversion:12", "-warnaserror", "-warn:9999", f"-doc:{folder / 'Use.xml'}"]
    sdk.compile(folder / "Use.dll", sources, *strict, *options, root=folder)
    return [sdk.host.tools["dotnet"], folder / "Use.dll"]


def test_it_has_no_warnings_and_works_with_the_plain_serializer(tmp_path):
    generated("csharp", tmp_path, KITCHEN)
    write(tmp_path, {"own.tsp": OWN, "second.tsp": SECOND, "Use.cs": USE})
    second = ["--package=Kitchen", "--types=Second.cs", "second.tsp"]
    command("generate", "--language=csharp", *second, cwd=tmp_path).ok()
    options = ["--types=plain/Plain.cs", "--adapters=plain/Glue.cs", "own.tsp"]
    command("generate", "--language=csharp", *options, cwd=tmp_path).ok()
    options = ["--out=own", "--adapters=Glue.cs", "--cancellation-type=Token", "own.tsp"]
    command("generate", "--language=csharp", *options, cwd=tmp_path).ok()
    assert call(*compiled(tmp_path)).ok().output.splitlines() == [
        '[{"kind":"circle","radius":1.0},{"x":1,"y":0},"dark green"]',
        "(True, False)",
        "(1, 1)",
        '[{"next":null,"price":1.5,"toJson":null,"sizes":[1]},["a"]]',
        "(100, 4)",
        "inner.radius: expected a number",
        "inner: expected an object",
        r'colour: expected one of "red", "dark green", "class", "\"q\" \\ é"',
        "it is not JSON: a key is repeated",
    ]


def test_a_missing_method_does_not_compile(tmp_path):
    main = generated("csharp", tmp_path, KITCHEN)
    main.write_text(main.read_text().replace("NothingAsync", "OtherAsync"))
    with pytest.raises(BuildError, match=r"CS0535.*IEcho\.NothingAsync"):
        compiled(tmp_path, "-target:library")
