"""The fleet lists: a row for each unit, under its side and its squadron."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.engine.battle.base_views import PieceView, SalvoView, SideView
from app.engine.core.words import counted
from app.engine.panels.base import Drawing
from app.web.board.board import Board
from app.web.render.regions import Region, RegionList
from app.web.render.renderer import colour_classes

MOST_IN_A_LIST = 24
"""Any more units, and most of the referee's list would be out of sight. Tiles are offered."""


@dataclass(frozen=True)
class SideHeading(Drawing):
    template = "game/side_heading.html"

    side: SideView
    standing: str
    tiled: bool = False


@dataclass(frozen=True)
class Caption(Drawing):
    template = "game/caption.html"

    tag: str
    text: str


@dataclass(frozen=True)
class Row(Drawing):
    template = "game/row.html"

    piece: str
    name: str
    summary: Drawing
    opens: str | None
    """The sheet that a tap opens. The referee's rows have none: theirs can also aim and select."""
    side: str = ""
    """For a salvo, which is not listed under its side."""


def by_squadron(units: Iterable[PieceView]) -> dict[str, list[PieceView]]:
    """Loose units first, then each squadron in the order that it first appears."""
    squadrons: dict[str, list[PieceView]] = {"": []}
    for unit in units:
        squadrons.setdefault(unit.squadron, []).append(unit)
    return squadrons


def salvo_summary(board: Board, salvo: SalvoView) -> Drawing:
    target = board.units.get(salvo.target or "")
    return board.ruleset.panels.salvo_summary(salvo, target.name if target else "")


def fleet_lists(board: Board) -> Region:
    state = board.state
    tiled = board.referee and len(state.units) > MOST_IN_A_LIST
    classes = ["tiled"] if tiled else []
    sections = []
    for side in state.sides:
        units = [unit for unit in state.units if unit.side == side.id]
        if units or not state.quick_fight:
            own = [colour_classes(side.colour), *(["on-paper"] if state.quick_fight else [])]
            section = RegionList("section", " ".join([*own, *classes]))
            parts = tuple(_side(board, side, units, tiled))
            sections.append(Region(f"fleet-{side.id}", section, parts))
    if state.salvos:
        section = RegionList("section", " ".join(classes))
        sections.append(Region("salvos", section, tuple(_salvos(board))))
    return Region("fleets", RegionList("nav", "fleets", "Fleets"), tuple(sections))


def how_far(board: Board, side: SideView) -> Iterator[Region]:
    """A line on its ways to win, if any has something to count."""
    decided, said = board.state.decided, [way.progress for way in side.conditions]
    if decided and side.id in decided.winners and not board.view.finished:
        said = [f"Has {'drawn' if decided.winners[1:] else 'won'}, and play goes on"]
    if board.begun and (line := " · ".join(dict.fromkeys(filter(None, said)))):
        yield Region(f"progress-{side.id}", Caption("p", line))


def _why_none(board: Board, side: SideView) -> str:
    if board.referee or (board.seat and board.seat.side == side.id and not board.begun):
        return "No ships yet."
    return "No ships in sight." if board.begun else "Its ships show when the game begins."


def _side(board: Board, side: SideView, units: list[PieceView], tiled: bool) -> Iterator[Region]:
    scored = board.begun and not board.state.quick_fight
    standing = "conceded" if side.conceded else counted(side.score, "point") if scored else ""
    yield Region(f"heading-{side.id}", SideHeading(side, standing, tiled))
    yield from how_far(board, side)
    listed = [unit for unit in units if not unit.stowed]
    due = {each.unit: f"Due {each.text}" for each in board.state.due}
    here = [unit for unit in listed if unit.id not in due]
    coming = (unit.but(squadron=due[unit.id]) for unit in listed if unit.id in due)
    for number, (squadron, members) in enumerate(by_squadron([*here, *coming]).items()):
        if squadron:
            yield Region(f"squadron-{number}-{side.id}", Caption("h3", squadron))
        for unit in members:
            summary, opens = board.ruleset.panels.summary(unit), None if board.referee else unit.id
            yield Region(f"unit-{unit.id}", Row(unit.id, unit.name, summary, opens))
    if not listed:
        yield Region(f"empty-{side.id}", Caption("p", _why_none(board, side)))


def _salvos(board: Board) -> Iterator[Region]:
    yield Region("salvos-heading", Caption("h2", "On the way"))
    for salvo in board.state.salvos:
        opens = None if board.referee else salvo.target or salvo.source or ""
        row = Row(salvo.id, f"salvo {salvo.tag}", salvo_summary(board, salvo), opens, salvo.side)
        yield Region(f"unit-{salvo.id}", row)
