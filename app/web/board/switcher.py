"""What else a viewer could turn to: open questions, proposals, and their other ships."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.core.position import Seat
from app.engine.panels.base import Drawing
from app.games.views import RequestView
from app.web.board.board import Board


class Chip(NamedTuple):
    unit: str
    name: str
    done: bool
    hidden: bool
    selected: bool


@dataclass(frozen=True)
class Switcher(Drawing):
    template = "game/switcher.html"

    proposals: tuple[RequestView, ...]
    asked: tuple[tuple[str | None, str], ...]
    """The unit and title of each open action that waits for this viewer, but the one on show."""
    ships: tuple[Chip, ...]
    connected: int | None


@dataclass(frozen=True)
class Requests(Drawing):
    template = "game/requests.html"

    requests: tuple[tuple[RequestView, str, str], ...]
    """Each with its side, and who made it."""


@dataclass(frozen=True)
class SeatRequests(Drawing):
    template = "game/seat_requests.html"

    requests: tuple[tuple[str, str, Seat], ...]
    """The id of each, who made it, and the seat."""


def seat_requests(board: Board) -> SeatRequests | None:
    seats, made = {seat.id: seat for seat in board.state.seats}, board.people.seat_requests
    if not (board.referee and made):
        return None
    return SeatRequests(tuple((each.id, each.name, seats[each.seat]) for each in made))


def switcher(board: Board) -> Switcher | None:
    if not board.acts:
        return None
    shown = board.asking[0] if board.asking and not board.covered else None
    asked = tuple(
        (action.unit, action.title)
        for action in board.view.actions
        if action is not shown and any(map(board.is_asked, action.questions))
    )
    free = () if board.covered else board.selection.free
    selected = None if board.asking else board.selection.unit
    alone = board.seat is not None and free == (selected,)
    ships = tuple(
        Chip(unit.id, unit.name, unit.activity == "done", unit.hidden, unit.id == selected)
        for unit in board.state.units
        if unit.id in free and not alone and (board.seat or unit.hidden)
    )
    proposals = board.view.requests if board.seat else ()
    if proposals or asked or ships:
        return Switcher(proposals, asked, ships, None)
    if board.referee and board.people.names and not board.view.finished:
        return Switcher((), (), (), sum(seat.connected for seat in board.people.seats().values()))
    return None


def requests(board: Board) -> Requests | None:
    if not (board.referee and board.view.requests):
        return None
    seats = board.people.seats()
    made = ((request, seats[request.seat]) for request in board.view.requests)
    return Requests(tuple((r, by.seat.side, by.names or by.seat.name) for r, by in made))
