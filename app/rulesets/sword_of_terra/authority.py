"""What a seat may command."""

from app.engine.battle.initiative import RollInitiative
from app.engine.battle.just_sheets import Marks, is_own_damage, is_own_mark
from app.engine.battle.results import BaseDamage, is_own_attack
from app.engine.battle.setup import Correction
from app.engine.battle.turns import Done, UnitCommand
from app.engine.battle.victory import Concede
from app.engine.core.commands import Command
from app.engine.core.input_types import quoted
from app.engine.core.refusals import Gone
from app.rulesets.sword_of_terra.boarding.parties import Board
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.turn.sheet_tools import SalvoStrike

MARKS: Marks = {
    "correct_unit": {
        *("hull_left", "armor_fore", "armor_side", "armor_aft", "thrust", "turning_cost"),
        *("marines", "accuracy", "this_round", "next_round", "reminders"),
        *("fate", "left_by", "captor", "objectives"),
    },
    "correct_weapon": {"weapon", "lost", "salvos"},
    "correct_system": {"system", "destroyed"},
    "correct_salvo": {"missiles", "moves"},
    "effects": {"count"},
    "skip_checks": set(),
}


def seat_may(battle: Battle, seat: str, command: Command) -> bool:
    """A seat acts for its own units, and for its side where it is the only seat."""
    if isinstance(command, Correction):
        return is_own_mark(battle, seat, command, MARKS)
    if isinstance(command, SalvoStrike):
        salvo = battle.salvos.get(command.salvo)
        return salvo is None or salvo.seat == seat
    if isinstance(command, BaseDamage) and is_own_damage(battle, seat, command):
        _check_known(battle, battle.seats[seat].side, command.unit or command.target or "")
        return True
    if isinstance(command, BaseDamage):
        if not is_own_attack(battle, seat, command):
            return False
        if command.target:
            _check_known(battle, battle.seats[seat].side, command.target)
        return True
    if isinstance(command, UnitCommand):
        unit = battle.units.get(command.unit)
        if unit is None or unit.seat != seat:
            return False
        _check_known(battle, unit.side, vars(command).get("target", unit.id))
        allies = command.joined_by if isinstance(command, Board) else ()
        return all((ally := battle.units.get(each.unit)) and ally.seat == seat for each in allies)
    if isinstance(command, Done):
        if command.everyone or command.seat not in (None, seat):
            return False
        named = battle.units.get(command.unit or "")
        units = [named] if named else battle.units.values()
        own = any(command.covers(unit) for unit in units if unit.seat == seat)
        return own and not any(command.covers(unit) for unit in units if unit.seat != seat)
    if isinstance(command, Concede):
        return [each.id for each in battle.seats.values() if each.side == command.side] == [seat]
    return isinstance(command, RollInitiative)


def _check_known(battle: Battle, side: str, target: str) -> None:
    """A hidden ship is refused at the same point, in the same words, as one that is not there."""
    unit = battle.units.get(target)
    if target not in battle.salvos and (unit is None or unit.hidden_from(side)):
        raise Gone(f"There is no such target as {quoted(target)}.")
