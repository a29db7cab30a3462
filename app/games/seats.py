"""Taking a seat, leaving it, and the referee's freeing it."""

from sqlalchemy import Connection

from app.engine.core.refusals import Forbidden, Gone
from app.games.access import Access, Room, seat_viewer
from app.storage import games, links
from app.storage.links import Link


def _sit(db: Connection, room: Room, browser: str, link: Link, name: str) -> None:
    links.let_go(db, browser, room.seat_links)
    links.hold(db, browser, link, name, "seated")
    games.add_player(db, link.game, name)


def arrive(access: Access, browser: str, game_id: str) -> None:
    """A browser that opened a seat's link has begun to use it, which a preview never does."""
    with access.changing(game_id) as (db, room):
        if (opened := room.seat_of(browser, "opened")) and (link := room.held_by(browser)):
            links.forget_leavers(db, [link])
            _sit(db, room, browser, link, opened[1].name)


def take(access: Access, browser: str, game_id: str, seat: str, name: str) -> None:
    """Whoever left a seat can go back to it, even if it is locked, until another sits there."""
    access.link_seats(game_id, [seat])
    with access.changing(game_id) as (db, room):
        link, sitting = room.link_for(seat_viewer(seat)), room.sitting().get(seat, [])
        if link and (left := room.seat_of(browser, "left")) and left[0] == seat:
            _sit(db, room, browser, link, name or left[1].name)
            return
        if room.settings.locked:
            raise Forbidden("The referee has locked the seats. Ask to be let in.")
        if link is None or any(holder.browser != browser for holder in sitting):
            raise Gone("Somebody else has just taken that seat.")
        links.forget_leavers(db, [link])
        _sit(db, room, browser, link, name)


def leave(access: Access, browser: str, game_id: str) -> None:
    with access.changing(game_id) as (db, room):
        links.mark_left(db, browser, room.seat_links)
        links.hold(db, browser, room.shared)


def free(access: Access, game_id: str, seat: str) -> None:
    """Those who sat there go on watching."""
    with access.changing(game_id) as (db, room):
        if link := room.link_for(seat_viewer(seat)):
            for holder in (each for each in room.holders if each.link == link.id):
                links.let_go(db, holder.browser, [link])
                links.hold(db, holder.browser, room.shared)


def lock(access: Access, game_id: str, locked: bool) -> None:
    """Locking shuts out those who had already left, too."""
    if locked and not access.room(game_id).settings.locked:
        with access.changing(game_id) as (db, room):
            links.forget_leavers(db, room.seat_links)
    access.change_settings(game_id, locked=locked)
