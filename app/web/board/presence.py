"""The people at a game, for its pages: seats, links, who is connected, and the timer."""

from typing import NamedTuple

from app import network
from app.engine.core.position import Seat
from app.games.access import SeatRequest, seat_viewer
from app.games.arrangements import timer_phase
from app.web.http.visitors import Browser, Visit, link_base


class SeatStatus(NamedTuple):
    seat: Seat
    taken: bool
    names: str
    connected: bool


class Invitation(NamedTuple):
    base: str
    link: str
    code: str
    unreachable: bool


class Presence:
    def __init__(self, visit: Visit, address: str = "") -> None:
        """`address` is the one of this machine's that the referee has chosen for links."""
        game, self._visit, self._address = visit.game, visit, address
        self._room = room = visit.store.access.room(game.id)
        self._present = visit.store.watchers.present(game.id)
        self.locked, self.names = room.settings.locked, room.names
        timing = room.settings.timer_phase == timer_phase(game) and not game.state.result
        self.timer_ends = room.settings.timer_ends if timing else None

    def seats(self) -> dict[str, SeatStatus]:
        names, present = self.names, {viewer.seat for viewer in self._present}
        return {
            key: SeatStatus(seat, key in names, names.get(key, ""), connected=key in present)
            for key, seat in self._visit.game.state.seats.items()
        }

    @property
    def seat_left(self) -> str | None:
        """The seat that this browser has left, and can go back to."""
        left = self._room.seat_of(Browser(self._visit.request).id, "left")
        return left[0] if left else None

    @property
    def seat_requests(self) -> list[SeatRequest]:
        """The referee is shown them all, and anyone else their own."""
        visit, browser = self._visit, Browser(self._visit.request).id
        made = (each for each in self._room.seat_requests if each.seat in visit.game.state.seats)
        return [each for each in made if visit.viewer.is_referee or each.browser == browser]

    @property
    def watching(self) -> int:
        return sum(viewer.role == "spectator" for viewer in self._present)

    def invitation(self) -> Invitation:
        base, shared = link_base(self._visit.request, self._address), self._room.shared
        host, code = base.partition("://")[2].rpartition(":")[0].strip("[]"), shared.code or ""
        link = f"{base}/join/{shared.token}"
        return Invitation(base, link, f"{code[:3]} {code[3:]}", network.is_this_machine(host))

    def private_link(self, seat: str | None) -> str:
        """A seat's own link, or with no seat the referee's. Only the referee is given either."""
        visit = self._visit
        link = self._room.link_for(seat_viewer(seat)) if seat else visit.link
        if link is None or not visit.viewer.is_referee:
            return ""
        return f"{link_base(visit.request, self._address)}/join/{link.token}"

    def addresses(self) -> tuple[network.Address, ...]:
        return tuple(network.link_addresses(self._visit.request.app.state.settings))
