"""One starting speed and course for a whole side or squadron."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.battle.setup import Correction, log_correction
from app.engine.core.input_types import NUMBER, Id, Label, quoted
from app.engine.core.position import SETUP
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.rulesets.full_thrust.state.battle import BattleTable, change
from app.rulesets.full_thrust.state.designs import Boxes


class SetCourse(Correction):
    type: Literal["set_course"] = "set_course"
    side: Id
    squadron: Label | None = None
    speed: Boxes | None = None
    course: Annotated[int, Field(ge=1, le=12), NUMBER] | None = None


def set_course(table: BattleTable, command: SetCourse) -> None:
    """A ship with vector movement starts out the way that it faces."""
    side, squadron = table.state.side(command.side), command.squadron
    if table.state.step != SETUP:
        raise Gone("The game has begun. Change a ship’s speed and course on its sheet.")
    if not (given := command.model_dump(include={"speed", "course"}, exclude_none=True)):
        raise Malformed("Give a speed, a course, or both.")
    ours = (ship for ship in table.state.units.values() if ship.side == side.id)
    if not (ships := [ship for ship in ours if squadron in (None, ship.squadron)]):
        raise Gone(f"{side} has no ships{f' in {quoted(squadron)}' if squadron else ''}.")
    for ship in ships:
        change(table, ship.id, **given, drift=None if command.course else ship.drift)
    values = listed(f"{name} {value}" for name, value in given.items())
    table.title = f"{squadron or side} starts with {values}"
    # A line for each ship of a squadron, since a line that names a hidden one is kept secret.
    for who in [side] if squadron is None else ships:
        log_correction(table, f"{who} starts with {values}.")
