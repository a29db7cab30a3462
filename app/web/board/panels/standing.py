"""The buttons for standing orders: one seat's, or everyone's at once."""

from collections.abc import Sequence

from app.engine.core.position import Seat
from app.engine.panels.fields import Buttons, Folded
from app.web.board.board import Board


def _orders(board: Board, seats: Sequence[Seat], only: Seat | None) -> tuple[Buttons, ...]:
    """Where the seats differ, neither button is lit."""
    rows = []
    for key, order in board.ruleset.state.standing_orders.items():
        give = {"type": "standing_order", "order": key, **({"seat": only.id} if only else {})}
        given = {key in seat.standing for seat in seats}
        options = tuple(
            (label, give | {"on": on}, given == {on})
            for label, on in ((order.off, False), (order.on, True))
        )
        whose = only.name if only else "every seat"
        rows.append(Buttons(order.title, options, f"{order.title} for {whose}", order.note))
    return tuple(rows)


def own_orders(board: Board) -> tuple[Buttons, ...]:
    return _orders(board, [board.seat], board.seat) if board.seat and board.acts else ()


def all_orders(board: Board) -> Folded:
    seats = board.state.seats
    each = (Folded(f"standing-{s.id}", s.name, _orders(board, [s], s)) for s in seats)
    note = "For every seat at once, or below for one. Players can set their own, under ☰."
    return Folded("standing", "Standing orders", (*_orders(board, seats, None), *each), note)
