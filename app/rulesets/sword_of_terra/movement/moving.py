"""Moving a unit (terra.move), and leaving the game (terra.leave)."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from app.engine.battle import exits
from app.engine.battle.turns import UnitCommand
from app.engine.core.input_types import NUMBER, Distance, quoted, tidy
from app.engine.core.model import Frozen
from app.engine.core.refusals import Gone
from app.engine.space import geometry
from app.engine.space.edges import EDGES, Edge, gap
from app.engine.space.geometry import Place
from app.rulesets.sword_of_terra.movement import terrain
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import Unit
from app.rulesets.sword_of_terra.turn.activation import turn_objections

WIDEST_TURN = 90
MOST_LEGS = 100
_LEG = re.compile(
    r"[\s,;]*(?:(?P<inches>\d*\.?\d+)(?![\d.])\s*(?:\"|″|”|inches|inch|in\b)?"
    r"|(?:turn\s*)?(?P<way>port|starboard|stbd|left|right|p|s|l|r)"
    r"(?:(?P<angle>\d*\.?\d+)(?![\d.])°?|\s+(?P<spaced>\d*\.?\d+)\s*°"
    r"|\s+(?P<usual>15|22\.5|30|45|60|67\.5|90)\b(?![\"″”.])|(?![\d.])))"
    r"[\s,;]*",
    re.IGNORECASE,
)


class Leg(Frozen):
    """A turn, then a straight run. Either may be nothing."""

    turn: Annotated[float, Field(ge=-360, le=360), NUMBER] = 0
    """Degrees to starboard; to port if negative."""
    ahead: Distance = 0

    def __str__(self) -> str:
        way = "port" if self.turn < 0 else "starboard"
        turn = f"{abs(self.turn):g}° {way}" if self.turn else ""
        return ", ".join(filter(None, (turn, f"{self.ahead:g}″" if self.ahead else "")))


def read_legs(written: object) -> object:
    """Legs as they are jotted down: `2, P90, 4`. A turn with no angle is a full 90°."""
    if not isinstance(written, str):
        return written
    text, place, legs = tidy(written), 0, list[dict[str, float]]()
    while place < len(text) and len(legs) <= MOST_LEGS:
        if not (found := _LEG.match(text, place)):
            raise ValueError(f"cannot be read from {quoted(text[place:])}. Write it as 2, P90, 4")
        if found["inches"]:
            legs.append({"ahead": float(found["inches"])})
        else:
            angle = float(found["angle"] or found["spaced"] or found["usual"] or WIDEST_TURN)
            legs.append({"turn": -angle if found["way"][0].lower() in "pl" else angle})
        place = found.end()
    return legs


class Move(UnitCommand):
    """A move to be checked leg by leg. With no legs, the unit stays put."""

    type: Literal["move"] = "move"
    legs: Annotated[tuple[Leg, ...], Field(max_length=MOST_LEGS), BeforeValidator(read_legs)] = ()


class Leave(UnitCommand):
    type: Literal["leave"] = "leave"
    edge: Edge | None = None


class Surrender(UnitCommand):
    type: Literal["surrender"] = "surrender"


class Plot(NamedTuple):
    spent: float
    run_owed: float
    objections: tuple[str, ...]


def plot(unit: Unit, legs: Sequence[Leg]) -> Plot:
    spent, owed, objections = 0.0, unit.run_owed, []
    for leg in legs:
        if leg.turn and not unit.is_wing:
            if abs(leg.turn) > WIDEST_TURN:
                objections.append(f"A turn is at most 90°, so {abs(leg.turn):g}° is more than one.")
            if owed > 0:
                objections.append(
                    f"{unit} needs {unit.turning_distance:g}″ between turns, "
                    f"and must go {owed:g}″ more before it turns."
                )
            spent += unit.turning_cost * math.ceil(abs(leg.turn) / WIDEST_TURN)
            owed = unit.turning_distance
        # Rounding keeps 0.1 + 0.2 from costing more than 0.3.
        spent, owed = round(spent + leg.ahead, 6), max(0.0, round(owed - leg.ahead, 6))
    if spent > unit.thrust:
        objections.append(f"That move costs {spent:g} Thrust, and {unit} has {unit.thrust}.")
    return Plot(spent, owed, tuple(objections))


def track(start: Place, legs: Sequence[Leg]) -> tuple[Place, ...]:
    """The start, and the end of each leg."""
    places = [start]
    for leg in legs:
        places.append(geometry.moved(geometry.turned(places[-1], leg.turn), leg.ahead))
    return tuple(places)


def mobility_objections(unit: Unit) -> Iterator[str]:
    if unit.due:
        yield f"{unit} has yet to arrive."
    elif "adrift" in unit.this_round:
        yield f"{unit} cannot move this round, from a damage effect."
    elif unit.thrust == 0:
        yield f"{unit} has no Thrust."


def _mover_objections(battle: Battle, busy: frozenset[str], unit: Unit) -> Iterator[str]:
    if battle.step == "move":
        yield from turn_objections(battle, busy, unit)
    else:
        yield f"{unit} can only move in the Movement Phase, before salvos move."
    yield from mobility_objections(unit)


def near_an_edge(battle: Battle, unit: Unit) -> bool:
    """Unless the map says otherwise."""
    return bool(_edges_in_reach(battle, unit))


def _edges_in_reach(battle: Battle, unit: Unit) -> list[Edge]:
    place = unit.place
    return [edge for edge in EDGES if not place or gap(battle.field, place, edge) < unit.thrust]


def move(table: BattleTable, command: Move) -> None:
    unit = table.state.unit(command.unit)
    table.heed(_mover_objections(table.state, table.busy, unit))
    legs = [leg for leg in command.legs if leg.turn or leg.ahead]
    course = plot(unit, legs)
    table.heed(course.objections)
    path = track(unit.place, legs) if unit.place else ()
    table.heed(terrain.path_objections(table.state, unit, path))
    table.state = table.state.with_unit(unit.moved(course.run_owed))
    if table.state.step == "move":
        change(table, unit.id, activity="done")
    if path:
        unit = change(table, unit.id, place=path[-1], trail=path[:-1])
    if not legs:
        table.say("move", f"{unit} stays put.", "terra.move")
        return
    detail = f"{course.spent:g} of {unit.thrust} Thrust."
    if course.run_owed:
        detail += f" It must go {course.run_owed:g}″ more before it turns."
    table.say("move", f"{unit} moves: {', '.join(map(str, legs))}.", "terra.move", detail=detail)
    for field in terrain.fields_struck(table.state, unit, path):
        terrain.strike_field(table, unit.id, field)
        if table.state.unit(unit.id).destroyed:
            return
    if unit.place and not table.state.field.holds(unit.place):
        change(table, unit.id, fate="left")
        table.say("leave", f"That takes {unit} off the table.", "terra.leave", actor=unit)


def leave(table: BattleTable, command: Leave) -> None:
    unit = table.state.unit(command.unit)
    table.heed(_mover_objections(table.state, table.busy, unit))
    near = near_an_edge(table.state, unit)
    table.require(near, f"{unit} is too far from any edge to leave the table this round.")
    edge = exits.edge_taken(table, unit, command.edge, _edges_in_reach(table.state, unit))
    change(table, unit.id, fate="left", left_by=edge, activity="done")
    table.say("leave", f"{unit} leaves the table{exits.by_edge(edge)}.", "terra.leave", actor=unit)


def surrender(table: BattleTable, command: Surrender) -> None:
    unit = table.state.unit(command.unit)
    if unit.destroyed or not table.state.takes_part(unit):
        raise Gone(f"{unit} is no longer in the fight.")
    table.require(not unit.captor, f"{unit} has already been taken.")
    change(table, unit.id, fate="surrendered")
    table.say("leave", f"{unit} surrenders.", "terra.leave", actor=unit)
