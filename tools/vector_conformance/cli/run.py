"""The `run` command."""

import shlex
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from ..judge.errors import GREEN, RED
from . import options

if TYPE_CHECKING:
    from ..judge.suite import Outcome


@dataclass(frozen=True)
class Request:
    """The command line of `run`."""

    language: str | None
    adapter: str | None
    adapter_path: str | None
    harness: str | None
    filters: tuple[str, ...]
    vector_timeout: float
    must_have: tuple[str, ...]
    other_vectors: tuple[str, ...]
    base_dir: str | None
    results: str | None
    junit: str | None
    sources: tuple[str, ...]


@click.command()
@click.option("--language", type=options.LANGUAGE, help="The adapter's language.")
@click.option("--adapter", type=click.Path(exists=True, dir_okay=False), help="Its module.")
@click.option("--adapter-path", metavar="NAME", help="Its import name, if its file does not tell.")
@click.option("--harness", metavar="CMD", help="Judge any program that speaks the protocol.")
@click.option(
    "--filter",
    "filters",
    metavar="PATTERN",
    multiple=True,
    help="Run only this id, contract, operation or glob.",
)
@options.vector_timeout
@options.must_have
@options.other_vectors
@options.base_dir
@click.option("--results", type=click.Path(dir_okay=False), help="Write the verdicts as JSON.")
@click.option("--junit", type=click.Path(dir_okay=False), help="Write them as JUnit XML.")
@options.sources
def run(**given: Any) -> None:
    """Build the harness for an adapter, and judge it."""
    from ..judge.process import exit_on_signals

    request = Request(**given)
    if bool(request.harness) == bool(request.adapter) or (request.adapter and not request.language):
        raise click.UsageError("Give --language and --adapter, or else --harness.")
    exit_on_signals()
    outcome = _judge(request)
    _report(request, outcome)
    raise SystemExit(GREEN if outcome.green else RED)


def _judge(request: Request) -> "Outcome":
    from .. import harnesses, languages
    from ..judge.process import HarnessProcess
    from ..judge.suite import Settings, not_started, run_suite
    from ..languages.programs import BuildError
    from ..sources.lowering import Lowering

    plan = Lowering(request.base_dir).plan(request.sources)
    settings = Settings(
        filters=request.filters,
        timeout=request.vector_timeout,
        must_have=request.must_have,
        other_vectors=Lowering(request.base_dir).plan(request.other_vectors).vectors,
    )
    if not request.language or not request.adapter:
        return run_suite(plan, HarnessProcess(_words(request.harness or "")), settings)
    try:
        language = languages.load(request.language)
        harness = harnesses.build(language, request.adapter, request.adapter_path)
    except BuildError as error:
        return not_started(plan.vectors, f"The harness did not build. {error}")
    return run_suite(plan, harness, settings)


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command) or [command]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--harness") from None


def _report(request: Request, outcome: "Outcome") -> None:
    from ..judge import console
    from ..judge.junit import write_junit
    from ..judge.results import write_results

    name = request.language or (outcome.registry and outcome.registry.language) or "harness"
    click.echo(console.log(outcome, _rerun))
    if request.results:
        write_results(outcome, name, request.results)
    if request.junit:
        write_junit(outcome, name, request.junit)


def _rerun(id_: str) -> str:
    """Returns this command line with one filter, and without the files that it would overwrite."""
    kept, words = [], iter(sys.argv[2:])
    for word in words:
        if word in ("--filter", "--results", "--junit"):
            next(words, None)
        elif not word.startswith(("--filter=", "--results=", "--junit=")):
            kept.append(word)
    return shlex.join(["vector-conformance", "run", f"--filter={id_}", *kept])
