"""C#: builds the adapter's own project as the harness, for `run`.

MSBuild takes seconds to find that nothing has changed. So each build lists what it read, and
MSBuild is called again only when one of those files, or a folder that could add one, differs.
"""

import os
import re
import shutil
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.freshness import files_under
from ...toolchain.programs import BuildError, call, write_files
from ...toolchain.templating import source
from ..base import Job
from . import sources
from .sdk import BUILD_ENV

_TARGETS = "VectorMain.targets"
_FOUND_ABOVE = (
    *("Directory.Build.props", "Directory.Build.targets", "Directory.Build.rsp"),
    *("Directory.Packages.props", "global.json", "nuget.config", "NuGet.config", "NuGet.Config"),
)
_SPECIAL = re.compile(r"""[%$@'";,?*]""")
_NOT_INPUTS = {"bin", "obj", "node_modules", "vector_judge"}


def project_of(adapter: Path) -> Path | None:
    """Returns the nearest project above an adapter. Raises InputError."""
    for folder in adapter.parents:
        found = sorted(folder.glob("*.csproj"))
        if len(found) > 1:
            names = ", ".join(path.name for path in found)
            raise InputError(f"Cannot tell the adapter's project: {folder} holds {names}.")
        if found:
            return found[0].resolve()
    return None


def build_project(job: Job, project: Path, namespace: str, sdk: str) -> Path:
    """Returns the program. `sdk` names the versions of the tools. Raises BuildError."""
    work = job.out.resolve() / "project"
    job.unless_fresh(
        [namespace, sdk, str(project)],
        lambda: _msbuild(job, project, namespace, work),
        lambda: files_read(work, job.vectors),
    )
    if not (work / "program.txt").exists():
        raise BuildError(f"{project} does not use Microsoft.NET.Sdk, or compiles nothing.")
    compiled = (work / "sources.txt").read_text(encoding="utf-8").splitlines()
    if job.main.resolve() not in (Path(path).resolve() for path in compiled):
        # Another class of the same name would run in its place.
        raise BuildError(f"{project} does not compile {job.main}.")
    return Path((work / "program.txt").read_text(encoding="utf-8").strip())


def _msbuild(job: Job, project: Path, namespace: str, work: Path) -> None:
    shutil.rmtree(work, ignore_errors=True)
    write_files(work, {**sources.shared(), sources.MAIN: sources.main(namespace)})
    (targets,) = write_files(work, {_TARGETS: source(f"csharp/harness/{_TARGETS}")})
    command: list[str | Path] = [
        *(job.host.tools["dotnet"], "build", project, "--disable-build-servers"),
        # MSBuild trusts the times of files, which a restored backup defeats.
        "--no-incremental",
        "-property:RunAnalyzers=false",
        *("--verbosity=quiet", "-consoleLoggerParameters:ErrorsOnly;NoSummary"),
        f"-binaryLogger:{work / 'build.binlog'};ProjectImports=ZipFile",
    ]
    properties = {
        "ArtifactsPath": work / "artifacts",
        "BeforeMicrosoftNETSdkTargets": targets,
        "VectorProject": project,
    }
    for name, path in properties.items():
        escaped = _SPECIAL.sub(lambda match: f"%{ord(match[0]):02X}", str(path))
        command.append(f"-property:{name}={escaped}")
    try:
        call(command, {**job.host.env, **BUILD_ENV}, cwd=project.parent)
    finally:
        (work / "build.binlog").unlink(missing_ok=True)  # It holds the values of variables.


def files_read(work: Path, vectors: Collection[Path]) -> Iterator[Path]:
    """Yields what the last build listed, and what lies in its projects' and sources' folders.

    Any file there may feed a custom build step, except for the run's own vectors.
    """

    def is_left_out(path: Path) -> bool:
        return path.name.startswith(".") or path.name in _NOT_INPUTS or path in vectors

    paths: set[Path] = set()
    for archive in work.glob("build.ProjectImports.zip"):
        with zipfile.ZipFile(archive) as imports:
            paths.update(Path(name.replace("\\", "/")) for name in imports.namelist())
    for listing in work.glob("inputs/*.txt"):
        lines = listing.read_text(encoding="utf-8").splitlines()
        project, *read = (Path(os.path.normpath(line)) for line in lines)
        paths.update([project, *read], (up / n for up in project.parents for n in _FOUND_ABOVE))
    for path in sorted(paths):
        is_walked = path.is_dir() and not paths.isdisjoint(path.parents)
        if not (is_walked or path.is_relative_to(work)):
            yield from files_under(path, is_left_out)
