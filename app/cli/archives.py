"""Exporting, importing and backing up games."""

import typer

cli = typer.Typer()
