"""A ship's repairs."""

from collections.abc import Iterator

from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.rulesets.full_thrust.combat import repairs
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.ships import Ship


def repair_plans(index: ShipIndex, ship: Ship, take: Take) -> Iterator[Offer]:
    yield Offer(f"{ship} makes its repairs", "repair", ship.id, repairs.Repair(unit=ship.id))
    for key in take(repairs.broken(index.battle, ship), 0):
        parties = {key: min(repairs.parties_of(ship), repairs.MOST_PARTIES)}
        command = repairs.Repair(unit=ship.id, parties=parties)
        yield Offer(f"{ship} repairs only {ship.systems[key].name}", "repair", ship.id, command)
