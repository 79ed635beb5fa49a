"""The pinned toolchains of third_party/toolchains.

NAME.toml lists `programs` (paths in the installation) and `env` (variables, in which `{prefix}`
and `{cache}` are filled in). It comes from the `conda` specs, as NAME.lock.json pins them, or
from `installer`, a module of this package with a function `install(prefix, lock)`. Where there are
no conda specs, it also has `lock(lock)`, and its packages are Debian's.
`unsolved` names conda packages to pin without their dependencies.
`then` is one of its programs, with arguments, to run once after that.
"""

import importlib
import json
import tomllib
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from vector_conformance.toolchain import cache

from . import conda, debian
from .steps import SetupError, progress, run

_DEBIAN_PLATFORMS = {"Linux aarch64": "arm64", "Linux x86_64": "amd64"}


class Toolchain(NamedTuple):
    """One pinned toolchain."""

    name: str
    programs: list[str]
    conda: list[str] = []  # noqa: RUF012 - never changed
    unsolved: list[str] = []  # noqa: RUF012 - never changed
    installer: str = ""
    then: list[str] = []  # noqa: RUF012 - never changed
    env: dict[str, str] = {}  # noqa: RUF012 - never changed

    @property
    def lock(self) -> Path:
        """The file that pins its packages."""
        return conda.PINS / f"{self.name}.lock.json"

    @property
    def prefix(self) -> Path:
        """Where it is, or will be, installed."""
        recipe = [Path(__file__).with_name(f"{self.installer}.py")] if self.installer else []
        return cache.place(self.name, self.lock, *recipe)

    @property
    def pinned_here(self) -> bool:
        """Whether its lock has packages that this machine can install."""
        if self.conda:
            return conda.pins_this_machine(self.lock)
        pinned = json.loads(self.lock.read_text())
        return _DEBIAN_PLATFORMS.get(conda.machine()) in pinned and debian.available()

    def not_pinned(self) -> str:
        """Returns the start of the message for a machine on which it is not pinned."""
        wanted = " and ".join(self.unsolved or self.conda).replace("=", " ") or self.name
        return (
            f"{self.lock.name} pins nothing for this system ({conda.machine()}). Install {wanted}"
        )

    def variables(self) -> dict[str, str]:
        """Returns the variables that its programs need.

        The host's programs get the settings too, but none that names the prefix or blanks a value.
        """
        places = {"prefix": self.prefix, "cache": cache.root()}
        pinned = self.pinned_here
        return {
            name: value.format(**places)
            for name, value in self.env.items()
            if pinned or (value and "{prefix}" not in value)
        }

    def install(self) -> Path:
        """Installs it, once, and returns its prefix."""
        if not self.pinned_here:
            raise SetupError(f"{self.not_pinned()} yourself.")
        return cache.once(self.prefix, self._fill)

    def _fill(self, prefix: Path) -> None:
        with progress(" ".join(self.unsolved or self.conda) or self.name):
            if self.installer:
                self._installer().install(prefix, self.lock)
            else:
                self.unpack(prefix, str(prefix))
            if self.then:
                run(prefix / self.then[0], *(word.format(prefix=prefix) for word in self.then[1:]))

    def unpack(self, folder: Path, claimed_prefix: str) -> None:
        """Installs its conda packages in a folder, with another path written into their files."""
        conda.install(self.lock, folder, claimed_prefix)

    def relock(self) -> str:
        """Pins its packages again, and returns what the solver left out."""
        if not self.conda:
            self._installer().lock(self.lock)
            return ""
        return conda.solve(self.lock, self.conda, self.unsolved)

    def _installer(self) -> ModuleType:
        return importlib.import_module(f".{self.installer}", __package__)


def named(name: str) -> Toolchain:
    """Returns one toolchain."""
    path = conda.PINS / f"{name}.toml"
    if not path.exists():
        raise SetupError(f"There is no toolchain {name}: {path} is missing.")
    return Toolchain(name, **tomllib.loads(path.read_text()))


def every() -> list[Toolchain]:
    """Returns all toolchains."""
    return [named(path.stem) for path in sorted(conda.PINS.glob("*.toml"))]
