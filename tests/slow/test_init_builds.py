"""After `init`, a project still builds, and `run` works beside the support file."""

import os
import re
from pathlib import Path

import pytest

from support import write
from support.command import call, command, run
from support.typescript import project_with_tools
from vector_conformance import languages
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Declared, Host, Job
from vector_conformance.toolchain.inspection import is_generated

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>sdk</artifactId><version>1</version>
  <properties><maven.compiler.release>17</maven.compiler.release></properties>
  <dependencies><dependency>
    <groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId>
    <version>2.18.2</version><scope>test</scope>
  </dependency></dependencies>
</project>"""
CSPROJ = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <TargetFramework>net10.0</TargetFramework>
  <LangVersion>9</LangVersion><TreatWarningsAsErrors>true</TreatWarningsAsErrors>
</PropertyGroup></Project>"""
PACKAGE = """// swift-tools-version:6.0
import PackageDescription
let package = Package(name: "Sdk", targets: [.target(name: "Sdk")])
"""
TSCONFIG = """{"compilerOptions": {"module": "nodenext", "strict": true, "noEmit": true,
  "noUnusedParameters": true, "noUnusedLocals": true, "types": []}}"""
PROJECTS = {
    "java": ({"pom.xml": POM}, "src/test/java", "mvn -q -B test"),
    "rust": (
        {"Cargo.toml": '[package]\nname = "sdk"\nedition = "2021"\n', "src/lib.rs": ""},
        "tests",
        "cargo test",
    ),
    "csharp": ({"Sdk.csproj": CSPROJ}, ".", "dotnet build --disable-build-servers"),
    "swift": (
        {"Package.swift": PACKAGE, "Sources/Sdk/Sdk.swift": ""},
        "Sources/Sdk",
        "swift build",
    ),
    "typescript": ({"tsconfig.json": TSCONFIG}, ".", "node node_modules/typescript/bin/tsc"),
}


@pytest.mark.parametrize("language", PROJECTS)
def test_the_project_builds_and_the_adapter_runs(language, tmp_path):
    files, out, build = PROJECTS[language]
    write(project_with_tools(tmp_path) if language == "typescript" else tmp_path, files)
    done = command("init", f"--language={language}", f"--out={out}", cwd=tmp_path).ok()
    call(*build.split(), cwd=tmp_path).ok()
    adapter = next(filter(re.compile("(?i)adapters[.]").search, done.output.split()))
    judged = run(language, adapter, "vectors.yaml", cwd=tmp_path)
    assert (judged.problems, list(judged.verdicts().values())) == ([], ["fail", "fail"])
    assert "Out of date" not in judged.output


@pytest.mark.parametrize("language", ["go", "java", "csharp", "swift"])
def test_a_vector_adapter_builds_with_an_old_support_file_in_its_srcs(language, tmp_path):
    root, prepared, out = (tmp_path / name for name in ("root", "prepared", "out"))
    for folder in (root, prepared, out):
        folder.mkdir()
    command("init", f"--language={language}", cwd=root).ok()
    srcs = sorted(filter(Path.is_file, root.rglob("*")))
    for path in filter(is_generated, srcs):
        path.write_text(path.read_text() + "does not compile\n")
    (main,) = (path for path in srcs if path.stem.lower().endswith("adapters"))
    kind = languages.load(language)
    host = Host(kind.locate(None), dict(os.environ))
    support = harnesses.support_folder(kind, host)
    kind.prepare(host, support, prepared)
    declared = Declared(root, root, root, srcs, False)
    kind.build(Job(main, out, host, lambda: support, lambda: prepared, declared))
    assert any(out.iterdir())
