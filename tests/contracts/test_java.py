"""Generated Java."""

import os
from pathlib import Path

import pytest

from support import write
from support.command import call, command
from support.contracts import KITCHEN, generated
from vector_conformance import languages
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Host

JAVA = languages.load("java")
CLASHES = """String Map Boolean Integer Long Double Void Override Object JsonNode ObjectNode
    JsonValue BigInteger CompletableFuture UnsupportedOperationException OwnTable Builder Class
    Character Math Number RuntimeException IllegalArgumentException LoadContext
    Table Omissible Objects AssertionError VectorAdapter VectorRuntime TestCase"""
OWN = f"""
import "{KITCHEN}";
{" ".join(f"model {name} {{}}" for name in CLASHES.split())}
union Either {{ test: TestCase, list: string[] }}
model Odd {{ builder?: Builder | null; build: Either; set: int8; toJson: string; }}
interface Jobs {{
  @doc("@deprecated {{@code")
  @runtimeCancellable @sync wait(java: uint64, cancellation: int8): void;
}}
"""
# A default of 70,000 characters does not fit one string constant.
SECOND = f"""
model Price {{ all: decimal[]; note: string = "{"a b" * 23_400}"; }}
model Wide {{ {" ".join(f"box{number}: float64 = 1.5;" for number in range(128))} }}
"""
USE = """
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.JsonMappingException;
import kitchen.Contracts.*;
import kitchen.Second.Price;
import kitchen.Second.Wide;

class Use {
  static own.Own.Jobs nested = (java, number, token) -> token.interrupt();
  static split.own.Jobs jobs = (java, number, token) -> token.interrupt();

  public static void main(String[] arguments) throws Exception {
    var mapper = new ObjectMapper();
    var shape = mapper.readValue("{\\"kind\\": \\"circle\\", \\"radius\\": 1}", Shape.class);
    Object[] values = {shape, mapper.readValue("{\\"x\\": 1}", Point.class), Colour.DARK_GREEN};
    System.out.println(mapper.writeValueAsString(values));
    System.out.println(Echo.EFFECTS.get("raise").get("atomic"));
    for (var bad : new Shape[] {new Circle(null, Double.NaN), null}) {
      try {
        new Framed(null, bad).save();
      } catch (IllegalArgumentException error) {
        System.out.println(error.getMessage());
      }
    }
    var prices = mapper.readValue("{\\"all\\": [0.10000000000000000001, 2]}", Price.class);
    System.out.println(mapper.writeValueAsString(prices.all()));
    try {
      mapper.readValue("[{\\"x\\": 1, \\"x\\": 2}]", Point[].class);
    } catch (JsonMappingException error) {
      System.out.println(error.getOriginalMessage());
    }
    var wide = Wide.builder().box127(2.5).build();
    System.out.print(Wide.fromJson(wide.toJson()).equals(wide) + " ");
    System.out.print(Options.builder().build().toBuilder().on(false).build().retries() + " ");
    System.out.println(wide.box127() + " " + wide.box0());
  }
}
"""


def class_path(folder):
    jars = harnesses.support_folder(JAVA, Host(JAVA.locate(Path()), dict(os.environ)))
    return f"{folder / 'classes'}{os.pathsep}{jars / '*'}"


def javac(folder):
    (folder / "classes").mkdir()
    write(folder, {"kitchen/VectorRunner.java": JAVA.support_types("kitchen")})
    strict = ["-J-XX:TieredStopAtLevel=1", "--release=17", "-Xlint:all", "-Werror"]
    options = ["-Xdoclint:all,-missing", "-cp", class_path(folder), "-d", folder / "classes"]
    return call("javac", *strict, *options, *folder.rglob("*.java"))


def test_it_has_no_warnings_and_works_with_a_plain_mapper(tmp_path):
    generated("java", tmp_path, KITCHEN)
    write(tmp_path, {"own.tsp": OWN, "second.tsp": SECOND, "Use.java": USE})
    paths = ["--types=src/main/java/own/Own.java", "--adapters=src/test/java/own/Glue.java"]
    options = ["--cancellation-type=java.lang.Thread", "--import-path=kitchen", "own.tsp"]
    command("generate", "--language=java", *paths, *options, cwd=tmp_path).ok()
    paths = ["--out=src/split/own", "--adapters=src/split/own/Glue.java"]
    command("generate", "--language=java", *paths, *options, cwd=tmp_path).ok()
    second = ["--types=kitchen/Second.java", "second.tsp"]
    command("generate", "--language=java", *second, cwd=tmp_path).ok()
    javac(tmp_path).ok()
    assert call("java", "-cp", class_path(tmp_path), "Use").ok().output.splitlines() == [
        '[{"kind":"circle","radius":1.0},{"x":1,"y":0},"dark green"]',
        "true",
        "inner.radius: expected a number",
        "inner: expected an object",
        "[0.10000000000000000001,2]",
        "it is not JSON: a key is repeated",
        "true 3 2.5 1.5",
    ]


def test_a_missing_method_does_not_compile(tmp_path):
    main = generated("java", tmp_path, KITCHEN)
    main.write_text(main.read_text().replace("nothing()", "other()"))
    assert "does not override abstract method nothing()" in javac(tmp_path).output


@pytest.mark.parametrize(
    ("path", "cause"),
    [("Echo.java", "also named Echo"), ("my-sdk/Api.java", "not the name of a Java package")],
)
def test_a_path_that_java_cannot_use_is_refused(path, cause, tmp_path):
    done = command("generate", "--language=java", f"--types={path}", KITCHEN, cwd=tmp_path)
    assert done.status == 2
    assert cause in done.output
