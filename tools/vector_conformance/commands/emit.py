"""The `emit` command."""

import dataclasses
from pathlib import Path

import click

from ..core.errors import RED
from ..judge.harness.protocol import DEFAULT_TIMEOUT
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
    language: str | None,
    out: Path | None,
    adapter_path: str | None,
    framework: str | None,
    package: str | None,
    config: Path | None,
    check: bool,
    vector_timeout: float | None,
    must_have: tuple[str, ...],
    other_vectors: tuple[str, ...],
    waivers: str | None,
    only: tuple[str, ...],
    base_dir: str | None,
    no_samples: bool,
    sources: tuple[str, ...],
) -> None:
    """Write the suite for a language's own test framework.

    With --only or no SRC, the sources and options come from vector-conformance.toml.
    """
    from ..features.emit import emit_targets, emitting, placing, sharing

    if config and (waivers or only):
        raise click.UsageError("--waivers and --only are for one suite. Leave out --config.")
    if config and not sources:
        project = nearest_project("Name the vector files.")
        sources, no_samples = project.sources, no_samples or project.no_samples
    elif only or not sources:
        one = chosen_one(
            only=only,
            language=language,
            adapter_path=adapter_path,
            vector_timeout=vector_timeout,
            must_have=must_have,
            other_vectors=other_vectors,
            base_dir=base_dir,
            sources=sources,
        )
        language, adapter_path, sources = one.language, one.adapter_path, one.sources
        vector_timeout, must_have, base_dir = one.vector_timeout, one.must_have, one.base_dir
        other_vectors, no_samples = one.other_vectors, no_samples or one.no_samples
        waivers = waivers or one.waiver_file().path
    if config and not (language or out or adapter_path or package):
        targets = emit_targets.from_config(config, framework)
    elif language and out and not config:
        targets = [emit_targets.target(language, out, framework, adapter_path, package)]
    else:
        raise click.UsageError("Give --language and --out, or else --config.")
    if config and not base_dir:
        folders = [emission.out for _, emission in targets]
        lowered = list(emitting.lower_in_each(folders, sources, other_vectors, not no_samples))
    else:
        lowered = [emitting.lower(sources, other_vectors, base_dir, waivers, not no_samples)] * len(
            targets
        )
    suites, timeout = [], vector_timeout or DEFAULT_TIMEOUT
    for (kind, emission), vectors in zip(targets, lowered, strict=True):
        vectors = dataclasses.replace(vectors, must_have=must_have, timeout=timeout)
        files = emitting.suite_files(kind, emission, vectors)
        suites.append(placing.Suite(emission.out, sharing.with_shared(kind, emission.out, files)))
    if not check:
        click.echo("\n".join(placing.write(suites)))
    elif stale := placing.stale_files(suites):
        listed = "".join(f"  {path}\n" for path in stale)
        click.echo(f"These files are stale:\n{listed}Run the same command without --check.")
        raise SystemExit(RED)
