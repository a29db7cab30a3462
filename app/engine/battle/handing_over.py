"""Handing a seat to the computer, and taking it back."""

from typing import Literal

from app.engine.actions.table import Table
from app.engine.battle.base import E
from app.engine.core.commands import Command
from app.engine.core.input_types import Id
from app.engine.core.position import Temper, find
from app.engine.core.words import Mention


class HandOver(Command):
    """With no `temper`, a seat keeps the one that it has, or is steady."""

    type: Literal["captain"] = "captain"
    seat: Id
    on: bool = True
    temper: Temper | None = None

    after_the_end = True


def hand_over(table: Table[E], command: HandOver) -> None:
    battle = table.state
    seat = find(battle.seats, command.seat, "seat")
    temper = (command.temper or seat.captain or "steady") if command.on else None
    table.state = battle.but(seats=battle.seats | {seat.id: seat.but(captain=temper)})
    name = Mention(seat.side, seat.name)
    if temper is None:
        text = (
            f"{name} is taken back from the computer." if seat.captain else f"People play {name}."
        )
    elif temper == seat.captain:
        text = f"The computer carries on for {name}."
    else:
        text = f"The computer plays {name}, as a {temper} captain."
    table.say("setting", text)
