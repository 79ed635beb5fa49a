"""Java with other tools: JUnit, Maven, and a rule set that links the harness."""

import os
import shlex

import pytest

from support import offers, probes, write
from support.command import call, command, judged, run, vector_file
from support.java import ADAPTER, JAVA, adapter_text, class_path, expecting, jar, junit
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Link

SUITE = "src/test/java/probe"
STRICT = ["javac", "-J-XX:TieredStopAtLevel=1", "--release=17", "-Xlint:all", "-Werror"]


def emit(project, *sources):
    arguments = ["--adapter-path=probe.adapters.VectorAdapters", f"--out={SUITE}", *sources]
    command("emit", "--language=java", *arguments, cwd=project).ok()


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    """The probe's suite, compiled once: it holds no vector. It must raise no warning on JDK 17."""
    project = tmp_path_factory.mktemp("junit")
    emit(project, probes.VALUES)
    sources = [probes.probe("java"), *(project / SUITE).glob("*.java")]
    call(*STRICT, "-cp", class_path(jar("junit")), "-d", project / "classes", *sources).ok()
    return project / "classes"


def reported(project):
    report = project / "reports/TEST-junit-jupiter.xml"
    lines = report.read_text().splitlines()
    names = [line.partition("vectors() > ")[2] for line in lines if "display-name: " in line]
    found = iter(filter(None, names))
    return probes.junit_results(report, lambda _: next(found))


def test_each_vector_gets_its_wanted_verdict_under_junit_on_several_threads(classes, tmp_path):
    emit(tmp_path, probes.VALUES)
    parallel = "--config=junit.jupiter.execution.parallel"
    options = [f"{parallel}.enabled=true", f"{parallel}.mode.default=concurrent"]
    done = junit(tmp_path, classes, "--select-class=probe.VectorConformanceTest", *options)
    assert done.status == 1
    results = reported(tmp_path)
    assert results["registry"]["verdict"] == "pass"
    probes.assert_wanted(results, probes.VALUES, "java")


def test_one_vector_can_run_alone_and_an_edit_is_seen(classes, tmp_path):
    vectors = [{"input": 1, "expected": 2}, {"input": {"$file": "text"}, "expected": "old"}]
    write(tmp_path, {"text": "old"})
    emit(tmp_path, vector_file(tmp_path, "Probe", echo=vectors))
    second = "--select-iteration=method:probe.VectorConformanceTest#vectors[2]"
    junit(tmp_path, classes, second).ok()
    assert list(reported(tmp_path)) == ["Probe.echo:#2"]
    write(tmp_path, {"text": "new"})
    assert junit(tmp_path, classes, second).status == 1
    assert '"new"' in reported(tmp_path)["Probe.echo:#2"]["reason"]


def test_an_offer_of_a_test_that_is_left_out_is_declined(classes, tmp_path):
    emit(tmp_path, vector_file(tmp_path, "Probe", echo=offers.VECTORS))
    kept = ",".join(map(str, offers.KEPT_NUMBERS))
    option = f"--select-iteration=method:probe.VectorConformanceTest#vectors[{kept}]"
    junit(tmp_path, classes, option).ok()
    offers.assert_only_the_kept_passed(reported(tmp_path), "Probe.echo")


def test_an_exit_or_a_lost_judge_is_never_green(classes, tmp_path):
    def failure(**env):
        done = junit(tmp_path, classes, env=env)
        assert done.status == 1
        return done.output

    assert "Run from the project's root" in failure()
    emit(
        tmp_path, vector_file(tmp_path, "Fault", misbehave=[{"input": "exit-zero", "expected": 1}])
    )
    assert "told to exit" in failure()
    assert "doNotTrackState" in failure(JAVA_TOOL_OPTIONS="-Dorg.gradle.test.worker=1")
    assert "absent-python" in failure(VECTOR_CONFORMANCE_PYTHON="absent-python")
    (tmp_path / SUITE / "vector_judge/suite/cases.tsv").unlink()
    assert "cases.tsv" in failure()


def test_the_default_adapter_is_a_sibling_without_which_nothing_compiles(tmp_path):
    command("emit", "--language=java", f"--out={SUITE}", probes.VALUES, cwd=tmp_path).ok()
    sources = sorted((tmp_path / SUITE).glob("*.java"))
    assert all("\npackage probe;\n" in path.read_text() for path in sources)
    done = call(*STRICT, "-cp", class_path(jar("junit")), "-d", tmp_path, *sources)
    assert done.status == 1
    assert "class VectorAdapters" in done.output


def test_the_linked_files_work_and_all_output_is_formatted(tmp_path):
    main = probes.probe("java")
    write(tmp_path, {"VectorRunner.java": JAVA.support_types("probe")})
    srcs = {"a/VectorAdapters.java": main, "a/VectorRunner.java": tmp_path / "VectorRunner.java"}
    write(
        tmp_path, {"VectorMain.java": JAVA.linked_main(Link("VectorMain.java", "a", srcs, [], {}))}
    )
    call(*STRICT, "-cp", class_path(), "-d", tmp_path, main, *tmp_path.glob("*.java")).ok()
    harness = shlex.join(["java", "-cp", class_path(tmp_path), "VectorMain"])
    done = judged("--harness", harness, probes.VALUES, env=probes.ENV)
    probes.assert_wanted(done.results, probes.VALUES, "java")

    emit(tmp_path, probes.VALUES)
    formatter = ["java", "-XX:TieredStopAtLevel=1", "-jar", jar("format"), "--set-exit-if-changed"]
    call(
        *formatter, "--dry-run", tmp_path / "VectorMain.java", *tmp_path.glob("src/**/*.java")
    ).ok()


def pom(name, body, build=""):
    own = f"<groupId>t</groupId><artifactId>{name}</artifactId><version>1</version>"
    plugins = {"compiler": "3.14.0", "resources": "3.3.1", "surefire": "3.5.4"}
    pinned = "".join(
        f"<plugin><artifactId>maven-{plugin}-plugin</artifactId><version>{version}</version></plugin>"
        for plugin, version in plugins.items()
    )
    return (
        f"<project><modelVersion>4.0.0</modelVersion>{own}{body}"
        "<properties><maven.compiler.release>17</maven.compiler.release></properties>"
        f"<build>{build}<plugins>{pinned}</plugins></build></project>"
    )


def dependencies(*coordinates):
    each = "<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version><scope>{}</scope>"
    listed = "".join(f"<dependency>{each.format(*c.split(':'))}</dependency>" for c in coordinates)
    return f"<dependencies>{listed}</dependencies>"


MAVEN_ADAPTER = """
package probe.adapters;
import java.util.*;
import probe.VectorRunner.VectorAdapter;
public class VectorAdapters {
  public static Map<String, VectorAdapter> adapters() {
    return Map.of(
        "C.op", new VectorAdapter((input, ctx) -> sdk.Sdk.value()),
        "C.skip", new VectorAdapter((input, ctx) -> org.junit.jupiter.api.Assumptions.abort()));
  }
  public static Map<String, String> waivers() { return Map.of("C.skip:any", "a skip is a fault"); }
}"""


def test_a_maven_project_serves_run_and_surefire(tmp_path):
    core = "package core; public class Core { public static final int VALUE = %d; }"
    needs = dependencies(
        "t:core:1:compile",
        "com.fasterxml.jackson.core:jackson-databind:2.16.0:test",
        "org.junit.jupiter:junit-jupiter:5.14.5:test",
    )
    modules = "<modules><module>core</module><module>sdk</module></modules>"
    files = {
        "pom.xml": pom("all", f"<packaging>pom</packaging>{modules}"),
        "core/pom.xml": pom("core", "", "<sourceDirectory>${basedir}/../code</sourceDirectory>"),
        "code/core/Core.java": core % 1,
        "sdk/pom.xml": pom("sdk", needs),
        "sdk/src/main/java/sdk/Sdk.java": "package sdk; public class Sdk {"
        " public static int value() { return core.Core.VALUE; } }",
        f"sdk/{SUITE}/adapters/VectorAdapters.java": MAVEN_ADAPTER,
    }
    project = write(tmp_path, files) / "sdk"
    main = project / SUITE / "adapters/VectorAdapters.java"

    def vectors(value):
        skip = {"name": "any", "input": 0, "expectedError": 0, "match": {"": "any"}}
        return vector_file(project, "C", op=[{"input": 0, "expected": value}], skip=[skip])

    theirs = write(project, {"target/classes/theirs.txt": "kept"}) / "target"
    run("java", main, vectors(1)).ok()
    source = tmp_path / "code/core/Core.java"
    source.write_text(core % 2)
    os.utime(source, (0, 0))
    run("java", main, vectors(2)).ok()

    assert [path.name for path in theirs.rglob("*")] == ["classes", "theirs.txt"]
    assert not (tmp_path / "core/target").exists()
    emit(project, vectors(2))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("vector_conformance.languages.java.maven.call", None)
        assert harnesses.build(JAVA, main)

    done = call("mvn", "--batch-mode", "test", cwd=tmp_path).ok()
    assert "Tests run: 3, Failures: 0, Errors: 0, Skipped: 1" in done.output


def test_maven_says_where_a_projects_classes_and_inputs_are(tmp_path):
    """A test jar, a build folder and resources of its own, below a pom that does not list it."""
    test_jar = dependencies("t:core:1:test").replace("<scope>", "<type>test-jar</type><scope>")
    copies = """<executions><execution>
        <phase>process-resources</phase><goals><goal>copy-resources</goal></goals>
        <configuration>
          <outputDirectory>${project.build.outputDirectory}/copied</outputDirectory>
          <resources><resource><directory>../texts</directory></resource></resources>
        </configuration></execution></executions>"""
    app = pom("app", test_jar, "<directory>${project.basedir}/build</directory>")
    modules = "<modules><module>core</module><!-- <module>x</module> --><module>app</module>"
    text = 'VectorAdapters.class.getResource("/copied/a.txt") != null'
    files = {
        "pom.xml": pom("all", f"<packaging>pom</packaging>{modules}</modules>"),
        "core/pom.xml": pom("core", "").replace("<properties>", "<properties><by>&#169;</by>"),
        "core/src/test/java/Fix.java": "package t; public class Fix { public static int n = 1; }",
        "app/pom.xml": app.replace("3.3.1</version>", f"3.3.1</version>{copies}"),
        "texts/a.txt": "",
        f"app/src/test/java/{ADAPTER}": adapter_text(f"List.of(t.Fix.n, {text})"),
    }
    write(tmp_path, {"pom.xml": pom("unrelated", "")})
    root = write(tmp_path / "a b", files)
    main = root / "app/src/test/java" / ADAPTER
    before = set(root.rglob("*"))
    run("java", main, expecting(tmp_path, [1, True]), env={"LC_ALL": "C"}).ok()
    assert set(root.rglob("*")) == before

    (root / "texts/a.txt").unlink()
    run("java", main, expecting(tmp_path, [1, False])).ok()
