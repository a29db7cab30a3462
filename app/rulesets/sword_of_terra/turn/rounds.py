"""Going from step to step, and from round to round (terra.round)."""

from app.engine.battle import plotting, reinforcements, victory
from app.engine.battle.steps import NextStep
from app.engine.core.words import listed
from app.rulesets.sword_of_terra.ordnance import salvos
from app.rulesets.sword_of_terra.state.battle import BattleTable, change
from app.rulesets.sword_of_terra.state.units import LAPSES, Used
from app.rulesets.sword_of_terra.turn.steps import ROUND, EndPhase, NewRound


def go_on(table: BattleTable, command: NextStep | EndPhase) -> None:
    ROUND.go_on(table)


def new_round(table: BattleTable, command: NewRound) -> None:
    table.state = table.state.but(round=table.state.round + 1, order=())
    ROUND.begin(table)
    drifted, table.facts = table.facts, []  # Its drift is told of once the round has begun.
    table.say("round", f"Round {table.state.round} begins.", "terra.round")
    table.facts += drifted
    for unit in table.state.units.values():
        if unit.this_round or unit.next_round or unit.used != Used():
            change(table, unit.id, this_round=unit.next_round, next_round=(), used=Used())
        if unit.owed_before_move is not None:
            change(table, unit.id, owed_before_move=None)
        if unit.next_round and table.state.afloat(unit):
            lapses = listed(LAPSES[lapse] for lapse in unit.next_round)
            table.say("lapse", f"{unit} this round: {lapses}.", "terra.effect")


def settle(table: BattleTable) -> None:
    salvos.remove_aimless_salvos(table)
    reinforcements.bring_on(table)
    plotting.apply_table_setting(table)
    victory.note_the_table(table)
    ROUND.settle(table)
