"""The `migrate` command."""

import click

from ..core.errors import GREEN, RED


@click.command()
@click.option(
    "--check", is_flag=True, help="Write nothing, and exit with 1 if a file would change."
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
def migrate(check: bool, files: tuple[str, ...]) -> None:
    """Rewrite TypeSpec's old @protocol and @method as interfaces."""
    from ..features.migrate import migration
    from ..sources.editing import replace_file

    changes = migration.changes(files)
    for change in changes:
        if not check:
            replace_file(*change)
        click.echo(f"{'Would rewrite' if check else 'Rewrote'} {change.path}")
    if not changes:
        click.echo("No file has the old form.")
    raise SystemExit(RED if check and changes else GREEN)
