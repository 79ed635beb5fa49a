"""C#: builds the adapter's own project as the harness, for `run`.

MSBuild takes seconds to find that nothing has changed. So each build lists what it read, and
MSBuild is called again only when one of those files, or a folder that could add one, differs.
"""

import json
import os
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TypedDict

from ...core.errors import InputError
from ...toolchain import cache
from ...toolchain.programs import BuildError, call, write_files
from ...toolchain.templating import source
from ..base import Job
from .sdk import BUILD_ENV

_FOUND_ABOVE = (
    *("Directory.Build.props", "Directory.Build.targets", "Directory.Build.rsp"),
    *("Directory.Packages.props", "global.json", "nuget.config", "NuGet.config", "NuGet.Config"),
)
_SPECIAL = re.compile(r"""[%$@'";,?*]""")
_NOT_INPUTS = {"bin", "obj", "node_modules", "vector_judge"}
_VECTOR_SUFFIXES = (".json", ".yaml", ".yml", ".tsp")
_VECTOR_KEY = re.compile(rb"""\bexpected(Error)?["']?\s*:""")


class Inputs(TypedDict):
    """The files that a build read, and the folders in which a new one would count."""

    files: list[str]
    folders: list[str]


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


def build(job: Job, project: Path, key: str, sources: Callable[[], Mapping[str, str]]) -> Path:
    """Returns the program. `key` changes whenever `sources` do. Raises BuildError."""
    work, record = job.out.resolve() / "project", job.out / "project.json"
    key = cache.digest(key, str(project))
    last = json.loads(record.read_bytes()) if record.exists() else None
    if not last or last["digest"] != cache.digest(key, repr(state_of(last["inputs"]))):
        record.unlink(missing_ok=True)
        shutil.rmtree(work, ignore_errors=True)
        files = {**sources(), "VectorMain.targets": source("csharp/VectorMain.targets")}
        targets = write_files(work, files)[-1]
        _msbuild(job, project, targets)
        inputs = _inputs(work)
        state = state_of(inputs)
        # A file that changed while MSBuild ran may have been read before the change.
        if all(changed < targets.stat().st_ctime_ns for _, changed, _ in state):
            digest = cache.digest(key, repr(state))
            record.write_text(json.dumps({"inputs": inputs, "digest": digest}))
    if not (work / "program.txt").exists():
        raise BuildError(f"{project} does not use Microsoft.NET.Sdk, or compiles nothing.")
    compiled = (work / "sources.txt").read_text(encoding="utf-8").splitlines()
    if job.main.resolve() not in (Path(path).resolve() for path in compiled):
        # Another class of the same name would run in its place.
        raise BuildError(f"{project} does not compile {job.main}.")
    return Path((work / "program.txt").read_text(encoding="utf-8").strip())


def _msbuild(job: Job, project: Path, targets: Path) -> None:
    work = targets.parent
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


def _inputs(work: Path) -> Inputs:
    """Returns what a build read, leaving out what it wrote itself."""
    with zipfile.ZipFile(work / "build.ProjectImports.zip") as imports:
        files = {name.replace("\\", "/") for name in imports.namelist()}
    folders = set()
    for listing in work.glob("inputs/*.txt"):
        for line in listing.read_text(encoding="utf-8").splitlines():
            kind, _, path = line.partition(" ")
            if kind == "file":
                files.add(path)
            elif kind == "source":
                path, _, below_wildcard = path.rpartition("|")
                folders.add(Path(path).parents[len(Path(below_wildcard).parts)])
            else:
                folders.add(Path(path).parent)
                files.update(str(up / name) for up in Path(path).parents for name in _FOUND_ABOVE)
    outermost = [path for path in folders if folders.isdisjoint(path.parents)]
    return {
        "files": sorted(path for path in files if not path.startswith(f"{work}/")),
        "folders": sorted(str(path) for path in outermost if not path.is_relative_to(work)),
    }


def state_of(inputs: Inputs) -> list[tuple[str, int, int]]:
    """Returns each file's path, time and size. No tool can set this time back."""
    found = [path for folder in inputs["folders"] for path in _possible_inputs(folder)]
    present = [path for path in (*inputs["files"], *sorted(found)) if os.path.exists(path)]
    return [(path, (status := os.stat(path)).st_ctime_ns, status.st_size) for path in present]


def _possible_inputs(top: str) -> Iterator[str]:
    """Any file may feed a custom build step, except for vectors, whose edits compile nothing."""
    for folder, subfolders, names in os.walk(top, followlinks=True):
        subfolders[:] = [name for name in subfolders if _is_visible(folder, name)]
        for path in (os.path.join(folder, name) for name in names if not name.startswith(".")):
            if not (path.endswith(_VECTOR_SUFFIXES) and _holds_vectors(path)):
                yield path


def _is_visible(folder: str, name: str) -> bool:
    path = Path(folder, name)
    leads_back = path.is_symlink() and Path(folder).resolve().is_relative_to(path.resolve())
    return not (name.startswith(".") or name in _NOT_INPUTS or leads_back or path == cache.root())


def _holds_vectors(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as stream:
        return bool(_VECTOR_KEY.search(stream.read(1 << 16)))
