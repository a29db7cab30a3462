"""A piece as the map draws it: its icon, and the arcs of its weapons."""

from app.engine.battle import base_views
from app.engine.battle.base_views import PieceView
from app.engine.panels.parts import Arcs, Icon
from app.rulesets.full_thrust.state.arcs import DEGREES_PER_POINT, arcs_turned
from app.rulesets.full_thrust.systems.records import ARCS
from app.rulesets.full_thrust.view import GroupView, SalvoView, SheetView, ShipView

USUAL_BAND = 12


def icon(piece: PieceView | base_views.SalvoView) -> Icon:
    if isinstance(piece, GroupView):
        craft = piece.hull_left or 0
        name, whole = f"{craft} {piece.design}", craft / piece.record.size
        return Icon("craft", name, whole)
    if not isinstance(piece, ShipView):
        burst = piece.burst if isinstance(piece, SalvoView) else 0
        return Icon("aim", piece.name, classes="minor", radius=burst)
    return Icon(
        "ship",
        piece.name,
        whole=(piece.hull_left or 0) / piece.hull if isinstance(piece, SheetView) else None,
        boarded=piece.boarded,
        classes="wreck" if piece.hulk else "hidden" if piece.hidden else "",
        turns_by=DEGREES_PER_POINT,
        note=f"speed {piece.speed}",
        course=f"{piece.course} o’clock",
    )


def arcs(unit: PieceView) -> Arcs | None:
    if not isinstance(unit, ShipView):
        return None
    systems = unit.systems.values() if isinstance(unit, SheetView) else ()
    guns = [each for each in systems if each.reach and each.condition == "working"]
    guns = [gun for gun in guns if not (gun.attack and gun.attack.only_bare)]
    farthest = max((gun.reach for gun in guns), default=USUAL_BAND)
    band = min((gun.attack.band for gun in guns if gun.attack), default=USUAL_BAND)
    blind = "A" if isinstance(unit, SheetView) and unit.aft_blind else None
    wedges = tuple(
        (ARCS.index(arc), gun.reach) for gun in guns for arc in gun.bears if arc != blind
    )
    bands = tuple((reach, str(reach)) for reach in range(band, farthest + 1, band))
    return Arcs(len(ARCS), wedges, farthest, bands, arcs_turned(unit.orientation, unit.rolled))
