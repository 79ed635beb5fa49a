"""The pinned toolchains of third_party/toolchains.

NAME.toml lists `programs` (paths in the installation) and `env` (variables, in which `{prefix}`
and `{cache}` are filled in). It comes from the `conda` specs, as NAME.lock.json pins them, or
from `installer`, a module of this package with a function `install(prefix, lock)`. Where there are
no conda specs, it also has `lock(lock)`.
"""

import importlib
import tomllib
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from vector_conformance import cache

from . import wheels
from .steps import THIRD_PARTY, SetupError, progress, run

_PINS = THIRD_PARTY / "toolchains"


class Toolchain(NamedTuple):
    """One pinned toolchain."""

    name: str
    programs: list[str]
    conda: list[str] = []  # noqa: RUF012 - never changed
    installer: str = ""
    env: dict[str, str] = {}  # noqa: RUF012 - never changed

    @property
    def lock(self) -> Path:
        """The file that pins its packages."""
        return _PINS / f"{self.name}.lock.json"

    @property
    def prefix(self) -> Path:
        """Where it is, or will be, installed."""
        recipe = [Path(__file__).with_name(f"{self.installer}.py")] if self.installer else []
        return cache.place(self.name, self.lock, *recipe)

    def variables(self) -> dict[str, str]:
        """Returns the variables that its programs need."""
        places = {"prefix": self.prefix, "cache": cache.root()}
        return {name: value.format(**places) for name, value in self.env.items()}

    def install(self) -> Path:
        """Installs it, once, and returns its prefix."""
        return cache.once(self.prefix, self._fill)

    def _fill(self, prefix: Path) -> None:
        with progress(" ".join(self.conda) or self.name):
            if self.installer:
                self._installer().install(prefix, self.lock)
            else:
                self.unpack(prefix, str(prefix))

    def unpack(self, folder: Path, claimed_prefix: str) -> None:
        """Installs its conda packages in a folder, with another path written into their files."""
        self._client("install", folder, claimed_prefix)

    def relock(self) -> str:
        """Pins its packages again, and returns what the solver left out."""
        if not self.conda:
            self._installer().lock(self.lock)
            return ""
        return self._client("lock", *self.conda)

    def _installer(self) -> ModuleType:
        return importlib.import_module(f".{self.installer}", __package__)

    def _client(self, verb: str, *arguments: str | Path) -> str:
        client = Path(__file__).with_name("conda_client.py")
        downloads = cache.root() / "conda-downloads"
        return run(wheels.installers(), "-IB", client, verb, self.lock, downloads, *arguments)


def named(name: str) -> Toolchain:
    """Returns one toolchain."""
    path = _PINS / f"{name}.toml"
    if not path.exists():
        raise SetupError(f"There is no toolchain {name}: {path} is missing.")
    return Toolchain(name, **tomllib.loads(path.read_text()))


def every() -> list[Toolchain]:
    """Returns all toolchains."""
    return [named(path.stem) for path in sorted(_PINS.glob("*.toml"))]
