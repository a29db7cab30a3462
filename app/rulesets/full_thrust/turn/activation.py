"""Whose turn it is (ft.turn), and what a ship must be to act."""

from collections.abc import Iterator, Sequence
from typing import Self

from app.engine.battle.base import Piece
from app.engine.battle.turns import (
    Done,
    UnitCommand,
    count_by_side,
    in_mid_turn,
    next_in_rotation,
    turn_objections,
)
from app.engine.core.words import listed
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, use
from app.rulesets.full_thrust.state.ships import Ship

NAMES_IN_A_LINE = 4
TOOLS = ("salvos", "fire", "fights", "repairs")
"""With just the sheets, what these steps are for can be done at any moment (ft.sheets)."""


class ShipAction(UnitCommand):
    """One of several things that a ship may do in a step."""

    finish: bool = False
    """It does nothing more in this step."""


class Plan(UnitCommand):
    """What one piece does in a step, where the others may be done in the same breath."""

    rest: Done | None = None

    def passing_over(self, units: Sequence[str]) -> Self:
        return self.but(rest=self.rest and self.rest.passing_over(units))


def _in_rotation(battle: Battle, order: Sequence[str]) -> str | None:
    if engaged := in_mid_turn(battle, frozenset()):
        return engaged.side
    return next_in_rotation(order, count_by_side(battle, "done"), count_by_side(battle, "waiting"))


def loser_first(battle: Battle) -> str | None:
    return _in_rotation(battle, battle.order)


def turn_to_fire(battle: Battle) -> str | None:
    """The winner of the initiative first, unless all fire at once (ft.free-fire)."""
    return None if battle.settings.free_fire else _in_rotation(battle, battle.order[::-1])


def require_turn(table: BattleTable, actor: Piece, step: str, only: str) -> None:
    """In any other step, the refusal says that the actor "can only" do this."""
    if table.state.on_sheets and step in TOOLS:
        return
    if table.state.step == step:
        table.heed(turn_objections(table.state, table.busy, actor))
    else:
        table.heed([f"{actor} can only {only}."])


def command_objections(battle: Battle, ship: Ship) -> Iterator[str]:
    if not battle.on_table(ship):
        yield f"{ship} is {'destroyed' if ship.destroyed else 'out of the game'}."
    elif battle.adrift(ship):
        yield f"{ship} is a drifting {'hulk' if ship.hulk else 'prize'}."
    elif not battle.in_command(ship):
        yield f"{ship} has lost its bridge."


def firing_objections(battle: Battle, ship: Ship) -> Iterator[str]:
    """To its fire, its ordnance and its point defence alike."""
    yield from command_objections(battle, ship)
    if battle.holds_fire(ship):
        yield f"{ship} has its shroud up, so it fires nothing this turn."


def attack_objections(battle: Battle, ship: Ship) -> Iterator[str]:
    yield from firing_objections(battle, ship)
    if ship.charging or battle.means_to_jump(ship):
        yield f"{ship} needs its power for the FTL drive, so it makes no attack this turn."


def record(
    table: BattleTable, command: ShipAction, step: str, *systems: str, **used: object
) -> None:
    use(table, command.unit, *systems, begun=step, **used)
    if command.finish and table.state.step == step:
        change(table, command.unit, activity="done")


def briefly_listed(ships: Sequence[Piece]) -> str:
    if len(ships) <= NAMES_IN_A_LINE:
        return listed(ships)
    return f"{ships[0]} and {len(ships) - 1} other ships"


def say_orders_are_in(table: BattleTable, ships: Sequence[Piece], again: bool = False) -> None:
    """The same words whether or not anything was written, which is itself a secret."""
    for side in dict.fromkeys(ship.side for ship in ships):
        named = briefly_listed([ship for ship in ships if ship.side == side])
        table.say("order", f"Orders {'changed' if again else 'in'} for {named}.", "ft.order")


def give_back_turn(battle: Battle, before: Battle, actor_id: str) -> Battle:
    return battle.with_activities({actor_id: "idle"})
