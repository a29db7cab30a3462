"""The map's own panels: the ruler, and putting pieces down by their numbers."""

from dataclasses import dataclass

from app.engine.battle.base import Ruler
from app.engine.panels.base import Panel
from app.engine.panels.fields import Stepper, TextField, steps
from app.engine.space import geometry
from app.web.board.board import Board
from app.web.board.map import Piece, held, on_the_map, placeable, unplaced

FURTHEST_OFF_THE_TABLE = -999


@dataclass(frozen=True, kw_only=True)
class RulerPanel(Panel):
    template = "map/ruler.html"

    pieces: tuple[tuple[str, str], ...]
    ends: dict[str, str]
    measured: tuple[float, float] | None
    """The distance in the rules' units, and the heading."""
    ruler: Ruler
    url: str
    begun: bool


@dataclass(frozen=True, kw_only=True)
class Placing(Panel):
    template = "map/placing.html"
    headings = tuple(zip(range(0, 360, 45), "↑↗→↘↓↙←↖", strict=True))

    pieces: tuple[tuple[str, str], ...]
    held: Piece | None
    unplaced: int
    holding: bool
    """Play waits until the pieces are back on the map."""
    stale: bool
    """The held piece is one of those."""
    position: tuple[Stepper, ...]
    turns_by: int
    heading: TextField | None
    size: tuple[Stepper, ...]
    rule: str
    begun: bool


def _listed(piece: Piece) -> tuple[str, str]:
    return piece.id, f"{piece.tag} {piece.name}{'' if piece.place else ', not placed'}"


def ruler(board: Board) -> RulerPanel:
    placed = {key: piece for key, piece in on_the_map(board.state).items() if piece.place}
    ends = {end: board.choices.get(f"ruler_{end}", "") for end in ("from", "to")}
    start, end = (placed[key].place if key in placed else None for key in ends.values())
    measured = None
    if start and end:
        measured = geometry.distance(start, end), geometry.direction(start, end)
    return RulerPanel(
        key="ruler",
        pieces=tuple(map(_listed, placed.values())),
        ends=ends,
        measured=measured,
        ruler=board.state.ruler,
        url=board.url,
        begun=board.begun,
    )


def placing(board: Board) -> Placing:
    (scale, units), piece, pieces = board.state.ruler, held(board), placeable(board)

    def stepper(fix: dict[str, object], name: str, label: str, at: float, least: int) -> Stepper:
        return Stepper(fix, name, f"{label}, {units}", round(at * scale, 1), least=least)

    sizing: dict[str, object] = {"type": "size_table", "by_ruler": True}
    size = (
        stepper(sizing, "width", "Across", board.state.field.width, 1),
        stepper(sizing, "depth", "Deep", board.state.field.depth, 1),
    )
    position: tuple[Stepper, ...] = ()
    actions, heading, turns_by = steps(size), None, 0
    by_clock = board.situation.battle.steers_by_clock
    if piece:
        put: dict[str, object] = {"type": "place", "unit": piece.id, "by_ruler": True}
        place = piece.place or geometry.Place(x=0, y=0)
        position = (
            stepper(put, "x", "Across", place.x, FURTHEST_OFF_THE_TABLE),
            stepper(put, "y", "Up", place.y, FURTHEST_OFF_THE_TABLE),
        )
        actions |= steps(position)
        if piece.place:
            turns_by = board.ruleset.panels.icon(piece).turns_by
            heading = TextField(put, "heading", "Heading, °", round(place.heading), short=True)
            if by_clock:
                course = geometry.course_of(place.heading)
                heading = TextField(put, "course", "Course", course, short=True)
            actions[f"{piece.id}:right"] = put | {"heading": place.heading}
            for way, turn in (("port", -turns_by), ("starboard", turns_by)):
                actions[f"{piece.id}:{way}"] = put | {"heading": (place.heading + turn) % 360}
    return Placing(
        key="place",
        shown={"piece": piece.id} if piece else {},
        actions=actions,
        pieces=tuple(map(_listed, pieces)),
        held=piece,
        unplaced=len(unplaced(board)),
        holding=bool(board.state.to_place),
        stale=piece is not None and piece.id in board.state.to_place,
        position=position,
        turns_by=turns_by,
        heading=heading,
        size=size if board.referee else (),
        rule=board.ruleset.state.terms.map_rule,
        begun=board.begun,
    )
