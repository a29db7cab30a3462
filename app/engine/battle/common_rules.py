"""The commands that every game has, and whose rules need nothing from a rule set."""

from app.engine.actions.table import Rule
from app.engine.battle import (
    exits,
    handing_over,
    just_sheets,
    plotting,
    referee_commands,
    scenario_commands,
    secrecy,
    setup,
    standing_orders,
    terrain_commands,
    victory,
    zones,
)
from app.engine.battle.base import E


def common_rules() -> list[Rule[E]]:
    return [
        Rule(referee_commands.Note, referee_commands.note),
        Rule(referee_commands.Permit, referee_commands.permit),
        Rule(referee_commands.FreeRoll, referee_commands.free_roll),
        Rule(referee_commands.SwitchDice, referee_commands.switch_dice),
        Rule(standing_orders.GiveStandingOrder, standing_orders.give),
        Rule(handing_over.HandOver, handing_over.hand_over),
        Rule(just_sheets.SwitchPlay, just_sheets.switch_play),
        Rule(just_sheets.SkipChecks, just_sheets.skip_checks),
        Rule(setup.AddSide, setup.add_side),
        Rule(setup.RemoveSide, setup.remove_side),
        Rule(setup.AddSeat, setup.add_seat),
        Rule(setup.RemoveUnit, setup.remove_unit),
        Rule(scenario_commands.AddCondition, scenario_commands.add_condition),
        Rule(scenario_commands.RemoveCondition, scenario_commands.remove_condition),
        Rule(scenario_commands.SetScenario, scenario_commands.set_scenario),
        Rule(scenario_commands.SetDue, scenario_commands.set_due),
        Rule(scenario_commands.CorrectZone, scenario_commands.correct_zone),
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


def common_steps() -> list[Rule[E]]:
    """Those that the game gives itself."""
    return [Rule(exits.AskEdge, exits.ask_edge), Rule(zones.JudgeZone, victory.judge_zone)]
