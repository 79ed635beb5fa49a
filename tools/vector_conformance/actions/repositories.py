"""The steps of the repository rules. Each fills the current folder."""

import os
import shutil
from pathlib import Path

from .. import languages
from ..languages import harnesses
from ..languages.base import Host, Language

_BAZEL_MARKERS = ("BUILD", "BUILD.bazel", "REPO.bazel", "MODULE.bazel", "WORKSPACE")


def _this_machine(name: str) -> tuple[Language, Host]:
    language = languages.load(name)
    return language, Host(language.locate(None), dict(os.environ))


def locate(language: str) -> None:
    """Links to the host's tools: their contents enter action keys, and their paths do not."""
    found, host = _this_machine(language)
    Path("tools").mkdir()
    for name, path in host.tools.items():
        Path("tools", name).symlink_to(path)
    Path("identity.txt").write_text(found.identity(host) + "\n", encoding="utf-8")


def fetch_support(language: str) -> None:
    """Downloads what the harness needs."""
    support = harnesses.support_folder(*_this_machine(language))
    shutil.copytree(support, "files")
    _hide_from_bazel()


def fetch_typespec() -> None:
    """Downloads the TypeSpec compiler."""
    from ..sources.typespec import compiler

    shutil.copytree(compiler.installed()[1], "files")
    _hide_from_bazel()


def fetch_packages(language: str, lock: Path) -> None:
    """Downloads what an adapter needs."""
    found, host = _this_machine(language)
    Path("files").mkdir()
    found.fetch_packages(host, lock, Path("files").absolute())
    _hide_from_bazel()


def _hide_from_bazel() -> None:
    """Removes the build files of downloaded packages, which would cut them out of a glob."""
    for folder, _, names in os.walk("files"):
        for name in set(names).intersection(_BAZEL_MARKERS):
            os.remove(os.path.join(folder, name))
