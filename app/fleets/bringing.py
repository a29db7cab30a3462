"""From a ship file to the command that gives its ships to a seat."""

from collections.abc import Iterable, Sequence

from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import AnyShip, FleetShip, Written
from app.fleets.parsed import ParsedFile
from app.rulesets import RULESETS


def for_game(files: Sequence[ParsedFile], ruleset: str) -> ParsedFile:
    """A whole shipyard may have ships for other games too."""
    for parsed in files:
        if parsed.shipyard.ruleset == ruleset:
            return parsed
    theirs, ours = RULESETS[files[0].shipyard.ruleset], RULESETS[ruleset]
    raise Malformed(f"Those are {theirs.name} ships, and this is {ours.name}.")


def bring_command(seat: str, ships: Iterable[AnyShip], replace: bool) -> Written:
    """A scenario's ships leave their places behind."""
    fields = set(FleetShip.model_fields)
    return {
        "type": "bring_fleet",
        "seat": seat,
        "ships": [ship.model_dump(include=fields, exclude_defaults=True) for ship in ships],
        "replace": replace,
    }
