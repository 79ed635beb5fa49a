"""Offers the harness's crates to a project that takes all its own from a `cargo vendor` folder."""

import os
import shutil
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...toolchain import cache
from . import cargo, packages


@dataclass(frozen=True)
class Vendored:
    """The source that takes the place of the default registry: its name and its folder."""

    name: str
    folder: Path

    def moved_to(self, folder: Path) -> str:
        """Returns cargo's option to read this source from another folder."""
        key = ".".join(map(cargo.inline, ["source", self.name, "directory"]))
        return f"--config={key}={cargo.inline(str(folder))}"


def find(project: Path, env: Mapping[str, str]) -> Vendored | None:
    """Reads the settings that cargo would read in a folder. No stable command prints them."""
    home = Path(env.get("CARGO_HOME") or Path.home() / ".cargo")
    sources: dict[str, dict[str, Any]] = {}
    for folder in (home, *(up / ".cargo" for up in (*reversed(project.parents), project))):
        file = next(filter(Path.is_file, [folder / "config", folder / "config.toml"]), None)
        settings = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file else {}
        for name, source in settings.get("source", {}).items():
            if "directory" in source:
                source["directory"] = folder.parent / source["directory"]
            sources.setdefault(name, {}).update(source)
    name, source = "crates-io", sources.pop("crates-io", {})
    while "replace-with" in source:
        name, source = source["replace-with"], sources.pop(source["replace-with"], {})
    return Vendored(name, source["directory"]) if "directory" in source else None


def merge(vendored: Vendored, support: Path, out: Path) -> None:
    """Fills a folder with links to the project's crates, and to those that only the harness has."""

    def unpack(folder: Path) -> None:
        packages.unpack([support / packages.SUPPORT], folder)

    ours = cache.once(cache.place("rust-support-crates", str(support)), unpack) / ".crates"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    for manifest in (*vendored.folder.glob("*/Cargo.toml"), *ours.glob("*/Cargo.toml")):
        package = tomllib.loads(manifest.read_text(encoding="utf-8"))["package"]
        link = out / f"{package['name']}-{package['version']}"
        if not os.path.lexists(link):
            link.symlink_to(manifest.parent)
