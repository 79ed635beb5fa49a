"""C#: the harness is a program that holds the adapter, built by its project or by csc alone."""

import re
import shutil
import tempfile
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.inspection import the_adapter
from ...toolchain.programs import BuildError, call, which, write_files
from ...toolchain.templating import source
from ..base import Emission, Host, Job, Language, Launch, Layout, Link, SupportFiles, Tools
from ..subfolders import generated_below
from . import sources
from .project import build_project, project_of
from .sdk import HOW_TO_GET, QUICK_START, Sdk
from .sources import HARNESS, MAIN, REGISTRY, SUPPORT, TESTS, checked, namespace_of

_SHARED, _PROGRAM = "VectorHarness.dll", "VectorMain.dll"
# Hot code is optimized after 10 ms (in hexadecimal), where the default waits for 100.
_ENV = {**QUICK_START, "DOTNET_TC_CallCountingDelayMs": "A"}


class CSharp(Language):
    name = "csharp"
    frameworks = ("xunit",)
    compiled_once = (SUPPORT,)
    layout = Layout(
        code=["*.cs"],
        manifests=["*.csproj", "*.sln", "*.slnx"],
        build_folders={"obj": ["*.csproj"], "bin": ["*.csproj"]},
    )
    package_option = "root-namespace"

    def locate(self, adapter: Path | None) -> Tools:
        dotnet = which("dotnet", HOW_TO_GET)
        folders = re.findall(r"\[(.*)\]$", call([dotnet, "--list-sdks"]), re.MULTILINE)
        if not folders:
            raise InputError(f"{dotnet} has a runtime, but no SDK. {HOW_TO_GET}")
        return {"dotnet": Path(folders[-1]).with_name("dotnet").resolve()}

    def identity(self, host: Host) -> str:
        sdk = Sdk.of(host)
        runtimes = call([host.tools["dotnet"], "--list-runtimes"], host.env)
        versions = re.findall(r"^Microsoft\.NETCore\.App (\S+)", runtimes, re.MULTILINE)
        return f".NET SDK {sdk.folder.name}, pack {sdk.pack.name}, runtimes {' '.join(versions)}"

    def prepare(self, host: Host, support: Path, out: Path) -> None:
        files = {**sources.shared(), "Shared.cs": source("csharp/harness/Shared.cs")}
        with tempfile.TemporaryDirectory() as scratch:
            paths = write_files(Path(scratch), files)
            Sdk.of(host).compile(out / _SHARED, paths, "-target:library", root=Path(scratch))

    def build(self, job: Job) -> Launch:
        namespace = checked(job.adapter_path) if job.adapter_path else namespace_of(job.main)
        if namespace is None:
            raise BuildError(f"{job.main} declares no class VectorAdapters.")
        project = None if job.declared else project_of(job.main)
        if project is None:
            program = _build_alone(job, namespace)
        else:
            program = build_project(job, project, namespace, self.identity(job.host))
        env = {name: value for name, value in _ENV.items() if name not in job.host.env}
        return Launch([job.host.tools["dotnet"], program], dict(env))

    def linked_main(self, link: Link) -> str:
        if link.adapter_path:
            namespace: str | None = checked(link.adapter_path)
        else:
            namespace = namespace_of(link.srcs[the_adapter(link.srcs, REGISTRY)])
        if namespace is None:
            raise InputError("No source of the adapter has VectorAdapters. Set `adapter_path`.")
        # The compiler would prefer a dependency's public class to the library's internal one.
        is_own = any(namespace_of(path) == namespace for path in link.srcs.values())
        built = [Path(path).stem for path in link.outputs if path.endswith(".dll")]
        assembly = built[0] if is_own and built else ""
        return sources.harness(
            namespace, front="harness/Main", adapter=namespace, assembly=assembly
        )

    def support_types(self, package: str | None) -> str:
        return sources.support(checked(package) if package else "")

    def support_files(self, adapter: Path, adapter_path: str | None) -> SupportFiles:
        namespace = adapter_path or namespace_of(adapter)
        return {adapter.with_name(SUPPORT): lambda: self.support_types(namespace)}

    def emit(self, emission: Emission) -> dict[str, str]:
        package = checked(emission.package) if emission.package else ""
        namespace = checked(emission.adapter_path or f"{package}.Conformance".lstrip("."))
        return {
            SUPPORT: sources.support(namespace),
            HARNESS: sources.harness(namespace, front="framework/Judge"),
            TESTS: sources.tests(package or namespace, namespace),
        }


def _build_alone(job: Job, namespace: str) -> Path:
    """Compiles the declared sources, or else those beside the adapter and the generated below."""
    sdk, shared = Sdk.of(job.host), job.prepared() / _SHARED
    if job.declared:
        root, found = job.declared.root, job.declared.srcs
    else:
        root = job.main.parent
        found = [job.main, *root.glob("[!.]*.cs"), *generated_below(root, CSharp.layout)]
    emitted = (SUPPORT, HARNESS, TESTS)
    own = sorted({path for path in found if path.suffix == ".cs" and path.name not in emitted})

    def compile_() -> None:
        files = {
            MAIN: sources.main(namespace),
            "ImplicitUsings.cs": source("csharp/harness/ImplicitUsings.cs"),
        }
        paths = [*own, *write_files(job.out, files)]
        options = ["-main:VectorConformance.VectorMain", f'-reference:"{shared}"']
        sdk.compile(job.out / _PROGRAM, paths, *options, root=root)
        shutil.copyfile(shared, job.out / _SHARED)
        write_files(job.out, {"VectorMain.runtimeconfig.json": sdk.runtime_config()})

    job.unless_fresh([namespace, str(sdk.folder), str(shared), *map(str, own), *own], compile_)
    return job.out / _PROGRAM


LANGUAGE = CSharp()
