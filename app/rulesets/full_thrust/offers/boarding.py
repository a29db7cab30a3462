"""Boarders' crossings, and the fights aboard a ship."""

from collections.abc import Iterator

from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.rulesets.full_thrust.boarding import crossing, people
from app.rulesets.full_thrust.boarding.fight import Fight
from app.rulesets.full_thrust.combat import repairs
from app.rulesets.full_thrust.offers.sampling import (
    loads,
)
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship


def has_reason_to_cross(index: ShipIndex, ship: Ship) -> bool:
    return index.battle.settings.boarding and any(index.crossings.routes(ship, only_pressing=True))


def crossings(index: ShipIndex, ship: Ship, take: Take) -> Iterator[Offer]:
    for route in take(index.crossings.routes(ship, only_pressing=True), 4):
        yield from take(parties(index.battle, ship, route), 2)


def parties(battle: Battle, ship: Ship, route: crossing.Route) -> Iterator[Offer]:
    source, target = route
    free = people.volunteers(battle, source, ship.side, target.side != ship.side)
    for marines, crew in loads(free, min(99, len(free.everyone))):
        command = crossing.Cross(
            unit=ship.id, source=source.id, target=target.id, marines=marines, crew=crew
        )
        yield Offer(f"{marines + crew} cross from {source} to {target}", "board", ship.id, command)


def has_fight(index: ShipIndex, ship: Ship) -> bool:
    return index.battle.fighting_aboard(ship)


def fights(index: ShipIndex, ship: Ship, take: Take) -> Iterator[Offer]:
    yield Offer(f"Fight a round aboard {ship}", "board", ship.id, Fight(unit=ship.id))
    crew = len(ship.people(ship.side, "crew")) if repairs.broken(index.battle, ship) else 0
    for spared in take(range(1, crew + 1), 1):
        label = f"Fight a round aboard {ship}, with {spared} crew on repairs"
        yield Offer(label, "board", ship.id, Fight(unit=ship.id, repairs=spared))
