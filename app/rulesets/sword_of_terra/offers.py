"""A sample of what can be done now. Each offer passes the very checks that its rule makes."""

from collections.abc import Iterator
from itertools import islice

from app.engine.commands import Command
from app.engine.position import SETUP
from app.engine.questions import GAME
from app.engine.refusals import Gone
from app.engine.ruleset import Offer
from app.engine.typed import quoted
from app.engine.words import counted
from app.rulesets.sword_of_terra import attacks, boarding, fire
from app.rulesets.sword_of_terra.battle import Battle
from app.rulesets.sword_of_terra.fire import Bearing, Fire, Shot
from app.rulesets.sword_of_terra.initiative import RollInitiative, contenders
from app.rulesets.sword_of_terra.movement import Leg, Move, mobility_objections, plot
from app.rulesets.sword_of_terra.salvos import Launch
from app.rulesets.sword_of_terra.setup import Start
from app.rulesets.sword_of_terra.turns import (
    Done,
    UnitCommand,
    done_objections,
    lurking,
    on_turn,
    waiting_under,
)
from app.rulesets.sword_of_terra.units import ARCS, Salvo, Unit
from app.rulesets.sword_of_terra.victory import Concede


def seat_may(battle: Battle, seat: str, command: Command) -> bool:
    """A seat acts for its own units, and for its side where it is the only seat."""
    if isinstance(command, UnitCommand):
        unit = battle.units.get(command.unit)
        if unit is None or unit.seat != seat:
            return False
        _check_known(battle, unit.side, getattr(command, "target", unit.id))
        return True
    if isinstance(command, Done):
        named = battle.units.get(command.unit or "")
        units = [named] if named else battle.units.values()
        covered = {unit.seat for unit in units if command.covers(unit)}
        return covered == {seat} and not command.everyone
    if isinstance(command, Concede):
        return [each.id for each in battle.seats.values() if each.side == command.side] == [seat]
    return isinstance(command, RollInitiative)


def _check_known(battle: Battle, side: str, target: str) -> None:
    """A hidden ship is refused at the same point, in the same words, as one that is not there."""
    unit = battle.units.get(target)
    if target not in battle.salvos and (unit is None or unit.hidden_from(side)):
        raise Gone(f"There is no such target as {quoted(target)}.")


def offers(battle: Battle, busy: frozenset[str]) -> Iterator[Offer]:
    if battle.step == SETUP and len(contenders(battle)) >= 2:
        yield Offer("Start the game", "start", None, Start())
    if battle.step == "initiative" and GAME not in busy:
        yield Offer("Roll initiative", "initiative", None, RollInitiative())
    if battle.turn is None:
        return
    moving = battle.step == "move"
    targets = [] if moving else attacks.targets(battle, battle.turn)
    for number, unit in enumerate(on_turn(battle, busy)):
        yield from _moves(unit) if moving else _attacks(battle, unit, targets, number)
        label = f"{unit} has moved" if moving else f"{unit} is done"
        yield Offer(label, "done", unit.id, Done(unit=unit.id))
    for unit in (each for each in lurking(battle) if each.id not in busy):
        if moving and not any(mobility_objections(unit)):
            yield from _moves(unit)
        elif not moving and attacks.may_attack(unit):
            yield from _attacks(battle, unit, attacks.targets(battle, unit.side), 0)
    side = battle.sides[battle.turn]
    groups = [(side.name, Done(side=side.id))]
    seats = [seat for seat in battle.seats.values() if seat.side == side.id]
    groups += [(seat.name, Done(seat=seat.id)) for seat in seats if len(seats) > 1]
    for name, command in groups:
        if not any(done_objections(battle, busy, command, waiting_under(battle, command))):
            yield Offer(f"{name}: all {'moved' if moving else 'done'}", "done", None, command)


def _moves(unit: Unit) -> Iterator[Offer]:
    after_turn = max(0.0, unit.thrust - unit.run_owed - unit.turning_cost)
    courses: list[tuple[Leg, ...]] = [(Leg(ahead=unit.thrust),), (Leg(ahead=unit.thrust / 2),)]
    if not unit.is_wing:
        courses += [
            (Leg(ahead=unit.run_owed), Leg(turn=way, ahead=after_turn)) for way in (-90, 90)
        ]
    for legs in courses:
        if not plot(unit, legs).objections:
            label = f"{unit} moves: {', '.join(filter(None, map(str, legs)))}"
            yield Offer(label, "move", unit.id, Move(unit=unit.id, legs=legs))
    yield Offer(f"{unit} stays put", "move", unit.id, Move(unit=unit.id))


def _attacks(
    battle: Battle, unit: Unit, targets: list[Unit | Salvo], number: int
) -> Iterator[Offer]:
    """At most 11, to leave room for "done". Each unit starts from a different enemy."""
    enemies = [target for target in targets if isinstance(target, Unit)]
    first = (number + battle.round) % len(enemies) if enemies else 0
    enemies = enemies[first:] + enemies[:first]
    ships = [enemy for enemy in enemies if not enemy.is_wing]
    salvos = [target for target in targets if isinstance(target, Salvo)]
    salvos.sort(key=lambda salvo: salvo.target != unit.id)
    if attacks.ready_guns(unit):
        yield from islice(_volleys(battle, unit, salvos), 1)
        yield from islice(_volleys(battle, unit, enemies), 3)
        yield from islice(_batteries(battle, unit, enemies), 2)
    yield from islice(_launches(unit, ships), 1)
    yield from islice(_boardings(battle, unit, ships), 4)


def _best_bearing(battle: Battle, unit: Unit, target: Unit | Salvo) -> Bearing:
    known = fire.known_bearing(unit, target)
    if known.arc:
        return known
    guns = [shot.weapon for shot in fire.bearing_shots(battle, unit, target, known)]
    arc = max(ARCS, key=lambda arc: sum(arc in attacks.arcs_of(unit, gun) for gun in guns))
    ranges = [unit.weapons[gun].range for gun in guns if arc in attacks.arcs_of(unit, gun)]
    return Bearing(min(ranges, default=0), arc)


def _volleys(battle: Battle, unit: Unit, targets: list[Unit] | list[Salvo]) -> Iterator[Offer]:
    for target in targets:
        bearing = _best_bearing(battle, unit, target)
        if fire.bearing_shots(battle, unit, target, bearing):
            command = Fire(unit=unit.id, target=target.id, range=bearing.range, arc=bearing.arc)
            label = f"{unit} fires all at {target}, within {bearing.range:g}″ {bearing.arc}"
            yield Offer(label, "fire", unit.id, command)


def _batteries(battle: Battle, unit: Unit, enemies: list[Unit]) -> Iterator[Offer]:
    for gun in attacks.ready_guns(unit):
        weapon = unit.weapons[gun]
        bearing = Bearing(weapon.range, weapon.arcs[0])
        for target in enemies[:1] if fire.is_battery(battle, unit, gun) else []:
            for shot in (Shot(weapon=gun, mode="spread"), Shot(weapon=gun, mode="focused")):
                if not any(fire.shot_objections(battle, unit, shot, target, bearing)):
                    command = Fire(
                        unit=unit.id, target=target.id, shots=(shot,), **bearing._asdict()
                    )
                    label = f"{unit} fires {weapon.name}, {shot.mode}, at {target}"
                    yield Offer(label, "fire", unit.id, command)


def _launches(unit: Unit, ships: list[Unit]) -> Iterator[Offer]:
    for launcher in attacks.ready_launchers(unit):
        arc = attacks.arcs_of(unit, launcher)[0]
        for target in ships:
            command = Launch(unit=unit.id, weapon=launcher, target=target.id, arc=arc)
            yield Offer(f"{unit} launches a salvo at {target}, {arc}", "launch", unit.id, command)


def _boardings(battle: Battle, unit: Unit, ships: list[Unit]) -> Iterator[Offer]:
    if any(boarding.boarder_objections(unit)):
        return
    open_ships = [ship for ship in ships if not any(boarding.boarded_objections(ship))]
    open_ships.sort(
        key=lambda ship: (not ship.objectives, ship.marines * (battle.sheets == "open"))
    )
    for target in open_ships[:2]:
        for command in boarding.ways_to_board(battle, unit, target, unit.marines):
            if not any(boarding.party_objections(battle, unit, target, command)):
                aim = " ".join(filter(None, [command.mission, command.objective]))
                label = f"{unit} boards {target} with {counted(command.marines, 'marine')}"
                yield Offer(f"{label}: {aim}" if aim else label, "board", unit.id, command)
