"""Marking ships and groups as done for a step (ft.turn)."""

from collections.abc import Callable
from typing import TypeVar

from app.engine.actions.table import Rule
from app.engine.battle.turns import Done, who_is_done
from app.engine.core.words import plain
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.craft import FLYING_STEPS
from app.rulesets.full_thrust.turn import sheet_tools
from app.rulesets.full_thrust.turn.activation import Plan, briefly_listed, say_orders_are_in
from app.rulesets.full_thrust.turn.steps import ROUND

P = TypeVar("P", bound=Plan)


def with_the_rest(plan: type[P], carry_out: Callable[[BattleTable, P], None]) -> Rule[Battle]:
    def run(table: BattleTable, command: P) -> None:
        carry_out(table, command)
        rest = command.rest and command.rest.passing_over([command.unit, *table.busy])
        if rest and ROUND.covered_by(table.state, rest):
            done(table, rest)

    return Rule(plan, run)


def done(table: BattleTable, command: Done) -> None:
    battle = table.state
    if battle.on_sheets:
        sheet_tools.straight_on(table, command)
        return
    who, actors = who_is_done(battle, command), ROUND.covered_by(battle, command)
    table.heed(ROUND.done_objections(battle, table.busy, command, actors))
    staying = battle.step in FLYING_STEPS
    for each in actors:
        put(table, each.but(activity="done", trail=() if staying else each.trail))
    one, several, kind, _ = ROUND.step(battle).done
    if staying and battle.plotted:
        one, several = "stays where it is", "the other groups stay where they are"
    group = battle.groups.get(command.unit or "")
    if group and staying and (ship := battle.escorted(group)):
        one = f"stays with {ship}"
    elif group and battle.step == "allocate":
        one = "goes for nothing"
    if battle.step == "repairs" and battle.sheets == "closed" and command.unit:
        kind = "repair"  # Other sides read none of those, so it does not single out the sound.
    silent = [each for each in actors if battle.step == "fire" and not battle.has_begun(each)]
    if battle.step == "orders":
        say_orders_are_in(table, actors)
    elif one and command.unit:
        table.say(kind, f"{who} {'holds its fire' if silent else one}.", "ft.turn")
    elif several:
        detail = f"No fire from {plain(briefly_listed(silent))}." if silent else ""
        table.say(kind, f"{who}: {several}.", "ft.turn", detail=detail)
