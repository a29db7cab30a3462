"""The end of a game, and of a quick fight."""

from dataclasses import dataclass

from app.engine.battle.base_views import PieceView, SideView
from app.engine.core.position import Result
from app.engine.panels.base import Panel
from app.engine.panels.parts import FightResult
from app.web.board.board import Board


@dataclass(frozen=True, kw_only=True)
class GameOver(Panel):
    template = "game/panels/result.html"

    url: str
    referee: bool
    winners: tuple[SideView, ...]
    reason: str
    fleets: tuple[tuple[SideView, tuple[tuple[PieceView, str], ...]], ...]
    """Each side, with the fate of each of its ships."""
    keepers: tuple[SideView, ...]
    """The sides whose survivors this viewer can keep."""
    in_campaign: bool


@dataclass(frozen=True, kw_only=True)
class FightOver(Panel):
    template = "game/panels/fight_over.html"

    url: str
    referee: bool
    reason: str
    result: FightResult


def winners_of(board: Board, result: Result) -> tuple[SideView, ...]:
    return tuple(board.sides[side] for side in result.winners)


def over(board: Board, result: Result) -> Panel:
    state, panels = board.state, board.ruleset.panels
    fates = [(unit, fate) for unit in state.units if (fate := panels.fate(unit))]
    surviving = {unit.side for unit in state.units if panels.survives(unit)}
    own = board.sides.keys() if board.referee else {board.seat.side} if board.seat else set()
    return GameOver(
        key="result",
        url=board.url,
        referee=board.referee,
        winners=winners_of(board, result),
        reason=result.reason,
        fleets=tuple((s, tuple(f for f in fates if f[0].side == s.id)) for s in state.sides),
        keepers=tuple(side for side in state.sides if side.id in surviving & own),
        in_campaign=board.in_campaign,
    )


def fight_over(board: Board, result: Result) -> Panel:
    to_mark = board.ruleset.panels.fight_result(board.state)
    return FightOver(
        key="result", url=board.url, referee=board.referee, reason=result.reason, result=to_mark
    )
