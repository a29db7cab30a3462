"""The referee's corrections to a unit's weapons and special systems."""

from typing import Literal

from app.engine.battle.corrections import (
    free_key,
)
from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.input_types import (
    Bonus,
    Count,
    Distance,
    Id,
    Name,
    Positive,
)
from app.engine.core.model import without
from app.engine.core.position import find
from app.engine.core.refusals import Malformed
from app.rulesets.sword_of_terra.referee.corrections import still_pending
from app.rulesets.sword_of_terra.referee.wording import changes_in, report
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.units import (
    MOST_PARTS,
    Arcs,
    System,
    Unit,
    Weapon,
)


class CorrectWeapon(SetFields):
    """Sets a weapon's fields. With no `weapon`, it adds one."""

    type: Literal["correct_weapon"] = "correct_weapon"
    unit: Id
    weapon: Id | None = None
    remove: bool = False
    name: Name | None = None
    count: Positive | None = None
    lost: Count | None = None
    battery: bool | None = None
    arcs: Arcs | None = None
    range: Distance | None = None
    accuracy: Bonus | None = None
    power: Bonus | None = None
    damage: Positive | None = None
    missiles: Count | None = None
    speed: Distance | None = None
    salvos: Count | None = None
    salvo_target: Count | None = None


class CorrectSystem(SetFields):
    """Sets a special system's fields. With no `system`, it adds one."""

    type: Literal["correct_system"] = "correct_system"
    unit: Id
    system: Id | None = None
    remove: bool = False
    name: Name | None = None
    destroyed: bool | None = None


def _new_key(unit: Unit, letter: str, name: str | None) -> str:
    if len(unit.weapons) + len(unit.systems) >= MOST_PARTS:
        raise Malformed(f"A unit has at most {MOST_PARTS} weapons and systems.")
    if not name:
        raise Malformed("Name is missing.")
    taken = {*unit.weapons, *unit.systems, *unit.used.shots, *unit.pending.weapons}
    return free_key(letter, taken)


def correct_weapon(table: BattleTable, command: CorrectWeapon) -> None:
    unit = table.state.unit(command.unit)
    key = command.weapon or _new_key(unit, "w", command.name)
    weapon = find(unit.weapons, key, "weapon") if command.weapon else Weapon(name="")
    if command.remove:
        table.state = table.state.with_unit(unit.but(weapons=without(unit.weapons, key)))
        log_correction(table, f"The referee removes {weapon.name} from {unit}.")
        return
    changes = changes_in(command, weapon)
    new = weapon.but(**changes)
    if new.lost > new.count:
        raise Malformed(f"{unit} has only {new.count} of {new.name} to lose.")
    pending = without(unit.pending.weapons, key)
    if still_fire := still_pending(table, unit.pending.weapons.get(key, 0), new.lost - weapon.lost):
        pending[key] = still_fire
    table.state = table.state.with_unit(
        unit.but(weapons=unit.weapons | {key: new}, pending=unit.pending.but(weapons=pending))
    )
    if command.weapon:
        report(table, f"{weapon.name} on {unit}", weapon, changes)
    else:
        log_correction(table, f"The referee fits {unit} with {new.name}.")


def correct_system(table: BattleTable, command: CorrectSystem) -> None:
    unit = table.state.unit(command.unit)
    key = command.system or _new_key(unit, "s", command.name)
    system = find(unit.systems, key, "system") if command.system else System(name="")
    if command.remove:
        table.state = table.state.with_unit(unit.but(systems=without(unit.systems, key)))
        log_correction(table, f"The referee removes {system.name} from {unit}.")
        return
    changes = changes_in(command, system)
    new = system.but(**changes)
    table.state = table.state.with_unit(unit.but(systems=unit.systems | {key: new}))
    if command.system:
        report(table, f"{system.name} on {unit}", system, changes)
    else:
        log_correction(table, f"The referee fits {unit} with {new.name}.")
