"""The top of a live screen: where the game stands, the referee's buttons, and the turn order."""

from dataclasses import dataclass

from app.engine.battle.just_sheets import SHEETS
from app.engine.panels.base import Drawing
from app.engine.panels.parts import TurnOrder
from app.web.board.board import Board


@dataclass(frozen=True)
class Status(Drawing):
    template = "game/status.html"

    round: str
    phases: tuple[str, ...]
    phase: str | None
    timer_ends: float | None


@dataclass(frozen=True)
class Controls(Drawing):
    template = "game/controls.html"

    referee: bool
    seated: bool
    dice: str | None
    undo: str | None
    redo: str | None
    open_panel: str | None


@dataclass(frozen=True)
class Heading(Drawing):
    """The turn order, or while there is none, the game's name."""

    template = "game/order.html"

    order: TurnOrder | None
    name: str


def round_name(board: Board) -> str:
    return board.ruleset.state.terms.round


def status(board: Board) -> Status:
    state, on_sheets = board.state, board.state.phase == SHEETS
    phases = {k: name for k, name in board.ruleset.phases.items() if (k == SHEETS) == on_sheets}
    return Status(
        round=f"{round_name(board).capitalize()} {state.round}" if board.begun else "Set-up",
        phases=tuple(phases.values()) if board.begun and not state.quick_fight else (),
        phase=None if board.view.finished else phases.get(state.phase),
        timer_ends=board.people.timer_ends,
    )


def controls(board: Board) -> Controls:
    return Controls(
        referee=board.referee,
        seated=board.seat is not None,
        dice=board.state.dice if board.begun else None,
        undo=board.view.undo,
        redo=board.view.redo,
        open_panel=board.choices.get("panel"),
    )


def turn_order(board: Board) -> Heading:
    order = None if board.view.finished else board.ruleset.panels.turn_order(board.state)
    you = f" · you are {board.seat.name}" if board.seat else ""
    return Heading(order, board.name + you)
