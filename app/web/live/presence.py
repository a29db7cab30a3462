"""The people at a game, for its pages: seats, links, who is connected, and the timer."""

import time
from functools import lru_cache
from typing import NamedTuple

import segno
from markupsafe import Markup

from app import network
from app.engine.core.model import lazy
from app.engine.core.position import Seat, Viewer
from app.games.access import seat_viewer
from app.web.http.visitors import Visit, link_base


class SeatStatus(NamedTuple):
    seat: Seat
    taken: bool
    names: str
    connected: bool


@lru_cache(maxsize=64)
def qr_code(url: str) -> Markup:
    """Black on white in either theme, which is what cameras expect."""
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR code" ', 1))


def timer_phase(visit: Visit) -> str:
    return f"{visit.game.state.round}.{visit.game.state.phase}"


class Presence:
    qr_code = staticmethod(qr_code)

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._room = visit.store.access.room(visit.game.id)
        self.locked = self._room.door.locked
        self.names = self._room.names

    @lazy
    def places(self) -> dict[str, SeatStatus]:
        names, present = self.names, {viewer.seat for viewer in self._present}
        return {
            key: SeatStatus(seat, key in names, names.get(key, ""), connected=key in present)
            for key, seat in self._visit.game.state.seats.items()
        }

    @property
    def watching(self) -> int:
        return sum(viewer.role == "spectator" for viewer in self._present)

    @property
    def seconds_left(self) -> int | None:
        door = self._room.door
        running = door.timer_phase and door.timer_phase == timer_phase(self._visit)
        running = running and not self._visit.game.state.result
        return max(0, round(door.timer_ends - time.time())) if running else None

    @property
    def base(self) -> str:
        return link_base(self._visit.request)

    @property
    def unreachable(self) -> bool:
        return network.is_this_machine(self.base.partition("://")[2].rpartition(":")[0].strip("[]"))

    @property
    def code(self) -> str:
        code = self._room.shared.code or ""
        return f"{code[:3]} {code[3:]}"

    @property
    def shared_link(self) -> str:
        return f"{self.base}/join/{self._room.shared.token}"

    def private_link(self, seat: str | None) -> str:
        """A seat's own link, or with no seat the referee's. Only the referee is given either."""
        link = self._room.link_for(seat_viewer(seat)) if seat else self._visit.link
        return f"{self.base}/join/{link.token}" if link and self._visit.viewer.is_referee else ""

    @property
    def _present(self) -> list[Viewer]:
        return self._visit.store.watchers.present(self._visit.game.id)
