"""The choices of a unit that moves: its path, leg by leg or to a point on the map."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from app.engine.battle.plotting import MapOverlay, PlannedPath
from app.engine.core.input_types import complaint
from app.engine.space.geometry import distance
from app.rulesets.sword_of_terra.movement import path_finder
from app.rulesets.sword_of_terra.movement.moving import Move, Plot, plot, track
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Unit


@dataclass
class Course:
    written: str
    plot: Plot
    unreadable: str
    short_by: float = 0
    """How far from the point that was picked it ends."""
    leaves: bool = False


def course_of(battle: Battle, unit: Unit, picks: Mapping[str, str], sketch: MapOverlay) -> Course:
    """The path to a point on the map; or whatever is in the box, with one more leg or one fewer."""
    typed, leg = picks.get("f.legs", "").strip(" ,"), picks.get("leg", "")
    written = typed.rpartition(",")[0] if leg == "back" else ", ".join(filter(None, (typed, leg)))
    if unit.place and sketch.point:
        written = path_finder.as_typed(path_finder.path_to(unit, unit.place, sketch.point))
    try:
        legs = Move.model_validate({"unit": unit.id, "legs": written}).legs
    except ValidationError as error:
        return Course(written, plot(unit, ()), complaint(error))
    course = Course(written, plot(unit, legs), "")
    if unit.place:
        plan = PlannedPath(places=track(unit.place, legs))
        sketch.plans, sketch.rings = [plan], [(unit.place, unit.thrust)]
        end = plan.places[-1]
        course.short_by, course.leaves = (
            distance(end, sketch.point or end),
            not battle.field.holds(end),
        )
    return course
