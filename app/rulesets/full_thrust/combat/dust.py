"""Fire into or out of a dust cloud (ft.cloud)."""

from app.engine.actions.dice import Modifier
from app.engine.battle.plotting import measured_cloud
from app.engine.battle.terrain import of_kind
from app.engine.space.markers import Marker
from app.rulesets.full_thrust.state.battle import Battle, BattleTable
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6

LOCKS_ON = 4
CHANCE_TO_LOCK_ON = (7 - LOCKS_ON) / 6


def by_the_map(battle: Battle, firer: Marker, target: Marker) -> bool | None:
    """Whether either is in a cloud. None where only the table can say."""
    if not (firer.place and target.place):
        return None
    ends = firer.place, target.place
    return any(cloud.holds(end) for cloud in of_kind(battle, "cloud") for end in ends)


def hinders(table: BattleTable, said: bool | None, firer: Marker, target: Marker) -> bool:
    return measured_cloud(table, said, by_the_map(table.state, firer, target))


def locks_on(table: BattleTable, ship: Ship, target: Ship) -> bool:
    dice = d6("ft.cloud", ship.id, ship.seat, "lock", "Lock on through the dust")
    needs = Modifier(amount=LOCKS_ON, reason="locks on with")
    found = table.roll(dice.but(target=needs, success="lock"))
    text = f"{ship} {'locks on to' if found else 'cannot find'} {target} in the dust."
    detail = "" if found else "Its weapons are unfired, and may try another target."
    table.say("terrain", text, "ft.cloud", actor=ship, target=target, detail=detail)
    return bool(found)
