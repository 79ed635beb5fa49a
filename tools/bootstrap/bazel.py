"""Starts the pinned Bazel, or Bazelisk's, or else the host's, with no registry in reach."""

import os
import shutil
import zipfile
from pathlib import Path

from vector_conformance.toolchain import cache

from . import environment, registry, toolchains
from .steps import SetupError

VERSION_VARIABLE = "VECTOR_CONFORMANCE_BAZEL"


def command(arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    """Returns the command line and the environment."""
    env = environment.with_toolchains()
    pinned = toolchains.named(f"bazel{os.environ.get(VERSION_VARIABLE, '9')}")
    if os.environ.get("BAZEL_REAL") or not pinned.pinned_here:
        bazel = Path(os.environ.get("BAZEL_REAL") or _hosts_bazel(pinned))
        options = [f"--output_user_root={cache.root() / 'bazel'}"]
    else:
        prefix = pinned.install()
        bazel = prefix / "bin/bazel-real"
        # conda-forge's helper programs find their libraries only from this output root.
        options = [
            f"--output_user_root={prefix / 'share/bazel'}",
            f"--server_javabase={prefix / 'lib/jvm'}",
        ]
    settings = registry.offline_settings(bazel, _uses_bzlmod())
    return [str(bazel), *options, f"--bazelrc={settings}", *arguments], env


def _hosts_bazel(pinned: toolchains.Toolchain) -> str:
    """Returns Bazel itself, which is a zip file, and never a launcher of it."""
    for name in ("bazel-real", "bazel"):
        if (found := shutil.which(name)) and zipfile.is_zipfile(found):
            return found
    raise SetupError(
        f"{pinned.not_pinned()}, and put it on PATH or name it in BAZEL_REAL."
        " With Bazelisk, run `bazel` in this checkout: it calls tools/bazel."
    )


def _uses_bzlmod() -> bool:
    for folder in (Path.cwd(), *Path.cwd().parents):
        for marker in ("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"):
            if (folder / marker).is_file():
                return marker == "MODULE.bazel"
    return True
