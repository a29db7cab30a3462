"""The referee's corrections to who is aboard."""

from typing import Literal

from app.engine.battle.setup import SetFields
from app.engine.core.input_types import Count, Id
from app.engine.core.refusals import Gone, Malformed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.state.battle import BattleTable, change
from app.rulesets.full_thrust.state.factors import Factor, Trade
from app.rulesets.full_thrust.state.ships import Ship

MOST_ABOARD = 999


class CorrectPeople(SetFields):
    """Sets how many of a side's marines, or crew, are aboard a ship."""

    type: Literal["correct_people"] = "correct_people"
    unit: Id
    side: Id
    trade: Trade
    count: Count


def add_people(table: BattleTable, ship: Ship, side: str, trade: Trade, number: int) -> None:
    """They belong to the ship if it is their side's, and otherwise to that side's first."""
    if len(ship.aboard) + number > MOST_ABOARD:
        raise Malformed(f"A ship holds at most {MOST_ABOARD} BFs.")
    homes = (each for each in (ship, *table.state.in_sight()) if each.side == side)
    home = next(homes, None)
    added = tuple(
        Factor(
            id=f"{ship.id}.{table.version}.{n}",
            trade=trade,
            side=side,
            home=home.id if home else "",
        )
        for n in range(number)
    )
    change(table, ship.id, aboard=(*ship.aboard, *added))
    if home and trade == "crew":
        change(table, home.id, crew_lost=max(0, home.crew_lost - number))
    text = f"{table.giver} puts {people.described(added)} aboard {ship}."
    table.say("correction", text, bfs_added=number)


def correct_people(table: BattleTable, command: CorrectPeople) -> None:
    ship, side = table.state.unit(command.unit), table.state.side(command.side)
    there = ship.people(side.id, command.trade)
    if ship.destroyed:
        raise Gone(f"{ship} is destroyed. Mend a hull box first.")
    if command.count > len(there):
        add_people(table, ship, side.id, command.trade, command.count - len(there))
    elif gone := there[command.count :]:
        people.kill(table, ship.id, gone)
        text = f"{table.giver} takes {people.described(gone)} off {ship}."
        table.say("correction", text, bfs_lost=len(gone))
