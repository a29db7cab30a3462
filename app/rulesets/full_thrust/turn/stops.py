"""Which ships a step stops for (ft.standing): those with a choice that their seat has kept."""

from collections.abc import Callable

from app.engine.battle.standing_orders import initiative_is_left
from app.rulesets.full_thrust.combat import point_defence, repairs
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.registry import DEFENCES

Test = Callable[[ShipIndex, Ship], object]


def unless_left(order: str, test: Test) -> Test:
    """The test, but false for the ships of a seat that has given that standing order."""
    return lambda index, ship: (
        order not in index.battle.seats[ship.seat].standing and test(index, ship)
    )


def rolls_initiative(battle: Battle) -> bool:
    """Only while some ship takes orders, or turn would follow turn with nobody to stop them."""
    return initiative_is_left(battle) and any(
        battle.in_command(ship) and not ship.paper for ship in battle.in_sight()
    )


def _pauses(battle: Battle, ship: Ship) -> bool:
    return "pause" in battle.seats[ship.seat].standing


def has_to_move(index: ShipIndex, ship: Ship) -> bool:
    """The map moves its ships by itself."""
    battle = index.battle
    by_hand = not ship.place or _pauses(battle, ship)
    return by_hand and battle.on_table(ship) and not ship.paper and ship.move is not None


def chooses_defence(index: ShipIndex, ship: Ship) -> bool:
    """Against one enemy that is coming for it, a PDS has nothing to be saved for."""
    attackers = point_defence.in_reach(index.battle, ship)
    if len(attackers) != 1 or _pauses(index.battle, ship):
        return bool(attackers)
    costly = any(point_defence.defenders(ship, pool) for pool in DEFENCES if pool != "pds")
    return costly or attackers[0].side == ship.side or attackers[0].target != ship.id


def chooses_repairs(index: ShipIndex, ship: Ship) -> bool:
    """With one system out, or parties enough for all, there is nothing to share out."""
    if not repairs.can_repair(index.battle, ship):
        return False
    jobs = len(repairs.broken(index.battle, ship))
    scarce = jobs > 1 and repairs.parties_of(ship) < jobs * repairs.MOST_PARTIES
    return scarce or _pauses(index.battle, ship)
