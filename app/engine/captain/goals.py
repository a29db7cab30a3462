"""A game's ways to win, read as what a captain should play for."""

from typing import Literal, NamedTuple

from app.engine.battle.base import BaseBattle, BaseUnit
from app.engine.battle.conditions import Condition
from app.engine.space.edges import Edge
from app.engine.space.terrain import Terrain

USUAL_POINTS = 100
"""For a ship that has none."""


class Exit(NamedTuple):
    """How a ship is to get away."""

    edge: Edge | Literal[""]
    """Blank for any."""
    jump: bool
    """A jump will do as well."""
    stake: float


class Station(NamedTuple):
    """A zone to be in when that round ends, whether to hold it or to deny it."""

    zone: Terrain
    round: int
    stake: float


class Goals(NamedTuple):
    """All is in points. To win outright is worth all the ships of an average side."""

    worth: dict[str, float]
    """By ship, of any side: its points, and its share of each way to win that hangs on it."""
    exits: dict[str, Exit]
    """By ship, of any side."""
    wanted_whole: frozenset[str]
    """Enemies that carry an objective which this side has to hold, and so must not destroy."""
    objectives: dict[str, float]
    """What hangs on holding each, for any side, by its name in small letters."""
    stations: tuple[Station, ...]
    rounds_left: int | None
    """After this one."""
    lead: int
    """In points, over the best of the other sides."""


def _named(battle: BaseBattle, way: Condition) -> list[BaseUnit]:
    if way.goal == "hold":
        return [unit for unit in battle.units.values() if unit.carries(way.objective)]
    return [battle.units[key] for key in way.ships if key in battle.units]


def goals_of(battle: BaseBattle, side_id: str) -> Goals:
    worth = {key: float(unit.points or USUAL_POINTS) for key, unit in battle.units.items()}
    victory = sum(worth.values()) / max(1, len(battle.sides))
    exits: dict[str, Exit] = {}
    whole: set[str] = set()
    objectives: dict[str, float] = {}
    stations: dict[tuple[str, int], Station] = {}
    for side in (each for each in battle.sides.values() if not each.conceded):
        for way in side.conditions:
            stake = way.points or victory / max(1, way.needed)
            if way.goal == "hold":
                name = way.objective.casefold()
                objectives[name] = objectives.get(name, 0) + stake
            for unit in _named(battle, way):
                worth[unit.id] += stake
                if way.goal == "escape" and unit.side == side.id:
                    exits.setdefault(unit.id, Exit(way.edge, way.jump_counts, stake))
                elif way.goal == "hold" and side.id == side_id != unit.side:
                    whole.add(unit.id)
            if way.zone in battle.terrain and way.round >= battle.round:
                stations[way.zone, way.round] = Station(battle.terrain[way.zone], way.round, stake)
    others = (side.score for side in battle.sides.values() if side.id != side_id)
    return Goals(
        worth=worth,
        exits=exits,
        wanted_whole=frozenset(whole),
        objectives=objectives,
        stations=tuple(sorted(stations.values(), key=lambda each: each.round)),
        rounds_left=max(0, battle.last_round - battle.round) if battle.last_round else None,
        lead=battle.sides[side_id].score - max(others, default=0),
    )
