"""The edit loop under each test framework: `emit`, then the framework. xUnit is left out."""

import os
import shutil
from pathlib import Path

import workloads
from measuring import ADAPTERS, Cost, Options, cost_of, heading, row
from support import CHECKOUT, TESTDATA, write
from vector_conformance import languages
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Host
from vector_conformance.languages.rust import packages

_PACKAGE_SWIFT = """// swift-tools-version:5.9
import PackageDescription
let package = Package(
  name: "Bench", targets: [.testTarget(name: "Suite", path: "suite", exclude: ["vector_judge"])])
"""


def _prepare(name: str, project: Path) -> tuple[list[str], str]:
    """Makes a project, and returns the options of `emit` and the shell command that tests it."""
    language = languages.load(name)
    host = Host(language.locate(project), dict(os.environ))
    out = {"go": "", "java": "", "rust": "tests"}.get(name, "suite")
    shutil.copytree(ADAPTERS / name, project / out)
    match name:
        case "python":
            return ["--out=suite"], "python -m pytest -q -p no:cacheprovider suite"
        case "typescript":
            modules = harnesses.support_folder(language, host) / "node_modules"
            (write(project, {"package.json": '{"type": "module"}'}) / modules.name).symlink_to(
                modules
            )
            return ["--out=suite"], "node --import=tsx --test suite/vector-conformance.test.ts"
        case "go":
            return ["--out=suite"], "go test ./suite"
        case "rust":
            cargo = TESTDATA / "probes/rust/cargo"
            host = Host(language.locate(None), host.env)
            lock = packages.with_sources(host, (cargo / "Cargo.lock").read_text())
            write(project, {"Cargo.toml": (cargo / "Cargo.toml").read_text(), "Cargo.lock": lock})
            return ["--out=tests"], "cargo test --locked"
        case "java":
            language.fetch_packages(host, CHECKOUT / "tests/languages/java_jars.txt", project)
            (junit,) = project.glob("jars/*junit*.jar")
            path = f"'classes:{junit}:{harnesses.support_folder(language, host)}/*'"
            launcher = "org.junit.platform.console.ConsoleLauncher execute --details=summary"
            return ["--out=src/test/java/bench", "--adapter-path=bench.adapters.VectorAdapters"], (
                f"[ -d classes ] || javac -cp {path} -d classes $(find . -name '*.java');"
                f" java -cp {path} {launcher} --select-class=bench.VectorConformanceTest"
            )
    write(project, {"Package.swift": _PACKAGE_SWIFT})
    return ["--out=suite"], "swift test --disable-swift-testing"


def frameworks(options: Options) -> None:
    """Each language's default framework."""
    heading("emit, then the framework", "Language", "Vectors", "CPU s", "Wall s", "MB")
    for name in (each for each in options.languages if each != "csharp"):
        project = options.scratch / name
        emit, test = _prepare(name, project)
        for size in (1, *options.sizes):
            path = workloads.write(project, "small", size)
            costs = [
                cost_of(
                    "vector-conformance", "emit", f"--language={name}", *emit, path, cwd=project
                ),
                cost_of("sh", "-c", test, cwd=project),
            ]
            cpu, wall, megabytes = zip(*costs, strict=True)
            if size > 1:  # The first run compiles.
                row(name, f"{size:,}", *Cost(sum(cpu), sum(wall), max(megabytes)).cells())
