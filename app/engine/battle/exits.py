"""The edge that a ship left by. The map can tell, and by tape it is asked only if it matters."""

from collections.abc import Iterator, Sequence
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, BaseUnit, E
from app.engine.battle.conditions import Condition
from app.engine.core.commands import GameStep
from app.engine.core.position import SETUP
from app.engine.space import edges
from app.engine.space.edges import EDGES, Edge


class AskEdge(GameStep):
    """For a ship that was marked as gone by hand."""

    type: Literal["ask_edge"] = "ask_edge"
    unit: str

    holds_play = True


def _escapes(battle: BaseBattle, unit: BaseUnit) -> list[Condition]:
    ways = battle.sides[unit.side].conditions
    return [way for way in ways if way.goal == "escape" and unit.id in way.ships]


def _wanted(battle: BaseBattle, unit: BaseUnit) -> list[Edge]:
    return [way.edge for way in _escapes(battle, unit) if way.edge]


def _ran_off(unit: BaseUnit) -> bool:
    return unit.escaped and not unit.jumped


def edge_taken(
    table: Table[E], unit: BaseUnit, given: Edge | None, possible: Sequence[Edge] = tuple(EDGES)
) -> Edge | Literal[""]:
    """Blank where nobody has said, and no way to win cares."""
    battle = table.state
    if given:
        table.require(given in possible, f"{unit} is too far from the {given} edge to leave by it.")
        return given
    if not (wanted := _wanted(battle, unit)):
        return ""
    table.title = f"{unit} leaves the table"
    options = {edge: f"{edge.capitalize()} ({EDGES[edge]})" for edge in possible or EDGES}
    choice = Choice(
        rule=battle.terms.ways_rule,
        unit=unit.id,
        purpose="edge",
        seat=unit.seat,
        text=f"Which edge does {unit} leave by?",
        options=tuple(
            Option(id=edge, label=label, note="an escape" if edge in wanted else "")
            for edge, label in options.items()
        ),
    )
    picked = table.measure(choice)
    return next(edge for edge in options if edge == picked)


def by_edge(edge: str) -> str:
    return f" by the {edge} edge" if edge else ""


def unasked(battle: BaseBattle) -> Iterator[AskEdge]:
    for unit in battle.units.values() if battle.step != SETUP else ():
        if _ran_off(unit) and not (unit.left_by or unit.hidden) and _wanted(battle, unit):
            yield AskEdge(unit=unit.id)


def ask_edge(table: Table[E], command: AskEdge) -> None:
    if command in unasked(table.state):
        unit = table.state.unit(command.unit)
        edge = edge_taken(table, unit, None)
        table.state = table.state.with_unit(unit.but(left_by=edge))
        table.say("leave", f"{unit} left{by_edge(edge)}.", table.state.terms.ways_rule, actor=unit)


def slipped_away(battle: BaseBattle) -> list[str]:
    """Hidden ships that have gone, and have to be seen if they are to count."""
    gone = (unit for unit in battle.units.values() if unit.hidden and unit.escaped)
    return [unit.id for unit in gone if not all(way.bare for way in _escapes(battle, unit))]


def read_the_map(table: Table[E]) -> None:
    """A corner counts as the edge that the ship wanted. One that is back in play left by none."""
    battle = table.state
    for unit in battle.units.values():
        if unit.left_by and not _ran_off(unit):
            table.state = table.state.with_unit(unit.but(left_by=""))
        elif _ran_off(unit) and unit.place and not unit.left_by:
            crossed = edges.crossed(battle.field, (*unit.trail, unit.place))
            for edge in sorted(crossed, key=lambda each: each not in _wanted(battle, unit))[:1]:
                table.state = table.state.with_unit(unit.but(left_by=edge))
