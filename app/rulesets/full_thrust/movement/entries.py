"""Reinforcements that arrive by FTL (ft.entry), once every other ship has moved."""

from collections.abc import Iterator
from typing import Literal

from app.engine.actions.questions import YES_OR_NO, Choice
from app.engine.battle import reinforcements
from app.engine.battle.conditions import Due
from app.engine.battle.just_sheets import CLOSING, SHEETS
from app.engine.core.commands import GameStep
from app.engine.space import geometry
from app.rulesets.full_thrust.movement import jumps
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import d6

RULE = "ft.entry"


class Emerge(GameStep):
    """It comes into sight at its point, so that all may watch the dice that follow."""

    type: Literal["emerge"] = "emerge"
    unit: str


class Scatter(GameStep):
    type: Literal["scatter"] = "scatter"
    unit: str


def _expected(battle: Battle) -> Iterator[Ship]:
    for ship in battle.units.values():
        turn = battle.arrives_in(ship.due) if ship.due and ship.due.ftl else None
        if turn and turn <= battle.round and not battle.sides[ship.side].conceded:
            yield ship


def announce(table: BattleTable) -> None:
    """Once the orders are in. It names no ship, for they are still hidden."""
    battle, (scale, measure) = table.state, table.state.ruler
    for ship in _expected(battle):
        text = f"A ship of {battle.sides[ship.side]} is coming in by FTL"
        if at := ship.place:
            text += f", {at.x * scale:.4g} {measure} from the west edge"
            text += f" and {at.y * scale:.4g} from the south"
        table.say("jump", f"{text}.", RULE, detail="It arrives when the others have moved.")


def entries_due(battle: Battle) -> Iterator[Emerge | Scatter]:
    """One at a time. With just the sheets, orders may never be revealed in the app."""
    yield from (Scatter(unit=ship.id) for ship in battle.in_sight() if ship.used.emerging)
    revealed = battle.step == SHEETS and battle.revealed_in == battle.round
    if revealed or battle.step in ("jumps", CLOSING):
        yield from (Emerge(unit=ship.id) for ship in _expected(battle))


def emerge(table: BattleTable, command: Emerge) -> None:
    ship = table.state.unit(command.unit)
    change(table, ship.id, due=ship.due and ship.due.but(unseen=False))
    reinforcements.arrive(table, ship.id)
    use(table, ship.id, emerging=True)


def scatter(table: BattleTable, command: Scatter) -> None:
    if command not in entries_due(table.state):
        return
    ship = use(table, command.unit, emerging=False)
    table.title = f"{ship} arrives by FTL"
    exact = any(ship.systems[key].advanced for key in ship.working("ftl"))
    if not (exact or _strays(table, ship)):
        change(table, ship.id, hidden=True, due=Due())
        text = f"A ship of {table.state.sides[ship.side]} comes out off the table, and is not seen."
        table.say("jump", text, RULE)
        return
    ship = table.state.unit(ship.id)
    near = jumps.too_near(table, ship, RULE)
    if near.anything:
        roll = d6(RULE, ship.id, ship.seat, "danger", f"{ship.name} arrives too near: damage")
        jumps.hurt(table, ship, _open_ended(table, ship, table.roll(roll), "damage"), RULE)
        jumps.shock(table, ship, near.ships, RULE)


def _open_ended(table: BattleTable, ship: Ship, face: int, what: str) -> int:
    again = d6(RULE, ship.id, ship.seat, what, f"The {what} is 6 times this")
    return face * table.roll(again) if face == 6 else face


def _strays(table: BattleTable, ship: Ship) -> bool:
    """Whether it is still on the table afterwards."""
    battle, wild = table.state, table.state.settings.wild_scatter
    way = d6(RULE, ship.id, ship.seat, "direction", f"Which way {ship.name} scatters, by the clock")
    course = table.roll(way.but(sides=12))
    far = table.roll(d6(RULE, ship.id, ship.seat, "far", f"How far {ship.name} scatters"))
    far = _open_ended(table, ship, far, "distance") if wild else far
    table.say(
        "jump", f"{ship} comes out {far} MU from its point, toward {course}.", RULE, actor=ship
    )
    if not ship.place:
        return battle.settings.scrolling or not wild or _on_the_table(table, ship)
    end = geometry.moved(ship.place, far, course * DEGREES_PER_POINT).but(heading=ship.facing)
    lost = not (battle.settings.scrolling or battle.field.holds(end))
    change(table, ship.id, place=battle.field.nearest_to(end) if lost else end, trail=(ship.place,))
    return not (wild and lost)


def _on_the_table(table: BattleTable, ship: Ship) -> bool:
    asking = Choice(
        rule=RULE,
        unit=ship.id,
        purpose="table",
        seat=ship.seat,
        text=f"Is {ship} still on the table?",
        options=YES_OR_NO,
    )
    return table.measure(asking) == "yes"
