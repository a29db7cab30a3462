"""What a unit could still do to a target. By tape, any range and arc may turn out to be so."""

from collections.abc import Iterator
from math import inf

from app.engine.battle.base import rules_of
from app.engine.core.model import kept_list, once_for, until_changed
from app.engine.space.geometry import within
from app.engine.space.proximity import ProximityIndex
from app.rulesets.sword_of_terra.boarding import assault
from app.rulesets.sword_of_terra.combat import attacks, fire, measuring
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Salvo, Unit


def ways_to_attack(battle: Battle, unit: Unit, target: Unit | Salvo) -> list[str]:
    return _ways(rules_of(battle), unit, target)


def targets_in_reach(battle: Battle, unit: Unit) -> Iterator[Unit | Salvo]:
    if (farthest := _farthest(unit)) is not None:
        near = _enemies(battle, unit.side).near(unit.place, farthest)
        yield from (target for target in near if ways_to_attack(battle, unit, target))


@once_for
def _enemies(battle: Battle, side: str) -> ProximityIndex[Unit | Salvo]:
    return ProximityIndex(attacks.targets(battle, side))


@until_changed
def _farthest(unit: Unit) -> float | None:
    """None if it has nothing left to attack with."""
    reaches = [unit.weapons[gun].range for gun in attacks.ready_guns(unit)]
    reaches += [inf for _ in attacks.ready_launchers(unit)]
    reaches += [] if any(assault.boarder_objections(unit)) else [assault.REACH]
    return max(reaches, default=None)


@kept_list
def _ways(battle: Battle, unit: Unit, target: Unit | Salvo) -> Iterator[str]:
    guns = attacks.ready_guns(unit)
    if any(within(unit.place, target.place, unit.weapons[gun].range) for gun in guns):
        bearing = fire.known_bearing(unit, target, guns)
        shots = (fire.Shot(weapon=gun) for gun in guns)
        if any(not any(fire.shot_objections(battle, unit, s, target, bearing)) for s in shots):
            yield "fire"
    if isinstance(target, Salvo) or target.is_wing:
        return
    if any(in_arc(unit, launcher, target) for launcher in attacks.ready_launchers(unit)):
        yield "launch"
    able = assault.alongside(unit, target) and not any(assault.boarder_objections(unit))
    if able and not any(assault.boarded_objections(target)):
        yield "board"


def in_arc(unit: Unit, launcher: str, target: Unit) -> bool:
    return measuring.arc_to(unit, target, [launcher]) in (None, *attacks.arcs_of(unit, launcher))
