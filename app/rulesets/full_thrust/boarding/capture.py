"""Taking a ship, and taking it back (board.capture)."""

from typing import Literal

from app.engine.core.commands import Command
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.ships import Ship


class Capture(Command):
    """For a ship that has boarders and nobody to fight them."""

    type: Literal["capture"] = "capture"
    unit: str


def taker(battle: Battle, ship: Ship) -> str | None:
    sides = battle.sides_aboard(ship)
    open_to_them = len(sides) == 1 and ship.fate != "surrendered" and not ship.people(ship.side)
    return sides[0] if open_to_them else None


def hand_over(table: BattleTable, ship_id: str, seat_id: str) -> Ship:
    """The groups in its hangars go with it."""
    seat = table.state.seats[seat_id]
    for group in table.state.docked(ship_id):
        put(table, group.but(side=seat.side, seat=seat.id))
    return change(table, ship_id, side=seat.side, seat=seat.id)


def check(table: BattleTable, ship_id: str) -> None:
    battle, ship = table.state, table.state.unit(ship_id)
    if (side := taker(battle, ship)) is None:
        return
    hand_over(table, ship_id, battle.seat_aboard(ship, side))
    # Any of its own crew who have taken it back are home again.
    people.land(table, ship_id, people.embark(table, ship_id, ship.people(side), False), ship_id)
    taken = change(table, ship_id, taken=True, squadron="", order=None)
    verb = "taken" if taken.prize else "retaken"
    then = (
        "It drifts from now on." if battle.adrift(taken) else "It fights for them from next turn."
    )
    detail = then if battle.on_table(taken) else ""
    table.say(
        "capture",
        f"{ship} is {verb} by {battle.sides[side]}.",
        "board.capture",
        actor=battle.sides[side],
        target=ship,
        detail=detail,
    )


def capture(table: BattleTable, command: Capture) -> None:
    check(table, command.unit)
