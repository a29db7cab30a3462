"""What set-up needs beyond the engine's own: designs, Command Ratings, and the first round."""

from collections.abc import Iterator, Mapping
from typing import Any

from app.engine import muster
from app.engine.commands import Command
from app.engine.muster import AddUnit, ChangeSettings, SetRound, Start, tell
from app.engine.position import find, require_begun
from app.engine.typed import Bonus
from app.engine.words import signed
from app.rulesets.sword_of_terra.battle import BattleTable
from app.rulesets.sword_of_terra.catalogue import DESIGNS, commission
from app.rulesets.sword_of_terra.initiative import contenders
from app.rulesets.sword_of_terra.settings import SETTINGS


class CorrectSide(muster.CorrectSide):
    command_rating: Bonus | None = None


def opening(options: Mapping[str, Any]) -> Iterator[Command]:
    return muster.opening(SETTINGS, options)


def start(table: BattleTable, command: Start) -> None:
    muster.start(table, command, contenders(table.state))
    table.state = table.state.at_step("initiative")
    table.say("round", "Round 1 begins.", "terra.round")


def change_settings(table: BattleTable, command: ChangeSettings) -> None:
    muster.change_settings(table, SETTINGS, command)


def correct_side(table: BattleTable, command: CorrectSide) -> None:
    muster.correct_side(table, command)
    side = table.state.side(command.side)
    if command.command_rating not in (None, side.command_rating):
        side = side.but(command_rating=command.command_rating)
        table.state = table.state.with_side(side)
        tell(table, f"{side}: Command Rating {signed(side.command_rating)}.", "terra.initiative")


def add_unit(table: BattleTable, command: AddUnit) -> None:
    seat, given = muster.make_room(table, command)
    design = find(DESIGNS, command.design, "design")
    muster.enlist(table, commission(table.state, design, seat, f"n{table.version}", **given))


def set_round(table: BattleTable, command: SetRound) -> None:
    battle = table.state
    require_begun(battle)
    salvos = {
        key: salvo.but(moved_in=command.round_number if salvo.moved_in == battle.round else None)
        for key, salvo in battle.salvos.items()
    }
    table.state = battle.but(round=command.round_number, salvos=salvos)
    tell(table, f"The referee makes this round {command.round_number}.")
