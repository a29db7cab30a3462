"""The referee's corrections to a unit's sheet or to a salvo. The table is the truth."""

from typing import Annotated

from app.engine.battle.corrections import (
    ActAgain,
    CorrectAnyUnit,
    captor_of,
    reseated,
    unit_changes,
)
from app.engine.battle.just_sheets import checks_after, count_as_damage
from app.engine.battle.setup import log_correction
from app.engine.core.input_types import (
    NO_BLANKS,
    Bonus,
    Count,
    Distance,
    Line,
    Name,
    Positive,
)
from app.engine.core.model import without
from app.engine.core.position import SETUP
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.engine.shipyard.documents import Points
from app.rulesets.sword_of_terra.ordnance.salvos import restore_salvos
from app.rulesets.sword_of_terra.referee.wording import report
from app.rulesets.sword_of_terra.state.battle import BattleTable, change
from app.rulesets.sword_of_terra.state.units import (
    FEW,
    MOST_CRAFT,
    WEARING,
    Fate,
    Lapse,
    Unit,
    Used,
)
from app.rulesets.sword_of_terra.turn.end_phase import hand_over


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
    accuracy = still_pending(table, unit.pending.accuracy, unit.accuracy - new.accuracy)
    new = new.but(pending=new.pending.but(accuracy=accuracy))
    if "run_owed" in changes:
        new = new.but(owed_before_move=None)
    if table.state.step == SETUP:
        new = new.but(built=new.built | {stat: getattr(new, stat) for stat in WEARING})
    due = checks_after(table, unit, _boxes_past(new, new) - _boxes_past(new, unit))
    table.state = table.state.with_unit(new.but(checks_due=min(due, _boxes_past(new, new))))
    report(table, str(unit), unit, changes)
    count_as_damage(table, unit, new.hull_lost - unit.hull_lost)


def _boxes_past(ship: Unit, marked: Unit) -> int:
    """terra.effect: each that is crossed out past its Threshold calls for an effect."""
    return 0 if ship.is_wing or ship.destroyed else max(0, marked.hull_lost - ship.threshold)


def still_pending(table: BattleTable, pending: int, newly_lost: int) -> int:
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
        report(table, str(unit), unit, {k: v for k, v in restored.items() if v})
        change(table, unit.id, marines=marines, objectives=objectives, wreckage=None)
        if lost.captor:
            hand_over(table, unit.id, lost.captor)


def _with_hull(table: BattleTable, unit: Unit, was: Unit, hull_left: int | None) -> Unit:
    if hull_left is not None and hull_left > unit.hull_points:
        raise Malformed(f"{unit} has only {unit.hull_points} Hull Points when whole.")
    lost = (
        min(unit.hull_lost, unit.hull_points) if hull_left is None else unit.hull_points - hull_left
    )
    pending = still_pending(table, unit.pending.hull, lost - was.hull_lost)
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
