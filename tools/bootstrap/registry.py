"""Stands in for Bazel's registry, for this repository's own builds.

Bazel's built-in module names a dozen others. These rules load none of them but `platforms`, of
which Bazel carries a copy, so empty modules will do. Users resolve from their usual registry.
"""

import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

from vector_conformance.toolchain import cache

from .steps import CHECKOUT, THIRD_PARTY

# What Bazel's own BUILD files load from modules that are otherwise empty.
_PLACEHOLDERS = THIRD_PARTY / "bazel_placeholders"
_WORKSPACE_REPOSITORIES = ("bazel_skylib", "platforms", "rules_cc", "rules_python")
# What the module local_config_platform of Bazel 7 asks for.
_IMPLICIT = [("platforms", "0.0.7")]
_DEPENDENCY = re.compile(r'bazel_dep\(name = "([^"]+)", version = "([^"]+)"')
_HOST_PLATFORM = """
host_platform = use_extension("//host:extension.bzl", "host_platform")
use_repo(host_platform, "host_platform")
"""


def offline_settings(bazel: Path, bzlmod: bool) -> Path:
    """Returns a bazelrc with which this Bazel contacts nothing."""
    module = CHECKOUT / "MODULE.bazel"
    wanted = _DEPENDENCY.findall(module.read_text())
    key = (str(bazel.resolve()), str(bazel.stat().st_size), repr(wanted), _PLACEHOLDERS)
    folder = cache.place("bazel-registry", *key, Path(__file__))
    cache.once(folder, lambda out: _write(out, bazel, wanted))
    return folder / ("bzlmod.bazelrc" if bzlmod else "workspace.bazelrc")


def _write(out: Path, bazel: Path, wanted: list[tuple[str, str]]) -> None:
    sources = out / "sources"
    with zipfile.ZipFile(bazel) as archive:
        archive.extractall(sources, [n for n in archive.namelist() if n.startswith("platforms/")])
        built_in = _DEPENDENCY.findall(archive.read("embedded_tools/MODULE.bazel").decode())
        release = archive.read("build-label.txt").decode()
    shutil.copytree(_PLACEHOLDERS, sources, dirs_exist_ok=True)
    for name, version in (*_IMPLICIT, *wanted, *built_in):
        _add_module(out, name, version)
    for name in _WORKSPACE_REPOSITORIES:
        (sources / name / "WORKSPACE").touch()
    for rules in list(sources.glob("*/**/*.bzl")):
        if not any(rules.parent.glob("BUILD*")):
            (rules.parent / "BUILD").touch()
    (out / "bazel_registry.json").write_text("{}\n")

    common = ["--repository_disable_download"]
    if release.startswith("8."):  # It would load rules_java and others into each BUILD file.
        common.append("--incompatible_autoload_externally=")
    bzlmod = ["--noenable_workspace", f"--registry={out.as_uri()}", "--lockfile_mode=off"]
    bzlmod.append("--check_direct_dependencies=off")
    workspace = ["--noenable_bzlmod", "--enable_workspace"]
    workspace += [f"--override_repository={n}={sources / n}" for n in _WORKSPACE_REPOSITORIES]
    for name, options in (("bzlmod", bzlmod), ("workspace", workspace)):
        (out / f"{name}.bazelrc").write_text(f"common {shlex.join([*common, *options])}\n")


def _add_module(out: Path, name: str, version: str) -> None:
    text = f'module(name = "{name}", version = "{version}")\n'
    text += _HOST_PLATFORM if name == "platforms" else ""
    source, entry = out / "sources" / name, out / "modules" / name / version
    for folder in (source, entry):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "MODULE.bazel").write_text(text)
    (entry / "source.json").write_text(json.dumps({"type": "local_path", "path": str(source)}))
