"""The referee's corrections to a unit's sheet or to a salvo. The table is the truth."""

from typing import Annotated, Literal

from app.engine.battle.corrections import (
    ActAgain,
    CorrectAnyUnit,
    captor_of,
    differences,
    free_key,
    log_changes,
    reseated,
    unit_changes,
)
from app.engine.battle.just_sheets import checks_after, count_as_damage
from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.commands import Command
from app.engine.core.input_types import (
    NO_BLANKS,
    Bonus,
    Count,
    Distance,
    Id,
    Line,
    Name,
    Positive,
    Tag,
)
from app.engine.core.model import Frozen, without
from app.engine.core.position import SETUP, find
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.engine.shipyard.documents import Points
from app.rulesets.sword_of_terra.ordnance.salvos import restore_salvos
from app.rulesets.sword_of_terra.state.battle import BattleTable, change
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
from app.rulesets.sword_of_terra.turn.end_phase import hand_over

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
    "arrived": "arrived on",
    "moves": "moves made",
}


class CorrectUnit(CorrectAnyUnit):
    """Sets whichever of a unit's fields are given."""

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


class CorrectSalvo(SetFields):
    """Sets a salvo's fields. One with no missiles is removed, until it is given some again."""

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
    return differences(command, subject, may_be_none=("arrived",))


def _log_changes(
    table: BattleTable, whose: str, subject: Frozen, changes: dict[str, object]
) -> None:
    def shown(field: str, value: object) -> object:
        if field == "target":
            return table.state.units[str(value)]
        if field in ("this_round", "next_round") and isinstance(value, tuple):
            return tuple(LAPSES[lapse] for lapse in value)
        return str(value).replace("_", " ") if field == "fate" else value

    log_changes(table, whose, subject, changes, TITLES, shown)


def correct_unit(table: BattleTable, command: CorrectUnit) -> None:
    before, unit = table.state, table.state.unit(command.unit)
    if command.seat and command.seat != unit.seat:
        moved = reseated(table, unit, command.seat)
        own = before.captor_side(unit) == moved.side
        moved = moved.but(captor=None, capture=None) if own else moved
        table.state = before.with_unit(moved)
    if command.captor is not None:
        _correct_captor(table, table.state.unit(unit.id), command.captor)
    _set_fields(table, table.state.unit(unit.id), command)
    _salvage(table, table.state.unit(unit.id), command)
    restore_salvos(table, before)


def _set_fields(table: BattleTable, unit: Unit, command: CorrectUnit) -> None:
    changes = unit_changes(table, command, unit)
    if unit.is_wing and "hull_points" in changes:
        few = (command.hull_points or 0) <= MOST_CRAFT
        table.require(few, f"A wing has at most {MOST_CRAFT} craft.")
    new = unit.but(**without(changes, "hull_left"))
    new = _with_hull(table, new, unit, command.hull_left if "hull_left" in changes else None)
    accuracy = _pending(table, unit.pending.accuracy, unit.accuracy - new.accuracy)
    new = new.but(pending=new.pending.but(accuracy=accuracy))
    if "run_owed" in changes:
        new = new.but(owed_before_move=None)
    if table.state.step == SETUP:
        new = new.but(built=new.built | {stat: getattr(new, stat) for stat in WEARING})
    due = checks_after(table, unit, _boxes_past(new, new) - _boxes_past(new, unit))
    table.state = table.state.with_unit(new.but(checks_due=min(due, _boxes_past(new, new))))
    _log_changes(table, str(unit), unit, changes)
    count_as_damage(table, unit, new.hull_lost - unit.hull_lost)


def _boxes_past(ship: Unit, marked: Unit) -> int:
    """terra.effect: each that is crossed out past its Threshold calls for an effect."""
    return 0 if ship.is_wing or ship.destroyed else max(0, marked.hull_lost - ship.threshold)


def _pending(table: BattleTable, pending: int, newly_lost: int) -> int:
    """A loss marked by hand in the Attack Phase is pending, like any other (terra.simultaneous)."""
    return max(0, pending + newly_lost) if table.state.phase == "attack" else pending


def _correct_captor(table: BattleTable, unit: Unit, captor: str) -> None:
    if not captor:
        if unit.captor or unit.prize or unit.capture:
            _give_back(table, unit)
    elif captor != unit.captor:
        seat = captor_of(table.state, unit, captor)
        prize = unit.but(captor=seat.id) if unit.captor else unit.taken(seat.id, 0)
        table.state = table.state.with_unit(prize)
        text = f"{table.giver} marks {unit} as taken by {seat.name}."
        detail = "Its defenders are lost, so set its prize crew. It changes sides in the End Phase."
        table.say("correction", text, "terra.prize", detail=detail)


def _give_back(table: BattleTable, unit: Unit) -> None:
    """The prize crew goes home. Those who fell in the boarding action stay lost."""
    battle, was = table.state, unit.capture
    text = f"{table.giver} rules that {unit} was not taken."
    if not unit.captor:
        seat = battle.seats[was.seat if was else battle.first_seat(unit.first_side)]
        change(table, unit.id, side=seat.side, seat=seat.id, squadron=was.squadron if was else "")
    change(
        table, unit.id, captor=None, capture=None, marines=(was.defenders if was else unit.marines)
    )
    aboard = unit.marines
    for key, came in (*was.joined.items(), (was.boarder, aboard)) if was else ():
        home, marines = battle.units.get(key), min(came, aboard)
        aboard -= marines
        if not (home and marines and home.side == (battle.captor_side(unit) or unit.side)):
            continue
        if home.wreckage:
            lost = home.wreckage.but(marines=home.wreckage.marines + marines)
            change(table, home.id, wreckage=lost)
        else:
            change(table, home.id, marines=home.marines + marines)
        text += f" Back aboard {home}: {counted(marines, 'marine')}."
    log_correction(table, text, "terra.prize")


def _salvage(table: BattleTable, unit: Unit, command: CorrectUnit) -> None:
    """A wreck that is mended has all that was lost with it, but for what the command gives."""
    if (lost := unit.wreckage) and not unit.destroyed:
        marines = lost.marines if command.marines is None else unit.marines
        objectives = lost.objectives if command.objectives is None else unit.objectives
        restored = {"marines": marines, "objectives": objectives}
        _log_changes(table, str(unit), unit, {k: v for k, v in restored.items() if v})
        change(table, unit.id, marines=marines, objectives=objectives, wreckage=None)
        if lost.captor:
            hand_over(table, unit.id, lost.captor)


def _with_hull(table: BattleTable, unit: Unit, was: Unit, hull_left: int | None) -> Unit:
    if hull_left is not None and hull_left > unit.hull_points:
        raise Malformed(f"{unit} has only {unit.hull_points} Hull Points when whole.")
    lost = (
        min(unit.hull_lost, unit.hull_points) if hull_left is None else unit.hull_points - hull_left
    )
    pending = _pending(table, unit.pending.hull, lost - was.hull_lost)
    unit = unit.but(hull_lost=lost, pending=unit.pending.but(hull=min(pending, lost)))
    return unit.but(fate="in_play") if unit.fate == "wrecked" and not unit.destroyed else unit


def act_again(table: BattleTable, command: ActAgain) -> None:
    unit = table.state.unit(command.unit)
    if table.state.step == "move" and unit.owed_before_move is not None:
        unit = unit.but(run_owed=unit.owed_before_move, owed_before_move=None)
        if unit.trail:
            fate = "in_play" if unit.escaped else unit.fate
            unit = unit.but(place=unit.trail[0], trail=(), fate=fate)
    before = table.state
    table.state = before.with_unit(unit.but(activity="idle", used=Used()))
    log_correction(table, f"The referee lets {unit} act again in this phase.")
    restore_salvos(table, before)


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
    changes = _differences(command, weapon)
    new = weapon.but(**changes)
    if new.lost > new.count:
        raise Malformed(f"{unit} has only {new.count} of {new.name} to lose.")
    pending = without(unit.pending.weapons, key)
    if still_fire := _pending(table, unit.pending.weapons.get(key, 0), new.lost - weapon.lost):
        pending[key] = still_fire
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
    revives = command.missiles or command.target
    salvo = find(battle.salvos | (battle.removed_salvos if revives else {}), command.salvo, "salvo")
    changes = _differences(command, salvo)
    new = salvo.but(**changes)
    battle.unit(new.target)
    if not new.missiles:
        table.state = battle.without_salvo(new)
        log_correction(table, f"{table.giver} removes the {salvo}.")
        return
    if new.arrived and "arrived" in changes:
        new = new.but(moves=max(1, new.moves), moved_in=battle.round)
    table.state = battle.with_salvo(new)
    _log_changes(table, f"the {salvo}", salvo, changes)
