"""`starboard odds`."""

import typer

cli = typer.Typer()
