"""What a player marks on their own ship's sheet, and the check that a row by hand calls for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate

from app.engine.battle.base_views import PieceView
from app.engine.battle.just_sheets import is_mark
from app.engine.core.words import counted
from app.engine.panels.base import Drawing
from app.engine.panels.fields import Stepper
from app.engine.panels.just_sheets import ChecksDue, CommandButton
from app.rulesets.full_thrust.authority import MARKS
from app.rulesets.full_thrust.referee.corrections import check_due
from app.rulesets.full_thrust.view import SheetView

Fix = dict[str, object]


@dataclass(frozen=True)
class OwnMarks(Drawing):
    """In place of the referee's part of the sheet."""

    template = "game/just_sheets/own_marks.html"

    steppers: list[Stepper]
    fields: list[Drawing]
    buttons: dict[str, Fix]


def allowed(buttons: Mapping[str, Fix]) -> dict[str, Fix]:
    return {label: command for label, command in buttons.items() if is_mark(command, MARKS)}


def own_marks(
    ship: SheetView, steppers: Iterable[Stepper], fields: list[Drawing], buttons: Mapping[str, Fix]
) -> OwnMarks:
    """Of the referee's `steppers` and `buttons`, it keeps what a player may use."""
    stores, spending = [], {}
    for key, system in ship.systems.items():
        fix: Fix = {"type": "correct_system", "unit": ship.id, "system": key}
        for field, label, value in system.editable:
            stores.append(Stepper(fix, field, f"{system.name}: {label.lower()}", value))
        if system.shots_left == 1:
            spending[f"Spend {system.name_at_risk}"] = fix | {"spent": True}
    kept = [s for s in (*stores, *steppers) if is_mark({**s.command, s.name: s.value}, MARKS)]
    return OwnMarks(kept, fields, spending | allowed(buttons))


def checks_due(ship: PieceView) -> ChecksDue | None:
    if not (isinstance(ship, SheetView) and ship.checks_due) or ship.destroyed or ship.hidden:
        return None
    row = sum(end <= ship.hull - (ship.hull_left or 0) for end in accumulate(ship.hull_rows))
    why = f"{counted(ship.checks_due, 'row')} at once" if ship.checks_due > 1 else f"row {row}"
    roll = CommandButton("Threshold check", check_due(ship.id, ship.checks_due))
    return ChecksDue(ship, f"has lost {why}", (roll,))
