"""A unit's moves: a few set courses, and on the map a path toward each enemy ship."""

from collections.abc import Iterator

from app.engine.battle.steps import Take
from app.engine.core.commands import Offer
from app.engine.space.geometry import Place, short_of
from app.rulesets.sword_of_terra.combat.reach import TargetIndex
from app.rulesets.sword_of_terra.movement import moving, terrain
from app.rulesets.sword_of_terra.movement.moving import Leg, Move
from app.rulesets.sword_of_terra.movement.path_finder import path_to
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Unit

Legs = tuple[Leg, ...]


def move_actions(index: TargetIndex, unit: Unit, take: Take) -> Iterator[Offer]:
    if any(moving.mobility_objections(unit)):
        return
    if unit.place:
        paths = _approaches(index, unit, unit.place, take)
        yield from (_move(index.battle, unit, legs) for legs in paths)
    clear = (legs for legs in _courses(unit) if not _is_blocked(index.battle, unit, legs))
    yield from take((_move(index.battle, unit, legs) for legs in clear), 0 if unit.place else 5)
    if moving.near_an_edge(index.battle, unit):
        leave = Offer(f"{unit} leaves the table", "leave", unit.id, moving.Leave(unit=unit.id))
        yield from take([leave], 0)


def surrender(battle: Battle, unit: Unit) -> Iterator[Offer]:
    if battle.takes_part(unit) and not (unit.destroyed or unit.captor):
        yield Offer(f"{unit} surrenders", "leave", unit.id, moving.Surrender(unit=unit.id))


def _path(battle: Battle, unit: Unit, legs: Legs) -> tuple[Place, ...]:
    return moving.track(unit.place, legs) if unit.place and battle.terrain else ()


def _is_blocked(battle: Battle, unit: Unit, legs: Legs) -> bool:
    return any(terrain.path_objections(battle, unit, _path(battle, unit, legs)))


def _move(battle: Battle, unit: Unit, legs: Legs) -> Offer:
    words = f"moves: {', '.join(filter(None, map(str, legs)))}" if legs else "stays put"
    words = ". ".join([words, *terrain.warnings(battle, unit, _path(battle, unit, legs))])
    return Offer(f"{unit} {words}", "move", unit.id, Move(unit=unit.id, legs=legs))


def _approaches(index: TargetIndex, unit: Unit, start: Place, take: Take) -> Iterator[Legs]:
    """Alongside each enemy, or short of it by a gun's shot, as far as Thrust allows."""
    nearest = index.enemies[unit.side].units.nearest_first(start)
    ships = take((each.place for each in nearest if each.place and not each.is_wing), 2)
    reach = min((w.range for w in unit.weapons.values() if not w.is_launcher), default=0)
    goals = (short_of(start, each, gap) for each in ships for gap in (0.5, 0.7 * reach))
    pieces = index.battle.terrain.values()
    for legs in dict.fromkeys(path_to(unit, start, goal, pieces) for goal in goals):
        if any(map(str, legs)) and index.battle.field.holds(moving.track(start, legs)[-1]):
            yield legs


def _courses(unit: Unit) -> Iterator[Legs]:
    after_turn = max(0.0, unit.thrust - unit.run_owed - unit.turning_cost)
    courses: list[Legs] = [(Leg(ahead=unit.thrust),), (Leg(ahead=unit.thrust / 2),)]
    if not unit.is_wing:
        courses += [
            (Leg(ahead=unit.run_owed), Leg(turn=way, ahead=after_turn)) for way in (-90, 90)
        ]
    yield from (legs for legs in (*courses, ()) if not moving.plot(unit, legs).objections)
