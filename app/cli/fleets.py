"""`starboard fleet`."""

import typer

cli = typer.Typer()
