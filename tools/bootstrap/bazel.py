"""Starts the pinned Bazel, or Bazelisk's, with no registry in reach."""

import os
from pathlib import Path

from vector_conformance import cache

from . import environment, registry, toolchains

VERSION_VARIABLE = "VECTOR_CONFORMANCE_BAZEL"


def command(arguments: list[str]) -> tuple[list[str], dict[str, str]]:
    """Returns the command line and the environment."""
    env = environment.with_toolchains()
    if os.environ.get("BAZEL_REAL"):
        bazel = Path(os.environ["BAZEL_REAL"])
        options = [f"--output_user_root={cache.root() / 'bazel'}"]
    else:
        prefix = toolchains.named(f"bazel{os.environ.get(VERSION_VARIABLE, '9')}").install()
        bazel = prefix / "bin/bazel-real"
        # conda-forge's helper programs find their libraries only from this output root.
        options = [
            f"--output_user_root={prefix / 'share/bazel'}",
            f"--server_javabase={prefix / 'lib/jvm'}",
        ]
    settings = registry.offline_settings(bazel, _uses_bzlmod())
    return [str(bazel), *options, f"--bazelrc={settings}", *arguments], env


def _uses_bzlmod() -> bool:
    for folder in (Path.cwd(), *Path.cwd().parents):
        for marker in ("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"):
            if (folder / marker).is_file():
                return marker == "MODULE.bazel"
    return True
