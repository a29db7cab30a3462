"""The Initiative Phase (terra.initiative)."""

from collections.abc import Sequence

from app.engine.actions.dice import Modifier, Roll
from app.engine.battle import initiative
from app.engine.battle.initiative import RollInitiative, SetOrder
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, Side
from app.rulesets.sword_of_terra.turn.steps import ROUND


def initiative_roll(battle: Battle, side: Side) -> Roll:
    return Roll(
        rule="terra.initiative",
        unit=side.id,
        purpose="initiative",
        seat=battle.first_seat(side.id),
        title=side.name,
        sides=10,
        modifiers=(Modifier(amount=side.command_rating, reason="Command Rating"),),
    )


def roll_initiative(table: BattleTable, command: RollInitiative) -> None:
    battle = table.state
    rolls = {side: initiative_roll(battle, battle.sides[side]) for side in battle.contenders()}
    _begin(table, initiative.roll_off(table, rolls, "terra.initiative", _in_order))


def set_order(table: BattleTable, command: SetOrder) -> None:
    _begin(table, initiative.rank_by_referee(table, command, "terra.initiative", _in_order))


def _in_order(sides: Sequence[str]) -> str:
    return f"Order of play: {', then '.join(sides)}."


def _begin(table: BattleTable, order: Sequence[str]) -> None:
    table.state = table.state.but(order=tuple(order), turn=None)
    if table.state.step == "initiative":
        ROUND.go_on(table)
