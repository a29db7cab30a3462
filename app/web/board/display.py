"""The display, for a TV. It has nothing to tap."""

from dataclasses import dataclass

from app.engine.actions.facts import Fact
from app.engine.battle.base_views import SideView
from app.engine.core.words import counted
from app.engine.panels.base import Drawing
from app.web.board import bar
from app.web.board.board import Board
from app.web.board.fleets import SideHeading, how_far, salvo_summary
from app.web.board.map import still_map
from app.web.board.panels.results import winners_of
from app.web.board.panels.waiting import Awaited, awaited, is_stalled
from app.web.board.presence import Invitation
from app.web.render.regions import Region, RegionList, Slot
from app.web.render.renderer import colour_classes

LINES_SHOWN = 8


@dataclass(frozen=True)
class Display(Drawing):
    template = "game/display.html"

    name: str


@dataclass(frozen=True)
class Tile(Drawing):
    template = "game/tile.html"

    summary: Drawing


@dataclass(frozen=True)
class News(Drawing):
    template = "game/news.html"

    result: tuple[tuple[SideView, ...], str] | None
    awaited: Awaited | None
    last_roll: Fact | None
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class JoinCode(Drawing):
    template = "game/invitation.html"

    invitation: Invitation


def _fleet(board: Board, side: SideView) -> Region:
    state, summary = board.state, board.ruleset.panels.summary
    tiles = {u.id: summary(u) for u in state.units if u.side == side.id and not u.stowed}
    tiles |= {s.id: salvo_summary(board, s) for s in state.salvos if s.side == side.id}
    heading = Region(f"score-{side.id}", SideHeading(side, counted(side.score, "point")))
    parts = (
        heading,
        *how_far(board, side),
        *(Region(f"tile-{key}", Tile(each)) for key, each in tiles.items()),
    )
    return Region(f"armada-{side.id}", RegionList("section", colour_classes(side.colour)), parts)


def display(board: Board) -> Region:
    state, result, newest_first = board.state, board.view.result, board.situation.recent[::-1]
    waits = board.on_turn or board.view.actions or is_stalled(board)
    last_roll = next((fact for fact in newest_first if fact.rolls), None)
    news = News(
        result=(winners_of(board, result), result.reason) if result else None,
        awaited=awaited(board) if waits else None,
        last_roll=last_roll,
        facts=tuple(fact for fact in newest_first if fact is not last_roll)[:LINES_SHOWN],
    )
    people = board.people
    fleets = tuple(_fleet(board, side) for side in state.sides)
    parts = (
        Region("status", bar.status(board)),
        Region("turn-order", bar.turn_order(board)),
        *([still_map(board.ruleset, state)] if state.plotted else []),
        Region("armada", RegionList("div", "armada"), fleets),
        Region("news", news),
        Region("invitation", Slot(None if people.locked else JoinCode(people.invitation()))),
    )
    return Region("screen", Display(board.name), parts)
