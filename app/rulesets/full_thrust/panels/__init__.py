"""The choices on a referee's or a player's page, for the one ship or group that is selected.

A page remembers what has been tapped so far as *picks*: unit, target, range and so on. They come
from an address bar, so one that makes no sense is taken as not yet picked.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from app.engine.battle.plotting import MapOverlay
from app.engine.battle.turns import by_seat, turn_objections
from app.engine.core.model import once_for, without
from app.engine.core.position import Viewer
from app.rulesets.full_thrust.panels import aiming, defending, launching, ordering, sketching
from app.rulesets.full_thrust.panels.picking import Picks
from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.shipyard.catalogue import DESIGNS
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.registry import FITTED
from app.rulesets.full_thrust.turn.steps import ROUND

PANELS: dict[str, Callable[[Battle, Ship, Picks], object]] = {
    "orders": ordering.order_pad,
    "salvos": launching.launchers,
    "move": launching.crossings,
    "allocate": launching.crossings,
    "fire": aiming.aim,
    "fights": defending.muster,
    "repairs": defending.repair_plan,
}
AS_A_LIST = ("move", "defence")
"""In these steps a page lists all its ships, and none is selected until it is tapped."""


class Listing(NamedTuple):
    design: str
    points: int


@dataclass
class Desk:
    unit: str | None = None
    objection: str = ""
    """Why the selected unit may not act now, if the referee picked it anyway."""
    free: list[str] = field(default_factory=list)
    """The viewer's ships and groups that may act now."""
    lurking: list[str] = field(default_factory=list)
    """Those of them that are hidden."""
    settled: list[str] = field(default_factory=list)
    """Those whose orders are in, and can still be changed."""
    targets: list[str] = field(default_factory=list)
    target: str | None = None
    panel: object = None
    sketch: MapOverlay = field(default_factory=MapOverlay)

    designs = {key: Listing(each.design, costs.points(each)) for key, each in DESIGNS.items()}
    kinds = FITTED


def lay_out(battle: Battle, busy: frozenset[str], picks: Picks, viewer: Viewer) -> Desk:
    desk = _choices(battle, busy, picks, viewer)
    if battle.plotted:
        desk.sketch.plans += sketching.orders_of(battle, battle.side_of(viewer), desk.unit)
    return desk


def _choices(battle: Battle, busy: frozenset[str], picks: Picks, viewer: Viewer) -> Desk:
    acts = viewer.is_referee or (viewer.seat and battle.players != "watch")
    if battle.result or not ROUND.step(battle).actors or not acts:
        return Desk()

    picks = picks if viewer.is_referee else without(picks, "anyway")
    waiting, hidden, settled = _free_to_act(battle, busy).get(viewer.seat, ([], [], []))
    free = [*waiting, *hidden, *settled]
    if viewer.is_referee:
        free += (each for each in battle.actors if each.activity == "waiting" or "anyway" in picks)
    desk = Desk(free=[each.id for each in (*hidden, *waiting)], settled=[s.id for s in settled])
    desk.lurking = [each.id for each in hidden]
    if battle.step == "defence":
        picked_first = sorted(waiting, key=lambda each: each.id != picks.get("unit"))
        desk.panel = defending.batteries(battle, [s for s in picked_first if isinstance(s, Ship)])
        return desk
    actor = next((each for each in free if each.id == picks.get("unit")), None)
    picks = picks if actor else {"seated": picks.get("seated", "")}
    if actor := actor or _first(battle, waiting, picks.get("seated", "").split(",")):
        desk.unit = actor.id
        if actor.id not in desk.settled:
            desk.objection = next(turn_objections(battle, busy, actor), "")
        _spread_out(
            desk, battle, actor, picks if not viewer.is_referee else {**picks, "referee": "1"}
        )
    return desk


@once_for
def _free_to_act(
    battle: Battle, busy: frozenset[str]
) -> dict[str | None, list[list[Ship | Group]]]:
    """Those on turn, those in hiding, and those with orders: by seat, and under None all."""
    ships = battle.units.values() if battle.step == "orders" else ()
    hidden = ROUND.in_hiding(battle, busy)
    return by_seat(ROUND.on_turn(battle, busy), hidden, [s for s in ships if s.activity == "done"])


def _first(battle: Battle, waiting: list[Ship | Group], seated: list[str]) -> Ship | Group | None:
    """The referee starts from a ship that no player holds. Orders are left to those who do."""
    waiting = sorted(waiting, key=lambda each: isinstance(each, Ship))
    unheld = [each for each in waiting if each.seat not in seated]
    if battle.step in AS_A_LIST:
        return None
    return next(iter(unheld or ([] if battle.step == "orders" else waiting)), None)


def _spread_out(desk: Desk, battle: Battle, actor: Ship | Group, picks: Picks) -> None:
    if isinstance(actor, Group):
        desk.panel = launching.flight(battle, actor, picks)
    elif battle.step in PANELS:
        desk.panel = PANELS[battle.step](battle, actor, picks)
        if isinstance(desk.panel, aiming.Aim):
            desk.targets, desk.target = desk.panel.targets, desk.panel.target
    if actor.place:
        desk.sketch = sketching.sketch(battle, actor, actor.place, desk.panel, picks)
