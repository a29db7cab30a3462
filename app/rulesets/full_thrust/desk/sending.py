"""Sending things across: salvos and torpedoes, and boarders on their own."""

from dataclasses import dataclass
from typing import NamedTuple

from app.rulesets.full_thrust import salvos
from app.rulesets.full_thrust.battle import Battle
from app.rulesets.full_thrust.boarding import crossing
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.boarding.crossing import Cross
from app.rulesets.full_thrust.desk.picking import Load, Picks, load
from app.rulesets.full_thrust.salvos import Launch
from app.rulesets.full_thrust.ships import Ship, System


class Launcher(NamedTuple):
    launcher: System
    store: System
    reach: int
    load: Load | None
    command: Launch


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
        found.append(Launcher(ship.systems[key], ship.systems[store], reach, aboard, command))
    return found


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
