"""Who holds which game. There are no accounts: only links, and browsers that have opened them."""

import re
import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection

from app.engine.core.model import Frozen
from app.engine.core.position import REFEREE, SPECTATOR, Viewer
from app.games.watchers import Watchers
from app.storage import campaigns, games, links, reserve
from app.storage.database import Database
from app.storage.games import GameRow, Location
from app.storage.links import Holder, Link, Status

ROOMS_KEPT = 500
_RANK = {"referee": 0, "seat": 1, "spectator": 2}


class SeatRequest(Frozen):
    """Somebody's wish for a seat that has secrets, which waits for the referee."""

    id: str
    browser: str
    seat: str
    name: str


class RoomSettings(Frozen):
    """What the referee has set about seats and time, which is no part of the game's history."""

    locked: bool = False
    timer_ends: float = 0
    timer_phase: str = ""
    """The round and phase that the timer was started for."""
    opened: bool = False
    """The game is over, and everyone who looks back at it may see its secrets."""
    seat_requests: tuple[SeatRequest, ...] = ()


@dataclass(frozen=True)
class Room:
    """Everyone who can reach one game."""

    settings: RoomSettings
    links: list[Link]
    holders: list[Holder]
    campaign: str | None = None

    def link_for(self, viewer: Viewer) -> Link | None:
        return next((link for link in self.links if link.viewer == viewer), None)

    @property
    def shared(self) -> Link:
        return next(link for link in self.links if link.viewer == SPECTATOR)

    def with_token(self, token: str) -> Link | None:
        given = token.encode(errors="replace")
        return next(
            (k for k in self.links if secrets.compare_digest(k.token.encode(), given)), None
        )

    def held_by(self, browser: str) -> Link | None:
        """Of the links that this browser has opened, the one that can do most."""
        return self._held.get(browser)

    @cached_property
    def _held(self) -> dict[str, Link]:
        best_last = sorted(self.links, key=lambda link: _RANK[link.viewer.role])[::-1]
        holding = [holder for holder in self.holders if holder.status != "left"]
        return {h.browser: k for k in best_last for h in holding if h.link == k.id}

    @property
    def seat_links(self) -> list[Link]:
        return [link for link in self.links if link.viewer.seat]

    @cached_property
    def _in_seats(self) -> dict[str, tuple[str, Holder]]:
        """By browser, each of which holds one seat's link at most. A referee's has no seat."""
        seats = {link.id: link.viewer.seat for link in self.links}
        referees = {browser for browser, link in self._held.items() if link.viewer.is_referee}
        return {
            holder.browser: (seat, holder)
            for holder in self.holders
            if (seat := seats[holder.link]) and holder.browser not in referees
        }

    def seat_of(self, browser: str, status: Status) -> tuple[str, Holder] | None:
        found = self._in_seats.get(browser)
        return found if found and found[1].status == status else None

    @property
    def seat_requests(self) -> list[SeatRequest]:
        """A request lapses when its seat is taken, or whoever made it is shut out."""
        made = self.settings.seat_requests
        return [each for each in made if each.seat not in self.names and self.held_by(each.browser)]

    def sitting(self) -> dict[str, list[Holder]]:
        """Those in each seat that is taken."""
        found: dict[str, list[Holder]] = {}
        for seat, holder in self._in_seats.values():
            if holder.status == "seated":
                found.setdefault(seat, []).append(holder)
        return found

    @cached_property
    def names(self) -> dict[str, str]:
        """Of those in each seat that is taken."""
        return {
            seat: ", ".join(dict.fromkeys(holder.name for holder in holders if holder.name))
            for seat, holders in self.sitting().items()
        }


def seat_viewer(seat: str) -> Viewer:
    return Viewer(role="seat", seat=seat)


def read_room(db: Connection, game_id: str) -> Room:
    found = links.of_game(db, game_id)
    if not found or (game := games.find_game(db, game_id)).place == "bin":
        return Room(RoomSettings(), [], [])
    settings = RoomSettings.model_validate_json(game.room)
    return Room(settings, found, links.holders_of(db, game_id), campaigns.of_game(db, game_id))


def unseat(db: Connection, room: Room, link: Link) -> None:
    """Those who held that seat's link go on watching."""
    for holder in (each for each in room.holders if each.link == link.id):
        links.let_go(db, holder.browser, [link])
        if holder.status != "left":
            links.hold(db, holder.browser, room.shared)


def give_links(db: Connection, game_id: str, seats: Iterable[str], browser: str | None) -> None:
    """Gives a new game its links, with that browser as its referee."""
    viewers = [REFEREE, SPECTATOR, *map(seat_viewer, seats)]
    referee, *_ = [links.add(db, game_id, viewer) for viewer in viewers]
    if browser:
        links.hold(db, browser, referee)


class Access:
    def __init__(self, database: Database, watchers: Watchers) -> None:
        self._database = database
        self._watchers = watchers
        self._rooms: dict[str, Room] = {}
        self._lock = threading.RLock()

    def room_at_hand(self, game_id: str) -> Room | None:
        """Without touching the disk."""
        return self._rooms.get(game_id)

    def room(self, game_id: str) -> Room:
        """A game that does not exist, or is in the bin, has a room with no links."""
        if room := self._rooms.get(game_id):
            return room
        with self._lock, self._database.reading() as db:
            room = read_room(db, game_id)
            if len(self._rooms) >= ROOMS_KEPT:
                self._rooms.clear()
            if room.links:
                self._rooms[game_id] = room
            return room

    def by_token(self, token: str) -> Link | None:
        with self._database.reading() as db:
            link = links.with_token(db, token)
        return self._if_working(link)

    def by_code(self, typed: str) -> Link | None:
        with self._database.reading() as db:
            link = links.with_code(db, re.sub(r"[\W_]", "", typed).upper())
        return self._if_working(link)

    def _if_working(self, link: Link | None) -> Link | None:
        return link if link and self.room(link.game).links else None

    def every_game(self) -> list[tuple[GameRow, Link]]:
        """With its referee's link. For whoever has the server's own keyboard."""
        with self._database.reading() as db:
            rows = games.all_games(db)
        return [(row, link) for row in rows if (link := self.room(row.id).link_for(REFEREE))]

    @contextmanager
    def changing(self, game_id: str) -> Iterator[tuple[Connection, Room]]:
        with self._lock:
            with self._database.writing() as db:
                yield db, read_room(db, game_id)
            self._rooms.pop(game_id, None)
        self._watchers.wake(game_id)

    def forget(self, game_id: str) -> None:
        """After its room has been changed from outside."""
        with self._lock:
            self._rooms.pop(game_id, None)
        self._watchers.wake(game_id)

    def link_seats(self, game_id: str, seats: Iterable[str], afresh: bool = False) -> None:
        """Gives a link to each seat that has none. `afresh` is for new seats with old ones' ids."""
        wanted = [seat_viewer(seat) for seat in seats]
        if afresh or not all(map(self.room(game_id).link_for, wanted)):
            with self.changing(game_id) as (db, room):
                for viewer in wanted:
                    if not (old := room.link_for(viewer)):
                        links.add(db, game_id, viewer)
                    elif afresh:
                        unseat(db, room, old)
                        links.replace(db, old)

    def change_settings(self, game_id: str, **changes: object) -> None:
        with self.changing(game_id) as (db, room):
            games.change_game(db, game_id, room=room.settings.but(**changes).model_dump_json())

    def move(self, game_id: str, place: Location) -> None:
        """It works on a full disk, since the bin is the way to freeing some."""
        with reserve.released(self._database.path.parent), self.changing(game_id) as (db, _):
            games.change_game(db, game_id, place=place)
