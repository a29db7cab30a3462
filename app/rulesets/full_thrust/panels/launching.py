"""Sending things across: salvos and torpedoes, groups, and boarders on their own."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.plotting import Point, point_at
from app.engine.space import geometry
from app.rulesets.full_thrust.boarding import crossing
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.boarding.crossing import Cross
from app.rulesets.full_thrust.combat import measuring
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.ordnance.salvos import Launch
from app.rulesets.full_thrust.panels.picking import Load, Picks, load
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship, System


class Launcher(NamedTuple):
    launcher: System
    store: System
    reach: int
    load: Load | None
    command: Launch
    objection: str


class Flight(NamedTuple):
    most: int
    """How far the group may move now."""
    to: Point | None
    targets: list[str]


@dataclass
class Crossings:
    routes: list[tuple[str, str]]
    route: tuple[str, str] | None = None
    load: Load | None = None
    command: Cross | None = None


def launchers(battle: Battle, ship: Ship, picks: Picks) -> list[Launcher]:
    found = []
    for key, store in salvos.loaded_launchers(battle, ship):
        command, aboard = Launch(unit=ship.id, weapon=key, magazine=store), None
        if ship.systems[store].boarding:
            aboard = load(battle, ship, ship.side, picks, key, BFS_IN_A_SALVO)
            command = command.but(
                marines=aboard.marines, crew=aboard.crew, friendly=aboard.friendly
            )
        reach = salvos.reach_of(ship, store)
        launcher, aim = ship.systems[key], point_at(battle, picks).point if ship.place else None
        faults = salvos.aim_objections(launcher, reach, *salvos.bearing_of(ship, launcher, aim))
        command = command.but(aim=Point(x=aim.x, y=aim.y) if aim else None)
        found.append(
            Launcher(launcher, ship.systems[store], reach, aboard, command, next(faults, ""))
        )
    return found


def flight(battle: Battle, group: Group, picks: Picks) -> Flight:
    """A point that is too far is taken as far as the group can go that way."""
    allocating = battle.step == "allocate"
    most = fighters.SECONDARY_MOVE if allocating else fighters.allowance(battle, group)
    to, point = None, point_at(battle, picks).point
    if group.place and point:
        goal = point if battle.settings.scrolling else battle.field.nearest_to(point)
        end = geometry.toward(group.place, goal, most)
        to, group = Point(x=end.x, y=end.y), group.but(place=end)
    found = measuring.nearest_first(group, fighters.targets(battle, group) if allocating else ())
    found.sort(key=lambda target: target.side == group.side)
    return Flight(most, to, [each.id for each in found])


def crossings(battle: Battle, ship: Ship, picks: Picks) -> Crossings:
    routes = sorted(crossing.routes(battle, ship), key=lambda r: not crossing.is_pressing(ship, r))
    panel = Crossings([(source.id, target.id) for source, target in routes])
    for source, target in routes:
        if (source.id, target.id) == (picks.get("from"), picks.get("to")):
            aboard = load(
                battle, source, ship.side, picks, "party", friendly=target.side == ship.side
            )
            panel.route, panel.load = (source.id, target.id), aboard
            panel.command = Cross(
                unit=ship.id,
                source=source.id,
                target=target.id,
                marines=aboard.marines,
                crew=aboard.crew,
            )
    return panel
