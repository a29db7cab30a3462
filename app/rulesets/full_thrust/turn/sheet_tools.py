"""The tools of a game with just the sheets, which do what a step would have (ft.sheets)."""

from collections.abc import Iterator
from typing import Literal

from app.engine.battle.just_sheets import require_sheets
from app.engine.battle.turns import Done, UnitCommand
from app.engine.core.commands import GameStep
from app.engine.core.input_types import Count, Id
from app.engine.core.refusals import Gone
from app.engine.core.words import listed
from app.rulesets.full_thrust.boarding import crossing, people
from app.rulesets.full_thrust.craft import escorts, hangars
from app.rulesets.full_thrust.movement import moving
from app.rulesets.full_thrust.secrecy import in_the_open
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change
from app.rulesets.full_thrust.state.orders import Order
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.turn.activation import say_orders_are_in

RULE = "ft.sheets"


class RevealOrders(GameStep):
    """Shows every order, and moves the ships by them."""

    type: Literal["reveal_orders"] = "reveal_orders"


class SendBoarders(UnitCommand):
    """People who have got across, by whatever way was played out on the table."""

    type: Literal["send_boarders"] = "send_boarders"
    target: Id
    marines: Count = 0
    crew: Count = 0


def takes_orders(battle: Battle, ship: Ship) -> bool:
    return battle.in_command(ship) and not ship.paper


def unordered(battle: Battle) -> list[Ship]:
    """Nobody waits for a hidden ship."""
    return [s for s in battle.in_sight() if takes_orders(battle, s) and s.order is None]


def straight_on(table: BattleTable, command: Done) -> None:
    if not (ships := [ship for ship in unordered(table.state) if command.covers(ship)]):
        raise Gone("There is nothing left to mark as done.")
    for ship in ships:
        change(table, ship.id, order=Order())
    say_orders_are_in(table, ships)


def reveal_objections(battle: Battle) -> Iterator[str]:
    if battle.revealed_in == battle.round:
        yield "This turn’s orders have been revealed. Any that are in now are for the next."
    elif late := dict.fromkeys(battle.seats[ship.seat].name for ship in unordered(battle)):
        yield f"Orders have yet to come from {listed(late)}."


def reveal_orders(table: BattleTable, command: RevealOrders) -> None:
    require_sheets(table.state)
    table.title = "The orders are revealed"
    table.heed(reveal_objections(table.state))
    table.state = table.state.but(revealed_in=table.state.round)
    table.say("order", f"{table.giver} reveals the orders.", RULE)
    for ship in table.state.units.values():
        if ship.order and ship.order.launch:
            hangars.launch_groups(table, hangars.LaunchGroups(unit=ship.id))
    moving.move_all(table)
    escorts.keep_station(table)
    table.title = "The orders are revealed"


def send_boarders(table: BattleTable, command: SendBoarders) -> None:
    require_sheets(table.state)
    ship, target = in_the_open(table, command.unit, command.target)
    table.require(table.state.on_table(ship), f"{ship} is out of the game.")
    table.heed(crossing.boarding_objections(table.state, target))
    hostile, whose = target.side != ship.side, table.state.sides[ship.side]
    party = people.send(table, ship, ship.side, command.marines, command.crew, hostile, target.id)
    people.land(table, target.id, party, ship.id)
    text = f"Aboard {target} from {ship}: {people.described(party)} of {whose}."
    table.say("board", text, RULE, actor=whose, target=target, bfs=len(party))


def clear_the_table(table: BattleTable) -> None:
    """A salvo lasts one turn, whether or not anybody said what became of it."""
    if table.state.revealed_in != table.state.round:
        moving.drift_terrain(table)
    for salvo in table.state.salvos.values():
        table.say("salvo", f"The {salvo} is taken off the table.", RULE, actor=salvo)
        people.thin_out(table, salvo, 0, " in empty space", "board.torpedo")
        table.state = table.state.without_piece(salvo)


def mark_orders_in(table: BattleTable) -> None:
    """Nobody is waited for, so all that a ship can have done is to have its order in."""
    if table.state.on_sheets:
        ships = table.state.units.values()
        wrong = (s for s in ships if (s.activity == "done") != (s.order is not None))
        for ship in wrong:
            change(table, ship.id, activity="done" if ship.order else "idle")
