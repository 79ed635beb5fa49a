"""The `emit` command."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..core.errors import RED
from . import options
from .subject import chosen_one, nearest_project


@click.command()
@click.option("--language", type=options.LANGUAGE, help="The suite's language.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Where it goes.")
@click.option(
    "--adapter-path",
    metavar="NAME",
    help="How the suite imports the adapter module.  [default: a conventional sibling]",
)
@click.option("--framework", metavar="NAME", help="The test framework, where there is a choice.")
@click.option("--package", metavar="NAME", help="The package or namespace of the emitted code.")
@click.option(
    "--config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Emit for each of the `emit-targets` of a tspconfig.yaml, in place of Typra. References"
    " then start at each `test-dir`.",
)
@click.option("--check", is_flag=True, help="Write nothing, and fail if the output is stale.")
@options.vector_timeout
@options.must_have
@options.other_vectors
@options.waivers
@options.only
@options.base_dir
@options.no_samples
@options.project_sources
def emit(
    out: Path | None,
    framework: str | None,
    package: str | None,
    config: Path | None,
    check: bool,
    waivers: str | None,
    only: tuple[str, ...],
    **given: Any,
) -> None:
    """Write the suite for a language's own test framework.

    With --only or no SRC, the sources and options come from vector-conformance.toml.
    """
    from ..features.emit import emit_targets, emitting, placing, sharing
    from ..features.project.model import Implementation

    if config and (waivers or only):
        raise click.UsageError("--waivers and --only are for one suite. Leave out --config.")
    one = Implementation("", **{key: value for key, value in given.items() if value})
    if config and not one.sources:
        project = nearest_project("Name the vector files.")
        one = replace(one, sources=project.sources, no_samples=one.no_samples or project.no_samples)
    elif only or not one.sources:
        one = chosen_one(only=only, **given)
        waivers = waivers or one.waiver_file().path
    if config and not (one.language or out or one.adapter_path or package):
        targets = emit_targets.from_config(config, framework)
    elif one.language and out and not config:
        targets = [emit_targets.target(one.language, out, framework, one.adapter_path, package)]
    else:
        raise click.UsageError("Give --language and --out, or else --config.")
    sources, others, with_samples = one.sources, one.other_vectors, not one.no_samples
    if config and not one.base_dir:
        folders = [emission.out for _, emission in targets]
        lowered = list(emitting.lower_in_each(folders, sources, others, with_samples))
    else:
        shared = emitting.lower(sources, others, one.base_dir, waivers, with_samples)
        lowered = [shared] * len(targets)
    suites = []
    for (kind, emission), vectors in zip(targets, lowered, strict=True):
        vectors = replace(vectors, must_have=one.must_have, timeout=one.vector_timeout)
        files = emitting.suite_files(kind, emission, vectors)
        suites.append(placing.Suite(emission.out, sharing.with_shared(kind, emission.out, files)))
    if not check:
        click.echo("\n".join(placing.write(suites)))
    elif stale := placing.stale_files(suites):
        listed = "".join(f"  {path}\n" for path in stale)
        click.echo(f"These files are stale:\n{listed}Run the same command without --check.")
        raise SystemExit(RED)
