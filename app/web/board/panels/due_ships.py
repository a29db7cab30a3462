"""A side's reinforcements in set-up: when and where each comes."""

from dataclasses import dataclass

from app.engine.battle.base_views import DueView, PieceView, SideView
from app.engine.panels.base import Drawing
from app.engine.panels.fields import Menu, TextField
from app.engine.space.edges import EDGES
from app.web.board.bar import round_name
from app.web.board.board import Board

BY = (("false", "Its drive"), ("true", "FTL"))
UNSEEN = (("false", "In sight"), ("true", "Hidden"))


@dataclass(frozen=True)
class DueShips(Drawing):
    template = "game/panels/due_ships.html"

    side: SideView
    ships: tuple[tuple[PieceView, str, tuple[Drawing, ...]], ...]
    free: tuple[tuple[str, str], ...]
    """The ships that could be held back."""
    next_round: int
    begun: bool


def _fields(board: Board, coming: DueView, ships: list[PieceView]) -> tuple[Drawing, ...]:
    change, due, word = {"type": "set_due", "unit": coming.unit}, coming.due, round_name(board)
    others = ((ship.id, ship.name) for ship in ships if ship.id != coming.unit)
    edges = ((edge, f"{edge.capitalize()} edge ({place})") for edge, place in EDGES.items())
    delay = TextField(change, "delay", f"{word.capitalize()}s later", due.delay, short=True)
    ftl = Menu(change, "ftl", "By", str(due.ftl).lower(), BY)
    return (
        TextField(change, "in_round", f"In {word}", due.round or "", short=True),
        Menu(change, "after", "Or after the loss of", due.after, (("", "No ship"), *others)),
        *([delay] if due.after else []),
        Menu(change, "edge", "At", due.edge, (("", "Its place"), *edges)),
        *([ftl] if board.situation.battle.has_jumps else []),
        *([] if due.ftl else [Menu(change, "unseen", "Comes", str(due.unseen).lower(), UNSEEN)]),
    )


def due_ships(board: Board, side: SideView) -> DueShips:
    state, battle = board.state, board.situation.battle
    ships = [unit for unit in state.units if unit.id in battle.units]
    own = [each for each in state.due if board.units[each.unit].side == side.id]
    free = tuple(
        (unit.id, unit.name)
        for unit in battle.units.values()
        if unit.side == side.id and not (unit.due or unit.lost or unit.escaped)
        if unit.hidden or not board.begun
    )
    return DueShips(
        side=side,
        ships=tuple((board.units[e.unit], e.text, _fields(board, e, ships)) for e in own),
        free=free,
        next_round=max(1, state.round) + 1,
        begun=board.begun,
    )
