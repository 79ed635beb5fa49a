"""What `run` and `record` share: the implementation to judge, and the way to judge it."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from . import options

if TYPE_CHECKING:
    from ..core.plan import Plan
    from ..judge import running
    from ..judge.suite import Outcome, Settings

_Command = TypeVar("_Command", bound=Callable[..., Any])
_OPTIONS = (
    click.option("--language", type=options.LANGUAGE, help="The adapter's language."),
    click.option("--adapter", type=click.Path(exists=True, dir_okay=False), help="Its module."),
    click.option("--adapter-path", metavar="NAME", help="Its import name, if not its file's."),
    click.option("--harness", metavar="CMD", help="Any program that speaks the protocol."),
    click.option("--server", metavar="CMD", help="A program to keep running, on 127.0.0.1:$PORT."),
    click.option(
        "--filter",
        "filters",
        metavar="PATTERN",
        multiple=True,
        help="Only this id, contract, operation or glob.",
    ),
    options.vector_timeout,
    options.base_dir,
    options.sources,
)


def subject_options(command: _Command) -> _Command:
    """Adds the options that make a Subject."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Subject:
    """An adapter or a harness, and the vectors to hold it to."""

    language: str | None
    adapter: str | None
    adapter_path: str | None
    harness: str | None
    server: str | None
    filters: tuple[str, ...]
    vector_timeout: float
    base_dir: str | None
    sources: tuple[str, ...]

    def __post_init__(self) -> None:
        if bool(self.harness) == bool(self.adapter) or (self.adapter and not self.language):
            raise click.UsageError("Give --language and --adapter, or else --harness.")

    def settings(self, settings: "Settings") -> "Settings":
        """Adds what the options say."""
        return settings._replace(filters=self.filters, timeout=self.vector_timeout)

    def for_judge(self) -> "running.Subject":
        """Returns the way to build the harness and to start its server."""
        from .. import languages
        from ..core.errors import HarnessStartError
        from ..judge import running
        from ..judge.harness.process import HarnessProcess
        from ..judge.stopping import exit_on_signals
        from ..languages import harnesses
        from ..toolchain.programs import BuildError

        def build() -> HarnessProcess:
            if not (self.language and self.adapter):
                return HarnessProcess(_words(self.harness or ""))
            try:
                language = languages.load(self.language)
                vectors = [Path(name).resolve() for name in self.sources]
                return harnesses.build(language, self.adapter, self.adapter_path, vectors=vectors)
            except BuildError as error:
                raise HarnessStartError(f"The harness did not build. {error}") from None

        exit_on_signals()
        return running.Subject(build, _words(self.server) if self.server else [])

    def judge(self, plan: "Plan", settings: "Settings") -> "Outcome":
        """Runs the plan, and prints nothing but progress."""
        from ..judge.output.console import Progress
        from ..judge.running import judge_subject

        outcome = judge_subject(plan, self.for_judge(), self.settings(settings), Progress().show)
        if outcome.stopped:
            raise outcome.stopped
        return outcome


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command) or [command]
    except ValueError as error:
        raise click.BadParameter(f"{command}: {error}") from None
