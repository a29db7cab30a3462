"""The commands that every game has, and whose rules need nothing from a rule set."""

from app.engine.actions.table import Rule
from app.engine.battle import (
    just_sheets,
    plotting,
    referee_commands,
    secrecy,
    setup,
    standing_orders,
    terrain_commands,
    victory,
)
from app.engine.battle.base import E


def common_rules() -> list[Rule[E]]:
    return [
        Rule(referee_commands.Note, referee_commands.note),
        Rule(referee_commands.Permit, referee_commands.permit),
        Rule(referee_commands.FreeRoll, referee_commands.free_roll),
        Rule(referee_commands.SwitchDice, referee_commands.switch_dice),
        Rule(standing_orders.GiveStandingOrder, standing_orders.give),
        Rule(just_sheets.SwitchPlay, just_sheets.switch_play),
        Rule(just_sheets.SkipChecks, just_sheets.skip_checks),
        Rule(setup.AddSide, setup.add_side),
        Rule(setup.RemoveSide, setup.remove_side),
        Rule(setup.AddSeat, setup.add_seat),
        Rule(setup.RemoveUnit, setup.remove_unit),
        Rule(setup.AddCondition, setup.add_condition),
        Rule(setup.RemoveCondition, setup.remove_condition),
        Rule(secrecy.Hide, secrecy.hide),
        Rule(victory.Concede, victory.concede),
        Rule(victory.EndGame, victory.end_game),
        Rule(victory.Reopen, victory.reopen),
        Rule(plotting.PutDown, plotting.put_down),
        Rule(plotting.SizeTable, plotting.size_table),
        Rule(terrain_commands.AddTerrain, terrain_commands.add_terrain),
        Rule(terrain_commands.CorrectTerrain, terrain_commands.correct_terrain),
        Rule(terrain_commands.RemoveTerrain, terrain_commands.remove_terrain),
    ]
