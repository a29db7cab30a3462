"""Groups that keep station on a ship, and stand between it and other groups (ft.escort)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.core.input_types import Id
from app.engine.core.words import listed
from app.engine.space.geometry import within
from app.rulesets.full_thrust.craft import flying
from app.rulesets.full_thrust.secrecy import sighted
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import Plan


class Escort(Plan):
    """As its move, a group joins a friendly ship."""

    type: Literal["escort"] = "escort"
    target: Id


def objections(battle: Battle, group: Group, ship: Ship) -> Iterator[str]:
    if group.is_shuttle:
        yield f"{group.type.record.name.capitalize()} cannot escort a ship."
    if ship.side != group.side or not battle.on_table(ship):
        yield f"{ship} is not a friend on the table."
    if not within(group.place, ship.place, most := flying.allowance(battle, group)):
        yield f"{group} can move only {most} MU, and {ship} is farther."
    else:
        yield from flying.terrain_objections(battle, group, ship.place, most)


def could_join(battle: Battle, group: Group) -> list[Ship]:
    """Its carrier comes first."""
    others = (ship for ship in battle.in_sight() if ship.id != group.escorting)
    near = (ship for ship in others if not any(objections(battle, group, ship)))
    return sorted(near, key=lambda ship: ship.id != group.carrier)


def _beside(group: Group, ship: Ship) -> Group:
    if not (group.place and ship.place):
        return group
    return group.but(place=ship.place, trail=(group.place,))


def escort(table: BattleTable, command: Escort) -> None:
    group = table.state.group(command.unit)
    flying.require_its_move(table, group)
    ship = sighted(table, command.target)
    table.heed(objections(table.state, group, ship))
    flying.end_move(table, _beside(group, ship).but(escorting=ship.id))
    detail = "" if group.place else "Put it beside the ship, and move the two together."
    text = f"{group} escorts {ship}."
    table.say("engage", text, "ft.escort", actor=group, detail=detail)


def keep_station(table: BattleTable) -> None:
    """Once ships have moved. A group whose ship has gone, or is hidden, stays where it was."""
    for group in (each for each in table.state.groups.values() if each.escorting):
        ship = table.state.escorted(group)
        put(table, _beside(group, ship) if ship else group.but(escorting=None))


def attack_objections(battle: Battle, group: Group, ship: Ship) -> Iterator[str]:
    escorts = (each for each in battle.groups.values() if each.escorting == ship.id)
    others = [each for each in battle.groups.values() if each.id != group.id]
    free = [
        escort
        for escort in escorts
        if battle.escorted(escort) and all(each.target != escort.id for each in others)
    ]
    if free and ship.side != group.side:
        yield f"{ship} is escorted. Another group must first take on {listed(free)}."
