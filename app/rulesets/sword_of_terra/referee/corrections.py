"""The referee's corrections to a unit's sheet or to a salvo. The table is the truth."""

from itertools import count
from typing import Annotated, Literal

from app.engine.battle.corrections import differences, log_changes
from app.engine.battle.setup import Correction, log_correction, tag_objections
from app.engine.core.commands import Command
from app.engine.core.input_types import (
    NO_BLANKS,
    Bonus,
    Count,
    Distance,
    Id,
    Label,
    Line,
    Name,
    Positive,
    Tag,
)
from app.engine.core.model import Frozen, without
from app.engine.core.position import SETUP, find
from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import Points
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.units import (
    FEW,
    LAPSES,
    MOST_CRAFT,
    MOST_PARTS,
    WEARING,
    Arc,
    Arcs,
    Fate,
    Lapse,
    System,
    Unit,
    Used,
    Weapon,
)

TITLES = {
    "target_number": "Target Number",
    "armor_fore": "fore Armor",
    "armor_side": "side Armor",
    "armor_aft": "aft Armor",
    "hull_points": "Hull Points when new",
    "hull_left": "Hull Points left",
    "threshold": "Threshold",
    "thrust": "Thrust",
    "turning_cost": "Turning Cost",
    "turning_distance": "Turning Distance",
    "run_owed": "inches before it may turn",
    "accuracy": "Accuracy",
    "power": "Power",
    "damage": "Damage",
    "this_round": "effects this round",
    "next_round": "effects next round",
    "salvo_target": "salvo Target Number",
    "captor": "taken by",
    "arrived": "arrived on",
    "moves": "moves made",
}


class CorrectUnit(Correction):
    """Sets whichever of a unit's fields are given."""

    type: Literal["correct_unit"] = "correct_unit"
    unit: Id
    name: Name | None = None
    tag: Tag | None = None
    squadron: Label | None = None
    seat: Id | None = None
    """A seat of another side hands the unit over to that side at once."""
    captor: Id | None = None
    """The seat that has taken it this round, or blank for none."""
    fate: Fate | None = None
    target_number: Count | None = None
    armor_fore: Count | None = None
    armor_side: Count | None = None
    armor_aft: Count | None = None
    hull_points: Positive | None = None
    hull_left: Count | None = None
    threshold: Count | None = None
    thrust: Count | None = None
    turning_cost: Count | None = None
    turning_distance: Distance | None = None
    run_owed: Distance | None = None
    marines: Count | None = None
    accuracy: Bonus | None = None
    points: Points | None = None
    this_round: Annotated[tuple[Lapse, ...], FEW, NO_BLANKS] | None = None
    next_round: Annotated[tuple[Lapse, ...], FEW, NO_BLANKS] | None = None
    reminders: Annotated[tuple[Line, ...], FEW, NO_BLANKS] | None = None
    objectives: Annotated[tuple[Name, ...], FEW, NO_BLANKS] | None = None


class ActAgain(Correction):
    """Gives a unit its turn in this phase again, with every weapon ready."""

    type: Literal["act_again"] = "act_again"
    unit: Id


class CorrectWeapon(Correction):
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


class CorrectSystem(Correction):
    """Sets a special system's fields. With no `system`, it adds one."""

    type: Literal["correct_system"] = "correct_system"
    unit: Id
    system: Id | None = None
    remove: bool = False
    name: Name | None = None
    destroyed: bool | None = None


class CorrectSalvo(Correction):
    """Sets a salvo's fields. One with no missiles is removed."""

    type: Literal["correct_salvo"] = "correct_salvo"
    salvo: Id
    tag: Tag | None = None
    target: Id | None = None
    missiles: Count | None = None
    speed: Distance | None = None
    power: Bonus | None = None
    damage: Positive | None = None
    target_number: Count | None = None
    moves: Count | None = None
    arrived: Arc | Literal[""] | None = None


def _differences(command: Command, subject: Frozen) -> dict[str, object]:
    return differences(command, subject, may_be_none=("captor", "arrived"))


def _log_changes(
    table: BattleTable, whose: str, subject: Frozen, changes: dict[str, object]
) -> None:
    def shown(field: str, value: object) -> object:
        if value and field in ("seat", "captor"):
            return table.state.seats[str(value)].name
        if field == "target":
            return table.state.units[str(value)]
        if field in ("this_round", "next_round") and isinstance(value, tuple):
            return tuple(LAPSES[lapse] for lapse in value)
        return str(value).replace("_", " ") if field == "fate" else value

    log_changes(table, whose, subject, changes, TITLES, shown)


def correct_unit(table: BattleTable, command: CorrectUnit) -> None:
    battle, unit = table.state, table.state.unit(command.unit)
    changes = _differences(command, unit)
    for seat in filter(None, (command.seat, command.captor)):
        find(battle.seats, seat, "seat")
    if command.tag and "tag" in changes:
        table.heed(tag_objections(battle, command.tag, unit.id))
    if unit.is_wing and "hull_points" in changes:
        few = (command.hull_points or 0) <= MOST_CRAFT
        table.require(few, f"A wing has at most {MOST_CRAFT} craft.")
    new = unit.but(**without(changes, "hull_left"))
    new = _with_hull(table, new, unit, command.hull_left if "hull_left" in changes else None)
    new = new.but(side=battle.seats[new.seat].side)
    if new.captor and (battle.step == SETUP or battle.captor_side(new) == new.side):
        if "captor" in changes:
            raise Malformed(f"{unit} can only be taken by another side, once the game has begun.")
        new = new.but(captor=None)
    if "accuracy" in changes:
        new = new.but(pending=new.pending.but(accuracy=0))
    if battle.step == SETUP:
        new = new.but(
            first_side=new.side, built=new.built | {stat: getattr(new, stat) for stat in WEARING}
        )
    table.state = battle.with_unit(new)
    _log_changes(table, str(unit), unit, changes)


def _with_hull(table: BattleTable, unit: Unit, was: Unit, hull_left: int | None) -> Unit:
    """Damage marked by hand in the Attack Phase is pending, like any other (terra.simultaneous)."""
    if hull_left is not None and hull_left > unit.hull_points:
        raise Malformed(f"{unit} has only {unit.hull_points} Hull Points when whole.")
    lost = (
        min(unit.hull_lost, unit.hull_points) if hull_left is None else unit.hull_points - hull_left
    )
    pending = unit.pending.hull + (lost - was.hull_lost if table.state.phase == "attack" else 0)
    unit = unit.but(hull_lost=lost, pending=unit.pending.but(hull=max(0, min(pending, lost))))
    return unit.but(fate="in_play") if unit.fate == "wrecked" and not unit.destroyed else unit


def act_again(table: BattleTable, command: ActAgain) -> None:
    unit = table.state.unit(command.unit)
    table.state = table.state.with_unit(unit.but(activity="idle", used=Used()))
    log_correction(table, f"The referee lets {unit} act again in this phase.")


def _new_key(unit: Unit, letter: str, name: str | None) -> str:
    if len(unit.weapons) + len(unit.systems) >= MOST_PARTS:
        raise Malformed(f"A unit has at most {MOST_PARTS} weapons and systems.")
    if not name:
        raise Malformed("Name is missing.")
    taken = {*unit.weapons, *unit.systems, *unit.used.shots, *unit.pending.weapons}
    return next(key for number in count(1) if (key := f"{letter}{number}") not in taken)


def correct_weapon(table: BattleTable, command: CorrectWeapon) -> None:
    unit = table.state.unit(command.unit)
    key = command.weapon or _new_key(unit, "w", command.name)
    weapon = find(unit.weapons, key, "weapon") if command.weapon else Weapon(name="")
    if command.remove:
        table.state = table.state.with_unit(unit.but(weapons=without(unit.weapons, key)))
        log_correction(table, f"The referee removes {weapon.name} from {unit}.")
        return
    changes = _differences(command, weapon)
    new = weapon.but(**changes)
    if new.lost > new.count:
        raise Malformed(f"{unit} has only {new.count} of {new.name} to lose.")
    pending = unit.pending.weapons
    if new.lost < weapon.lost and key in pending:
        pending = pending | {key: max(0, pending[key] - (weapon.lost - new.lost))}
    table.state = table.state.with_unit(
        unit.but(weapons=unit.weapons | {key: new}, pending=unit.pending.but(weapons=pending))
    )
    if command.weapon:
        _log_changes(table, f"{weapon.name} on {unit}", weapon, changes)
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
    changes = _differences(command, system)
    new = system.but(**changes)
    table.state = table.state.with_unit(unit.but(systems=unit.systems | {key: new}))
    if command.system:
        _log_changes(table, f"{system.name} on {unit}", system, changes)
    else:
        log_correction(table, f"The referee fits {unit} with {new.name}.")


def correct_salvo(table: BattleTable, command: CorrectSalvo) -> None:
    battle = table.state
    salvo = find(battle.salvos, command.salvo, "salvo")
    changes = _differences(command, salvo)
    new = salvo.but(**changes)
    battle.unit(new.target)
    if not new.missiles:
        table.state = battle.but(salvos=without(battle.salvos, salvo.id))
        log_correction(table, f"The referee removes the {salvo}.")
        return
    if new.arrived:
        new = new.but(moves=max(1, new.moves), moved_in=battle.round)
    table.state = battle.with_salvo(new)
    _log_changes(table, f"the {salvo}", salvo, changes)
