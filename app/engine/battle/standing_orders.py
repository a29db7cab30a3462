"""Standing orders: what a seat has said, once for all, about the steps that would wait for it."""

from typing import Literal

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, E
from app.engine.core.commands import Command
from app.engine.core.input_types import Id, quoted
from app.engine.core.position import find
from app.engine.core.refusals import Malformed
from app.engine.core.words import Mention, listed


class GiveStandingOrder(Command):
    """Gives one, or takes it back, for one seat or, with no seat, for all."""

    type: Literal["standing_order"] = "standing_order"
    seat: Id | None = None
    order: Id
    on: bool = True

    after_the_end = True

    @property
    def subject(self) -> str:
        return f"{self.type}/{self.order}"


def give(table: Table[E], command: GiveStandingOrder) -> None:
    """Everyone is told, since anyone could tell from who is waited for."""
    battle, known = table.state, table.state.standing_orders
    if (order := known.get(command.order)) is None:
        raise Malformed(
            f"There is no standing order {quoted(command.order)}. This game has {listed(known)}."
        )
    seats, who = dict(battle.seats), "Every seat"
    for key in seats if command.seat is None else [command.seat]:
        seat = find(seats, key, "seat")
        given = (k for k in known if (command.on if k == command.order else k in seat.standing))
        seats[key] = seat.but(standing=tuple(given))
        who = who if command.seat is None else str(Mention(seat.side, seat.name))
    table.state = battle.but(seats=seats)
    table.say("setting", f"{who} {order.given if command.on else order.taken_back}.")


def initiative_is_left(battle: BaseBattle) -> bool:
    """By every seat that has a ship in sight."""
    seats = {unit.seat for key, unit in battle.units.items() if battle.holds_the_field(key)}
    return all("initiative" in battle.seats[seat].standing for seat in seats)
