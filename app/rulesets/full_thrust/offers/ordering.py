"""A ship's orders."""

from collections.abc import Iterable, Iterator
from itertools import chain

from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.movement import (
    hazards,
    manoeuvres,
    mounts,
    notation,
    path_finder,
    special,
    stance,
)
from app.rulesets.full_thrust.movement.orders import GiveOrder, Launching
from app.rulesets.full_thrust.offers.sampling import (
    nearest_foes,
)
from app.rulesets.full_thrust.offers.ship_index import ShipIndex
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.orders import Burn, Order
from app.rulesets.full_thrust.state.ships import Ship


def needs_order(index: ShipIndex, ship: Ship) -> bool:
    return index.battle.in_command(ship) and not ship.paper


def orders(index: ShipIndex, ship: Ship, take: Take) -> Iterator[Offer]:
    likely = _approaches(index, ship, ship.place, take) if ship.place else _usual(ship)
    likely = [""] if ship.jumping else likely
    others = map(notation.helm, chain(path_finder.legal_orders(ship), _pushes(ship)))
    for text in chain(likely, take(others, 0)):
        label = f"{ship}: {text or 'straight on'}"
        label = ". ".join([label, *_warnings(index.battle, ship, text)])
        yield Offer(label, "order", ship.id, GiveOrder(unit=ship.id, order=text))
    steady = _steady_orders(index, ship, take)
    doomed = hazards.collides(index.battle.terrain.values(), ship, Order())
    yield from take(steady, 0) if doomed else steady


def _warnings(battle: Battle, ship: Ship, text: str) -> Iterable[str]:
    if not (battle.terrain and ship.place):
        return ()
    order = notation.read_order(text, ship.speed, ship.vector).order
    return hazards.warnings(battle.terrain.values(), ship, manoeuvres.plot(ship, order))


def _steady_orders(index: ShipIndex, ship: Ship, take: Take) -> Iterator[Offer]:
    """Those that go straight on, and do something besides."""
    for name in stance.open_to(ship):
        command = GiveOrder(unit=ship.id).but(**{name: True})
        yield Offer(f"{ship}: {stance.LABELS[name].lower()}", "order", ship.id, command)
    for key, system in mounts.movable(ship):
        other = (each for each in mounts.positions(system) if each != mounts.position(system))
        for wanted in take(other, 1):
            command = GiveOrder(unit=ship.id, mounts={key: wanted})
            yield Offer(f"{ship}: {system.record.name} to {wanted}", "order", ship.id, command)
    yield from _hangar_orders(index.battle, ship, take)
    yield from take(_special_moves(index.battle, ship), 3 if ship.rows_lost > 1 else 0)


def _special_moves(battle: Battle, ship: Ship) -> Iterator[Offer]:
    """They are offered only to a ship that is badly hurt."""
    plain = GiveOrder(unit=ship.id)
    if not any(manoeuvres.objections(ship, Order(roll=True))):
        yield Offer(f"{ship} rolls", "order", ship.id, plain.but(roll=True))
    if ship.working("ftl") and not ship.jumping:
        yield Offer(f"{ship} makes ready to jump", "order", ship.id, plain.but(ftl=True))
    for target in special.rammable(battle, ship):
        ahead = Order()
        if ship.place and target.place:
            ahead = path_finder.closing_on(ship, ship.place, target.place)
        if hazards.collides(battle.terrain.values(), ship, ahead):
            continue
        command = plain.but(order=notation.helm(ahead), ram=target.id)
        yield Offer(f"{ship} rams {target}", "order", ship.id, command)


def _usual(ship: Ship) -> Iterator[str]:
    most = manoeuvres.most_turn(ship, 1)
    samples = ["", "+1", "-1", f"P{most}+{ship.thrust - most}", "S1"]
    if ship.vector:
        samples = ["", "MD1", f"TP2 MD{ship.thrust}", "TS1", "PR1"]
    for text in samples:
        order = notation.read_order(text, ship.speed, ship.vector).order
        if not any(manoeuvres.objections(ship, order)):
            yield text


def _pushes(ship: Ship) -> Iterator[Order]:
    for thruster in manoeuvres.PUSHES if ship.vector else ():
        for amount in range(1, ship.thrust + 1):
            order = Order(burns=(Burn(thruster=thruster, amount=amount),))
            if not any(manoeuvres.objections(ship, order)):
                yield order


def _approaches(index: ShipIndex, ship: Ship, start: Place, take: Take) -> Iterable[str]:
    """Those that stay on the table and clear of solid bodies, if any do."""
    field = index.battle.field
    middle = Place(x=field.width / 2, y=field.depth / 2)
    goals = list(take(nearest_foes(index, ship), 2)) or [middle]
    tried = [Order(), *(path_finder.closing_on(ship, start, goal) for goal in goals)]
    safe = [o for o in tried if field.holds(manoeuvres.track(start, manoeuvres.plot(ship, o))[-1])]
    found, pieces = safe or [path_finder.closing_on(ship, start, middle)], index.battle.terrain
    clear = [order for order in found if not hazards.collides(pieces.values(), ship, order)]
    if len(clear) < len(found):
        clear += path_finder.clear_of(pieces.values(), field, ship, start, goals[0])[:1]
    return dict.fromkeys(map(notation.helm, clear or found))


def _hangar_orders(battle: Battle, ship: Ship, take: Take) -> Iterator[Offer]:
    ready, launches = hangars.ready_groups(battle, ship), []
    marines = len(people.volunteers(battle, ship, ship.side, True).marines) if ready else 0
    for group in ready:
        load = min(marines, group.craft) if group.is_shuttle else 0
        launches.append(Launching(group=group.id, marines=load))
        marines -= load
    if len(ready) > 1:
        command = GiveOrder(unit=ship.id, launch=tuple(launches))
        yield Offer(f"{ship} launches its groups", "launch", ship.id, command)
    for group, launch in take(zip(ready, launches, strict=True), 1):
        command = GiveOrder(unit=ship.id, launch=(launch,))
        yield Offer(f"{ship} launches {group.name}", "launch", ship.id, command)
    if hangars.can_recover(battle, ship):
        yield Offer(f"{ship} recovers", "order", ship.id, GiveOrder(unit=ship.id, recover=True))
