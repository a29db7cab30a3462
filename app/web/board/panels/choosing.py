"""Which panel fills the middle of the game page."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.battle.base_views import PieceView
from app.engine.panels.base import Panel
from app.engine.panels.just_sheets import OpenAction, Overview
from app.engine.panels.record import SheetRequest
from app.web.board.board import Board
from app.web.board.map import may_place
from app.web.board.panels import map_panels, reading, results, setup, sharing, terrain, tools
from app.web.board.panels.question import question
from app.web.board.panels.waiting import Held, waiting


def panel_of(board: Board) -> Panel:
    if covering := _covering(board):
        return covering
    if board.referee and not board.begun:
        return setup.set_up(board)
    if result := board.view.result:
        return (results.fight_over if board.state.quick_fight else results.over)(board, result)
    if board.asking:
        return question(board, *board.asking)
    if board.referee and board.held and "unit" not in board.choices:
        return Held(key="held", due=tuple(a.title for a in board.view.actions if not a.questions))
    if isinstance(overview := board.selection.panel, Overview):
        return replace(
            overview, open=tuple(_open_actions(board)), terrain=bool(board.state.terrain)
        )
    return board.selection.panel or waiting(board)


def _open_actions(board: Board) -> Iterator[OpenAction]:
    names = {seat.id: seat.name for seat in board.state.seats}
    for action in board.view.actions:
        for asked in action.questions[:1]:
            whose = names.get(asked.seat or "", "the referee")
            yield OpenAction(action.title, whose, asked.id if asked.roll else None)


def _covering(board: Board) -> Panel | None:
    if explained := reading.explanation(board):
        return explained
    match board.choices.get("panel"):
        case "tools" if board.referee:
            return tools.tools(board)
        case "share" if board.referee:
            return sharing.private_link(board) if "link" in board.choices else sharing.share(board)
        case "setup" if board.referee:
            return setup.set_up(board)
        case "ruler" if board.state.plotted:
            return map_panels.ruler(board)
        case "place" if board.state.plotted and may_place(board):
            return map_panels.placing(board)
        case "seat" if board.seat:
            return sharing.own_seat(board, board.seat)
        case "terrain":
            return terrain.terrain(board)
        case "briefing":
            return reading.briefing(board)
    piece = board.pieces.get(board.choices.get("sheet", ""))
    by_owner = piece is not None and board.marks(piece.id)
    if piece is None or not (board.referee or by_owner or isinstance(piece, PieceView)):
        return None
    under_way = tuple(
        action.title
        for action in board.view.actions
        if any(piece.id in fact.units for fact in action.facts)
        or any(question.roll and question.roll.unit == piece.id for question in action.questions)
    )
    finished = board.view.finished
    editable = board.referee or by_owner
    request = SheetRequest(
        board.state, piece, editable, board.choices, under_way, finished, by_owner
    )
    return reading.sheet(board.ruleset, request)
