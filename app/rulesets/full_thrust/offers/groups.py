"""A group's moves and attacks."""

from collections.abc import Iterator
from itertools import chain

from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.offers.sampling import nearest_foes, spread, way_point
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship


def can_fly(index: ShipIndex, group: Group) -> bool:
    return index.battle.in_flight(group)


def flights(index: ShipIndex, group: Group, take: Take) -> Iterator[Offer]:
    """Toward the nearest enemies; or home, once it has nothing more to give."""
    battle = index.battle
    if not group.place:
        return
    carrier, home = battle.units.get(group.carrier), []
    if carrier and carrier.place:
        home.append(geometry.moved(carrier.place, carrier.speed, carrier.heading))
    spent = home and (not group.endurance or (group.is_shuttle and not group.aboard))
    foes = take(nearest_foes(index, group), 0 if spent else 2)
    for goal in chain(foes, take(home, 1 if spent else 0)):
        to = way_point(battle, group, goal, fighters.allowance(battle, group))
        label = f"{group} flies to {to.x:g}, {to.y:g}"
        yield Offer(label, "move", group.id, fighters.Fly(unit=group.id, to=to))


def can_engage(index: ShipIndex, group: Group) -> bool:
    return fighters.could_engage(index.battle, group)


def engagements(index: ShipIndex, group: Group, take: Take) -> Iterator[Offer]:
    targets = spread(index.battle, group, fighters.targets(index.battle, group))
    ships = [each for each in targets if isinstance(each, Ship) and each.side != group.side]
    groups = (each for each in targets if isinstance(each, Group))
    friends = (each for each in targets if each.side == group.side)
    for target in (*take(ships, 3), *take(groups, 2), *take(friends, 0)):
        kind = "board" if group.is_shuttle and isinstance(target, Ship) else "fire"
        command = fighters.Engage(unit=group.id, target=target.id)
        yield Offer(f"{group} goes for {target}", kind, group.id, command)
    if not group.place:
        command = fighters.Engage(unit=group.id, secondary=True)
        yield Offer(f"{group} makes a secondary move", "move", group.id, command)
    elif group.endurance > 1:
        yield from take(_dashes(index.battle, group, group.place, take), 0 if ships else 2)


def _dashes(battle: Battle, group: Group, start: Place, take: Take) -> Iterator[Offer]:
    reach = fighters.ATTACK_RANGE + fighters.SECONDARY_MOVE - 1
    enemies = (each for each in fighters.targets(battle, group, reach) if each.side != group.side)
    for target in take(measuring.nearest_first(group, enemies), 2):
        to = way_point(battle, group, target.place or start, fighters.SECONDARY_MOVE)
        if geometry.within(to.place, target.place, fighters.ATTACK_RANGE):
            command = fighters.Engage(unit=group.id, target=target.id, secondary=True, to=to)
            yield Offer(f"{group} dashes at {target}", "move", group.id, command)
