"""What `run` and `record` share: the implementation to judge, and the way to judge it."""

import shlex
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import click

from . import options

if TYPE_CHECKING:
    from ..judge.plan import Plan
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
_PROGRESS_SECONDS = 0.1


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

    def judge(self, plan: "Plan", settings: "Settings") -> "Outcome":
        """Builds the harness if need be, and runs the plan against it."""
        from .. import harnesses, languages
        from ..judge.children import exit_on_signals
        from ..judge.process import HarnessProcess
        from ..judge.service import with_server
        from ..judge.suite import not_started, run_suite
        from ..languages.programs import BuildError

        exit_on_signals()
        try:
            if self.language and self.adapter:
                language = languages.load(self.language)
                harness = harnesses.build(language, self.adapter, self.adapter_path)
            else:
                harness = HarnessProcess(_words(self.harness or ""))
        except BuildError as error:
            return not_started(plan.vectors, f"The harness did not build. {error}")
        settings = settings._replace(filters=self.filters, timeout=self.vector_timeout)
        progress = _progress() if sys.stderr.isatty() else None
        return with_server(
            _words(self.server) if self.server else [],
            plan,
            settings,
            lambda env: run_suite(plan, harness.with_env(env), settings, progress),
        )


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command) or [command]
    except ValueError as error:
        raise click.BadParameter(f"{command}: {error}") from None


def _progress() -> Callable[[int, int], None]:
    due = 0.0

    def show(done: int, total: int) -> None:
        nonlocal due
        if done == total or time.monotonic() > due:
            due = time.monotonic() + _PROGRESS_SECONDS
            sys.stderr.write(
                "\r\x1b[K" + (f"{done:,} of {total:,} vectors" if done < total else "")
            )
            sys.stderr.flush()

    return show
