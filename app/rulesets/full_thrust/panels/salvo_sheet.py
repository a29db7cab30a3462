"""The sheet of a salvo, a bolt or a boarding party, where the referee puts it right."""

from dataclasses import dataclass

from app.engine.core.words import listed
from app.engine.panels.base import Panel
from app.engine.panels.fields import Menu, Stepper, steps
from app.rulesets.full_thrust.panels.summaries import by_home
from app.rulesets.full_thrust.view import BattleView, SalvoView, ShipView


@dataclass(frozen=True, kw_only=True)
class SalvoSheet(Panel):
    template = "full_thrust/sheets/salvo.html"

    salvo: SalvoView
    editable: bool
    aboard: list[tuple[str, str]]
    caught: str
    strength: Stepper | None
    menus: list[Menu]


def salvo_sheet(view: BattleView, salvo: SalvoView, editable: bool, by_owner: bool) -> Panel:
    fix = {"type": "correct_salvo", "salvo": salvo.id}
    there = [unit for unit in view.units if not unit.destroyed]
    inside = [(unit.id, unit.name) for unit in there if unit.id in salvo.caught]
    menus, strength = [], None
    if salvo.target:
        ships = tuple((unit.id, unit.name) for unit in there if isinstance(unit, ShipView))
        menus = [Menu(fix, "target", "Bound for", salvo.target, ships)]
    elif inside:
        outside = (
            (u.id, u.name) for u in there if u.id in view.markers and u.id not in salvo.caught
        )
        menus = [
            Menu(fix, "caught", "Put in its burst", "", (("", "…"), *outside)),
            Menu(fix, "spared", "Take out of it", "", (("", "…"), *inside)),
        ]
    if salvo.strength is not None:
        strength = Stepper(fix, "strength", "Strength", salvo.strength, least=1, editable=editable)
    return SalvoSheet(
        key=f"sheet-{salvo.id}",
        actions=steps([strength] if strength else []),
        salvo=salvo,
        editable=editable,
        aboard=by_home(view, salvo.aboard),
        caught=listed(name for _, name in inside) if inside else "",
        strength=strength,
        menus=[] if by_owner else menus,
    )
