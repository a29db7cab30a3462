"""Offers of orders, and of groups' moves."""

from collections.abc import Hashable, Iterator

from app.engine.core.model import memo, until_changed
from app.engine.ruleset import Offer
from app.engine.space import geometry
from app.engine.space.geometry import Field, Place
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.craft import fighters, hangars
from app.rulesets.full_thrust.movement import manoeuvres, notation, path_finder
from app.rulesets.full_thrust.movement.notation import read_order
from app.rulesets.full_thrust.movement.orders import GiveOrder, Launching
from app.rulesets.full_thrust.offers.sampling import nearest_foes, way_point
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Order, Ship


def _order(ship: Ship, text: str) -> Offer:
    label = f"{ship}: {text or 'straight on'}"
    return Offer(label, "order", ship.id, GiveOrder(unit=ship.id, order=text))


@until_changed
def _manoeuvres(ship: Ship) -> list[Offer]:
    most = manoeuvres.most_turn(ship, 1)
    samples = ["", "+1", "-1", f"P{most}+{ship.thrust - most}", "S1"]
    if ship.vector:
        samples = ["", "MD1", f"TP2 MD{ship.thrust}", "TS1", "PR1"]
    return [
        _order(ship, text)
        for text in samples
        if not any(manoeuvres.objections(ship, read_order(text, ship.speed, ship.vector).order))
    ]


def _approaches(battle: Battle, ship: Ship, start: Place) -> list[Offer]:
    return _closing(ship, start, battle.field, tuple(nearest_foes(battle, ship)))


def _closing(ship: Ship, start: Place, field: Field, foes: tuple[Place, ...]) -> list[Offer]:
    """Those that stay on the table, if any do."""
    kept: dict[Hashable, list[Offer]] = memo(ship)
    if (field, foes) not in kept:
        middle = Place(x=field.width / 2, y=field.depth / 2)
        orders = [
            Order(),
            *(path_finder.closing_on(ship, start, goal) for goal in foes or [middle]),
        ]
        safe = [
            o for o in orders if field.holds(manoeuvres.track(start, manoeuvres.plot(ship, o))[-1])
        ]
        texts = dict.fromkeys(
            notation.helm(o) for o in safe or [path_finder.closing_on(ship, start, middle)]
        )
        kept[field, foes] = [_order(ship, text) for text in texts]
    return kept[field, foes]


def flights(battle: Battle, group: Group) -> Iterator[Offer]:
    """Toward the nearest enemies; or home, once it has nothing more to give."""
    carrier = battle.units.get(group.carrier)
    spent = not group.endurance or (group.is_shuttle and not group.aboard)
    goals = nearest_foes(battle, group) if group.place else []
    if spent and carrier and carrier.place:
        goals = [geometry.moved(carrier.place, carrier.speed, carrier.heading)]
    for goal in goals if group.place else ():
        to = way_point(battle, group, goal, fighters.allowance(battle, group))
        label = f"{group} flies to {to.x:g}, {to.y:g}"
        yield Offer(label, "move", group.id, fighters.Fly(unit=group.id, to=to))


def order_offers(battle: Battle, ship: Ship) -> Iterator[Offer]:
    yield from _approaches(battle, ship, ship.place) if ship.place else _manoeuvres(ship)
    ready, launches = hangars.ready_groups(battle, ship), []
    marines = len(people.volunteers(battle, ship, ship.side, True).marines) if ready else 0
    for group in ready:
        load = min(marines, group.craft) * group.is_shuttle
        launches.append(Launching(group=group.id, marines=load))
        marines -= load
    for launch in dict.fromkeys(filter(None, (tuple(launches), tuple(launches[:1])))):
        label = f"{ship} launches {'its groups' if launch[1:] else ready[0].name}"
        yield Offer(label, "launch", ship.id, GiveOrder(unit=ship.id, launch=launch))
    if hangars.can_recover(battle, ship):
        yield Offer(f"{ship} recovers", "order", ship.id, GiveOrder(unit=ship.id, recover=True))
