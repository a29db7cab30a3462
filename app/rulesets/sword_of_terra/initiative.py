"""The Initiative Phase (terra.initiative)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.dice import Modifier, Roll
from app.engine.questions import GAME
from app.engine.refusals import Malformed
from app.engine.turns import rank
from app.engine.typed import Id
from app.engine.words import listed
from app.rulesets.sword_of_terra.battle import Battle, BattleTable, Side


class RollInitiative(Command):
    type: Literal["initiative"] = "initiative"

    @property
    def owner(self) -> str:
        return GAME


class SetOrder(Command):
    """The order of play by the referee's word. The sides named act last, in the order given."""

    type: Literal["order_of_play"] = "order_of_play"
    order: Annotated[tuple[Id, ...], Field(min_length=1, max_length=100)]


def contenders(battle: Battle) -> list[str]:
    present = {unit.side for unit in battle.units.values() if battle.afloat(unit)}
    return [side for side in battle.sides if side in present]


def initiative_roll(battle: Battle, side: Side, again: bool) -> Roll:
    return Roll(
        rule="terra.initiative",
        unit=side.id,
        purpose="initiative",
        seat=battle.first_seat(side.id),
        title=f"{side.name}, again" if again else side.name,
        sides=10,
        modifiers=(Modifier(amount=side.command_rating, reason="Command Rating"),),
    )


def roll_initiative(table: BattleTable, command: RollInitiative) -> None:
    table.title = "Initiative"
    battle = table.state
    table.require(battle.step == "initiative", "This round’s initiative is already settled.")
    totals: dict[str, int] = {}

    def throw(sides: Sequence[str]) -> list[int]:
        again = sides[0] in totals
        rolling = [battle.sides[side] for side in sides]
        if again:
            tie = f"{listed(rolling)} tie on {totals[sides[0]]}, and roll again."
            table.say("initiative", tie, "terra.initiative")
        scores = table.roll_together([initiative_roll(battle, side, again) for side in rolling])
        totals.update(zip(sides, scores, strict=True))
        return scores

    order = rank(contenders(battle), throw)
    if order:
        score = f", {totals[order[1]]} to {totals[order[0]]}" if len(order) == 2 else ""
        text = f"Initiative to {battle.sides[order[-1]]}{score}. {_in_order(battle, order)}"
        table.say("initiative", text, "terra.initiative")
    _begin(table, order)


def set_order(table: BattleTable, command: SetOrder) -> None:
    battle = table.state
    named = [battle.side(side).id for side in command.order]
    if len(set(named)) != len(named):
        raise Malformed("The order of play names each side once.")
    others = [side for side in battle.order or contenders(battle) if side not in named]
    order = (*others, *named)
    text = f"Initiative to {battle.sides[order[-1]]}, by the referee’s word."
    kind = "initiative" if battle.step == "initiative" else "correction"
    table.say(kind, f"{text} {_in_order(battle, order)}", "terra.initiative")
    _begin(table, order)


def _in_order(battle: Battle, order: Sequence[str]) -> str:
    return f"Order of play: {', then '.join(str(battle.sides[side]) for side in order)}."


def _begin(table: BattleTable, order: Sequence[str]) -> None:
    battle = table.state.but(order=tuple(order), turn=None)
    table.state = battle.at_step("move") if battle.step == "initiative" else battle
