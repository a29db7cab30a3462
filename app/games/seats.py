"""Who sits where: coming by a link, taking a seat and leaving it. The log tells every change."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from app.engine.battle.base import BaseBattle
from app.engine.core.position import SPECTATOR, Viewer
from app.engine.core.refusals import Forbidden, Gone
from app.engine.core.words import Mention
from app.games.access import Room, SeatRequest, read_room, seat_viewer, unseat
from app.games.secrecy import is_guarded
from app.games.store import GameStore
from app.storage import games, history, links
from app.storage.links import Link

MOST_BROWSERS = 1000
MOST_SEAT_REQUESTS = 50
_TAKEN = "Somebody else has just taken that seat."


@contextmanager
def changing(store: GameStore, game_id: str, how: str = "") -> Iterator[tuple[Connection, Room]]:
    """A change of seats and its lines are saved together. `how` ends each of the lines."""
    with store.lock(game_id):
        with store.access.changing(game_id) as (db, room):
            yield db, room
            told = list(_changes(store, game_id, room, read_room(db, game_id)))
            for text in told:
                history.add_notice(db, game_id, "seat", f"{text}{how}.")
        if told:
            store.reread_log(game_id)


def _places(room: Room) -> dict[tuple[str, str, str], str]:
    """Each name, by browser, status and seat."""
    found = (room.seat_of(h.browser, h.status) for h in room.holders if h.status != "left")
    return {(h.browser, h.status, seat): h.name for seat, h in filter(None, found)}


def _changes(store: GameStore, game_id: str, before: Room, after: Room) -> Iterator[str]:
    old, new = _places(before), _places(after)
    if old.keys() == new.keys():
        return
    game = store.open(game_id)
    for (browser, status, seat), name in (old | new).items():
        key = browser, status, seat
        if (key in old and key in new) or seat not in game.state.seats:
            continue
        known = (each.name for each in before.holders if each.browser == browser and each.name)
        who, place = name or next(known, "Somebody"), _seat_name(game.state, seat)
        if status == "seated":
            yield f"{who} {'takes' if key in new else 'leaves'} the seat of {place}"
        elif key in new and (before.held_by(browser) or is_guarded(game, seat)):
            # The link alone shows a seat's secrets. A stranger's visit may be only a preview.
            yield f"{who} opens the link to the seat of {place}"


def _seat_name(state: BaseBattle, seat_id: str) -> Mention:
    return Mention(state.seats[seat_id].side, state.seats[seat_id].name)


def _keep_requests(db: Connection, room: Room, requests: Iterable[SeatRequest]) -> None:
    settings = room.settings.but(seat_requests=tuple(requests))
    games.change_game(db, room.shared.game, room=settings.model_dump_json())


def _sit(db: Connection, room: Room, browser: str, link: Link, name: str) -> None:
    links.forget_leavers(db, [link])
    links.let_go(db, browser, room.seat_links)
    links.hold(db, browser, link, name, "seated")
    games.add_player(db, link.game, name)
    others = (each for each in room.seat_requests if each.browser != browser)
    _keep_requests(db, room, (each for each in others if each.seat != link.viewer.seat))


def admit(store: GameStore, browser: str, link: Link) -> None:
    with changing(store, link.game) as (db, room):
        if link not in room.links:
            raise Gone("That link has just been replaced. Ask the referee for the new one.")
        if len(room.holders) >= MOST_BROWSERS and not link.viewer.is_referee:
            raise Forbidden("Too many browsers have joined. The referee can replace the link.")
        if link.viewer.seat and (held := room.held_by(browser)):
            if held == link or held.viewer.is_referee:
                return
            links.let_go(db, browser, room.seat_links)
        links.hold(db, browser, link)


def arrive(store: GameStore, browser: str, game_id: str) -> None:
    """A browser that opened a seat's link has begun to use it, which a preview never does."""
    with changing(store, game_id, ", by its link") as (db, room):
        if (opened := room.seat_of(browser, "opened")) and (link := room.held_by(browser)):
            _sit(db, room, browser, link, opened[1].name)


def take(store: GameStore, browser: str, game_id: str, seat: str, name: str) -> None:
    """A seat with secrets is only asked for. Whoever left one can go back until another sits."""
    store.access.link_seats(game_id, [seat])
    with changing(store, game_id) as (db, room):
        link, sitting = room.link_for(seat_viewer(seat)), room.sitting().get(seat, [])
        if link and (left := room.seat_of(browser, "left")) and left[0] == seat:
            _sit(db, room, browser, link, name or left[1].name)
            return
        if room.settings.locked:
            raise Forbidden("The referee has locked the seats. Ask to be let in.")
        if link is None or any(holder.browser != browser for holder in sitting):
            raise Gone(_TAKEN)
        name = name or next((h.name for h in room.holders if h.browser == browser and h.name), "")
        if room.held_by(browser) == link or not is_guarded(store.open(game_id), seat):
            _sit(db, room, browser, link, name)
            return
        others = [each for each in room.seat_requests if each.browser != browser]
        if len(others) >= MOST_SEAT_REQUESTS:
            raise Forbidden("Too many are waiting to be let in. Ask the referee for the link.")
        request = SeatRequest(id=secrets.token_hex(8), browser=browser, seat=seat, name=name)
        _keep_requests(db, room, [*others, request])


def answer(store: GameStore, game_id: str, request_id: str, let_in: bool) -> None:
    with changing(store, game_id, ", let in by the referee") as (db, room):
        request = next((each for each in room.seat_requests if each.id == request_id), None)
        if request is None or not (link := room.link_for(seat_viewer(request.seat))):
            raise Gone("That request is no longer waiting.")
        if let_in:
            _sit(db, room, request.browser, link, request.name)
        else:
            _keep_requests(db, room, (each for each in room.seat_requests if each != request))


def leave(store: GameStore, browser: str, game_id: str) -> None:
    with changing(store, game_id) as (db, room):
        links.mark_left(db, browser, room.seat_links)
        links.hold(db, browser, room.shared)


def free(store: GameStore, game_id: str, seat: str) -> None:
    with changing(store, game_id, ", which the referee has freed") as (db, room):
        if link := room.link_for(seat_viewer(seat)):
            unseat(db, room, link)


def replace_link(store: GameStore, game_id: str, viewer: Viewer, browser: str) -> None:
    """Shuts out all who came by the old link, except the referee who replaces it."""
    with changing(store, game_id, ", whose link is replaced") as (db, room):
        if (old := room.link_for(viewer)) is None:
            raise Gone("There is no such link.")
        new = links.replace(db, old)
        if viewer.is_referee:
            links.hold(db, browser, new)
        elif viewer == SPECTATOR:  # The link of a seat that is gone is one more way to watch.
            seats = store.open(game_id).state.seats
            for link in (each for each in room.seat_links if each.viewer.seat not in seats):
                links.replace(db, link)


def lock(store: GameStore, game_id: str, locked: bool) -> None:
    """Locking shuts out those who had already left, too."""
    access = store.access
    if locked and not access.room(game_id).settings.locked:
        with access.changing(game_id) as (db, room):
            links.forget_leavers(db, room.seat_links)
    access.change_settings(game_id, locked=locked)
