"""Salvos and missiles finding a target, once ships have moved (ft.salvo)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.battle.terrain import in_the_way
from app.engine.core.commands import GameStep
from app.engine.core.position import find
from app.engine.core.refusals import Gone
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import Salvo
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.attack import shrunk

NO_SHIP = "none"
VECTOR_HOMING_RANGE = 3


class Seek(GameStep):
    type: Literal["seek"] = "seek"
    salvo: str


def seeking(battle: Battle) -> Iterator[Seek]:
    return (Seek(salvo=s.id) for s in battle.salvos.values() if s.homes and not s.target)


def homing_range(salvo: Salvo, ship: Ship) -> float:
    """How near that ship has to be. Its stealth does not hide it from its friends."""
    usual = VECTOR_HOMING_RANGE if ship.vector else salvo.record.homing_range
    return shrunk(usual, 0 if salvo.friendly else ship.stealth)


def possible_targets(battle: Battle, salvo: Salvo) -> list[Ship]:
    """The ships that it might go for. The map leaves one, unless several are equally near."""
    sought = (ship for ship in battle.in_sight() if (ship.side == salvo.side) == salvo.friendly)
    ships = (ship for ship in sought if not (salvo.friendly and ship.id == salvo.source))
    gaps = ((ship, measuring.gap(salvo, ship)) for ship in ships)
    near = [(ship, gap) for ship, gap in gaps if gap is None or gap <= homing_range(salvo, ship)]
    near = [(ship, gap) for ship, gap in near if not in_the_way(battle, salvo.place, ship.place)]
    nearest = min((gap for _, gap in near if gap is not None), default=None)
    return [ship for ship, gap in near if gap in (None, nearest)]


def _which_ship(salvo: Salvo, found: list[Ship]) -> Choice:
    ranges = {ship.id: homing_range(salvo, ship) for ship in found}
    usual = max(ranges.values(), default=salvo.record.homing_range)

    def option(ship: Ship) -> Option:
        nearer = f", only within {ranges[ship.id]:g} MU" if ranges[ship.id] < usual else ""
        return Option(id=ship.id, label=ship.name + nearer, note=ship.tag)

    ships = tuple(map(option, found))
    certain = bool(found and salvo.place) and all(ship.place for ship in found)
    whose = "friendly" if salvo.friendly else "enemy"
    return Choice(
        rule="ft.salvo",
        unit=salvo.id,
        purpose="target",
        seat=salvo.seat,
        text=f"Which {whose} ship is nearest to the aim point, within {usual:g} MU?",
        hint="These are equally near, so its owner picks." if certain else "",
        options=ships if certain else (*ships, Option(id=NO_SHIP, label="None")),
    )


def seek(table: BattleTable, command: Seek) -> None:
    battle = table.state
    salvo = find(battle.salvos, command.salvo, "salvo")
    if salvo.struck:
        return
    if salvo.target:
        raise Gone("The referee has given it a target.")
    table.title = f"The {salvo}"
    answer = table.measure(_which_ship(salvo, possible_targets(battle, salvo)))
    if target := battle.units.get(answer):
        put(table, salvo.but(target=target.id))
        table.say(
            "salvo", f"The {salvo}: homing on {target}.", "ft.salvo", actor=salvo, target=target
        )
    else:
        table.say("salvo", f"The {salvo}: no ship found, and wasted.", "ft.salvo", actor=salvo)
        people.thin_out(table, salvo, 0, " in empty space", "board.torpedo")
        table.state = table.state.without_piece(salvo)
