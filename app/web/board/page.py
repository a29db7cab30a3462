"""The game page's regions: the bar, the panel with what is around it, fleets, map and log."""

from dataclasses import asdict, dataclass

from app.engine.core.position import Seat
from app.engine.panels.base import Drawing
from app.web.board import bar, fleets, log, switcher
from app.web.board.attention import is_waited_for
from app.web.board.board import Board
from app.web.board.computer import computer
from app.web.board.display import display
from app.web.board.map import Pointing, live_map, pointing
from app.web.board.panels.choosing import panel_of
from app.web.board.panels.waiting import Waiting, waiting_parts
from app.web.render.regions import Region, Slot


@dataclass(frozen=True)
class Layout(Drawing):
    template = "game/board.html"

    referee: bool
    seat: Seat | None
    plotted: bool


@dataclass(frozen=True)
class TapState(Drawing):
    """What the page's scripts must know to tell what a tap on a row or on the map means."""

    template = "game/tap_state.html"

    name: str
    panel: str
    shown: dict[str, str]
    unit: str | None
    target: str | None
    targets: tuple[str, ...]
    playable: tuple[str, ...]
    """The rows that turn to their unit, where the rest open its sheet."""
    map: Pointing | None
    waited_for: bool

    def as_json(self) -> dict[str, object]:
        return asdict(self)


def regions(board: Board) -> Region:
    if board.display:
        return display(board)
    panel, selection = panel_of(board), board.selection
    in_sight = (key for key in selection.free if not board.units[key].hidden)
    playable = () if board.view.finished else (*(unit.id for unit in board.on_turn), *in_sight)
    touch = pointing(board) if board.state.plotted else None
    state = TapState(
        name=board.name,
        panel=panel.key,
        shown=dict(panel.shown),
        unit=selection.unit,
        target=selection.target,
        targets=selection.targets,
        playable=tuple(dict.fromkeys(playable)) if board.referee else (),
        map=touch,
        waited_for=is_waited_for(board),
    )
    parts = [
        Region("tap-state", state),
        Region("status", bar.status(board)),
        Region("controls", bar.controls(board)),
        Region("turn-order", bar.turn_order(board)),
        Region("switcher", Slot(switcher.switcher(board))),
        Region("computer", Slot(computer(board))),
        Region("outcome", Slot(log.outcome(board))),
        Region("action", Slot(panel), waiting_parts(board) if isinstance(panel, Waiting) else ()),
        *([live_map(board, touch)] if touch else []),
        board.shared(fleets.fleet_lists),
        Region("seat-requests", Slot(switcher.seat_requests(board))),
        Region("requests", Slot(switcher.requests(board))),
        *log.recent(board),
    ]
    return Region("screen", Layout(board.referee, board.seat, board.state.plotted), tuple(parts))
