"""What `init` writes leaves the project's own build working. tests/slow has the slow builds."""

import pytest

from support import write
from support.command import call, command, run

POM = "<project><dependencies>{}</dependencies></project>"
JACKSON = "<dependency><artifactId>jackson-databind</artifactId></dependency>"


@pytest.mark.parametrize("version", ["1.17", "1.21"])
def test_go_builds_and_a_stale_support_file_is_noticed_and_not_used(tmp_path, version):
    write(tmp_path, {"go.mod": f"module example.com/sdk\n\ngo {version}\n"})
    command("init", "--language=go", cwd=tmp_path).ok()
    call("go", "build", "./...", cwd=tmp_path).ok()
    adapter, support = "vectoradapters/adapters.go", tmp_path / "vectoradapters/vector_support.go"
    fresh = support.read_text()
    assert "Out of date" not in run("go", adapter, "vectors.yaml", cwd=tmp_path).output

    support.write_text(fresh.replace("Invoke", "Call"))
    done = run("go", adapter, "vectors.yaml", cwd=tmp_path)
    assert (done.problems, len(done.results)) == ([], 2)
    assert f"vector-conformance init --language go --support {adapter}" in done.output
    command("init", "--language=go", "--support", adapter, cwd=tmp_path).ok()
    assert support.read_text() == fresh


def test_a_hand_written_file_is_not_taken_for_a_support_file(tmp_path):
    write(tmp_path, {"a.ts": "", "vector-support.d.ts": "// mine"})
    assert command("init", "--language=typescript", "--support=a.ts", cwd=tmp_path).status == 2
    assert (tmp_path / "vector-support.d.ts").read_text() == "// mine"


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        (f"<!-- {JACKSON} -->", "without Jackson"),
        (f"{JACKSON}<maven.compiler.source>1.8</maven.compiler.source>", "Java 17"),
    ],
)
def test_java_is_not_put_where_the_build_would_fail_on_it(tmp_path, inside, cause):
    write(tmp_path, {"pom.xml": POM.format(inside)})
    done = command("init", "--language=java", "--out=src/test/java", cwd=tmp_path)
    assert (done.status, [path.name for path in tmp_path.iterdir()]) == (2, ["pom.xml"])
    assert cause in done.output


def test_rust_is_not_put_where_cargo_takes_it_for_a_test(tmp_path):
    write(tmp_path, {"Cargo.toml": '[package]\nname = "sdk"\n'})
    command("init", "--language=rust", "--out=tests", cwd=tmp_path).ok()
    assert list(tmp_path.rglob("*.rs")) == [tmp_path / "tests/conformance/vector_adapters.rs"]


@pytest.mark.parametrize("out", ["own", "elsewhere"])
@pytest.mark.parametrize(
    ("language", "manifest", "name", "options"),
    [
        ("java", "pom.xml", "VectorRunner.java", ["--package=conformance"]),
        ("csharp", "Sdk.csproj", "VectorSupport.cs", []),
        ("swift", "Package.swift", "VectorTypes.swift", []),
    ],
)
def test_emit_updates_the_file_and_adds_no_second_copy(
    tmp_path, language, manifest, name, options, out
):
    write(tmp_path, {manifest: ""})
    command("init", f"--language={language}", "--out=own", cwd=tmp_path).ok()
    (support,) = tmp_path.rglob(name)
    support.write_text(support.read_text() + "// from an older release\n")
    emit = ["emit", f"--language={language}", f"--out={out}", *options, "vectors.yaml"]
    command(*emit, cwd=tmp_path).ok()
    assert list(tmp_path.rglob(name)) == [support]
    assert "older release" not in support.read_text()
    command(*emit, "--check", cwd=tmp_path).ok()
