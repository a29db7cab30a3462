"""The people at a game, for its pages: seats, links, who is connected, and the timer."""

from typing import NamedTuple

from app import network
from app.engine.core.position import Seat
from app.games.access import seat_viewer
from app.games.game import Game
from app.web.http.visitors import Visit, link_base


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


def timer_phase(game: Game) -> str:
    return f"{game.state.round}.{game.state.phase}"


class Presence:
    def __init__(self, visit: Visit) -> None:
        game, self._visit = visit.game, visit
        self._room = room = visit.store.access.room(game.id)
        self._present = visit.store.watchers.present(game.id)
        self.locked, self.names = room.door.locked, room.names
        timing = room.door.timer_phase == timer_phase(game) and not game.state.result
        self.timer_ends = room.door.timer_ends if timing else None

    def seats(self) -> dict[str, SeatStatus]:
        names, present = self.names, {viewer.seat for viewer in self._present}
        return {
            key: SeatStatus(seat, key in names, names.get(key, ""), connected=key in present)
            for key, seat in self._visit.game.state.seats.items()
        }

    @property
    def watching(self) -> int:
        return sum(viewer.role == "spectator" for viewer in self._present)

    def invitation(self) -> Invitation:
        base, shared = link_base(self._visit.request), self._room.shared
        host, code = base.partition("://")[2].rpartition(":")[0].strip("[]"), shared.code or ""
        link = f"{base}/join/{shared.token}"
        return Invitation(base, link, f"{code[:3]} {code[3:]}", network.is_this_machine(host))

    def private_link(self, seat: str | None) -> str:
        """A seat's own link, or with no seat the referee's. Only the referee is given either."""
        visit = self._visit
        link = self._room.link_for(seat_viewer(seat)) if seat else visit.link
        mine = link and visit.viewer.is_referee
        return f"{link_base(visit.request)}/join/{link.token}" if link and mine else ""
