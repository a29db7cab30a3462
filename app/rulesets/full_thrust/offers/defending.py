"""A ship's point defence."""

from collections.abc import Iterable, Iterator

from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.rulesets.full_thrust.combat.batteries import batteries_of
from app.rulesets.full_thrust.combat.point_defence import assignment
from app.rulesets.full_thrust.combat.threats import guard_objections, threats_to
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Guard


def assignments(index: ShipIndex, ship: Ship, take: Take) -> Iterable[Offer]:
    """None is offered, since the app has already shared the point defence out."""
    return take(_all_at_one(index.battle, ship), 0)


def _all_at_one(battle: Battle, ship: Ship) -> Iterator[Offer]:
    threats = threats_to(battle, ship)
    for key, threat in threats.items():
        guards: dict[str, Guard] = {}
        for battery in batteries_of(battle, ship):
            for _ in battery.shots:
                more = battery.one_more(guards, key)
                guards = guards if any(guard_objections(battle, ship, more, threats)) else more
        label = f"{ship} puts all its point defence on {threat.attacker}"
        yield Offer(label, "fire", ship.id, assignment(ship, guards))
