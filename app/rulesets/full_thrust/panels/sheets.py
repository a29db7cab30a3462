"""Which sheet a piece has, and the sheet of a ship."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base_views import PieceView
from app.engine.core.words import counted
from app.engine.panels.base import Drawing, Panel, Written
from app.engine.panels.fields import owner_menus, steps
from app.engine.panels.just_sheets import ChecksDue
from app.engine.panels.parts import PaperHull
from app.engine.panels.record import SheetRequest
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.panels.group_sheet import group_sheet
from app.rulesets.full_thrust.panels.own_marks import OwnMarks, checks_due, own_marks
from app.rulesets.full_thrust.panels.salvo_sheet import salvo_sheet
from app.rulesets.full_thrust.panels.ship_corrections import (
    ShipCorrections,
    marking_taps,
    ship_corrections,
)
from app.rulesets.full_thrust.panels.summaries import Aboard, Summary, aboard, summary
from app.rulesets.full_thrust.state.systems import System, turret_name
from app.rulesets.full_thrust.systems.records import ARCS
from app.rulesets.full_thrust.view import BattleView, GroupView, SalvoView, SheetView, ShipView

CONDITIONS = {"halved": "halved", "out": "knocked out", "lost": "lost for good", "spent": "spent"}


class Mount(NamedTuple):
    key: str
    system: System
    note: str


@dataclass(frozen=True, kw_only=True)
class ShipSheet(Panel):
    template = "full_thrust/sheets/ship.html"

    ship: SheetView
    begun: bool
    under_way: tuple[str, ...]
    paper: PaperHull | None
    mounts: list[Mount]
    core: list[Mount] | None
    aboard: Aboard
    away: list[tuple[str, PieceView | SalvoView]]
    groups: list[tuple[str, Summary]]
    corrections: ShipCorrections | OwnMarks | None
    by_owner: bool
    due: ChecksDue | None


def sheet(request: SheetRequest) -> Panel:
    view, piece = request.view, request.piece
    assert isinstance(view, BattleView)
    if isinstance(piece, SheetView):
        return _ship(request, view, piece)
    if isinstance(piece, GroupView):
        return group_sheet(view, piece, request.editable, request.by_owner)
    assert isinstance(piece, SalvoView)
    return salvo_sheet(view, piece, request.editable, request.by_owner)


def _mount(ship: SheetView, key: str, system: System) -> Mount:
    arcs = "all round" if system.bears == ARCS else " ".join(system.bears)
    if system.is_turret or system.turret:
        where = f"in {turret_name(ship.systems, system.turret)}, " if system.turret else ""
        arcs = f"{where}facing {arcs}"
    if system.shots > 1:
        arcs += f", {counted(system.shots_left, 'shot')}"
    if system.recharging:
        arcs = "recharging"
    usual = "used this turn" if key in ship.fired else arcs if system.record.most_arcs else ""
    note = CONDITIONS.get(system.condition, usual)
    if note and system.turns_left:
        note += f", {counted(system.turns_left, 'turn end')} to go"
    return Mount(key, system, note)


def _ship(request: SheetRequest, view: BattleView, ship: SheetView) -> Panel:
    mounts = [_mount(ship, key, system) for key, system in ship.systems.items()]
    core = [each for each in mounts if each.system.record.core]
    places: list[ShipView | GroupView | SalvoView] = [*view.units, *view.salvos]
    away = (([bf for bf in p.aboard if bf.home == ship.id], p) for p in places if p.id != ship.id)
    groups = (u for u in view.units if isinstance(u, GroupView) and u.carrier == ship.id)
    paper = PaperHull(ship.id, ship.hull, ship.hull_left or 0, ship.destroyed, request.editable)
    corrections = ship_corrections(request, view, ship) if request.editable else None
    actions: dict[str, Written | str] = {}
    if corrections:
        actions = (
            steps([*corrections.steppers, *corrections.numbers, *corrections.layers])
            | paper.actions
        )
        actions.update(marking_taps(ship, corrections.part))
    own = None
    if corrections and request.by_owner:
        taken: list[Drawing] = [*owner_menus(view, ship, None)[1:]]
        own = own_marks(ship, corrections.steppers, taken, corrections.buttons)
        actions |= steps(own.steppers)
    return ShipSheet(
        key=f"sheet-{ship.id}",
        actions=actions,
        ship=ship,
        begun=view.round > 0,
        under_way=request.under_way,
        paper=paper if ship.paper else None,
        mounts=[each for each in mounts if not each.system.record.core],
        core=core if view.settings.core_systems else None,
        aboard=aboard(view, ship),
        away=[(people.described(bfs), place) for bfs, place in away if bfs],
        groups=[(group.id, summary(group)) for group in groups],
        corrections=own or corrections,
        by_owner=request.by_owner,
        due=checks_due(ship) if corrections and not request.finished else None,
    )
