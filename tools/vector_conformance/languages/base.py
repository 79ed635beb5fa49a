"""What a language has to say: where its tools are, how to build a harness, and what to emit.

Bazel's actions and `run` call the same methods. A language never sees which of them it serves,
beyond `Job.declared`.
"""

import abc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..toolchain import cache, freshness

Tools = Mapping[str, Path]
# A text is made only when it is asked for, since that costs more than a small run.
SupportFiles = Mapping[Path, Callable[[], str]]


@dataclass(frozen=True)
class Host:
    """The tools of one language, and the environment in which to call them."""

    tools: Tools
    env: Mapping[str, str]


@dataclass(frozen=True)
class Declared:
    """A `vector_adapter`, staged under `root` as it will lie in its runfiles.

    `srcs` includes the main file. With `has_packages`, what `fetch_packages` wrote is in `root`.
    """

    root: Path
    repository: Path
    package: Path
    srcs: Sequence[Path]
    has_packages: bool


@dataclass(frozen=True)
class Job:
    """One harness to build into the folder `out`.

    Under Bazel, `out` starts empty, and its bytes must not depend on any path, user or time.
    Under `run`, `declared` is None, `main` lies in the user's project, and `out` lasts between
    runs. `support` and `prepared` return the folders that the methods of those names filled.
    `definition` is a key for the tools, and for the language's own code and templates.
    It is a part of the name of `out`. `vectors` are the sources that `run` was given.
    With `debug`, the harness keeps what a debugger needs, and has an `out` of its own.
    """

    main: Path
    out: Path
    host: Host
    support: Callable[[], Path]
    prepared: Callable[[], Path]
    declared: Declared | None = None
    adapter_path: str | None = None
    vectors: Sequence[Path] = ()
    definition: str = ""
    debug: bool = False

    def unless_fresh(
        self,
        inputs: Sequence[str | Path],
        compile_: Callable[[], object],
        read: freshness.Read = tuple,
    ) -> None:
        """Compiles, unless `out` was last compiled from these same texts and file contents.

        `read` lists more files, which may be known only after a compilation.
        """
        if self.declared is None:
            freshness.unless_fresh(self.out / "inputs.stamp", cache.digest(*inputs), compile_, read)
        else:
            compile_()


@dataclass(frozen=True)
class Launch:
    """How to start a harness. Give every path as a Path, so that Bazel can move it to runfiles.

    A list of paths is joined with colons.
    """

    command: Sequence[str | Path | list[Path]]
    env: Mapping[str, str | Path | list[Path]] = field(default_factory=dict)


@dataclass(frozen=True)
class Emission:
    """One suite to write into `out`, for a test framework. `framework` is one of the language's.

    `package` is the package or namespace of the emitted code, where the user names one.
    Under Bazel, `declared` holds the only files of the adapter's project that may be read.
    """

    out: Path
    framework: str
    adapter_path: str | None = None
    package: str | None = None
    declared: Sequence[str] | None = None


@dataclass(frozen=True)
class Link:
    """A library of the user's own rule set, around which a `binary_rule` links the harness.

    Paths are short paths, as in runfiles: `main` is the file to write, and `outputs` are the
    library's default outputs. `srcs` maps its sources to files that can be read. `attributes`
    holds those of its attributes that tell its import name (see rules/private/library_aspect.bzl).
    """

    main: str
    package: str
    srcs: Mapping[str, Path]
    outputs: Sequence[str]
    attributes: Mapping[str, Any]
    adapter_path: str | None = None


@dataclass(frozen=True)
class Layout:
    """How a language's projects look. Files are given as patterns of their names.

    `tool_folders` hold no sources. Each of `build_folders` has an ordinary name, so it counts only
    beside one of its manifests. `search_path` is the variable that lists more folders of code.
    """

    code: Sequence[str]
    manifests: Sequence[str]
    tool_folders: Sequence[str] = ()
    build_folders: Mapping[str, Sequence[str]] = field(default_factory=dict)
    search_path: str = ""

    def manifests_in(self, folder: Path) -> list[Path]:
        """Returns the files that make a folder a project."""
        return [path for name in self.manifests for path in folder.glob(name) if path.is_file()]


@dataclass(frozen=True)
class Skeleton:
    """Where `init` puts the templates of `skeleton`, and more values for them."""

    folder: Path
    values: Mapping[str, object] = field(default_factory=dict)


class Language(abc.ABC):
    """One language. `frameworks` lists the test frameworks for `emit`, the default first.

    `package_option` is the option of Typra's emitter that names a target's package by default.
    `compiled_once` names the support files of which a second copy would break a project's build.
    """

    name: str
    frameworks: Sequence[str]
    layout: Layout
    package_option = ""
    compiled_once: Sequence[str] = ()

    def linked_projects(self, tool_folder: Path) -> list[Path]:
        """Returns the projects that one of the layout's `tool_folders` links to."""
        return []

    @abc.abstractmethod
    def locate(self, adapter: Path | None) -> Tools:
        """Finds the tools on this machine. Raises InputError, saying how to get them.

        With no adapter it serves Bazel, which links to the tools: it must return the real
        programs, not a version manager's wrappers. Otherwise it runs on each `run`.
        """

    @abc.abstractmethod
    def identity(self, host: Host) -> str:
        """Returns the tools' versions, with no path in them."""

    def fetch_support(self, host: Host, out: Path) -> None:  # noqa: B027 - optional
        """Downloads the hash-pinned packages that the harness itself needs."""

    def prepare(self, host: Host, support: Path, out: Path) -> None:  # noqa: B027 - optional
        """Compiles, offline and reproducibly, what all harnesses of a toolchain share."""

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        """Downloads what an adapter's lock file pins, through the ecosystem's own client."""
        raise InputError(
            f"vector_packages does not serve {self.name}. Build the adapter with the language's"
            " own rules, and give the suite a `binary_rule`."
        )

    @abc.abstractmethod
    def build(self, job: Job) -> Launch:
        """Builds a harness, offline under Bazel. Raises BuildError."""

    def build_program(self, job: Job) -> Launch:
        """Builds `job.main` as a program of its own, for `vector_server`. Raises BuildError."""
        raise InputError(
            f"vector_server does not build {self.name}. Use that language's own rules."
        )

    @abc.abstractmethod
    def linked_main(self, link: Link) -> str:
        """Returns the main file of a `binary_rule`. Raises InputError."""

    def beside_linked_main(self, link: Link) -> dict[str, str]:
        """Returns the files that `beside_main` names in rules/private/languages.bzl."""
        return {}

    def support_types(self, package: str | None) -> str:
        """Returns the one source file that such a library adds to its own. Raises InputError."""
        raise InputError(f"A {self.name} adapter needs no vector_support.")

    def support_files(self, adapter: Path, adapter_path: str | None) -> SupportFiles:
        """Returns what the project's own build and editor need, to understand an adapter."""
        return {}

    def skeleton(self, folder: Path) -> Skeleton:
        """Fits a new adapter to its project. Raises InputError if it would break the build."""
        return Skeleton(folder)

    @abc.abstractmethod
    def emit(self, emission: Emission) -> dict[str, str]:
        """Returns the suite's files, by their paths from `out`. The judge is added to them."""
