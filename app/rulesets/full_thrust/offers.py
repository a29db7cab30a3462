"""A sample of what can be done now. Each offer passes the very checks that its rule makes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice
from typing import TypeVar

from app.engine import geometry
from app.engine.geometry import Field, Place
from app.engine.initiative import RollInitiative
from app.engine.model import kept_list, memo, once_for, until_changed
from app.engine.muster import Start
from app.engine.plotting import Point
from app.engine.position import SETUP
from app.engine.questions import GAME
from app.engine.ruleset import Offer
from app.engine.turns import Done
from app.rulesets.full_thrust import (
    fighters,
    fire,
    hangars,
    helm,
    notation,
    pilot,
    repairs,
    salvos,
    sighting,
)
from app.rulesets.full_thrust.battle import Battle
from app.rulesets.full_thrust.boarding import crossing, people, teleporters
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.boarding.fight import Fight
from app.rulesets.full_thrust.craft import Group
from app.rulesets.full_thrust.designs import ARCS, GUNS
from app.rulesets.full_thrust.notation import read_order
from app.rulesets.full_thrust.orders import GiveOrder, Launching
from app.rulesets.full_thrust.rounds import contenders
from app.rulesets.full_thrust.settings import Settings
from app.rulesets.full_thrust.ships import Order, Ship
from app.rulesets.full_thrust.turns import FINISHED, lurking, on_turn

T = TypeVar("T")

MOST_DEEDS = 11
"""For one ship, to leave room for "done"."""


def offers(battle: Battle, busy: frozenset[str]) -> Iterator[Offer]:
    if battle.step == SETUP and len(contenders(battle)) >= 2:
        yield Offer("Start the game", "start", None, Start())
    if battle.step == "initiative" and GAME not in busy:
        yield Offer("Roll initiative", "initiative", None, RollInitiative())
    for actor in (*on_turn(battle, busy), *(s for s in lurking(battle) if s.id not in busy)):
        if isinstance(actor, Group):
            yield from (_engagements if battle.step == "allocate" else _flights)(battle, actor)
        elif battle.step in _DEEDS:
            yield from islice(_DEEDS[battle.step](battle, actor), MOST_DEEDS)
        if battle.step not in ("orders", "fights") and not actor.hidden:
            yield _done(actor)[battle.step]
    if battle.step != "fights":
        yield from _all_done(battle, busy)


@until_changed
def _done(actor: Ship | Group) -> dict[str, Offer]:
    command, who = Done(unit=actor.id), str(actor)
    return {
        step: Offer(f"{who} {words}", kind, actor.id, command)
        for step, (kind, words, _) in FINISHED.items()
    }


def _all_done(battle: Battle, busy: frozenset[str]) -> Iterator[Offer]:
    waiting = [each for each in battle.actors if each.activity == "waiting"]
    words = FINISHED[battle.step][2] if battle.step in FINISHED else "the rest go straight on"
    for side in battle.sides.values():
        ours = [each for each in waiting if each.side == side.id]
        engaged = {each.seat for each in ours if each.id in busy}
        if ours and not engaged:
            yield Offer(f"{side.name}: {words}", "done", None, Done(side=side.id))
        if sum(seat.side == side.id for seat in battle.seats.values()) > 1:
            for seat in dict.fromkeys(each.seat for each in ours if each.seat not in engaged):
                yield Offer(f"{battle.seats[seat].name}: {words}", "done", None, Done(seat=seat))


def _spread(battle: Battle, actor: Ship | Group, choices: Sequence[T]) -> list[T]:
    """Each ship starts from a different one, and from another each turn."""
    first = (sum(actor.id.encode()) + battle.round) % len(choices) if choices else 0
    return [*choices[first:], *choices[:first]]


def _order(ship: Ship, text: str) -> Offer:
    label = f"{ship}: {text or 'straight on'}"
    return Offer(label, "order", ship.id, GiveOrder(unit=ship.id, order=text))


@until_changed
def _manoeuvres(ship: Ship) -> list[Offer]:
    most = helm.most_turn(ship, 1)
    samples = ["", "+1", "-1", f"P{most}+{ship.thrust - most}", "S1"]
    if ship.vector:
        samples = ["", "MD1", f"TP2 MD{ship.thrust}", "TS1", "PR1"]
    return [
        _order(ship, text)
        for text in samples
        if not any(helm.objections(ship, read_order(text, ship.speed, ship.vector).order))
    ]


def _foes(battle: Battle, actor: Ship | Group) -> list[Place]:
    """Where the two nearest enemy ships would end up if they went straight on."""
    nearest = sighting.nearest_first(actor, (s for s in _enemies(battle, actor.side) if s.place))
    return [geometry.moved(s.place, s.speed, s.heading) for s in nearest[:2] if s.place]


def _approaches(battle: Battle, ship: Ship, start: Place) -> list[Offer]:
    return _closing(ship, start, battle.field, tuple(_foes(battle, ship)))


def _closing(ship: Ship, start: Place, field: Field, foes: tuple[Place, ...]) -> list[Offer]:
    """Those that stay on the table, if any do."""
    kept: dict[Hashable, list[Offer]] = memo(ship)
    if (field, foes) not in kept:
        middle = Place(x=field.width / 2, y=field.depth / 2)
        orders = [Order(), *(pilot.closing_on(ship, start, goal) for goal in foes or [middle])]
        safe = [o for o in orders if field.holds(helm.track(start, helm.plot(ship, o))[-1])]
        texts = dict.fromkeys(
            notation.helm(o) for o in safe or [pilot.closing_on(ship, start, middle)]
        )
        kept[field, foes] = [_order(ship, text) for text in texts]
    return kept[field, foes]


def _flights(battle: Battle, group: Group) -> Iterator[Offer]:
    """Toward the nearest enemies; or home, once it has nothing more to give."""
    carrier = battle.units.get(group.carrier)
    spent = not group.endurance or (group.is_shuttle and not group.aboard)
    goals = _foes(battle, group) if group.place else []
    if spent and carrier and carrier.place:
        goals = [geometry.moved(carrier.place, carrier.speed, carrier.heading)]
    for goal in goals if group.place else ():
        to = _step(battle, group, goal, fighters.allowance(battle, group))
        label = f"{group} flies to {to.x:g}, {to.y:g}"
        yield Offer(label, "move", group.id, fighters.Fly(unit=group.id, to=to))


def _step(battle: Battle, actor: Ship | Group, goal: Place, most: int) -> Point:
    """A point on the way, in round numbers, on the table and no farther than that."""
    assert actor.place
    end = geometry.toward(actor.place, battle.field.nearest_to(goal), most - 0.1)
    end = battle.field.nearest_to(Place(x=round(end.x, 1), y=round(end.y, 1)))
    return Point(x=end.x, y=end.y)


def _orders(battle: Battle, ship: Ship) -> Iterator[Offer]:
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


def _loads(free: people.Volunteers, room: int) -> list[tuple[int, int]]:
    """As many marines as will fit, half of them, and then crew to fill up."""
    marines = min(len(free.marines), room)
    loads = [(marines, 0), (marines // 2, 0), (marines, min(len(free.crew), room - marines))]
    return [load for load in dict.fromkeys(loads) if any(load)]


def _launches(battle: Battle, ship: Ship) -> Iterator[Offer]:
    for key, store in salvos.loaded_launchers(battle, ship):
        command = salvos.Launch(unit=ship.id, weapon=key, magazine=store)
        if ship.place:
            points = (
                _step(battle, ship, g, salvos.reach_of(ship, store)) for g in _foes(battle, ship)
            )
            aim = next((point for point in points if salvos.can_aim(ship, key, store, point)), None)
            if not (command := command.but(aim=aim)).aim:
                continue
        if not ship.systems[store].boarding:
            yield Offer(f"{ship} launches a salvo", "launch", ship.id, command)
            continue
        for marines, crew in _loads(
            people.volunteers(battle, ship, ship.side, True), BFS_IN_A_SALVO
        ):
            label = f"{ship} launches boarding torpedoes with {marines + crew}"
            yield Offer(label, "board", ship.id, command.but(marines=marines, crew=crew))


def _crossings(battle: Battle, ship: Ship) -> Iterator[Offer]:
    for source, target in islice(crossing.routes(battle, ship, only_pressing=True), 4):
        free = people.volunteers(battle, source, ship.side, target.side != ship.side)
        for marines, crew in _loads(free, min(99, len(free.everyone)))[:2]:
            command = crossing.Cross(
                unit=ship.id, source=source.id, target=target.id, marines=marines, crew=crew
            )
            yield Offer(
                f"{marines + crew} cross from {source} to {target}", "board", ship.id, command
            )


def _engagements(battle: Battle, group: Group) -> Iterator[Offer]:
    targets = _spread(battle, group, fighters.targets(battle, group))
    enemies = [each for each in targets if each.side != group.side]
    ships = [each for each in enemies if isinstance(each, Ship)][:3]
    for target in ships + [each for each in enemies if isinstance(each, Group)][:2]:
        kind = "board" if group.is_shuttle and isinstance(target, Ship) else "fire"
        command = fighters.Engage(unit=group.id, target=target.id)
        yield Offer(f"{group} goes for {target}", kind, group.id, command)
    if not group.place:
        command = fighters.Engage(unit=group.id, secondary=True)
        yield Offer(f"{group} makes a secondary move", "move", group.id, command)
    elif group.endurance > 1 and not ships:
        reach = fighters.ATTACK_RANGE + fighters.SECONDARY_MOVE - 1
        within_a_dash = (t for t in fighters.targets(battle, group, reach) if t.side != group.side)
        for target in sighting.nearest_first(group, within_a_dash)[:2]:
            to = _step(battle, group, target.place or group.place, fighters.SECONDARY_MOVE)
            if geometry.within(to.place, target.place, fighters.ATTACK_RANGE):
                command = fighters.Engage(unit=group.id, target=target.id, secondary=True, to=to)
                yield Offer(f"{group} dashes at {target}", "move", group.id, command)


def _bearings(battle: Battle, ship: Ship) -> list[fire.Bearing]:
    """The arc in which most weapons bear, in each range band that any of them reaches."""
    ready = ship.ready(*GUNS)
    arcs = [arc for arc in ARCS if arc != "A" or not fire.aft_is_blind(battle, ship)]
    arc = max(arcs, key=lambda arc: sum(arc in ship.systems[key].arcs for key in ready))
    bearing = [key for key in ready if arc in ship.systems[key].arcs]
    bands = fire.range_bands(ship, bearing) or {0.0: ""}
    return [fire.Bearing(far, arc) for far in bands] if bearing else []


@lru_cache(maxsize=128)
def _empty_table(settings: Settings, turn: int) -> Battle:
    """Kept offers are checked on this, so they can depend on no ship but those that they name."""
    return Battle(settings=settings, round=turn, seats={}, sides={})


@kept_list
def _aims(rules: Battle, ship: Ship) -> Iterator[tuple[fire.Bearing, list[str]]]:
    for bearing in _spread(rules, ship, _bearings(rules, ship)):
        yield bearing, fire.bearing_guns(rules, ship, bearing)


@kept_list
def _volleys(rules: Battle, ship: Ship, *targets: Ship) -> Iterator[Offer]:
    for target, (bearing, guns) in zip(targets, cycle(_aims(rules, ship))):
        command = fire.Fire(unit=ship.id, target=target.id, range=bearing.range, arc=bearing.arc)
        if ship.place and target.place:
            command, bearing = (
                command.but(range=None, arc=None),
                fire.known_bearing(rules, ship, target),
            )
            guns = fire.bearing_guns(rules, ship, bearing)
        needles = [key for key in guns if ship.systems[key].kind == "needle"]
        if len(guns) > len(needles):
            label = (
                f"{ship} fires all at {target}, within {bearing.range:.3g} MU, arc {bearing.arc}"
            )
            yield Offer(label, "fire", ship.id, command)
        if needles:
            shots = tuple(fire.Shot(weapon=key, system="drive") for key in needles)
            label = f"{ship} aims its needle beams at the drive of {target}"
            yield Offer(label, "fire", ship.id, command.but(shots=shots))


@once_for
def _enemies(battle: Battle, side: str) -> list[Ship]:
    return [ship for ship in battle.in_sight() if ship.side != side]


def _fire(battle: Battle, ship: Ship) -> Iterator[Offer]:
    if fire.can_fire(battle, ship):
        enemies = _spread(battle, ship, _enemies(battle, ship.side))
        targets = (each for each in enemies if not any(fire.target_objections(battle, ship, each)))
        if ship.place:
            targets = (each for each in sighting.nearest_first(ship, fire.targets(battle, ship)))
        rules = _empty_table(battle.settings, battle.round)
        yield from _volleys(rules, ship, *islice(targets, 3))
    if (ready := tuple(ship.ready("teleporter"))) and battle.in_command(ship):
        others = [each for each in battle.in_sight() if each.id != ship.id]
        others = [
            s for s in others if geometry.within(ship.place, s.place, teleporters.TELEPORTER_REACH)
        ]
        others.sort(key=lambda each: each.side == ship.side)
        links = (s for s in others if not any(teleporters.link_objections(battle, ship, s)))
        for target in islice(links, 4):
            link = teleporters.Teleport(unit=ship.id, target=target.id, teleporters=ready)
            yield Offer(f"{ship} links its teleporters to {target}", "board", ship.id, link)


def _fights(battle: Battle, ship: Ship) -> Iterator[Offer]:
    yield Offer(f"Fight a round aboard {ship}", "board", ship.id, Fight(unit=ship.id))
    if ship.people(ship.side, "crew") and repairs.broken(battle, ship):
        label = f"Fight a round aboard {ship}, with 1 crew on repairs"
        yield Offer(label, "board", ship.id, Fight(unit=ship.id, repairs=1))


def _repairs(battle: Battle, ship: Ship) -> Iterator[Offer]:
    yield Offer(f"{ship} makes its repairs", "repair", ship.id, repairs.Repair(unit=ship.id))


_DEEDS: dict[str, Callable[[Battle, Ship], Iterator[Offer]]] = {
    "orders": _orders,
    "salvos": _launches,
    "allocate": _crossings,
    "fire": _fire,
    "fights": _fights,
    "repairs": _repairs,
}
