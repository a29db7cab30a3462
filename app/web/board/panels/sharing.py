"""Sharing a game: the invitation, the seats, what players may do, and private links."""

from dataclasses import dataclass

from app.engine.battle.base_views import PieceView, SideView
from app.engine.core.position import Seat
from app.engine.panels.base import Panel
from app.engine.panels.fields import Buttons
from app.engine.panels.parts import units_of
from app.network import Address
from app.web.board.board import Board
from app.web.board.panels.standing import own_orders
from app.web.board.presence import Invitation, SeatStatus

PERMISSIONS: dict[str, tuple[str, dict[object, str]]] = {
    "players": ("Players may", {"act": "Act", "propose": "Propose", "watch": "Only watch"}),
    "player_dice": ("Dice are typed by", {True: "Players too", False: "The referee"}),
    "sheets": ("Sheets", {"open": "Open to all", "closed": "Own side only"}),
    "odds": ("Odds", {True: "Shown", False: "Not shown"}),
    "suggestions": ("Suggest", {True: "Allowed", False: "Off"}),
    "hints": ("Hints", {True: "At each step", False: "None"}),
}


@dataclass(frozen=True, kw_only=True)
class Share(Panel):
    template = "game/panels/share.html"

    url: str
    invitation: Invitation
    addresses: tuple[Address, ...]
    locked: bool
    watching: int
    seats: tuple[tuple[SeatStatus, int], ...]
    """Each with its number of units."""
    sides: tuple[SideView, ...]
    permissions: tuple[Buttons, ...]
    begun: bool


@dataclass(frozen=True, kw_only=True)
class PrivateLink(Panel):
    """A seat's, or the referee's own. It is shown only on request, as the tablet lies face up."""

    template = "game/panels/private_link.html"

    seat: Seat | None
    address: str
    ships: tuple[PieceView, ...]


@dataclass(frozen=True, kw_only=True)
class OwnSeat(Panel):
    template = "game/panels/own_seat.html"

    url: str
    seat: Seat
    acts: bool
    ruleset: str
    begun: bool
    standing: tuple[Buttons, ...]


def _permission(board: Board, name: str) -> Buttons:
    (label, values), now = PERMISSIONS[name], getattr(board.state, name)
    options = ((words, {"type": "permit", name: v}, v == now) for v, words in values.items())
    return Buttons(label, tuple(options))


def share(board: Board) -> Share:
    people, state = board.people, board.state
    return Share(
        key="share",
        url=board.url,
        invitation=people.invitation(),
        addresses=people.addresses(),
        locked=people.locked,
        watching=people.watching,
        seats=tuple(
            (status, sum(not unit.stowed for unit in units_of(state, seat)))
            for seat, status in people.seats().items()
        ),
        sides=state.sides,
        permissions=tuple(_permission(board, name) for name in PERMISSIONS),
        begun=board.begun,
    )


def private_link(board: Board) -> Panel:
    """The choice `link` is `referee`, or `seat-` and a seat's id."""
    state, whose = board.state, board.choices["link"]
    seat = next((seat for seat in state.seats if whose == f"seat-{seat.id}"), None)
    if seat is None and whose != "referee":
        return share(board)
    ships = (unit for unit in state.units if unit.points is not None)
    return PrivateLink(
        key=f"link-{whose}",
        seat=seat,
        address=board.people.private_link(seat.id if seat else None),
        ships=tuple(ship for ship in ships if seat and ship.side == seat.side),
    )


def own_seat(board: Board, seat: Seat) -> OwnSeat:
    return OwnSeat(
        key="seat",
        url=board.url,
        seat=seat,
        acts=board.acts,
        ruleset=board.ruleset.id,
        begun=board.begun,
        standing=own_orders(board),
    )
