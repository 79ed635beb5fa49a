"""The `verify` command."""

import json

import click

from ..core.errors import GREEN, RED
from . import options


@click.command()
@click.option(
    "--config",
    default="typra-verify.config.json",
    show_default=True,
    help="The file that lists `vectorAdapters` and `vectorWaivers`.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@options.base_dir
@options.no_samples
@options.sources
def verify(
    config: str, as_json: bool, base_dir: str | None, no_samples: bool, sources: tuple[str, ...]
) -> None:
    """Check that a declared list of adapters and waivers covers every operation."""
    from ..features import verifying
    from ..sources import cached

    result = verifying.verify(config, cached.lowered(sources, base_dir, not no_samples).plan())
    if as_json:
        click.echo(json.dumps(result.as_json(), indent=2))
    else:
        for problem in result.problems:
            click.echo(f"[{verifying.FAILURE_CODE}] {problem}\n")
        click.echo(result.summary())
    raise SystemExit(RED if result.problems else GREEN)
