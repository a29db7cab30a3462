"""A sample of what can be done now. Each offer passes the very checks that its rule makes."""

from collections.abc import Callable, Iterator
from itertools import islice

from app.engine.battle.initiative import RollInitiative
from app.engine.battle.setup import Start
from app.engine.battle.turns import Done
from app.engine.core.commands import GAME
from app.engine.core.model import until_changed
from app.engine.core.position import SETUP
from app.engine.ruleset import Offer
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import crossing, people
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.boarding.fight import Fight
from app.rulesets.full_thrust.combat import measuring, repairs
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.offers.firing import shots
from app.rulesets.full_thrust.offers.moving import flights, order_offers
from app.rulesets.full_thrust.offers.sampling import nearest_foes, spread, way_point
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import FINISHED, lurking, on_turn
from app.rulesets.full_thrust.turn.rounds import contenders

MOST_DEEDS = 11
"""For one ship, to leave room for "done"."""


def offers(battle: Battle, busy: frozenset[str]) -> Iterator[Offer]:
    if battle.step == SETUP and len(contenders(battle)) >= 2:
        yield Offer("Start the game", "start", None, Start())
    if battle.step == "initiative" and GAME not in busy:
        yield Offer("Roll initiative", "initiative", None, RollInitiative())
    for actor in (*on_turn(battle, busy), *(s for s in lurking(battle) if s.id not in busy)):
        if isinstance(actor, Group):
            yield from (_engagements if battle.step == "allocate" else flights)(battle, actor)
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
                way_point(battle, ship, g, salvos.reach_of(ship, store))
                for g in nearest_foes(battle, ship)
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
    targets = spread(battle, group, fighters.targets(battle, group))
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
        for target in measuring.nearest_first(group, within_a_dash)[:2]:
            to = way_point(battle, group, target.place or group.place, fighters.SECONDARY_MOVE)
            if geometry.within(to.place, target.place, fighters.ATTACK_RANGE):
                command = fighters.Engage(unit=group.id, target=target.id, secondary=True, to=to)
                yield Offer(f"{group} dashes at {target}", "move", group.id, command)


def _fights(battle: Battle, ship: Ship) -> Iterator[Offer]:
    yield Offer(f"Fight a round aboard {ship}", "board", ship.id, Fight(unit=ship.id))
    if ship.people(ship.side, "crew") and repairs.broken(battle, ship):
        label = f"Fight a round aboard {ship}, with 1 crew on repairs"
        yield Offer(label, "board", ship.id, Fight(unit=ship.id, repairs=1))


def _repairs(battle: Battle, ship: Ship) -> Iterator[Offer]:
    yield Offer(f"{ship} makes its repairs", "repair", ship.id, repairs.Repair(unit=ship.id))


_DEEDS: dict[str, Callable[[Battle, Ship], Iterator[Offer]]] = {
    "orders": order_offers,
    "salvos": _launches,
    "allocate": _crossings,
    "fire": shots,
    "fights": _fights,
    "repairs": _repairs,
}
