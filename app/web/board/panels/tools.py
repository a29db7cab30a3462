"""The referee's tools: notes, a free roll, the timer, ships on paper, and rulings."""

from dataclasses import dataclass

from app.engine.battle.base_views import SideView
from app.engine.core.position import Seat
from app.engine.panels.base import Panel
from app.engine.panels.fields import Folded, TextField
from app.engine.panels.parts import PaperFields
from app.web.board.bar import round_name
from app.web.board.board import Board
from app.web.board.computer import who_plays
from app.web.board.panels.standing import all_orders


@dataclass(frozen=True, kw_only=True)
class Tools(Panel):
    template = "game/panels/tools.html"

    url: str
    ruleset: str
    plotted: bool
    begun: bool
    finished: bool
    paper: PaperFields
    seats: tuple[Seat, ...]
    sides: tuple[SideView, ...]
    rolled: int | None
    timing: bool
    waiting: int
    round: TextField
    standing: Folded
    computer: Folded


def tools(board: Board) -> Tools:
    state, recent, word = board.state, board.situation.recent, round_name(board).capitalize()
    return Tools(
        key="tools",
        url=board.url,
        ruleset=board.ruleset.id,
        plotted=state.plotted,
        begun=board.begun,
        finished=board.view.finished,
        paper=board.ruleset.panels.paper,
        seats=state.seats,
        sides=state.sides,
        rolled=recent[-1].amounts["total"] if recent and recent[-1].kind == "roll" else None,
        timing=board.people.timer_ends is not None,
        waiting=sum(unit.activity == "waiting" for unit in state.units),
        round=TextField({"type": "set_round"}, "round_number", word, state.round, short=True),
        standing=all_orders(board),
        computer=who_plays(board),
    )
