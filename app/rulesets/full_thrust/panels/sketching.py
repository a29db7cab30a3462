"""What a page draws on the map for the action in hand."""

from app.engine.battle.plotting import MapOverlay, PlannedPath, point_at
from app.engine.core.model import once_for, until_changed
from app.engine.space import geometry
from app.engine.space.geometry import Place
from app.rulesets.full_thrust.boarding.crossing import CLOSE_ALONGSIDE
from app.rulesets.full_thrust.boarding.teleporters import TELEPORTER_REACH
from app.rulesets.full_thrust.combat import fire, measuring
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.movement import manoeuvres
from app.rulesets.full_thrust.panels.aiming import Aim
from app.rulesets.full_thrust.panels.launching import Flight
from app.rulesets.full_thrust.panels.ordering import OrderPad
from app.rulesets.full_thrust.panels.picking import Picks
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Group, ordnance_for
from app.rulesets.full_thrust.state.ships import Move, Ship


def orders_of(battle: Battle, side: str | None, but: str | None) -> list[PlannedPath]:
    """The paths of a side's orders that are in, which only that side may see."""
    return [plan for key, plan in _orders(battle, side).items() if key != but]


@once_for
def _orders(battle: Battle, side: str | None) -> dict[str, PlannedPath]:
    ours = (ship for ship in battle.units.values() if ship.order and ship.side == side)
    return {ship.id: plan for ship in ours if (plan := _ordered(ship))}


@until_changed
def _ordered(ship: Ship) -> PlannedPath | None:
    if not (ship.place and ship.order):
        return None
    return PlannedPath(places=manoeuvres.track(ship.place, manoeuvres.plot(ship, ship.order)))


@until_changed
def _track(start: Place, move: Move) -> PlannedPath:
    return PlannedPath(
        places=manoeuvres.track(start.but(), move)
    )  # A copy, or the answer would hold `start`.


def sketch(
    battle: Battle, actor: Ship | Group, at: Place, panel: object, picks: Picks
) -> MapOverlay:
    pointing = isinstance(actor, Group) or battle.step in ("orders", "salvos")
    drawn = point_at(battle, picks) if pointing else MapOverlay()
    if isinstance(panel, OrderPad):
        drawn.plans = [_track(at, panel.move)]
    elif isinstance(panel, Flight):
        end = geometry.toward(at, panel.to.place, panel.most) if panel.to else at
        drawn.plans = [PlannedPath(places=(at, end))] if panel.to else []
        drawn.rings = [(at, panel.most), (end, fighters.ATTACK_RANGE)]
        there = actor.but(place=end)
        gaps = {key: measuring.gap(there, battle.markers()[key]) for key in panel.targets}
        drawn.notes = {k: f"{geometry.shown(gap)} MU" for k, gap in gaps.items() if gap is not None}
    elif isinstance(panel, Aim) and isinstance(actor, Ship):
        drawn.rings = [(at, TELEPORTER_REACH)] * bool(panel.links and not panel.targets)
        drawn.notes = {key: _sighted(battle, actor, battle.units[key]) for key in panel.targets}
    elif isinstance(panel, list):
        drawn.rings = [(at, each.reach) for each in panel]
        homing = ordnance_for(boarding=False).homing_range
        drawn.rings += [(drawn.point, homing)] if drawn.point else []
    elif battle.step in ("move", "allocate"):
        drawn.rings = [(at, CLOSE_ALONGSIDE)]
    return drawn


@until_changed
def _sighted(battle: Battle, ship: Ship, target: Ship) -> str:
    distance, arc = fire.known_bearing(battle, ship, target)
    return "" if distance is None else f"{geometry.shown(distance)} MU · arc {arc}"
