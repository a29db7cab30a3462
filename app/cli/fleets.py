"""`starboard fleet`."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from app.cli.flags import fail
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.fleets.files import MOST_BYTES, read_file
from app.fleets.reading import Reading
from app.rulesets import RULESETS

cli = typer.Typer(help="Work with ship files.", no_args_is_help=True)


def _print(reading: Reading) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # An old console cannot show every name.
    yard = reading.yard
    for found in reading.found:
        paper, game = found.paper, RULESETS[yard.ruleset].name
        size = f"{counted(len(paper.ships), 'ship')}, {counted(yard.total(paper.ships), 'point')}"
        typer.echo(f"{paper.name}: a {game} {paper.kind} of {size}")
        for ship, warnings in reading.ships_of(found):
            points = counted(yard.points(ship.design), "point")
            typer.echo(f"  {ship.name}: {points}, {yard.outline(ship.design)}")
            for warning in warnings:
                typer.echo(f"    ! {warning}")
    for remark in reading.remarks:
        typer.echo(remark)


@cli.command()
def check(
    file: Annotated[Path, typer.Argument(help="JSON, CSV or XLSX.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Read a ship file as the importer would, and store nothing."""
    try:
        with file.open("rb") as opened:
            reading = read_file(opened.read(MOST_BYTES + 1), file.name)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except Malformed as fault:
        fail(f"{file.name}: {fault}")
    if as_json:
        typer.echo(json.dumps(reading.summary(), indent=2))
    else:
        _print(reading)
