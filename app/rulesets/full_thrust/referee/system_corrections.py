"""The referee's corrections to a ship's systems."""

from collections.abc import Mapping
from typing import Literal

from app.engine.battle.corrections import (
    differences,
    free_key,
)
from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.input_types import Count, Id, Label
from app.engine.core.model import without
from app.engine.core.position import find
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.rulesets.full_thrust.combat import system_losses, weapon_settings
from app.rulesets.full_thrust.referee.wording import report
from app.rulesets.full_thrust.state.battle import BattleTable, put
from app.rulesets.full_thrust.state.designs import Arcs
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.records import Arc
from app.rulesets.full_thrust.systems.registry import CORE, SYSTEMS, Kind

MOST_SYSTEMS = 500


class CorrectSystem(SetFields):
    """Sets a system's fields. With no `system`, it adds one of that `kind`."""

    type: Literal["correct_system"] = "correct_system"
    unit: Id
    system: Id | None = None
    remove: bool = False
    kind: Kind | None = None
    label: Label | None = None
    rating: Count | None = None
    arcs: Arcs | None = None
    loads: Count | None = None
    extended: bool | None = None
    advanced: bool | None = None
    boarding: bool | None = None
    hits: Count | None = None
    lasting: Count | None = None
    spent: bool | None = None
    turns_left: Count | None = None
    recharging: bool | None = None
    variant: Id | None = None
    facing: Arc | None = None
    shots_used: Count | None = None


def correct_system(table: BattleTable, command: CorrectSystem) -> None:
    ship = table.state.unit(command.unit)
    if command.system:
        key, system = command.system, find(ship.systems, command.system, "system")
    else:
        key, system = _new_system(ship, command.kind)
    if command.remove and system.kind in CORE:
        raise Malformed("Every ship has its core systems. A setting turns them off for all.")
    if command.remove:
        put(table, ship.but(systems=without(ship.systems, key)).with_turrets_trained())
        log_correction(table, f"The referee removes {system.name} from {ship}.")
        return
    changes = differences(command.but(kind=None), system)
    new = system.but(**changes)
    _check_fields(new, command)
    if max(new.hits, new.lasting) > new.most_hits:
        raise Malformed(f"{new.name} can fail only {'twice' if new.most_hits > 1 else 'once'}.")
    hits = max(new.hits, new.lasting if "lasting" in changes else 0)
    turns = new.turns_left if hits and new.kind in CORE else 0
    new = new.but(
        hits=hits, lasting=min(new.lasting, hits), fresh=min(new.fresh, hits), turns_left=turns
    )
    put(table, ship.but(systems=ship.systems | {key: new}).with_turrets_trained())
    if command.system:
        report(table, f"{system.name} on {ship}", system, changes)
    else:
        log_correction(table, f"The referee fits {ship} with {new.name}.")
    if new.hits > system.hits:
        system_losses.lose_craft(table, ship.id, key)
    elif system.hits and not new.hits:
        give_back_craft(table, ship, system_losses.give_up_craft(table, ship.id, key))


def _check_fields(system: System, command: CorrectSystem) -> None:
    if command.variant:
        weapon_settings.check_variant(system.record, command.variant)
    if command.facing and not system.is_turret:
        raise Malformed(f"{system.name} is no turret, and so has no facing of its own.")
    if command.facing and command.facing not in system.arcs:
        raise Malformed(f"{system.name} can face only {listed(system.arcs, 'or')}.")
    if command.shots_used and command.shots_used >= system.shots:
        raise Malformed(f"That leaves {system.name} no shot. If it has none, mark it as spent.")


def give_back_craft(table: BattleTable, ship: Ship, craft: Mapping[str, int]) -> None:
    for group in map(table.state.group, craft):
        if not group.craft:
            put(table, group.but(craft=craft[group.id], side=ship.side, seat=ship.seat))
            log_correction(table, f"Back aboard {ship}: {group.name}.")


def _new_system(ship: Ship, kind: Kind | None) -> tuple[str, System]:
    if len(ship.systems) >= MOST_SYSTEMS:
        raise Malformed(f"A ship has at most {MOST_SYSTEMS} systems.")
    if kind is None or kind in CORE:
        raise Malformed("A new system needs a kind, other than a core system.")
    if "weapon" in SYSTEMS[kind].options:
        raise Malformed("Your own weapon is made in the shipyard. Here, fit an Other weapon.")
    taken = {*ship.systems, *ship.used.systems}
    key = free_key("s", taken)
    return key, System(kind=kind, rating=1, loads=int(SYSTEMS[kind].salvos == "holds"))
