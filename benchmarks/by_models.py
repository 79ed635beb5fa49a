"""Generating 1,000 models, and compiling them as a project's debug build does."""

import os
import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from measuring import Options, adapter_of, cost_of, heading, row
from support import write
from support.typescript import project_with_tools
from vector_conformance import languages
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Host
from vector_conformance.languages.rust import packages

_COUNT = 1000
_WORDS = """id name title status owner created updated count limit score weight enabled labels
    parent source target region version summary details amount currency address email offset cursor
    reason priority metadata settings items errors"""
# How often each stands in a schema, beside the others.
_SCALARS = {"string": 10, "int32": 3, "int64": 1, "float64": 2, "boolean": 3, "utcDateTime": 1}
_FORMS = {
    "{scalar}": 62,
    "{enum}": 8,
    "{model}": 10,
    "{model}[]": 8,
    "{scalar}[]": 7,
    "Record<{scalar}>": 3,
    "unknown": 2,
}
_DEFAULTS = {"string": '"none"', "int32": "10", "boolean": "false"}

_CSPROJ = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <Nullable>enable</Nullable>
  </PropertyGroup>
</Project>
"""
_PACKAGE = """// swift-tools-version: 6.0
import PackageDescription

let package = Package(name: "Models", targets: [.target(name: "Models")])
"""
_VECTORS = (
    '{"contract": "Echo", "operations": {"echo": {"vectors": [{"input": 1, "expected": 1}]}}}'
)

Command = list[str | Path]


class Build(NamedTuple):
    """`output` is the option of `generate`. `project` fills a folder, and returns its command."""

    language: str
    title: str
    output: str
    project: Callable[[Path], Command]


def models(options: Options) -> None:
    """Each build is clean. Only the toolchain's own libraries are compiled before it."""
    heading(f"{_COUNT:,} models", "Language", "Build", "Generate, CPU s", "Compile", "Both", "MB")
    for build in _BUILDS:
        if build.language in options.languages:
            _measure(build, options.scratch, 1)
            runs = (_measure(build, options.scratch, _COUNT) for _ in range(options.repeats))
            both, generating, megabytes = min(runs)
            seconds = (f"{each:.1f}" for each in (generating, both - generating, both))
            row(build.language, build.title, *seconds, f"{megabytes:.0f}")


def _measure(build: Build, scratch: Path, count: int) -> tuple[float, float, float]:
    """Returns the CPU seconds of both steps and of the first, and the compiler's memory."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    write(folder, {"models.tsp": f"// No cache has seen {folder.name}.\n{source(count)}"})
    arguments = [f"--language={build.language}", build.output, "models.tsp"]
    generating = cost_of("vector-conformance", "generate", *arguments, cwd=folder)
    compiling = cost_of(*build.project(folder), cwd=folder)
    return generating.cpu + compiling.cpu, generating.cpu, compiling.megabytes


def source(count: int, seed: int = 0) -> str:
    """Returns TypeSpec for models of 8 to 10 fields, each of which may use any before it.

    There is an enum for every 10 models, and a base with three subtypes for every 40.
    """
    chance = random.Random(seed)
    lines = ['import "@typra/emitter";', "namespace Bench;"]
    names: list[str] = []
    enums: list[str] = []

    def fields(keys: list[str]) -> str:
        return "".join(f"  {_field(chance, key, names, enums)};\n" for key in keys)

    made = 0
    while made < count:
        name = f"Model{made}"
        if made % 10 == 0:
            enums.append(f"Choice{made}")
            members = chance.sample(_WORDS.split(), chance.randint(3, 6))
            lines.append(f"enum {enums[-1]} {{ {', '.join(members)} }}")
        keys = chance.sample(_WORDS.split(), chance.randint(8, 10))
        if made % 40 == 20 and made + 4 <= count:
            lines.append(f'@discriminator("kind")\nmodel {name} {{\n{fields(keys[:4])}}}')
            for tag in "ABC":
                own = f'  kind: "{tag.lower()}";\n{fields(keys[4:])}'
                lines.append(f"model {name}{tag} extends {name} {{\n{own}}}")
            made += 4
        else:
            lines.append(f"/** The model number {made}. */\nmodel {name} {{\n{fields(keys)}}}")
            made += 1
        names.append(name)
    return "\n".join(lines) + "\n"


def _field(chance: random.Random, key: str, names: list[str], enums: list[str]) -> str:
    """Of all fields, 45 in 100 are optional."""
    (scalar,) = chance.choices(list(_SCALARS), list(_SCALARS.values()))
    model, enum = chance.choice(names) if names else scalar, chance.choice(enums)
    (form,) = chance.choices(list(_FORMS), list(_FORMS.values()))
    type_, presence = form.format(scalar=scalar, model=model, enum=enum), chance.random()
    if presence < 0.45:
        return f"{key}?: {type_}"
    if presence < 0.55 and type_ in _DEFAULTS:
        return f"{key}: {type_} = {_DEFAULTS[type_]}"
    return f"{key}: {type_}"


def _host(language: str) -> Host:
    return Host(languages.load(language).locate(None), dict(os.environ))


def _python(folder: Path) -> Command:
    return ["python3", "-c", "import models"]


def _typescript(folder: Path) -> Command:
    project_with_tools(folder)
    options = ["--strict", "--module", "node16", "--target", "es2022", "--skipLibCheck"]
    return ["node", "node_modules/typescript/bin/tsc", *options, "models/index.ts"]


def _go(folder: Path) -> Command:
    write(folder, {"go.mod": "module example.com/bench\n\ngo 1.21\n"})
    return ["go", "build", "./models"]


def _rust(folder: Path) -> Command:
    """The models are a library beside the support crate's code, whose lock has serde."""
    lock = packages.with_sources(_host("rust"), packages.support_lock())
    write(folder, {**packages.support_crate(), "Cargo.lock": lock})
    library = '\n[[example]]\nname = "models"\npath = "library.rs"\ncrate-type = ["lib"]\n'
    with open(folder / "Cargo.toml", "a") as manifest:
        manifest.write(library)
    write(folder, {"library.rs": "pub mod models;\n"})
    cargo: Command = ["cargo", "build", "--locked", "--target-dir", folder.with_name("target")]
    cost_of(*cargo, "--lib", cwd=folder)
    return [*cargo, "--example=models"]


def _java(folder: Path) -> Command:
    jackson = harnesses.support_folder(languages.load("java"), _host("java"))
    jars = os.pathsep.join(map(str, jackson.glob("*.jar")))
    return ["javac", "-g", "-d", "classes", "-cp", jars, *folder.glob("models/*.java")]


def _csharp(folder: Path) -> Command:
    """With no build servers, the compiler is a child, and so is counted."""
    write(folder, {"Models.csproj": _CSPROJ})
    return ["dotnet", "build", "--disable-build-servers"]


def _swift_package(folder: Path) -> Command:
    write(folder, {"Package.swift": _PACKAGE})
    return ["swift", "build"]


def _swift_harness(folder: Path) -> Command:
    write(folder, {"Adapters.swift": adapter_of("swift").read_text(), "echo.json": _VECTORS})
    return [
        "vector-conformance",
        "run",
        "--language=swift",
        "--adapter=Adapters.swift",
        "echo.json",
    ]


_BUILDS = [
    Build("python", "import", "--out=models", _python),
    Build("typescript", "tsc --strict", "--out=models", _typescript),
    Build("go", "go build", "--out=models", _go),
    Build("rust", "cargo build", "--out=models", _rust),
    Build("java", "javac -g", "--out=models", _java),
    Build("csharp", "dotnet build", "--out=Models", _csharp),
    Build("swift", "run, with no package", "--out=Models", _swift_harness),
    Build("swift", "swift build, one file", "--types=Sources/Models/Models.swift", _swift_package),
    Build("swift", "swift build", "--out=Sources/Models", _swift_package),
]
