"""How a position becomes a document: a ship with its damage, or a game as a scenario."""

import re
from collections.abc import Container, Iterator

from app.engine.battle import scoring
from app.engine.battle.base import BaseBattle, BaseUnit, E, Side
from app.engine.battle.conditions import Condition, Due
from app.engine.core.input_types import LONGEST_NAME
from app.engine.shipyard.documents import (
    SEAT_ID,
    FleetShip,
    ScenarioSide,
    Written,
)
from app.engine.shipyard.record import Shipyard, extra_fields


def ship_of(shipyard: Shipyard[E], battle: E, unit: BaseUnit) -> Written:
    named = unit.model_dump(include={"name", "tag", "squadron", "objectives"})
    return named | {"tag": unit.tag.strip("?")} | shipyard.record(battle, unit.id)


def _wins(
    battle: BaseBattle, side: Side, units: Container[str], on_points: Condition | None
) -> Iterator[Written]:
    """A ship that is left out, and already counts, lessens the number that is needed."""
    for way in side.conditions:
        if way != on_points and (left := way.among(units)):
            done = sum(unit.id not in units for unit in scoring.tally(battle, side, way))
            count = way.count and max(1, way.count - done)
            own = left.model_dump(exclude={"unit", "units"})
            yield own | {"ship": left.unit, "ships": left.units, "count": count}


def _due(battle: BaseBattle, due: Due, units: Container[str]) -> Written:
    if due.after not in units:
        due = due.but(round=battle.arrives_in(due), after="")
    return due.model_dump(exclude={"unseen", "lost_in"})


def scenario_of(shipyard: Shipyard[E], battle: E, name: str) -> Written:
    """A game as it stands, written as a scenario. Ships lost, gone or on paper are left out."""
    units = {k: u for k, u in battle.units.items() if not (u.paper or u.lost or u.escaped)}
    ways = [side.conditions for side in battle.sides.values()]
    shared = (c for c in ways[0] if c.goal == "points" and all(c in each for each in ways))
    on_points, named = (
        next(shared, None),
        {key for each in ways for way in each for key in way.ships},
    )
    named |= {unit.due.after for unit in units.values() if unit.due}

    def deployed(unit: BaseUnit) -> Written:
        own = unit.model_dump(include=set(extra_fields(shipyard.ship_model, FleetShip)))
        if unit.due:
            own |= {"due": _due(battle, unit.due, units), "hidden": unit.due.unseen}
        return ship_of(shipyard, battle, unit) | own | {"id": unit.id if unit.id in named else ""}

    sides = [
        side.model_dump(include={"name", *extra_fields(shipyard.side_model, ScenarioSide)})
        | {
            "wins": list(_wins(battle, side, units, on_points)),
            "seats": [
                {
                    "name": s.name[:LONGEST_NAME],
                    "id": k if re.fullmatch(SEAT_ID, k) else "",
                    "ships": [deployed(unit) for unit in units.values() if unit.seat == k],
                }
                for k, s in battle.seats.items()
                if s.side == side.id
            ],
        }
        for side in battle.sides.values()
    ]
    return battle.model_dump(include={"briefing", "field", "players", "player_dice", "sheets"}) | {
        "name": name,
        "plays_on": battle.plays_on,
        "last_round": on_points and on_points.round,
        "settings": battle.settings.as_chosen(),
        "terrain": [piece.model_dump() for piece in battle.terrain.values()],
        "sides": sides,
    }
