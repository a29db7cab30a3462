"""One viewer's part of the map: what a touch may do there, and what is drawn for them alone."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from app.engine.battle.base import Ruler
from app.engine.battle.plotting import MapOverlay
from app.engine.space.geometry import Field

if TYPE_CHECKING:
    from app.web.render.board import Board

_BLANK = MapOverlay()


class Chart(NamedTuple):
    field: Field
    ruler: Ruler
    mode: Literal["ruler", "place", "point", "pick"]
    unit: str
    """The piece that a point is for."""
    movable: list[str]
    free: list[str]
    targets: list[str]
    looked_at: Any
    fans: bool
    aimed_at: Any
    sketch: MapOverlay
    placing: Literal["", "Deploy", "Nudge"]
    unplaced: int

    @property
    def unsketched(self) -> "Chart":
        return self._replace(sketch=_BLANK)


def chart(b: "Board") -> Chart:
    desk: Any = b.desk
    picks, panel, markers, begun = b.picks, b.picks.get("panel"), b.markers, b.view.round > 0
    acting = None if b.covered or b.asking else desk.unit
    may_place = b.referee or (b.acts and not begun)
    own = (
        [m for m in markers.values() if b.referee or vars(m).get("seat") == b.seat_id]
        if may_place
        else []
    )
    unplaced = [marker.id for marker in own if not marker.place]
    placing = may_place and (panel == "place" or not begun)
    movable = [marker.id for marker in own] if placing else []
    held = None
    if placing and panel == "place":
        held = picks["f.piece"] if picks.get("f.piece") in movable else next(iter(unplaced), None)
    sketch: MapOverlay = (
        desk.sketch if acting else MapOverlay(plans=desk.sketch.plans if b.seat else [])
    )
    looked_at = markers.get(
        held or picks.get("sheet") or (b.asking[0].unit if b.asking else acting) or ""
    )
    aimed_at = markers.get(desk.target) if acting else None
    return Chart(
        field=b.state.field,
        ruler=b.state.ruler,
        mode="ruler"
        if panel == "ruler"
        else "place"
        if placing
        else "point"
        if sketch.pointing
        else "pick",
        unit=held or acting or "",
        movable=movable,
        free=[] if b.asking else desk.free + desk.settled,
        targets=desk.targets if acting else [],
        looked_at=looked_at if looked_at and looked_at.place else None,
        fans=looked_at is not None
        and looked_at.id in b.units
        and (not sketch.pointing or b.state.step == "salvos"),
        aimed_at=aimed_at and aimed_at.place,
        sketch=sketch,
        placing="" if not may_place else "Nudge" if begun else "Deploy",
        unplaced=len(unplaced),
    )
