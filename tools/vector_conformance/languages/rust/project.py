"""Builds an adapter that lies in a Cargo project, and writes nothing into that project.

The harness is a package of its own. It repeats the project's dependencies, features, patches and
lock, so the adapter sees what an integration test would.
"""

import json
import os
import re
import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from ...core.errors import InputError
from ...core.values import quote
from ...toolchain import cache
from ...toolchain.freshness import guarded, listed_in
from ...toolchain.programs import BuildError, nearest, write_files
from ...toolchain.templating import render, source
from ..base import Declared, Host, Job
from . import cargo, packages, vendoring

_LIBRARY_KINDS = {"lib", "rlib", "dylib", "proc-macro"}
_SECTIONS = {None: "dependencies", "dev": "dev-dependencies", "build": "build-dependencies"}


@dataclass(frozen=True)
class Package:
    """A package as `cargo metadata` gives it, its folder, and its workspace's."""

    facts: Any
    folder: Path
    workspace: Path


def find(job: Job) -> Package | None:
    """Returns the package around an adapter. Under Bazel, only a declared one counts."""
    manifest = nearest(job.main, ["Cargo.toml"])
    if manifest and (job.declared is None or manifest in job.declared.srcs):
        workspace = cargo.metadata(job.host, manifest)
        for facts in workspace["packages"]:
            if manifest.samefile(facts["manifest_path"]):
                return Package(facts, manifest.parent, Path(workspace["workspace_root"]))
    if job.declared and job.declared.has_packages:
        raise InputError("A Rust adapter with `packages` needs its package's Cargo.toml in `srcs`.")
    return None


def build(job: Job, package: Package) -> Path:
    """Returns the harness's program. Raises BuildError."""
    if job.declared:
        return _build_offline(job, job.declared, package)
    return _build_in_cache(job, package)


def literal(path: str) -> str:
    """Returns a path that Rust quotes as JSON does. Raises InputError."""
    if not path.isprintable():
        raise InputError(f"The path {quote(path)} has a character that cannot be printed.")
    return path


def main_for(job: Job, folder: Path) -> str:
    """Returns the main.rs of a folder. Under Bazel it holds no absolute path."""
    file = os.path.relpath(job.main, folder) if job.declared else str(job.main)
    return render("rust/harness/main.rs.j2", file=literal(file), module="vector_adapters")


def _build_offline(job: Job, declared: Declared, package: Package) -> Path:
    # Cargo hashes the path of each crate into its symbols: from the workspace's root, if below it.
    root = declared.root
    archives = [job.support() / packages.SUPPORT]
    archives += [root / packages.THIRD_PARTY] if declared.has_packages else []
    offline = packages.unpack(archives, root)
    support = root / ".vector_support"
    _write_support(support)
    manifest = _manifest("vector_harness", package, support)
    manifest["workspace"] = {"exclude": sorted(entry.name for entry in root.iterdir())}
    _write_package(job, root, manifest, str(package.folder.relative_to(declared.repository)))
    command = ["build", "-q", "--examples", *offline, *cargo.PROFILE]
    cargo.call(cargo.hermetic(job.host, root), command, root)
    return Path(shutil.copy(root / "target/debug/examples/vector_harness", job.out))


def _build_in_cache(job: Job, package: Package) -> Path:
    # All projects share one target folder, so that each published crate is compiled once.
    target, name = cache.root() / "rust-target", f"vector_harness_{cache.digest(str(job.out))}"
    folders = {"CARGO_TARGET_DIR": str(target), "CARGO_BUILD_BUILD_DIR": str(target)}
    host = Host(job.host.tools, {**job.host.env, **folders})
    support = cache.once(cache.place("rust-crate", job.definition), _write_support)
    manifest, lock = _manifest(name, package, support), package.workspace / "Cargo.lock"
    pins = lock.read_text(encoding="utf-8") if lock.exists() else packages.support_lock()
    options = ["--manifest-path", str(job.out / "Cargo.toml"), *cargo.PROFILE]
    options += ["--config=profile.dev.debug=true"] if job.debug else []
    vendored, crates = vendoring.find(package.folder, host.env), job.out / "crates"

    def write_package() -> None:
        _write_package(job, job.out, manifest, str(package.folder))
        write_files(job.out, {lock.name: packages.with_sources(host, pins)})
        shutil.rmtree(crates, ignore_errors=True)
        if vendored:
            try:
                cargo.call(host, ["update", "--workspace", *options], package.folder)
            except BuildError:  # The project has not vendored all that the harness needs.
                vendoring.merge(vendored, job.support(), crates)

    job.unless_fresh([repr((manifest, vendored)), pins], write_package)
    if vendored and crates.exists():
        options.append(vendored.moved_to(crates))

    def clean() -> None:
        cargo.call(host, ["update", "--workspace", *options], package.folder)
        cargo.call(host, ["clean", *options, *_local(job.out / lock.name)], package.folder)

    with guarded(job.out / "read.json", clean, lambda: listed_in(job.out.glob("*.d"), target)):
        command = ["build", "-q", "--examples", "--message-format=json-render-diagnostics"]
        try:
            report = cargo.call(host, [*command, *options], package.folder)
        except BuildError as error:
            raise BuildError(re.sub(r'(?m)^\{"reason":.*\n', "", str(error))) from None
        messages = (json.loads(line) for line in report.splitlines() if line.startswith("{"))
        (program,) = (Path(each["executable"]) for each in messages if each.get("executable"))
        shutil.copyfile(program.with_suffix(".d"), job.out / "program.d")
    return program


def _write_support(folder: Path) -> None:
    write_files(folder, packages.support_crate())


def _local(lock: Path) -> list[str]:
    """Returns the options that select the packages whose sources the user can edit."""
    locked = tomllib.loads(lock.read_text(encoding="utf-8"))["package"]
    names = {each["name"] for each in locked if "source" not in each} - {"vector_support"}
    return [f"--package={name}" for name in sorted(names)]


def _write_package(job: Job, folder: Path, manifest: dict[str, Any], project: str) -> None:
    files = {
        "Cargo.toml": cargo.toml(manifest),
        "build.rs": render("rust/harness/build.rs.j2", project=literal(project)),
        "main.rs": main_for(job, folder),
    }
    write_files(folder, files)


def _manifest(name: str, package: Package, support: Path) -> dict[str, Any]:
    """The main file is an example, as that kind of target has the dev-dependencies."""
    facts = package.facts
    offered = tomllib.loads(source("rust/packages/Cargo.toml"))["dependencies"]
    # In edition 2015 an adapter could name no crate, as it has no root for `extern crate`.
    edition = max(facts["edition"], "2018")
    manifest: dict[str, Any] = {
        "package": {"name": name, "version": facts["version"], "edition": edition},
        "example": [{"name": name, "path": "main.rs"}],
        "workspace": {},
        "features": dict(facts["features"]),
        "dependencies": {},
        "dev-dependencies": {**offered, "vector_support": {"path": str(support)}},
        "target": {},
        "patch": _patches(package.workspace),
    }
    for each in facts["dependencies"]:
        key = each["rename"] or each["name"]
        if key in offered and not (each["optional"] or each["target"] or each["kind"] == "build"):
            manifest["dev-dependencies"].pop(key, None)
        table = manifest["target"].setdefault(each["target"], {}) if each["target"] else manifest
        table.setdefault(_SECTIONS[each["kind"]], {})[key] = _dependency(each)
    if any(_LIBRARY_KINDS.intersection(target["kind"]) for target in facts["targets"]):
        own = {"path": str(package.folder), "default-features": False}
        manifest["dependencies"][facts["name"]] = own
        for feature, members in facts["features"].items():
            manifest["features"][feature] = [*members, f"{facts['name']}/{feature}"]
    return manifest


def _dependency(facts: Any) -> dict[str, Any]:
    entry = {
        "package": facts["rename"] and facts["name"],
        "version": None if facts["req"] == "*" and facts.get("path") else facts["req"],
        "path": facts.get("path"),
        "registry-index": facts["registry"],
        "features": facts["features"],
        "default-features": facts["uses_default_features"],
        "optional": facts["optional"],
    }
    if (facts["source"] or "").startswith("git+"):
        address = urlsplit(facts["source"].removeprefix("git+"))
        entry |= dict(parse_qsl(address.query), git=address._replace(query="").geturl())
    return {key: value for key, value in entry.items() if value is not None}


def _patches(workspace: Path) -> Any:
    root = tomllib.loads((workspace / "Cargo.toml").read_text(encoding="utf-8"))
    for patches in root.get("patch", {}).values():
        for patch in patches.values():
            if "path" in patch:
                patch["path"] = str(workspace / patch["path"])
    return root.get("patch", {})
