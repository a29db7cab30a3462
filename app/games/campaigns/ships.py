"""Between a campaign's record of a ship, and the ship in a game or a ship file."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from copy import deepcopy

from app.engine.battle.base import BaseBattle, BaseUnit
from app.engine.core.position import REFEREE
from app.engine.core.refusals import Malformed
from app.engine.ruleset import RuleSet
from app.engine.shipyard.documents import AnyShip, Document
from app.engine.shipyard.json_format import checked, read_document, write_document
from app.engine.shipyard.saving import ship_of
from app.engine.shipyard.staging import position_of
from app.games.campaigns.records import File, Ship

AnyRuleSet = RuleSet[BaseBattle]


def document_in(ruleset: AnyRuleSet, file: File) -> Document:
    return read_document(ruleset.shipyard, deepcopy(file))


def listed_ship(ruleset: AnyRuleSet, ship: Ship) -> AnyShip:
    document = document_in(ruleset, ship.file)
    if document.kind != "fleet" or len(document.ships) != 1:
        raise Malformed("Its file must be a fleet of one ship.")
    return document.ships[0]


def _digest(file: File) -> str:
    return hashlib.sha256(json.dumps(file, sort_keys=True).encode()).hexdigest()[:16]


def _stays_hidden(unit: BaseUnit) -> bool:
    return unit.due.unseen if unit.due else unit.hidden


def ships_in(
    ruleset: AnyRuleSet, state: BaseBattle, keys: Mapping[str, str]
) -> tuple[dict[str, Ship], dict[str, str]]:
    """Those units, by id. Also why any could not be written, as play can pass a file's limits."""
    ships, faults = {}, {}
    for seen in ruleset.view(state, frozenset(), REFEREE).units:
        if seen.id not in keys:
            continue
        unit, status = state.units[seen.id], ruleset.report_stats.status(seen)
        written = ship_of(ruleset.shipyard, state, unit.but(tag=unit.tag.strip(), objectives=()))
        try:
            fleet = checked(ruleset.shipyard, "fleet", {"name": "Ship", "ships": [written]})
        except Malformed as fault:
            faults[unit.id] = str(fault)
            continue
        file = write_document(ruleset.shipyard, fleet)
        ships[unit.id] = Ship(
            key=keys[unit.id],
            side=unit.side,
            seat=unit.seat,
            name=fleet.ships[0].name,
            design=status.design,
            points=unit.points,
            hull=status.hull or 0,
            hull_left=seen.hull_left or 0,
            hidden=_stays_hidden(unit),
            digest=_digest(file),
            file=file,
        )
    return ships, faults


def new_ships(
    ruleset: AnyRuleSet, side: str, listed: Iterable[AnyShip], prefix: str
) -> tuple[Ship, ...]:
    """From outside any game. Each key is the prefix and a number."""
    state = position_of(ruleset.shipyard, listed)
    ships, faults = ships_in(ruleset, state, {key: f"{prefix}.{key}" for key in state.units})
    for fault in faults.values():
        raise Malformed(fault)
    return tuple(ship.but(side=side, seat="") for ship in ships.values())
