"""Which ships a step stops for (ft.standing): those with a choice that their seat has kept."""

from collections.abc import Callable, Sequence

from app.engine.battle.standing_orders import initiative_is_left
from app.rulesets.full_thrust.combat import repairs
from app.rulesets.full_thrust.combat.batteries import batteries_of
from app.rulesets.full_thrust.combat.threats import Threat, hindrance, threats_to
from app.rulesets.full_thrust.movement import collisions
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship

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
    """The map moves its ships by itself. What they met on the way is rolled for first."""
    battle = index.battle
    if battle.terrain and any(collisions.due(battle)):
        return False
    by_hand = not ship.place or _pauses(battle, ship)
    return by_hand and battle.on_table(ship) and not ship.paper and ship.move is not None


def chooses_defence(index: ShipIndex, ship: Ship) -> bool:
    if ship.side not in index.sides_under_attack:
        return False
    return has_choice_of_defence(index.battle, ship, [*threats_to(index.battle, ship).values()])


def has_choice_of_defence(battle: Battle, ship: Ship, threats: Sequence[Threat]) -> bool:
    """Against one enemy that is coming for it, a PDS has nothing to be saved for."""
    if len(threats) != 1 or _pauses(battle, ship):
        return bool(threats)
    (threat,), batteries = threats, batteries_of(battle, ship)
    costly = (b for b in batteries if b.defence.worth and not hindrance(battle, ship, b, threat))
    return any(costly) or threat.attacker.side == ship.side or not threat.own


def chooses_repairs(index: ShipIndex, ship: Ship) -> bool:
    """With one system out, or parties enough for all, there is nothing to share out."""
    if not repairs.can_repair(index.battle, ship):
        return False
    jobs = len(repairs.broken(index.battle, ship))
    scarce = jobs > 1 and repairs.parties_of(ship) < jobs * repairs.MOST_PARTIES
    return scarce or _pauses(index.battle, ship)
