"""The `starboard` command."""

import typer

from app.cli import archives, console, fleets, odds, serving, simulate

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
cli.callback(invoke_without_command=True)(serving.starboard)
cli.add_typer(serving.cli)
cli.add_typer(archives.cli)
cli.add_typer(fleets.cli, name="fleet")
cli.add_typer(odds.cli, name="odds")
cli.command()(simulate.simulate)


def main() -> None:
    console.escape_what_cannot_be_encoded()
    cli(prog_name="starboard")
