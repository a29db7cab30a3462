"""`starboard fleet`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from app.cli.flags import fail
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.fleets.files import MOST_BYTES, read_by_game
from app.fleets.parsed import ParsedFile
from app.rulesets import RULESETS

cli = typer.Typer(help="Work with ship files.", no_args_is_help=True)


def read_ship_file(file: Path) -> list[ParsedFile]:
    try:
        with file.open("rb") as opened:
            return read_by_game(opened.read(MOST_BYTES + 1), file.name)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except Malformed as fault:
        fail(f"{file.name}: {fault}")


def _print(parsed: ParsedFile) -> None:
    shipyard = parsed.shipyard
    for found in parsed.found:
        document, game = found.document, RULESETS[shipyard.ruleset].name
        total = counted(shipyard.total(document.ships), "point")
        size = f"{counted(len(document.ships), 'ship')}, {total}"
        typer.echo(f"{document.name}: a {game} {document.kind} of {size}")
        for ship, warnings in parsed.ships_of(found):
            points = counted(shipyard.points(ship.design), "point")
            typer.echo(f"  {ship.name}: {points}, {shipyard.outline(ship.design)}")
            for warning in warnings:
                typer.echo(f"    ! {warning}")
    for remark in parsed.remarks:
        typer.echo(remark)


@cli.command()
def check(
    file: Annotated[Path, typer.Argument(help="JSON, CSV or XLSX.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Read a ship file as the importer would, and store nothing."""
    files = read_ship_file(file)
    if as_json:
        first, *others = (parsed.summary() for parsed in files)
        typer.echo(json.dumps(first | ({"others": others} if others else {}), indent=2))
    else:
        for parsed in files:
            _print(parsed)
