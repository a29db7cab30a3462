"""`starboard odds attack`."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BeforeValidator, Field

from app.cli.flags import fail
from app.cli.fleets import read_ship_file
from app.engine.core.input_types import NUMBER, quoted, tidy
from app.engine.core.model import seen_as
from app.engine.core.refusals import Malformed
from app.engine.core.words import times
from app.lab.questions import WORD, Question
from app.lab.wording import percent
from app.rulesets.full_thrust.odds.broadside import Broadside, broadside
from app.rulesets.full_thrust.shipyard.documents import SHIPYARD, FleetShip
from app.rulesets.full_thrust.systems.records import ARCS, Arc, Edition

NAMES_IN_A_MESSAGE = 20

Text = str | None


class Asked(Question):
    ship: str
    target: str
    range: Annotated[float, Field(ge=0, le=9999, allow_inf_nan=False), NUMBER]
    arc: Annotated[Arc, BeforeValidator(lambda arc: tidy(arc).upper())] = "F"
    edition: Annotated[Edition, WORD] = "fleet-book"
    speed: Annotated[int, Field(ge=0, le=999), NUMBER] = 0


def _letters(name: str) -> str:
    return "".join(letter for letter in tidy(name).casefold() if letter.isalnum()) or name


def _ships_in(file: Path) -> list[FleetShip]:
    ours = (each for each in read_ship_file(file) if each.shipyard.ruleset == SHIPYARD.ruleset)
    ships = [ship for parsed in ours for document in parsed.documents for ship in document.ships]
    alike = [seen_as(FleetShip, ship) for ship in ships]
    return alike or fail(f"{file.name} has no Full Thrust ships.")


def _find(ships: list[FleetShip], name: str, file: Path) -> FleetShip:
    """By its whole name, or else by any part of its name or its design's that only it has."""
    wanted = _letters(name)
    found = (
        [ship for ship in ships if ship.name == name]
        or [ship for ship in ships if _letters(ship.name) == wanted]
        or [s for s in ships if wanted in _letters(s.name) or wanted in _letters(s.design.design)]
    )
    names = [*dict.fromkeys(ship.name for ship in found or ships)]
    some = ", ".join(names[:NAMES_IN_A_MESSAGE]) + (", …" if names[NAMES_IN_A_MESSAGE:] else "")
    if not found:
        fail(f"{file.name} has no ship called {quoted(name)}. It has: {some}.")
    if any((ship.design, ship.damage) != (found[0].design, found[0].damage) for ship in found):
        fail(f"{quoted(name)} fits {len(found)} ships in {file.name}, which differ: {some}.")
    return found[0]


def _counted(names: list[str]) -> str:
    return "; ".join(times(count, name) for name, count in Counter(names).items())


def _lines(asked: Asked, ship: FleetShip, target: FleetShip, found: Broadside) -> Iterator[str]:
    yield f"{ship.name} at {target.name}, {asked.range:g} MU, arc {asked.arc}"
    blind = " No ship fires through its aft arc." if asked.arc == "A" else ""
    yield f"Fires: {_counted(found.fired) or 'nothing'}.{blind}"
    if found.left_out:
        yield f"Not counted: {_counted(found.left_out)}."
    yield f"\nHull lost on average    {found.losses.hull:6.2f} of {target.design.hull}"
    yield f"Armour lost on average  {found.losses.armour:6.2f} of {target.design.armour}"
    yield f"Threshold check         {percent(found.losses.odds.threshold, 1):>6}"
    yield f"Destroyed               {percent(found.losses.odds.destroyed, 1):>6}"


def attack(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="Any Full Thrust ship file.")],
    ship: Annotated[Text, typer.Option(metavar="NAME", help="Required: who fires.")] = None,
    target: Annotated[Text, typer.Option(metavar="NAME", help="Required.")] = None,
    range: Annotated[Text, typer.Option(metavar="N", help="Required: in MU.")] = None,
    arc: Annotated[Text, typer.Option(metavar="|".join(ARCS), help="Default: F.")] = None,
    target_file: Annotated[Path | None, typer.Option(help="Default: the same file.")] = None,
    edition: Annotated[
        Text, typer.Option(metavar="fleet-book|continuum", help="Default: fleet-book.")
    ] = None,
    speed: Annotated[
        Text, typer.Option(metavar="N", help="The target's, for gravitic guns. Default: 0.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """All that a Full Thrust ship can fire at an undamaged one, one-shot weapons included."""
    try:
        asked = Asked.read({name: context.params[name] for name in Asked.model_fields})
        ships = _ships_in(file)
        attacker = _find(ships, asked.ship, file)
        targets = _ships_in(target_file) if target_file else ships
        victim = _find(targets, asked.target, target_file or file)
        found = broadside(attacker, victim, asked.range, asked.arc, asked.edition, asked.speed)
    except Malformed as refusal:
        fail(str(refusal))
    answer = {
        "mean_hull": found.losses.hull,
        "mean_armour": found.losses.armour,
        "threshold": found.losses.odds.threshold,
        "destroyed": found.losses.odds.destroyed,
        "mean_damage": found.losses.odds.mean,
        "weapons": found.fired,
        "left_out": found.left_out,
    }
    typer.echo(json.dumps(answer) if as_json else "\n".join(_lines(asked, attacker, victim, found)))
