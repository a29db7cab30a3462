"""For someone who is not looking: whether they are waited for, and what they have missed."""

from dataclasses import dataclass

from app.engine.actions.facts import Fact
from app.engine.core.position import SETUP
from app.engine.panels.base import Drawing
from app.web.board.board import Board

MOST_MISSED = 60


@dataclass(frozen=True)
class Missed(Drawing):
    template = "game/missed.html"

    facts: tuple[Fact, ...]
    cut: bool
    url: str


def is_waited_for(board: Board) -> bool:
    """A player, of whom something is wanted now."""
    seat, view = board.seat, board.view
    if seat is None or not board.acts or view.finished or seat.id in board.captains.running:
        return False
    if any(question.seat == seat.id for question in view.questions):
        return True
    if board.held:
        return False
    if board.state.step == "initiative":
        return not view.actions and "initiative" not in seat.standing
    return any(unit.id in board.selection.free for unit in board.on_turn)


def missed(board: Board, after: int) -> Missed | None:
    """A referee with no players has done it all, and so has missed nothing."""
    if board.referee and not board.people.names:
        return None
    lines, more = board.lines_after(after)
    told = (line for line in (board.lines if more else lines) if not line.undone)
    facts = tuple(line.fact for line in told if line.fact.phase != SETUP)
    cut = more or len(facts) > MOST_MISSED
    return Missed(facts[-MOST_MISSED:], cut, board.url) if facts else None
