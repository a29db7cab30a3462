"""The map: a marker for each piece, what a touch may do there, and the action in hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from app.engine.battle.base import BaseBattle, Ruler
from app.engine.battle.base_views import BaseBattleView, PieceView, SalvoView
from app.engine.panels.base import Drawing
from app.engine.panels.parts import Arcs, Icon
from app.engine.panels.selection import Preview
from app.engine.ruleset import RuleSet
from app.engine.space.geometry import Field, Place
from app.engine.space.terrain import Terrain
from app.web.board.board import Board
from app.web.render.regions import Region, RegionList

Piece = PieceView | SalvoView
Mode = Literal["ruler", "place", "point", "pick", "terrain"]


@dataclass(frozen=True)
class Table(Drawing):
    template = "map/map.html"

    field: Field
    ruler: Ruler
    live: bool
    """If not, it can only be looked at, and follows the fleets."""


@dataclass(frozen=True)
class Marker(Drawing):
    template = "map/marker.html"

    id: str
    tag: str
    side: str
    place: Place
    trail: tuple[Place, ...]
    icon: Icon


@dataclass(frozen=True)
class TerrainLayer(Drawing):
    template = "map/terrain.html"

    pieces: tuple[Terrain, ...]
    held: str | None


@dataclass(frozen=True)
class Tethers(Drawing):
    """For each thing that has a source or a target, its side and the places along its way."""

    template = "map/tethers.html"

    ways: tuple[tuple[str, tuple[Place, ...]], ...]


@dataclass(frozen=True)
class Fans(Drawing):
    template = "map/fans.html"

    side: str = ""
    place: Place | None = None
    arcs: Arcs | None = None


@dataclass(frozen=True)
class InHand(Drawing):
    template = "map/in_hand.html"

    paths: tuple[tuple[Place, ...], ...]
    here: Place | None
    aimed_at: Place | None
    rings: tuple[tuple[Place, float], ...]
    point: Place | None


@dataclass(frozen=True)
class MapTools(Drawing):
    template = "map/tools.html"

    open_panel: str | None
    placing: Literal["", "Deploy", "Nudge"]
    unplaced: int
    terrain: bool


@dataclass(frozen=True)
class Pointing:
    """What a tap or a drag on the map may do."""

    mode: Mode
    unit: str | None
    """The piece that a point is for."""
    movable: tuple[str, ...]
    queue: tuple[str, ...]
    """Those that taps put down one after another, while none is chosen."""
    free: tuple[str, ...]
    targets: tuple[str, ...]
    replaces: tuple[str, ...]


def on_the_map(view: BaseBattleView) -> dict[str, Piece]:
    """All that belongs there, whether or not it has a place yet."""
    pieces: list[Piece] = [*view.units, *view.salvos]
    belong = set(view.markers)
    return {piece.id: piece for piece in pieces if piece.id in belong}


def may_place(board: Board) -> bool:
    return board.referee or (board.acts and (not board.begun or board.situation.battle.on_sheets))


def placeable(board: Board) -> list[Piece]:
    pieces = on_the_map(board.state).values() if may_place(board) else ()
    seat = board.seat and board.seat.id
    return [p for p in pieces if board.referee or (isinstance(p, PieceView) and p.seat == seat)]


def unplaced(board: Board) -> list[Piece]:
    """Those with no place, or with only the one that they had before the game went to the tape."""
    stale = set(board.state.to_place)
    return [piece for piece in placeable(board) if not piece.place or piece.id in stale]


def held(board: Board) -> Piece | None:
    """The piece that is being placed: the one chosen, or else the first that has no place."""
    named = (piece for piece in placeable(board) if piece.id == board.choices.get("piece"))
    return next(named, None) or next(iter(unplaced(board)), None)


def held_terrain(board: Board) -> Terrain | None:
    """The piece that the referee is changing. Before its id is known, the newest is `+`."""
    named, pieces = board.choices.get("terrain"), board.state.terrain
    if not (board.referee and board.choices.get("panel") == "terrain"):
        return None
    return next((each for each in reversed(pieces) if named in (each.id, "+")), None)


def _terrain(view: BaseBattleView, holding: Terrain | None = None) -> Region:
    largest_first = sorted(view.terrain, key=lambda piece: -piece.radius)
    return Region("terrain", TerrainLayer(tuple(largest_first), holding.id if holding else None))


def _preview(board: Board) -> Preview:
    return Preview() if board.covered or board.asking else board.selection.preview


def pointing(board: Board) -> Pointing:
    panel, selection, point = board.choices.get("panel"), board.selection, _preview(board).point
    acting = None if board.covered or board.asking else selection.unit
    placing = may_place(board) and (panel == "place" or not board.begun)
    piece = held(board) if panel == "place" else None
    mode: Mode = (
        "ruler" if panel == "ruler" else "place" if placing else "point" if point else "pick"
    )
    return Pointing(
        mode="terrain" if panel == "terrain" and board.referee else mode,
        unit=piece.id if piece else acting,
        movable=tuple(each.id for each in placeable(board)) if placing else (),
        queue=tuple(p.id for p in unplaced(board)) if piece and not board.state.to_place else (),
        free=() if board.asking else selection.free,
        targets=selection.targets if acting else (),
        replaces=point.replaces if point else (),
    )


def _tethers(pieces: dict[str, Piece]) -> Iterator[tuple[str, tuple[Place, ...]]]:
    for each in pieces.values():
        source = each.source if isinstance(each, SalvoView) else None
        if source or each.target:
            ends = (pieces.get(key or "") for key in (source, each.id, each.target))
            if len(way := tuple(end.place for end in ends if end and end.place)) > 1:
                yield each.side, way


def _everything(ruleset: RuleSet[BaseBattle], view: BaseBattleView) -> tuple[Region, Region]:
    pieces, icon = on_the_map(view), ruleset.panels.icon
    markers = tuple(
        Region(f"at-{key}", Marker(key, each.tag, each.side, each.place, each.trail, icon(each)))
        for key, each in pieces.items()
        if each.place
    )
    tethered: list[Piece] = [*view.salvos, *view.units]
    ways = tuple(_tethers({each.id: each for each in tethered}))
    return Region("tethers", Tethers(ways)), Region("markers", RegionList("g", ""), markers)


def _on_the_table(board: Board) -> tuple[Region, Region]:
    return _everything(board.ruleset, board.state)


def still_map(ruleset: RuleSet[BaseBattle], view: BaseBattleView) -> Region:
    parts = (_terrain(view), *_everything(ruleset, view))
    return Region("table", Table(view.field, view.ruler, live=False), parts)


def live_map(board: Board, touch: Pointing) -> Region:
    state, selection, preview = board.state, board.selection, _preview(board)
    placed = {key: piece for key, piece in on_the_map(state).items() if piece.place}
    holding = touch.unit if touch.mode == "place" else None
    acting = selection.unit if board.asking else touch.unit
    looked_at = placed.get(holding or board.choices.get("sheet") or acting or "")
    aimed_at = placed.get(selection.target or "") if touch.targets else None
    fans = Fans()
    if isinstance(looked_at, PieceView) and preview.arcs:
        fans = Fans(looked_at.side, looked_at.place, board.ruleset.panels.arcs(looked_at))
    in_hand = InHand(
        paths=(*preview.paths, *selection.orders),
        here=looked_at.place if looked_at else None,
        aimed_at=aimed_at.place if aimed_at else None,
        rings=preview.rings,
        point=preview.point.place if preview.point else None,
    )
    tools = MapTools(
        open_panel=board.choices.get("panel"),
        placing="" if not may_place(board) else "Nudge" if board.begun else "Deploy",
        unplaced=len(unplaced(board)),
        terrain=board.referee or bool(state.terrain),
    )
    own = Region("fans", fans), Region("in-hand", in_hand), Region("map-tools", tools)
    table = Table(state.field, state.ruler, live=True)
    ground = _terrain(state, held_terrain(board))
    return Region("table", table, (ground, *board.shared(_on_the_table), *own))
