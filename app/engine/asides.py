"""Things that a referee does at any table: notes, a free roll, and whose dice are used."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.dice import Roll
from app.engine.position import DiceMode, find
from app.engine.questions import GAME
from app.engine.table import S, Table
from app.engine.typed import NUMBER, Id, Paragraph, Positive


class Note(Command):
    type: Literal["note"] = "note"
    text: Paragraph

    after_the_end = True


class FreeRoll(Command):
    """Dice rolled by the app for no rule, to settle whatever the table likes."""

    type: Literal["roll"] = "roll"
    count: Positive = 1
    sides: Annotated[int, Field(ge=2, le=100), NUMBER] = 10

    after_the_end = True


class SwitchDice(Command):
    """Real dice or the app's, for one seat or, with no seat, for all."""

    type: Literal["dice"] = "dice"
    dice: DiceMode
    seat: Id | None = None

    after_the_end = True


def note(table: Table[S], command: Note) -> None:
    table.say("note", f"Note: {command.text}")


def free_roll(table: Table[S], command: FreeRoll) -> None:
    name = f"{command.count}d{command.sides}"
    roll = Roll(
        rule="",
        unit=GAME,
        purpose="free",
        seat=None,
        title=name,
        sides=command.sides,
        count=command.count,
    )
    total = table.roll(roll, by_app=True)
    table.say("roll", f"The referee rolls {name}: {total}.", total=total)


def switch_dice(table: Table[S], command: SwitchDice) -> None:
    state = table.state
    dice = "real dice" if command.dice == "real" else "the app’s dice"
    if command.seat is None:
        seats = {key: seat.but(dice=None) for key, seat in state.seats.items()}
        table.state = state.but(dice=command.dice, seats=seats)
        table.say("setting", f"Everyone uses {dice}.")
    else:
        seat = find(state.seats, command.seat, "seat")
        own = None if command.dice == state.dice else command.dice
        table.state = state.but(seats=state.seats | {seat.id: seat.but(dice=own)})
        table.say("setting", f"{seat.name}: {dice} from now on.")


ASIDES: dict[type[Command], Callable[[Table[Any], Any], None]] = {
    Note: note,
    FreeRoll: free_roll,
    SwitchDice: switch_dice,
}
