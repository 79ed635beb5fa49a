"""The actions of `vector_toolchain` and `vector_adapter`.

A language works in a stage: a scratch folder laid out as the harness's runfiles will be. Each
request maps paths in the stage to the files that belong there.
"""

import contextlib
import os
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import languages
from ..languages.base import Declared, Host, Job, Launch
from ..toolchain.programs import BuildError, scratch_folder, write_files
from ..toolchain.templating import source


@dataclass(frozen=True)
class Toolchain:
    """A toolchain. Its tools are paths in the stage, or absolute ones on the executor."""

    language: str
    tools: dict[str, str]
    support: str
    links: dict[str, str]


def prepare(toolchain: Toolchain, out: str) -> None:
    """Compiles what all harnesses of a toolchain share."""
    with _stage(toolchain, {}) as (root, host):
        built = root / "prepared"
        built.mkdir()
        languages.load(toolchain.language).prepare(host, root / toolchain.support, built)
        shutil.copytree(built, out, dirs_exist_ok=True)


def build(
    toolchain: Toolchain,
    prepared: str,
    srcs: dict[str, Path],
    packages: dict[str, str] | None,
    links: dict[str, str],
    main: str,
    adapter_path: str,
    repository: str,
    package: str,
    tree: tuple[str, Path],
    launcher: Path,
    is_program: bool,
) -> None:
    """Builds a harness into a tree (its path in the stage, then its real one), and a launcher."""
    with _stage(toolchain, {**links, **(packages or {})}) as (root, host):
        sources = write_files(root, srcs)
        out = root / tree[0]
        out.mkdir(parents=True)
        declared = Declared(root, root / repository, root / package, sources, packages is not None)
        job = Job(
            main=root / main,
            out=out,
            host=host,
            support=lambda: root / toolchain.support,
            prepared=lambda: root / prepared,
            declared=declared,
            adapter_path=adapter_path or None,
        )
        try:
            language = languages.load(toolchain.language)
            launch = language.build_program(job) if is_program else language.build(job)
        except BuildError as error:
            raise BuildError(str(error).replace(f"{root / repository}/", "")) from None
        shutil.copytree(out, tree[1], dirs_exist_ok=True)
        launcher.write_text(_launcher(launch, root), encoding="utf-8")
        launcher.chmod(0o755)


@contextlib.contextmanager
def _stage(toolchain: Toolchain, links: Mapping[str, str]) -> Iterator[tuple[Path, Host]]:
    """Yields the stage, and tools that see no variable and no home folder of the user's."""
    with scratch_folder() as scratch:
        root, home = scratch / "stage", scratch / "home"
        root.mkdir()
        home.mkdir()
        for staged, path in {**toolchain.links, **links}.items():
            (root / staged).parent.mkdir(parents=True, exist_ok=True)
            (root / staged).symlink_to(os.path.abspath(path))
        tools = {name: root / path for name, path in toolchain.tools.items()}
        env = {"PATH": os.defpath, "HOME": str(home), "TMPDIR": str(home), "LC_ALL": "C.UTF-8"}
        yield root, Host(tools, env)


def _launcher(launch: Launch, root: Path) -> str:
    def word(value: str | Path | Sequence[Path]) -> str:
        if isinstance(value, Path) and value.is_relative_to(root):
            return f'"$RUNFILES_DIR"/{shlex.quote(str(value.relative_to(root)))}'
        if isinstance(value, str | Path):
            return shlex.quote(str(value))
        return os.pathsep.join(map(word, value))

    exports = [f"export {name}={word(value)}\n" for name, value in launch.env.items()]
    return "".join(
        [source("launcher.sh"), *exports, f"exec {' '.join(map(word, launch.command))}\n"]
    )
