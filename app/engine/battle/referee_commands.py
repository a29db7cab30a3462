"""What a referee does at any table: notes, a free roll, dice, and what players may do."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.actions.dice import Roll
from app.engine.actions.table import S, Table
from app.engine.core.commands import GAME, Command
from app.engine.core.input_types import NUMBER, Id, Paragraph, Positive
from app.engine.core.position import DiceMode, Players, Sheets, find

NOTE_BEGINS = "Note: "


class Note(Command):
    type: Literal["note"] = "note"
    text: Paragraph
    private: bool = False
    """For the referee's eyes only."""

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


class Permit(Command):
    """What players may do and see."""

    type: Literal["permit"] = "permit"
    players: Players | None = None
    player_dice: bool | None = None
    sheets: Sheets | None = None
    odds: bool | None = None
    suggestions: bool | None = None
    hints: bool | None = None

    after_the_end = True


PERMISSIONS: dict[str, dict[object, str]] = {
    "players": {
        "act": "Players act for their own ships.",
        "propose": "Players propose their actions, and the referee accepts them.",
        "watch": "Players watch, and the referee acts for them.",
    },
    "player_dice": {
        True: "Players may type their own dice.",
        False: "Only the referee may type dice.",
    },
    "sheets": {
        "open": "Sheets are open to all.",
        "closed": "Sheets are closed: each side sees only its own.",
    },
    "odds": {True: "Odds are shown.", False: "Odds are not shown."},
    "suggestions": {
        True: "Players may ask the computer for suggestions.",
        False: "The computer makes no suggestions.",
    },
    "hints": {True: "Hints are shown.", False: "Hints are not shown."},
}


def note(table: Table[S], command: Note) -> None:
    table.say("note", f"{'Private note: ' if command.private else NOTE_BEGINS}{command.text}")
    if command.private:
        table.facts[-1] = table.facts[-1].but(audience=())


def permit(table: Table[S], command: Permit) -> None:
    for name, sentences in PERMISSIONS.items():
        value = getattr(command, name)
        if value not in (None, getattr(table.state, name)):
            table.state = table.state.but(**{name: value})
            table.say("setting", sentences[value])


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
