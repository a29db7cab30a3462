"""A ship's salvos."""

from collections.abc import Iterable, Iterator

from app.engine.battle.plotting import Point
from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.offers.sampling import (
    MOST_OFFERED,
    loads,
    nearest_foes,
    way_point,
)
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.ordnance import named_targets, salvos
from app.rulesets.full_thrust.state.craft import ordnance_in
from app.rulesets.full_thrust.state.ships import Ship


def can_launch(index: ShipIndex, ship: Ship) -> bool:
    return any(salvos.loaded_launchers(index.battle, ship))


def launches(index: ShipIndex, ship: Ship, take: Take) -> Iterable[Offer]:
    """The same for one with a secret order to jump or to shroud, or they would give it away."""
    return take(_launches(index, ship, take), MOST_OFFERED)


def _launches(index: ShipIndex, ship: Ship, take: Take) -> Iterator[Offer]:
    may_forgo = any(system.kind in ("ftl", "shroud") for system in ship.systems.values())
    for key, store in salvos.loaded_launchers(index.battle, ship):
        kind = ordnance_in(ship.systems[store])
        launch = salvos.Launch(unit=ship.id, weapon=key, if_able=may_forgo)
        if kind.to_hit:
            for target in take(named_targets.targets(index.battle, ship, ship.systems[key]), 2):
                command = launch.but(target=target.id)
                yield Offer(f"{ship} fires {kind.name} at {target}", "launch", ship.id, command)
            continue
        for aim in take(_aims(index, ship, key, store, take), 1):
            command = launch.but(magazine=store, aim=aim)
            if not ship.systems[store].boarding:
                label = f"{ship} launches {kind.one}"
                yield Offer(label, "launch", ship.id, command)
                if kind.may_burst_at_mark:
                    label += " to burst at its mark"
                    yield Offer(label, "launch", ship.id, command.but(at_mark=True))
                continue
            free = people.volunteers(index.battle, ship, ship.side, True)
            for marines, crew in loads(free, BFS_IN_A_SALVO):
                label = f"{ship} launches boarding torpedoes with {marines + crew}"
                yield Offer(label, "board", ship.id, command.but(marines=marines, crew=crew))


def _aims(index: ShipIndex, ship: Ship, key: str, store: str, take: Take) -> Iterator[Point | None]:
    """Toward each enemy. By tape, the player puts the marker down."""
    if not ship.place:
        yield None
        return
    for goal in take(nearest_foes(index, ship), 2):
        point = way_point(index.battle, ship, goal, salvos.reach_of(ship, store))
        if salvos.can_aim(index.battle, ship, key, store, point):
            yield point
