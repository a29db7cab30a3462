"""What a unit could still do to a target. By tape, any range and arc may turn out to be so."""

from collections.abc import Iterator
from math import inf

from app.engine.battle.terrain import in_the_way
from app.engine.space.geometry import within
from app.engine.space.proximity import ProximityIndex
from app.rulesets.sword_of_terra.boarding import parties
from app.rulesets.sword_of_terra.combat import attacks, fire, measuring
from app.rulesets.sword_of_terra.ordnance.salvos import launch_objections
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Salvo, Unit


class Enemies:
    """What one side may attack."""

    def __init__(self, battle: Battle, side: str) -> None:
        targets = attacks.targets(battle, side)
        self.units = ProximityIndex(each for each in targets if isinstance(each, Unit))
        self.salvos = ProximityIndex(each for each in targets if isinstance(each, Salvo))
        self.salvos_by_target: dict[str, list[Salvo]] = {}
        for salvo in self.salvos.markers:
            self.salvos_by_target.setdefault(salvo.target, []).append(salvo)
        known = battle.sheets == "open"
        self.easiest_to_board = sorted(
            self.units.markers, key=lambda ship: (not ship.objectives, ship.marines if known else 0)
        )


class TargetIndex:
    """A position, with each side's enemies found once for all of its units."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.enemies = {side: Enemies(battle, side) for side in battle.sides}


def targets_in_reach(index: TargetIndex, unit: Unit) -> Iterator[Unit | Salvo]:
    reaches = [unit.weapons[gun].range for gun in attacks.ready_guns(unit)]
    enemies = index.enemies[unit.side]
    for salvo in enemies.salvos.near(unit.place, max(reaches)) if reaches else ():
        if any(ways_to_attack(index.battle, unit, salvo)):
            yield salvo
    reaches += [inf for _ in attacks.ready_launchers(unit)]
    reaches += [] if any(parties.boarder_objections(unit)) else [parties.REACH]
    for target in enemies.units.near(unit.place, max(reaches)) if reaches else ():
        if any(ways_to_attack(index.battle, unit, target)):
            yield target


def ways_to_attack(battle: Battle, unit: Unit, target: Unit | Salvo) -> Iterator[str]:
    if in_the_way(battle, unit.place, target.place):
        return
    guns = attacks.ready_guns(unit)
    if any(within(unit.place, target.place, unit.weapons[gun].range) for gun in guns):
        bearing = fire.known_bearing(unit, target, guns)
        shots = (fire.Shot(weapon=gun) for gun in guns)
        if any(not any(fire.shot_objections(battle, unit, s, target, bearing)) for s in shots):
            yield "fire"
    if isinstance(target, Unit):
        if any(launchers_at(unit, target)):
            yield "launch"
        if can_board(unit, target):
            yield "board"


def launchers_at(unit: Unit, target: Unit) -> Iterator[str]:
    for key in attacks.ready_launchers(unit):
        arc = measuring.arc_to(unit, target, [key])
        if not (
            any(launch_objections(unit, key, target)) or any(attacks.arc_objections(unit, key, arc))
        ):
            yield key


def can_board(unit: Unit, target: Unit) -> bool:
    able = parties.alongside(unit, target) and not any(parties.boarder_objections(unit))
    return able and not any(parties.boarded_objections(target))
