"""`run` on a C# adapter that lies in a project."""

import os

from support import write
from support.command import command, run, vector_file
from vector_conformance.languages.csharp.project import files_read
from vector_conformance.toolchain.freshness import fingerprint

FILES = {
    "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
    "build/common.props": """<Project><PropertyGroup>
        <ImplicitUsings>enable</ImplicitUsings>
        <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
        <DefineConstants>FROM_IMPORT</DefineConstants>
    </PropertyGroup></Project>""",
    "Sdk/Sdk.csproj": """<Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
    </Project>""",
    "Sdk/Numbers.cs": "namespace Sdk; public static class Numbers { public const int One = 1; }",
    "Sdk/obj/Debug/LeftOver.cs": "an earlier build left this",
    "shared/deep/Linked.cs": "namespace Sdk; static class Linked { public const int Two = 2; }",
    "Tests/Tests.csproj": """<Project Sdk="Microsoft.NET.Sdk">
        <Import Project="../build/common.props" />
        <PropertyGroup>
            <TargetFrameworks>netstandard2.1;net10.0</TargetFrameworks>
            <OutputType>Exe</OutputType>
        </PropertyGroup>
        <ItemGroup>
            <ProjectReference Include="../Sdk/Sdk.csproj" />
            <Compile Include="../shared/**/*.cs" />
            <None Update="four.txt" CopyToOutputDirectory="PreserveNewest" />
        </ItemGroup>
    </Project>""",
    "Tests/four.txt": "4",
    "Tests/Program.cs": "return 9;",
    "Tests/Conformance/VectorAdapters.cs": """namespace Sdk.Conformance;
        static class VectorAdapters {
        #if FROM_IMPORT
            const int Three = 3;
        #endif
            static string Four => File.ReadAllText(AppContext.BaseDirectory + "four.txt");
            public static Dictionary<string, VectorAdapter> Adapters() => new() {
                ["C.op"] = new((i, c) => new object[] { Numbers.One, Linked.Two, Three, Four }),
            };
        }""",
}
EDITS = ["build/common.props", "Sdk/Sdk.csproj", "Tests/four.txt", "shared/deep/Linked.cs"]
NEW_FILES = ["Sdk/More/New.cs", "Sdk/schema.json", "shared/other/New.cs", "Directory.Build.props"]


def test_the_adapter_is_built_with_its_project_and_again_only_after_an_edit(tmp_path):
    root, cache = write(tmp_path / "a b,c=d", FILES), tmp_path / "cache"
    # NuGet leaves a marker in the data folder, whatever its own variables say.
    env = {"VECTOR_CONFORMANCE_CACHE": str(cache), "XDG_DATA_HOME": str(tmp_path / "data")}

    def judge(count):
        vectors = [{"input": 0, "expected": [1, 2, 3, "4"]}] * count
        path = vector_file(root / "Tests", "C", op=vectors)
        adapter = root / "Tests/Conformance/VectorAdapters.cs"
        return run("csharp", adapter, path, env=env)

    vectors = vector_file(root / "Tests", "C", op=[{"input": 0, "expected": 0}])
    command(
        "emit", "--language=csharp", "--package=Sdk", "--out", root / "Tests/Suite", vectors
    ).ok()
    before = set(root.rglob("*"))
    judge(1).ok()
    assert set(root.rglob("*")) == before

    (record,) = cache.rglob("inputs.stamp")
    built = record.stat().st_mtime_ns
    assert len(judge(2).ok().results) == 2
    assert record.stat().st_mtime_ns == built

    source = root / "Sdk/Numbers.cs"
    status = source.stat()
    source.write_text(source.read_text().replace("= 1", "= 7"))
    os.utime(source, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert "observed: 7" in judge(1).reason("C.op:#1")

    def state():
        return [fingerprint(path) for path in files_read(record.with_name("project"), [vectors])]

    for name in (*EDITS, *NEW_FILES):
        before = state()
        write(root, {name: '{"expected": "what only looks like a vector file"}'})
        assert state() != before, name


def test_two_projects_in_one_folder_are_refused(tmp_path):
    write(tmp_path, {"A.csproj": "", "B.csproj": "", "Adapters.cs": "class VectorAdapters;"})
    vectors = vector_file(tmp_path, "C", op=[{"input": 1, "expected": 1}])
    done = run("csharp", tmp_path / "Adapters.cs", vectors)
    assert done.status == 2
    assert "holds A.csproj, B.csproj" in done.output
