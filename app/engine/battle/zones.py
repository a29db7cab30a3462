"""Who holds a zone when its round ends. The map can tell, and by tape the referee is asked."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, BaseUnit, E
from app.engine.battle.conditions import Condition, Holding
from app.engine.core.commands import GAME, GameStep

NOBODY = "no-one"
"""No side can have this id."""


class JudgeZone(GameStep):
    type: Literal["judge_zone"] = "judge_zone"
    zone: str


def _ships(battle: BaseBattle) -> list[BaseUnit]:
    return [unit for unit in battle.units.values() if battle.holds_the_field(unit.id)]


def sides_in(battle: BaseBattle, zone: str) -> list[str] | None:
    """Those with a ship in it now, or None if only the table can say."""
    ships, piece = _ships(battle), battle.terrain[zone]
    if ships and not (battle.plotted and all(ship.place for ship in ships)):
        return None
    return list(
        dict.fromkeys(ship.side for ship in ships if ship.place and piece.holds(ship.place))
    )


def _judged_now(battle: BaseBattle) -> list[str]:
    ways = (way for side in battle.sides.values() for way in side.conditions)
    now = (way.zone for way in ways if way.zone and way.round == battle.round)
    return list(dict.fromkeys(now)) if battle.step == "end" else []


def _recorded(battle: BaseBattle, zone: str, round: int) -> Holding | None:
    return next(
        (each for each in battle.holdings if (each.zone, each.round) == (zone, round)), None
    )


def _as_it_stands(battle: BaseBattle, zone: str) -> Holding | None:
    if (sides := sides_in(battle, zone)) is None:
        return _recorded(battle, zone, battle.round)
    return Holding(zone=zone, round=battle.round, side=sides[0] if len(sides) == 1 else "")


def holder(battle: BaseBattle, way: Condition) -> str | None:
    """The side that held the way's zone, blank for nobody, or None until it has been judged."""
    now = battle.step == "end" and battle.round == way.round
    held = _as_it_stands(battle, way.zone) if now else _recorded(battle, way.zone, way.round)
    return held.side if held else None


def unjudged(battle: BaseBattle) -> Iterator[JudgeZone]:
    return (JudgeZone(zone=z) for z in _judged_now(battle) if not _as_it_stands(battle, z))


def record(table: Table[E], held: Holding) -> None:
    battle = table.state
    if (earlier := _recorded(battle, held.zone, held.round)) == held:
        return
    table.state = battle.but(holdings=(*(h for h in battle.holdings if h != earlier), held))
    who = battle.sides[held.side] if held.side else "no one side"
    text = (
        f"{battle.terrain[held.zone]} is held by {who} as {battle.terms.round} {held.round} ends."
    )
    table.say("zone", text, battle.terms.ways_rule)


def record_the_map(table: Table[E]) -> None:
    for zone in _judged_now(table.state):
        if held := _as_it_stands(table.state, zone):
            record(table, held)


def judge(table: Table[E], command: JudgeZone) -> None:
    battle = table.state
    if command not in unjudged(battle):
        return
    piece, there = battle.terrain[command.zone], {ship.side for ship in _ships(battle)}
    table.title = f"Who holds {piece}"
    sides = (Option(id=k, label=f"Only {s.name}") for k, s in battle.sides.items() if k in there)
    choice = Choice(
        rule=battle.terms.ways_rule,
        unit=GAME,
        purpose="zone",
        seat=None,
        text=f"Who has {battle.terms.ship} in {piece}?",
        options=(*sides, Option(id=NOBODY, label="Nobody, or several sides")),
    )
    side = table.measure(choice)
    record(table, Holding(zone=piece.id, round=battle.round, side="" if side == NOBODY else side))
