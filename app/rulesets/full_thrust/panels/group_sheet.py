"""The sheet of a group of craft, where the referee puts it right."""

from dataclasses import dataclass

from app.engine.battle.base_views import PieceView
from app.engine.panels.base import Drawing, Panel
from app.engine.panels.fields import Stepper, steps
from app.rulesets.full_thrust.panels.own_marks import Fix, allowed
from app.rulesets.full_thrust.panels.ship_corrections import (
    name_fields,
)
from app.rulesets.full_thrust.panels.summaries import by_home
from app.rulesets.full_thrust.systems.registry import ROLES
from app.rulesets.full_thrust.view import BattleView, GroupView, SalvoView


@dataclass(frozen=True, kw_only=True)
class GroupSheet(Panel):
    template = "full_thrust/sheets/group.html"

    group: GroupView
    begun: bool
    carrier: PieceView | None
    target: PieceView | SalvoView | None
    escorted: PieceView | None
    rearming: bool
    steppers: list[Stepper]
    aboard: list[tuple[str, str]]
    names: list[Drawing]
    buttons: dict[str, Fix]
    """Empty for anyone but the referee."""


def group_sheet(view: BattleView, group: GroupView, editable: bool, by_owner: bool) -> Panel:
    fix: Fix = {"type": "correct_group", "unit": group.id}
    units = {unit.id: unit for unit in view.units}
    numbers = {"craft": group.hull_left, "endurance": group.endurance}
    steppers = [
        Stepper(fix, name, name.capitalize(), value, editable=editable)
        for name, value in numbers.items()
        if value is not None
    ]
    flying, spent = group.flying, group.torpedoes_spent
    rearming = not flying and group.ready_in > view.round
    buttons = {
        "Back into its hangar" if flying else "Put it in flight": fix | {"flying": not flying}
    }
    if group.target:
        buttons["Has no target"] = fix | {"target": ""}
    if group.escorting:
        buttons["Is not escorting"] = fix | {"escorting": ""}
    for role in group.record.armed_as if flying else ():
        if role != group.armed_as:
            buttons[f"Armed as {ROLES[role].name}"] = fix | {"armed_as": role}
    if payload := group.record.payload:
        rearm = f"Has its {payload}" if spent else f"{payload.capitalize()} spent"
        buttons[rearm] = fix | {"torpedoes_spent": not spent}
    if rearming:
        buttons["Ready to launch"] = fix | {"ready_in": 0}
    if group.activity == "done":
        buttons["Give its turn back"] = {"type": "act_again", "unit": group.id}
    return GroupSheet(
        key=f"sheet-{group.id}",
        actions=steps(steppers),
        group=group,
        begun=view.round > 0,
        carrier=units.get(group.carrier),
        target={**units, **{each.id: each for each in view.salvos}}.get(group.target or ""),
        escorted=units.get(group.escorting or ""),
        rearming=rearming,
        steppers=steppers,
        aboard=by_home(view, group.aboard),
        names=[] if by_owner else name_fields(fix, group),
        buttons=allowed(buttons) if by_owner else buttons if editable else {},
    )
