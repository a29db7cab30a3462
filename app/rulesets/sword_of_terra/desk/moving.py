"""The choices of a unit that moves: its path, leg by leg or to a point on the map."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from app.engine.geometry import distance
from app.engine.plotting import Plan, Sketch
from app.engine.typed import complaint
from app.rulesets.sword_of_terra import (
    pilot,
)
from app.rulesets.sword_of_terra.battle import Battle
from app.rulesets.sword_of_terra.movement import Move, Plot, plot, track
from app.rulesets.sword_of_terra.units import Unit


@dataclass
class Course:
    written: str
    plot: Plot
    unreadable: str
    short_by: float = 0
    """How far from the point that was picked it ends."""
    leaves: bool = False


def course_of(battle: Battle, unit: Unit, picks: Mapping[str, str], sketch: Sketch) -> Course:
    """The path to a point on the map; or whatever is in the box, with one more leg or one fewer."""
    typed, leg = picks.get("f.legs", "").strip(" ,"), picks.get("leg", "")
    written = typed.rpartition(",")[0] if leg == "back" else ", ".join(filter(None, (typed, leg)))
    if unit.place and sketch.point:
        written = pilot.jotted(pilot.path_to(unit, unit.place, sketch.point))
    try:
        legs = Move.model_validate({"unit": unit.id, "legs": written}).legs
    except ValidationError as error:
        return Course(written, plot(unit, ()), complaint(error))
    course = Course(written, plot(unit, legs), "")
    if unit.place:
        plan = Plan(places=track(unit.place, legs))
        sketch.plans, sketch.rings = [plan], [(unit.place, unit.thrust)]
        end = plan.places[-1]
        course.short_by, course.leaves = (
            distance(end, sketch.point or end),
            not battle.field.holds(end),
        )
    return course
