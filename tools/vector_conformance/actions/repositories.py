"""The steps of the repository rules. Each fills the current folder."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from .. import languages
from ..core.errors import InputError
from ..languages import harnesses
from ..languages.base import Host, Language
from ..toolchain.programs import BuildError, MissingProgramError

_BAZEL_MARKERS = ("BUILD", "BUILD.bazel", "REPO.bazel", "MODULE.bazel", "WORKSPACE")


def _this_machine(name: str, workspace: Path) -> tuple[Language, Host]:
    """Asks in the workspace's root, where pyenv, rustup and the like find the project's choice."""
    language = languages.load(name)
    with _or_else_missing(), contextlib.chdir(workspace):
        return language, Host(language.locate(None), dict(os.environ))


@contextlib.contextmanager
def _or_else_missing() -> Iterator[None]:
    """A tool that cannot say where or what it is, such as a shim for nothing, is not installed."""
    try:
        yield
    except (BuildError, InputError) as error:
        raise MissingProgramError(str(error)) from None


@contextlib.contextmanager
def _filling() -> Iterator[None]:
    """A missing tool leaves its message for rules/private/repositories/missing.bzl."""
    try:
        yield
    except MissingProgramError as error:
        Path("missing.txt").write_text(str(error), encoding="utf-8")
    # The build files of downloaded packages would cut them out of a glob.
    for folder, _, names in os.walk("files"):
        for name in set(names).intersection(_BAZEL_MARKERS):
            os.remove(os.path.join(folder, name))


def locate(language: str, workspace: Path) -> None:
    """Links to the host's tools: their contents enter action keys, and their paths do not."""
    with _filling():
        found, host = _this_machine(language, workspace)
        Path("tools").mkdir()
        for name, path in host.tools.items():
            Path("tools", name).symlink_to(path)
        with _or_else_missing():
            Path("identity.txt").write_text(found.identity(host) + "\n", encoding="utf-8")


def fetch_support(language: str, workspace: Path) -> None:
    """Downloads what the harness needs."""
    with _filling():
        shutil.copytree(harnesses.support_folder(*_this_machine(language, workspace)), "files")


def fetch_typespec() -> None:
    """Downloads the TypeSpec compiler."""
    from ..sources.typespec import compiler

    with _filling():
        shutil.copytree(compiler.installed()[1], "files")


def fetch_packages(language: str, workspace: Path, lock: Path) -> None:
    """Downloads what an adapter needs."""
    with _filling():
        found, host = _this_machine(language, workspace)
        Path("files").mkdir()
        found.fetch_packages(host, lock, Path("files").absolute())
