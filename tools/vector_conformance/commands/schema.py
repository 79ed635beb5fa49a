"""The `schema` command."""

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of a vector file, for editors."""
    from ..sources.vectors.schema import json_schema

    click.echo(json_schema(), nl=False)
