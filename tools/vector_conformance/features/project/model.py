"""Vector sources, and the named implementations that are held to them."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from ... import languages
from ...core.errors import HarnessStartError, InputError
from ...core.plan import Plan
from ...judge import running
from ...judge.harness.process import HarnessProcess
from ...judge.harness.protocol import DEFAULT_TIMEOUT
from ...judge.output.console import Progress
from ...judge.stopping import exit_on_signals
from ...judge.suite import Outcome, Settings
from ...judge.verdict.waivers import NO_WAIVERS, WaiverFile
from ...languages import harnesses
from ...sources import cached, waivers
from ...toolchain.programs import BuildError


@dataclass(frozen=True)
class Implementation:
    """An adapter, a harness or a service, with the options of `run`.

    Paths start at the current folder. `folder` is where its harness and server run: the project's
    folder, if a project names it.
    """

    name: str
    sources: tuple[str, ...] = ()
    language: str | None = None
    adapter: str | None = None
    adapter_path: str | None = None
    harness: str | None = None
    server: str | None = None
    waivers: str | None = None
    filters: tuple[str, ...] = ()
    vector_timeout: float = DEFAULT_TIMEOUT
    jobs: int = 1
    must_have: tuple[str, ...] = ()
    other_vectors: tuple[str, ...] = ()
    base_dir: str | None = None
    no_samples: bool = False
    folder: str | None = None
    debug: bool = False
    debugger: str | None = None

    def settings(self) -> Settings:
        """Returns the way to judge it. Raises InputError."""
        others = cached.lowered(self.other_vectors, self.base_dir, recording=True)
        return Settings(
            filters=self.filters,
            timeout=self.vector_timeout,
            jobs=self.jobs,
            must_have=self.must_have,
            other_vectors=others.plan().vectors,
            waivers=self.waiver_file(),
        )

    def waiver_file(self) -> WaiverFile:
        """Returns its waivers. A file that `waive` has yet to write has none."""
        if self.waivers and os.path.exists(self.waivers):
            return waivers.read(self.waivers)
        return NO_WAIVERS

    def for_judge(self) -> running.Subject:
        """Returns the way to build the harness and to start its server."""
        exit_on_signals()
        server = words(self.server) if self.server else []
        debugger = words(self.debugger) if self.debugger else [] if self.debug else None
        build = self.build if self.adapter or self.harness else None
        return running.Subject(build, server, self.folder, debugger)

    def build(self) -> HarnessProcess:
        """Returns the harness, not yet started. Raises HarnessStartError or InputError."""
        if not (self.language and self.adapter):
            return HarnessProcess(words(self.harness or ""), cwd=self.folder)
        if not os.path.isfile(self.adapter):
            raise HarnessStartError(f"The adapter {self.adapter} does not exist.")
        language = languages.load(self.language)
        # No compiler reads these, so an edit of one builds nothing.
        vectors = [Path(name).resolve() for name in (*self.sources, self.waivers) if name]
        debug = self.debug or bool(self.debugger)
        try:
            harness = harnesses.build(
                language, self.adapter, self.adapter_path, vectors=vectors, debug=debug
            )
        except BuildError as error:
            raise HarnessStartError(f"The harness did not build. {error}") from None
        return harness.in_folder(self.folder)

    def judge(self, plan: Plan, settings: Settings) -> Outcome:
        """Runs the plan, and prints nothing but progress."""
        outcome = running.judge_subject(plan, self.for_judge(), settings, Progress().show)
        if outcome.stopped:
            raise outcome.stopped
        return outcome


@dataclass(frozen=True)
class Project:
    """What a command works on. `file` is None when the command line names everything.

    An implementation has these sources too, unless the file gives it its own.
    """

    sources: tuple[str, ...]
    implementations: tuple[Implementation, ...]
    base_dir: str | None = None
    file: str | None = None
    no_samples: bool = False

    def files(self) -> set[str]:
        """Returns every file and folder that it names."""
        named = [self.file]
        for each in self.implementations:
            named += [each.adapter, each.waivers, each.base_dir, *each.sources, *each.other_vectors]
        return set(filter(None, named))


def words(command: str) -> list[str]:
    """Splits a command as a shell would. Raises InputError."""
    try:
        return shlex.split(command) or [command]
    except ValueError as error:
        raise InputError(f"{command}: {error}") from None
