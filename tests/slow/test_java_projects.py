"""Gradle projects, and jar locks that Maven resolves."""

import os

import pytest

from bootstrap import toolchains
from support import write
from support.command import call, command, run, vector_file
from support.java import JAVA
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Host
from vector_conformance.toolchain import cache

MAIN = "sdk/src/checks/java/shop/adapters/VectorAdapters.java"
ADAPTER = """package shop.adapters;
import java.util.*;
import shop.VectorRunner.VectorAdapter;
public class VectorAdapters {
  public static Map<String, VectorAdapter> adapters() {
    var text = new Scanner(VectorAdapters.class.getResourceAsStream("/a.txt")).next();
    return Map.of("C.op", new VectorAdapter((input, ctx) -> shop.Till.total() + text + Extra.END));
  }
}"""
BUILD = """plugins { `java-library`; id("made") }
repositories { mavenCentral() }
sourceSets.test { java.srcDir("src/checks/java") }
dependencies {
    implementation(project(":core"))
    implementation("org.apache.commons:commons-lang3:3.17.0")
    testImplementation("com.fasterxml.jackson.core:jackson-databind:2.16.0")
    testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}
tasks.test {
    useJUnitPlatform()
    doNotTrackState("Vectors read files and variables")
    systemProperty("vector.untracked", "true")
}
"""
GENERATOR = """def make = tasks.register('make', Copy) {
  from 'texts'
  into layout.buildDirectory.dir('made')
  rename { 'Made.java' }
}
sourceSets.main.java.srcDir(make)
"""
FILES = {
    "settings.gradle.kts": 'include("core", "sdk")',
    "gradlew": "echo 'This wrapper cannot download its Gradle.'; exit 1",
    "gradle.properties": "org.gradle.configuration-cache=true\norg.gradle.parallel=true",
    "buildSrc/build.gradle": "plugins { id 'groovy-gradle-plugin' }",
    "buildSrc/src/main/groovy/made.gradle": "plugins { id 'java' }\n" + GENERATOR,
    "core/build.gradle": "plugins { id 'java-library' }\nsourceSets.main.java.srcDirs = ['code']",
    "core/code/core/Core.java": "package core; public class Core { public static int one = 1; }",
    "sdk/build.gradle.kts": BUILD,
    "sdk/texts/made.txt": 'package shop; class Made { static String word = "made"; }',
    "sdk/src/main/java/shop/Parts.java": "package shop; record Coin(int cents) {}",
    "sdk/src/main/java/shop/Till.java": """package shop; public class Till {
        public static String total() {
          var word = org.apache.commons.lang3.StringUtils.capitalize(Made.word);
          return word + new Coin(core.Core.one).cents();
        } }""",
    "sdk/src/test/resources/a.txt": "a",
    "sdk/src/checks/java/shop/adapters/Helpers.java": "package shop.adapters;"
    ' class Extra { static String END = "."; }',
    MAIN: ADAPTER,
}


@pytest.fixture
def gradle(monkeypatch):
    """Puts Gradle on PATH. Its daemon serves this one test."""
    prefix = toolchains.named("gradle").install()
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{prefix / 'bin'}")
    monkeypatch.setenv("GRADLE_USER_HOME", str(cache.place("test-gradle-home", __file__)))
    yield
    call("gradle", "--stop")


def test_a_gradle_build_serves_run_and_its_own_tests(tmp_path, gradle, monkeypatch):
    project = write(tmp_path / "project", FILES)

    def vectors(value):
        return vector_file(project / "sdk", "C", op=[{"input": 0, "expected": value}])

    def edit(name, old, new):
        path, before = project / name, (project / name).stat()
        path.write_text(path.read_text().replace(old, new))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    run("java", project / MAIN, vectors("Made1a.")).ok()
    assert not list(project.glob("[cs]*/build")) and not (project / ".gradle").exists()
    edit("core/code/core/Core.java", "1", "2")
    run("java", project / MAIN, vectors("Made2a.")).ok()
    edit("sdk/texts/made.txt", '"made"', '"done"')
    run("java", project / MAIN, vectors("Done2a.")).ok()
    write(project, {"sdk/src/test/resources/a.txt": "b"})
    run("java", project / MAIN, vectors("Done2b.")).ok()

    with monkeypatch.context() as patch:
        patch.setattr("vector_conformance.languages.java.gradle.call", None)
        edit(MAIN, "input", "given")
        assert harnesses.build(JAVA, project / MAIN, vectors=[vectors("Done2b.")])

    options = ["--adapter-path=shop.adapters.VectorAdapters", "--out=src/test/java/shop"]
    command("emit", "--language=java", *options, "vectors.json", cwd=project / "sdk").ok()
    call("gradle", "test", cwd=project).ok()
    (report,) = project.glob("sdk/build/test-results/test/*.xml")
    assert 'tests="2" skipped="0" failures="0"' in report.read_text()

    (project / "core/code/core/Core.java").unlink()
    done = run("java", project / MAIN, vectors("Done2b."))
    assert done.status != 0
    assert "package core does not exist" in done.output


def test_a_lock_from_coordinates_or_a_pom_has_the_indirect_jars(tmp_path):
    lock = tmp_path / "jars.txt"
    command("lock-jars", f"--out={lock}", "junit:junit:4.13.2").ok()
    JAVA.fetch_packages(Host({}, os.environ), lock, tmp_path / "out")
    jars = sorted(path.name for path in tmp_path.glob("out/jars/*"))
    assert jars == ["junit-junit-4.13.2.jar", "org.hamcrest-hamcrest-core-1.3.jar"]

    pom = """<project><modelVersion>4.0.0</modelVersion>
        <groupId>t</groupId><artifactId>t</artifactId><version>1</version>
        <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId>
        <version>[4.13.2]</version><scope>test</scope><optional>true</optional>
        </dependency></dependencies></project>"""
    printed = command("lock-jars", "--pom=pom.xml", cwd=write(tmp_path, {"pom.xml": pom})).ok()
    written = lock.read_text()
    assert printed.output.splitlines()[1:] == written.splitlines()[1:]

    for jar, cause in [("junit:junit", "is not GROUP"), ("junit:junit:0.0", "mvn failed")]:
        done = command("lock-jars", f"--out={lock}", jar)
        assert (done.status, cause in done.output, lock.read_text()) == (2, True, written)
