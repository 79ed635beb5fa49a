"""Each emitted suite against as many empty tests, and against a suite written by hand.

All three have the same test names and run with the same command. xUnit is left out.
"""

import json
import os
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

import workloads
from measuring import ADAPTERS, Cost, Options, heading, row
from process_trees import cost_of_tree
from support import CHECKOUT, TESTDATA, typescript, write
from vector_conformance import languages
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Host
from vector_conformance.languages.rust import packages

_OWN_TESTS = ADAPTERS.with_name("own_tests")
_RUN_ONCE_FROM = 100_000
_TYPESCRIPT_TEST = "suite/vector-conformance.test.ts"
_PACKAGE_SWIFT = """// swift-tools-version:5.9
import PackageDescription
let package = Package(
  name: "Bench", targets: [.testTarget(name: "Suite", path: "suite", exclude: ["vector_judge"])])
"""


class Framework(NamedTuple):
    """`test_file` is where a user's own tests go. Their other `variants` get a row each."""

    name: str
    language: str
    test_file: str
    emit: str = "--out=suite"
    variants: tuple[str, ...] = ("",)


FRAMEWORKS = (
    Framework("pytest", "python", "suite/test_vector_conformance.py", variants=("", "async")),
    Framework("node:test", "typescript", _TYPESCRIPT_TEST),
    Framework("Vitest", "typescript", _TYPESCRIPT_TEST, "--out=suite --framework=vitest"),
    Framework("Jest", "typescript", _TYPESCRIPT_TEST, "--out=suite --framework=jest"),
    Framework("go test", "go", "suite/vector_conformance_test.go"),
    Framework("cargo test", "rust", "tests/vector_conformance_test.rs", "--out=tests"),
    Framework(
        "JUnit",
        "java",
        "src/test/java/bench/VectorConformanceTest.java",
        "--out=src/test/java/bench --adapter-path=bench.adapters.VectorAdapters",
    ),
    Framework("XCTest", "swift", "suite/VectorConformanceTests.swift"),
)


def _prepare(framework: Framework, project: Path) -> str:
    """Makes a project that has no tests yet, and returns the shell command that tests it."""
    project.mkdir(parents=True, exist_ok=True)
    language = languages.load(framework.language)
    host = Host(language.locate(project), dict(os.environ))
    match framework.name:
        case "pytest":
            return "python -m pytest -q -p no:cacheprovider suite"
        case "node:test":
            typescript.project_with_tools(project)
            return f"node --import=tsx --test {_TYPESCRIPT_TEST}"
        case "Vitest":
            typescript.project_with_tools(project)
            return "node node_modules/vitest/vitest.mjs run"
        case "Jest":
            write(project, {"package.json": json.dumps(typescript.JEST_WITH_BABEL)})
            (project / "node_modules").symlink_to(typescript.jest_and_pnpm())
            return "node node_modules/jest/bin/jest.js --cacheDirectory=.cache"
        case "go test":
            shutil.copy(ADAPTERS / "go/go.mod", project)
            return "go test -count=1 ./suite"
        case "cargo test":
            cargo = TESTDATA / "probes/rust/cargo"
            host = Host(language.locate(None), host.env)
            lock = packages.with_sources(host, (cargo / "Cargo.lock").read_text())
            write(project, {"Cargo.toml": (cargo / "Cargo.toml").read_text(), "Cargo.lock": lock})
            return "cargo test --locked"
        case "JUnit":
            language.fetch_packages(host, CHECKOUT / "tests/languages/java_jars.txt", project)
            (junit,) = project.glob("jars/*junit*.jar")
            path = f"'classes:{junit}:{harnesses.support_folder(language, host)}/*'"
            launcher = "org.junit.platform.console.ConsoleLauncher execute --details=summary"
            return (
                f"[ -d classes ] || javac -cp {path} -d classes $(find . -name '*.java');"
                f" java -cp {path} {launcher} --select-class=bench.VectorConformanceTest"
            )
    write(project, {"Package.swift": _PACKAGE_SWIFT, "suite/vector_judge/.keep": ""})
    return "swift test --disable-swift-testing"


def _own_tests(framework: Framework, form: str) -> str:
    (source,) = (_OWN_TESTS / framework.language).glob(f"{form}.*")
    module = {"Vitest": "vitest", "Jest": "@jest/globals"}.get(framework.name, "node:test")
    return source.read_text().replace("node:test", module)


def _form(kind: str, variant: str) -> str:
    return f"{kind}_{variant}" if variant else kind


def _compare(framework: Framework, options: Options) -> None:
    root = options.scratch / framework.name.replace(":", "-").replace(" ", "-")
    adapter_folder = {"go": "", "java": "", "rust": "tests"}.get(framework.language, "suite")
    shutil.copytree(ADAPTERS / framework.language, root / "emitted" / adapter_folder)
    own = [_form(kind, each) for each in framework.variants for kind in ("empty", "by_hand")]
    commands = {form: _prepare(framework, root / form) for form in ("emitted", *own)}
    for form in own:
        write(root / form, {framework.test_file: _own_tests(framework, form)})

    def measure(size: int, repeats: int) -> dict[str, Cost]:
        """The forms take turns, so that a slow minute of the machine falls on all of them."""
        path = workloads.write(root / "emitted", "small", size)
        env = {"VECTOR_COUNT": str(size), "VECTOR_FILE": str(path)}
        emit = f"vector-conformance emit --language={framework.language} {framework.emit}"
        # An empty cache makes `emit` read the file, as it does after an edit.
        cache = {"VECTOR_CONFORMANCE_CACHE": str(root / f"cache-{size}")}
        costs = {"emit": cost_of_tree(f"{emit} {shlex.quote(path.name)}", path.parent, cache)}
        for form in list(commands) * repeats:
            cost = cost_of_tree(commands[form], root / form, env)
            costs[form] = min(cost, costs.get(form, cost))
        return costs

    measure(1, 1)  # The first run compiles.
    for size in options.sizes:
        costs = measure(size, options.repeats if size < _RUN_ONCE_FROM else 1)
        for variant in framework.variants:
            empty, by_hand = (costs[_form(kind, variant)] for kind in ("empty", "by_hand"))
            three = (empty, by_hand, emitted := costs["emitted"])
            row(
                ", ".join(filter(None, (framework.name, variant))),
                f"{size:,}",
                *(f"{each.cpu:.2f}" for each in three),
                *(f"{emitted.cpu / each.cpu:.2f}" for each in (empty, by_hand)),
                *(f"{each.megabytes:.0f}" for each in three),
                f"{costs['emit'].cpu:.2f}",
            )


def frameworks(options: Options) -> None:
    """Every framework of the chosen languages."""
    heading(
        "An emitted suite, against a user's own tests",
        *("Framework", "Vectors", "CPU s: empty", "by hand", "emitted", "x empty", "x by hand"),
        *("MB: empty", "by hand", "emitted", "CPU s of `emit`"),
    )
    for framework in FRAMEWORKS:
        if framework.language in options.languages:
            _compare(framework, options)
