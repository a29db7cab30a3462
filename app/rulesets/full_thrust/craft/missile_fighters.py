"""The one salvo that a group of missile fighters carries (ft.fighter-types)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.battle.plotting import Point
from app.engine.battle.terrain import aim_objections
from app.engine.core.refusals import Gone, Malformed
from app.engine.space.geometry import within
from app.rulesets.full_thrust.ordnance.salvos import new_salvo
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.turn.activation import Plan, require_turn

REACH = 12


class LaunchMissiles(Plan):
    """On the map it needs an `aim` point."""

    type: Literal["launch_missiles"] = "launch_missiles"
    aim: Point | None = None


def is_loaded(battle: Battle, group: Group) -> bool:
    return battle.in_flight(group) and group.role.launches_salvo and not group.torpedoes_spent


def objections(battle: Battle, group: Group) -> Iterator[str]:
    if group.torpedoes_spent:
        yield f"{group} has launched its missiles."
    if not group.endurance:
        yield f"That takes 1 endurance, and {group} has 0."
    enemies = (ship for ship in battle.in_sight() if ship.side != group.side)
    if not any(within(group.place, ship.place, REACH) for ship in enemies):
        yield f"No enemy ship is within {REACH} MU of {group}."


def can_launch(battle: Battle, group: Group) -> bool:
    return is_loaded(battle, group) and not any(objections(battle, group))


def launch_missiles(table: BattleTable, command: LaunchMissiles) -> None:
    battle, group = table.state, table.state.group(command.unit)
    if not group.role.launches_salvo:
        raise Malformed(f"{group} carries no salvo.")
    if not battle.in_flight(group):
        raise Gone(f"{group} is not in flight.")
    require_turn(table, group, "salvos", "launch when salvos launch, before ships move")
    table.heed(objections(battle, group))
    aim = command.aim.place if command.aim and group.place else None
    if group.place and not aim:
        raise Malformed("A salvo needs an aim point. Tap the map, or type its position.")
    table.require(within(group.place, aim, REACH), f"The aim point must be within {REACH} MU.")
    table.heed(aim_objections(battle, group, aim))
    salvo = new_salvo(table, group, aim, REACH, short=group.type.size - group.craft)
    spent = group.but(torpedoes_spent=True, in_combat=True, endurance=max(0, group.endurance - 1))
    put(table, spent.but(activity="done") if battle.step == "salvos" else spent)
    table.say(
        "launch",
        f"{group} launches {salvo}.",
        group.role.rule,
        "ft.salvo",
        actor=group,
        target=salvo,
        detail="" if aim else f"Mark its aim point within {REACH} MU.",
    )
