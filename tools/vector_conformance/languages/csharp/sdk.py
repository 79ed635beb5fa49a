"""C#: the parts of a .NET SDK, and its compiler called with no project."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.inspection import text_of
from ...toolchain.programs import call
from ...toolchain.templating import render
from ..base import Host

HOW_TO_GET = "Install the .NET SDK, version 8 or later."
_OLDEST = 8
# Diagnostics leave sockets in the temporary folder, and W^X slows the start by a tenth.
QUICK_START = {"DOTNET_EnableDiagnostics": "0", "DOTNET_EnableWriteXorExecute": "0"}
BUILD_ENV = {
    **QUICK_START,
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_NOLOGO": "1",
    "DOTNET_gcServer": "0",
    "DOTNET_gcConcurrent": "0",
    "DOTNET_TieredPGO": "0",
}
# The framework's source generators are slow to load, so each waits for a word that calls on it.
_GENERATORS = {
    "GeneratedRegex": "System.Text.RegularExpressions.Generator.dll",
    "JsonSerializable": "System.Text.Json.SourceGeneration.dll",
}


@dataclass(frozen=True)
class Sdk:
    """The newest SDK beside a `dotnet`, and the reference assemblies of its own framework."""

    host: Host
    folder: Path
    pack: Path
    major: int

    @classmethod
    def of(cls, host: Host) -> "Sdk":
        """Raises InputError."""
        root = host.tools["dotnet"].resolve().parent
        folder = _newest(root, "sdk/*")
        major = _version(folder)[0]
        if major < _OLDEST:
            raise InputError(f"The newest SDK in {root} is {folder.name}. {HOW_TO_GET}")
        return cls(host, folder, _newest(root, f"packs/Microsoft.NETCore.App.Ref/{major}.*"), major)

    def compile(self, out: Path, sources: Sequence[Path], *options: str, root: Path) -> None:
        """Compiles an assembly, in which paths start at `root`. Raises BuildError."""
        texts = [text_of(path) for path in sources]
        generators = [name for word, name in _GENERATORS.items() if any(word in t for t in texts)]
        symbols = ["DEBUG", "TRACE", "NET", "NETCOREAPP", f"NET{self.major}_0"]
        symbols += [f"NET{major}_0_OR_GREATER" for major in range(5, self.major + 1)]
        command: list[str | Path] = [
            *(self.host.tools["dotnet"], self.folder / "Roslyn/bincore/csc.dll"),
            *("-nologo", "-noconfig", "-nostdlib", "-deterministic", "-utf8output", "-fullpaths"),
            *("-optimize", "-debug:embedded", "-nullable:enable", "-unsafe", *options),
            f"-define:{';'.join(symbols)}",
            f'-pathmap:"{str(root).replace(",", ",,").replace("=", "==")}"=.',
            f'-out:"{out}"',
            *(f'-analyzer:"{self.pack / "analyzers/dotnet/cs" / name}"' for name in generators),
            *(f'-reference:"{path}"' for path in sorted(self.pack.glob("ref/*/*.dll"))),
            *(f'"{path}"' for path in sources),
        ]
        call(command, {**self.host.env, **BUILD_ENV, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"})

    def runtime_config(self) -> str:
        """Returns a program's runtimeconfig.json. Globalization stays as in production."""
        return render("csharp/harness/runtimeconfig.json.j2", major=self.major)


def _newest(root: Path, pattern: str) -> Path:
    found = [path for path in root.glob(pattern) if _version(path)]
    if not found:
        raise InputError(f"There is no {pattern} in {root}. {HOW_TO_GET}")
    return max(found, key=lambda path: (_version(path), "-" not in path.name, path.name))


def _version(path: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", path.name)[:3]]
