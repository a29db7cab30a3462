"""A group's moves and attacks."""

from collections.abc import Iterator
from itertools import chain

from app.engine.battle.plotting import Point
from app.engine.battle.steps import Take
from app.engine.battle.terrain import in_the_way
from app.engine.core.commands import Offer
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.craft import escorts, fighters, flying, interception, missile_fighters
from app.rulesets.full_thrust.offers.sampling import nearest_foes, spread, way_point
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship


def in_flight(index: ShipIndex, group: Group) -> bool:
    return index.battle.in_flight(group)


def can_fly(index: ShipIndex, group: Group) -> bool:
    return flying.is_due(index.battle, group)


def flights(index: ShipIndex, group: Group, take: Take) -> Iterator[Offer]:
    battle = index.battle
    if group.place:
        yield from _moves(index, group, take)
    elif ship := battle.escorted(group):
        yield Offer(f"{group} leaves {ship}", "move", group.id, flying.Fly(unit=group.id))
    if not (group.place or any(flying.dash_objections(group))):
        command = flying.Fly(unit=group.id, secondary=True)
        yield Offer(f"{group} moves, and makes its secondary move", "move", group.id, command)
    for ship in take(escorts.could_join(battle, group), 0 if group.place else 1):
        escort = escorts.Escort(unit=group.id, target=ship.id)
        yield Offer(f"{group} escorts {ship}", "move", group.id, escort)


def _toward(battle: Battle, group: Group, goal: Place, most: int) -> Point:
    to = way_point(battle, group, goal, most)
    if any(flying.terrain_objections(battle, group, to.place, most)):
        end = flying.as_far_as(battle, group, to.place, most)
        return Point(x=end.x, y=end.y)
    return to


def _moves(index: ShipIndex, group: Group, take: Take) -> Iterator[Offer]:
    """Toward the nearest enemies; or home, once it has nothing more to give."""
    battle, most = index.battle, flying.allowance(index.battle, group)
    carrier, home = battle.units.get(group.carrier), []
    if carrier and carrier.place:
        home.append(geometry.moved(carrier.place, carrier.speed, carrier.heading))
    spent = home and (not group.endurance or (group.is_shuttle and not group.aboard))
    foes = take(nearest_foes(index, group), 0 if spent else 2)
    for goal in chain(foes, take(home, 1 if spent else 0)):
        to = _toward(battle, group, goal, most)
        label = f"{group} flies to {to.x:g}, {to.y:g}"
        yield Offer(label, "move", group.id, flying.Fly(unit=group.id, to=to))
        farther = _toward(battle, group, goal, most + flying.SECONDARY_MOVE)
        if farther != to and not any(flying.dash_objections(group)):
            command = flying.Fly(unit=group.id, to=farther, secondary=True)
            yield Offer(
                f"{group} dashes to {farther.x:g}, {farther.y:g}", "move", group.id, command
            )


def is_loaded(index: ShipIndex, group: Group) -> bool:
    return missile_fighters.is_loaded(index.battle, group)


def can_launch(index: ShipIndex, group: Group) -> bool:
    return missile_fighters.can_launch(index.battle, group)


def launches(index: ShipIndex, group: Group, take: Take) -> Iterator[Offer]:
    goals = take(nearest_foes(index, group), 2) if group.place else ()
    aims = [way_point(index.battle, group, goal, missile_fighters.REACH) for goal in goals]
    aims = [aim for aim in aims if not in_the_way(index.battle, group.place, aim.place)]
    for aim in aims if group.place else [None]:
        command = missile_fighters.LaunchMissiles(unit=group.id, aim=aim)
        yield Offer(f"{group} launches its salvo", "launch", group.id, command)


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
    for ship in take(ships if group.attack.one_shot else (), 0):
        command = fighters.Engage(unit=group.id, target=ship.id, guns_only=True)
        yield Offer(f"{group} goes for {ship} with its guns", "fire", group.id, command)
    for salvo in take(interception.quarries(index.battle, group), 1):
        command = fighters.Engage(unit=group.id, target=salvo.id)
        yield Offer(f"{group} goes for the {salvo}", "fire", group.id, command)
    if not fighters.may_dash(group):
        return
    if not group.place:
        command = fighters.Engage(unit=group.id, secondary=True)
        yield Offer(f"{group} makes a secondary move", "move", group.id, command)
    else:
        yield from take(_dashes(index.battle, group, group.place, take), 0 if ships else 2)


def _dashes(battle: Battle, group: Group, start: Place, take: Take) -> Iterator[Offer]:
    reach = fighters.ATTACK_RANGE + flying.SECONDARY_MOVE - 1
    afforded = fighters.targets(battle, group.but(endurance=group.endurance - 1), reach)
    enemies = (each for each in afforded if each.side != group.side)
    for target in take(measuring.nearest_first(group, enemies), 2):
        to = _toward(battle, group, target.place or start, flying.SECONDARY_MOVE)
        near = geometry.within(to.place, target.place, fighters.ATTACK_RANGE)
        if near and not in_the_way(battle, to.place, target.place):
            command = fighters.Engage(unit=group.id, target=target.id, secondary=True, to=to)
            yield Offer(f"{group} dashes at {target}", "move", group.id, command)
