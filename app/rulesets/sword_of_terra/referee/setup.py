"""What set-up needs beyond the engine's own: designs, Command Ratings, and the first round."""

from collections.abc import Iterator, Mapping

from app.engine.battle import setup
from app.engine.battle.setup import ChangeSettings, SetRound, Start, log_correction
from app.engine.core.commands import Command
from app.engine.core.input_types import Bonus
from app.engine.core.position import find, require_begun
from app.engine.core.words import signed
from app.rulesets.sword_of_terra.ordnance.salvos import restore_salvos
from app.rulesets.sword_of_terra.shipyard.catalogue import DESIGNS, commission
from app.rulesets.sword_of_terra.state.battle import BattleTable
from app.rulesets.sword_of_terra.state.settings import SETTINGS
from app.rulesets.sword_of_terra.state.units import Design
from app.rulesets.sword_of_terra.turn.steps import ROUND


class AddUnit(setup.AddUnit):
    own_design: Design | None = None


class CorrectSide(setup.CorrectSide):
    command_rating: Bonus | None = None


def opening(options: Mapping[str, object]) -> Iterator[Command]:
    return setup.opening(SETTINGS, options)


def start(table: BattleTable, command: Start) -> None:
    setup.start(table, command)
    ROUND.begin(table)
    table.say("round", "Round 1 begins.", "terra.round")


def change_settings(table: BattleTable, command: ChangeSettings) -> None:
    setup.change_settings(table, SETTINGS, command)


def correct_side(table: BattleTable, command: CorrectSide) -> None:
    before = table.state
    setup.correct_side(table, command)
    restore_salvos(table, before)
    side = table.state.side(command.side)
    if command.command_rating not in (None, side.command_rating):
        side = side.but(command_rating=command.command_rating)
        table.state = table.state.with_side(side)
        log_correction(
            table, f"{side}: Command Rating {signed(side.command_rating)}.", "terra.initiative"
        )


def add_unit(table: BattleTable, command: AddUnit) -> None:
    seat, given = setup.seat_for(table, command), command.unit_fields
    design = command.own_design or find(DESIGNS, command.design, "design")
    setup.add_to_game(
        table, commission(table.state, design, seat, f"n{table.version}", command.name, **given)
    )


def set_round(table: BattleTable, command: SetRound) -> None:
    battle = table.state
    require_begun(battle)
    if command.round_number == battle.round:
        return
    salvos = {
        key: salvo.but(moved_in=command.round_number if salvo.moved_in == battle.round else None)
        for key, salvo in battle.salvos.items()
    }
    table.state = battle.but(round=command.round_number, salvos=salvos)
    log_correction(table, f"The referee makes this round {command.round_number}.")
