"""A unit that moves: on the table, leg by leg, or to a point on the map."""

from dataclasses import dataclass

from pydantic import ValidationError

from app.engine.battle.turns import Done
from app.engine.core.input_types import complaint
from app.engine.panels.base import Panel, Written, items
from app.engine.panels.fields import PointField, point_field
from app.engine.panels.selection import Preview, Selection
from app.engine.panels.terrain import TerrainKeys, terrain_keys
from app.engine.space.geometry import distance
from app.rulesets.sword_of_terra.movement import path_finder, terrain
from app.rulesets.sword_of_terra.movement.moving import Move, plot, track
from app.rulesets.sword_of_terra.panels.acting import Acting, Group
from app.rulesets.sword_of_terra.panels.pieces import Chips, effects_of
from app.rulesets.sword_of_terra.panels.terrain import RULES
from app.rulesets.sword_of_terra.state.units import Unit
from app.rulesets.sword_of_terra.view import SheetView

MOST_INCHES_ON_KEYS = 20
NEAR_ENOUGH = 0.3


@dataclass(frozen=True, kw_only=True)
class Moving(Panel):
    unit: SheetView
    objection: str
    groups: tuple[Group, ...]
    terrain: TerrainKeys | None


@dataclass(frozen=True, kw_only=True)
class ByEye(Moving):
    template = "sword_of_terra/move.html"

    effects: Chips
    moved: Written
    up_next: tuple[SheetView, ...]


@dataclass(frozen=True, kw_only=True)
class ByLegs(Moving):
    template = "sword_of_terra/legs.html"

    point: PointField | None
    written: str
    inches: range
    spent: float
    fault: str
    warnings: tuple[str, ...]
    leaves: bool
    short_by: float
    """How far from the point that was picked it ends."""


def move(acting: Acting, objection: str, fresh: list[Unit]) -> Selection:
    unit = acting.unit
    if unit.place or "by_legs" in acting.choices:
        return _by_legs(acting, objection)
    others = fresh if acting.situation.viewer.is_referee else []
    awaited = unit.activity == "waiting" or unit.hidden
    panel = ByEye(
        key=f"move-{unit.id}",
        shown={"unit": unit.id},
        unit=acting.sheet(unit),
        objection=objection,
        groups=acting.groups(),
        terrain=terrain_keys(acting.battle, RULES, unit.id),
        effects=effects_of(acting.sheet(unit)),
        moved=Done(unit=unit.id) if awaited else Move(unit=unit.id),
        up_next=tuple(acting.sheet(each) for each in others if each is not unit),
    )
    return Selection(panel)


def _by_legs(acting: Acting, objection: str) -> Selection:
    """The legs are those typed, or those to a point, and then the `keys` tapped since.

    So a key can follow a tap on the map before the page knows what path that gave.
    """
    unit, start, choices = acting.unit, acting.unit.place, acting.choices
    words = "Drag it, or tap where it goes."
    point = point_field(acting.battle, choices, words, "legs", "keys") if start else None
    written, keys = choices.get("legs", "").strip(" ,"), items(choices, "keys")
    if start and point and point.place:
        pieces = acting.battle.terrain.values()
        written = path_finder.as_typed(path_finder.path_to(unit, start, point.place, pieces))
    for key in keys:
        written = written.rpartition(",")[0] if key == "back" else f"{written}, {key}".lstrip(", ")
    if point and keys:
        point = PointField(words, point.ruler, point.replaces)
    command = {"type": "move", "unit": unit.id, "legs": written}
    try:
        legs, unreadable = Move.model_validate(command).legs, ""
    except ValidationError as error:
        legs, unreadable = (), complaint(error)
    course, path = plot(unit, legs), track(start, legs) if start else ()
    faults = (*course.objections, *terrain.path_objections(acting.battle, unit, path))
    short_by = distance(path[-1], point.place) if point and point.place else 0
    panel = ByLegs(
        key=f"move-{unit.id}",
        shown={"unit": unit.id},
        actions={"move": point.fault if point and point.fault else command},
        unit=acting.sheet(unit),
        objection=objection,
        groups=acting.groups(),
        point=point,
        written=written,
        inches=range(1, min(unit.thrust, MOST_INCHES_ON_KEYS) + 1),
        spent=course.spent,
        fault=unreadable or next(iter(faults), ""),
        warnings=tuple(terrain.warnings(acting.battle, unit, path)),
        terrain=None if start else terrain_keys(acting.battle, RULES, None),
        leaves=bool(path) and not acting.battle.field.holds(path[-1]),
        short_by=short_by if short_by > NEAR_ENOUGH else 0,
    )
    preview = Preview(point, (path,), ((start, unit.thrust),)) if start else Preview()
    return Selection(panel, preview=preview)
