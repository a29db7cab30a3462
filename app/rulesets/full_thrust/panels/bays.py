"""The order pad's hangars: which groups launch, and who goes aboard a shuttle."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.odds.live import Prospect
from app.engine.panels.base import items
from app.rulesets.full_thrust.craft import hangars
from app.rulesets.full_thrust.movement.orders import Launching
from app.rulesets.full_thrust.odds import live
from app.rulesets.full_thrust.panels.acting import Acting, Load, load
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship


class Bay(NamedTuple):
    group: Group
    launching: bool
    load: Load | None = None
    odds: dict[int, Prospect] | None = None


def ready_bays(at: Acting, ship: Ship) -> Iterator[Bay]:
    taken, wanted = (0, 0), items(at.choices, "launch")
    for group in hangars.ready_groups(at.battle, ship):
        if not (group.id in wanted and group.is_shuttle):
            yield Bay(group, group.id in wanted)
            continue
        aboard, odds = load(at, ship, group.id, group.craft, taken=taken), None
        taken = taken[0] + aboard.marines, taken[1] + aboard.crew
        if at.battle.odds and aboard.total and not aboard.friendly:
            odds = live.shuttling(at.battle, at.now.viewer, group, aboard.total)
        yield Bay(group, True, aboard, odds)


def launch_from(bay: Bay) -> Launching:
    group, aboard = bay.group.id, bay.load
    if aboard is None:
        return Launching(group=group)
    return Launching(
        group=group, marines=aboard.marines, crew=aboard.crew, friendly=aboard.friendly
    )
