"""A sample of what can be done now. Each offer passes the very checks that its rule makes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple
from zlib import crc32

from app.engine.battle.base import rules_of
from app.engine.battle.initiative import RollInitiative
from app.engine.battle.setup import Start
from app.engine.battle.turns import Done
from app.engine.core.commands import GAME
from app.engine.core.model import kept_list, once_for, until_changed
from app.engine.core.position import SETUP
from app.engine.core.words import counted
from app.engine.ruleset import Offer
from app.engine.space.geometry import Field, Place, short_of
from app.rulesets.sword_of_terra.boarding import assault
from app.rulesets.sword_of_terra.combat import attacks, fire, measuring
from app.rulesets.sword_of_terra.combat.fire import Bearing, Fire, Shot
from app.rulesets.sword_of_terra.combat.reach import in_arc
from app.rulesets.sword_of_terra.movement.moving import Leg, Move, mobility_objections, plot, track
from app.rulesets.sword_of_terra.movement.path_finder import path_to
from app.rulesets.sword_of_terra.ordnance.salvos import Launch
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import ARCS, Salvo, Unit
from app.rulesets.sword_of_terra.turn.activation import (
    done_objections,
    lurking,
    on_turn,
    waiting_under,
)
from app.rulesets.sword_of_terra.turn.initiative import contenders

NEAREST = 6
"""On the map, how many enemies are tried for a unit's offers."""


def offers(battle: Battle, busy: frozenset[str]) -> Iterator[Offer]:
    if battle.step == SETUP and len(contenders(battle)) >= 2:
        yield Offer("Start the game", "start", None, Start())
    if battle.step == "initiative" and GAME not in busy:
        yield Offer("Roll initiative", "initiative", None, RollInitiative())
    if battle.turn is None:
        return
    moving, rules = battle.step == "move", rules_of(battle)
    for unit in on_turn(battle, busy):
        marks = _marks(battle, unit.side)
        yield from _moves(battle, unit, marks) if moving else _attacks(rules, unit, marks)
        yield _done(unit)[moving]
    for unit in (each for each in lurking(battle) if each.id not in busy):
        if moving and not any(mobility_objections(unit)):
            yield from _moves(battle, unit, _marks(battle, unit.side))
        elif not moving and attacks.may_attack(unit):
            yield from _attacks(rules, unit, _marks(battle, unit.side))
    side = battle.sides[battle.turn]
    groups = [(side.name, Done(side=side.id))]
    seats = [seat for seat in battle.seats.values() if seat.side == side.id]
    groups += [(seat.name, Done(seat=seat.id)) for seat in seats if len(seats) > 1]
    for name, command in groups:
        if not any(done_objections(battle, busy, command, waiting_under(battle, command))):
            yield Offer(f"{name}: all {'moved' if moving else 'done'}", "done", None, command)


@until_changed
def _done(unit: Unit) -> list[Offer]:
    command = Done(unit=unit.id)
    return [Offer(f"{unit} {has}", "done", unit.id, command) for has in ("is done", "has moved")]


def _moves(battle: Battle, unit: Unit, marks: "Marks") -> list[Offer]:
    if not unit.place:
        return _courses(unit)
    ships = _nearest_first(
        unit, [each for each in marks.enemies if each.place and not each.is_wing]
    )
    aims = [place for each in ships[:2] if (place := each.place)]
    return _approaches(unit, battle.field, *aims)


def _nearest_first(unit: Unit, targets: list[Unit]) -> list[Unit]:
    return sorted(targets, key=lambda target: measuring.range_to(unit, target) or 0)


@kept_list
def _approaches(unit: Unit, field: Field, *enemies: Place) -> Iterator[Offer]:
    """Alongside each enemy, or short of it by a gun's shot, as far as Thrust allows."""
    assert unit.place
    reach = min((w.range for w in unit.weapons.values() if not w.is_launcher), default=0)
    goals = [short_of(unit.place, each, gap) for each in enemies for gap in (0.5, 0.7 * reach)]
    for legs in dict.fromkeys(path_to(unit, unit.place, goal) for goal in goals):
        if any(map(str, legs)) and field.holds(track(unit.place, legs)[-1]):
            label = f"{unit} moves: {', '.join(map(str, legs))}"
            yield Offer(label, "move", unit.id, Move(unit=unit.id, legs=legs))


@kept_list
def _courses(unit: Unit) -> Iterator[Offer]:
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


class Marks(NamedTuple):
    """What one side can attack, in one round."""

    round: int
    salvos: list[Salvo]
    enemies: list[Unit]
    to_board: list[Unit]
    """The likeliest two."""


@once_for
def _marks(battle: Battle, side: str) -> Marks:
    targets = attacks.targets(battle, side)
    enemies = [target for target in targets if isinstance(target, Unit)]
    ships = [enemy for enemy in enemies if not any(assault.boarded_objections(enemy))]
    ships.sort(key=lambda ship: (not ship.objectives, ship.marines * (battle.sheets == "open")))
    salvos = [target for target in targets if isinstance(target, Salvo)]
    return Marks(battle.round, salvos, enemies, ships[:2])


def _attacks(rules: Battle, unit: Unit, marks: Marks) -> list[Offer]:
    """At most 11, to leave room for "done". Units start from different enemies."""
    first = (crc32(unit.id.encode()) + marks.round) % (len(marks.enemies) or 1)
    enemies = marks.enemies[first:] + marks.enemies[:first]
    to_board = marks.to_board
    if unit.place:
        enemies = _nearest_first(unit, enemies)[:NEAREST]
        to_board = [each for each in enemies if not any(assault.boarded_objections(each))]
    salvos = sorted(marks.salvos, key=lambda salvo: salvo.target != unit.id)
    ships = islice((enemy for enemy in enemies if not enemy.is_wing), NEAREST if unit.place else 1)
    guns = bool(attacks.ready_guns(unit))
    kinds: list[tuple[Callable[..., list[Offer]], Iterable[Unit | Salvo], int]] = [
        (_volley, salvos if guns else (), 1),
        (_volley, enemies if guns else (), 3),
        (_batteries, enemies[:1], 2),
        (_launches, ships, 1),
        (_boardings, to_board, 4),
    ]
    found: list[Offer] = []
    for offers_at, targets, most in kinds:
        full = len(found) + most
        for target in targets:
            found += offers_at(rules, unit, target)
            if len(found) >= full:
                del found[full:]
                break
    return found


def _best_bearing(rules: Battle, unit: Unit, target: Unit | Salvo) -> Bearing | None:
    """Where the most guns would bear on it, if any would."""
    known = fire.known_bearing(unit, target)
    guns = [shot.weapon for shot in fire.bearing_shots(rules, unit, target, known)]
    if not guns or known.arc:
        return known if guns else None
    arcs = {gun: attacks.arcs_of(unit, gun) for gun in guns}
    arc = max(ARCS, key=[arc for each in arcs.values() for arc in each].count)
    ranges = [unit.weapons[gun].range for gun in guns if arc in arcs[gun]]
    return Bearing(min(ranges), arc) if ranges else None


def _told(unit: Unit, target: Unit | Salvo, bearing: Bearing) -> dict[str, Any]:
    """What a command must say of the bearing, which is nothing if the map says it."""
    return {} if unit.place and target.place else bearing._asdict()


@kept_list
def _volley(rules: Battle, unit: Unit, target: Unit | Salvo) -> Iterator[Offer]:
    if bearing := _best_bearing(rules, unit, target):
        command = Fire(unit=unit.id, target=target.id, **_told(unit, target, bearing))
        label = f"{unit} fires all at {target}, within {bearing.range:.3g}″ {bearing.arc}"
        yield Offer(label, "fire", unit.id, command)


@kept_list
def _batteries(rules: Battle, unit: Unit, target: Unit) -> Iterator[Offer]:
    for gun in attacks.ready_guns(unit):
        weapon = unit.weapons[gun]
        known = fire.known_bearing(unit, target, [gun])
        bearing = known if known.arc else Bearing(weapon.range, weapon.arcs[0])
        for mode in ("spread", "focused") if fire.is_battery(rules, unit, gun) else ():
            shot = Shot(weapon=gun, mode=mode)
            if not any(fire.shot_objections(rules, unit, shot, target, bearing)):
                command = Fire(
                    unit=unit.id, target=target.id, shots=(shot,), **_told(unit, target, bearing)
                )
                label = f"{unit} fires {weapon.name}, {mode}, at {target}"
                yield Offer(label, "fire", unit.id, command)


@kept_list
def _launches(rules: Battle, unit: Unit, target: Unit) -> Iterator[Offer]:
    for launcher in (key for key in attacks.ready_launchers(unit) if in_arc(unit, key, target)):
        arc = None if unit.place and target.place else attacks.arcs_of(unit, launcher)[0]
        command = Launch(unit=unit.id, weapon=launcher, target=target.id, arc=arc)
        label = f"{unit} launches a salvo at {target}" + f", {arc}" * bool(arc)
        yield Offer(label, "launch", unit.id, command)


@kept_list
def _boardings(rules: Battle, unit: Unit, target: Unit) -> Iterator[Offer]:
    if any(assault.boarder_objections(unit)) or not assault.alongside(unit, target):
        return
    for command in assault.ways_to_board(rules, unit, target, unit.marines):
        if not any(assault.party_objections(rules, unit, target, command)):
            aim = " ".join(filter(None, [command.mission, command.objective]))
            label = f"{unit} boards {target} with {counted(command.marines, 'marine')}"
            yield Offer(f"{label}: {aim}" if aim else label, "board", unit.id, command)
