"""Taking a seat, leaving it, and the referee's freeing it."""

from app.engine.core.refusals import Forbidden, Gone
from app.games.access import Access, seat_viewer
from app.storage import links


def take(access: Access, browser: str, game_id: str, seat: str, name: str) -> None:
    access.link_seats(game_id, [seat])
    with access.changing(game_id) as (db, room):
        link, sitting = room.link_for(seat_viewer(seat)), room.sitting().get(seat, [])
        if room.settings.locked:
            raise Forbidden("The referee has locked the seats. Ask to be let in.")
        if link is None or any(holder.browser != browser for holder in sitting):
            raise Gone("Somebody else has just taken that seat.")
        links.let_go(db, browser, (each for each in room.links if each.viewer.seat))
        links.hold(db, browser, link, name)


def leave(access: Access, browser: str, game_id: str) -> None:
    with access.changing(game_id) as (db, room):
        links.let_go(db, browser, (each for each in room.links if each.viewer.seat))
        links.hold(db, browser, room.shared)


def free(access: Access, game_id: str, seat: str) -> None:
    """Those who sat there go on watching."""
    with access.changing(game_id) as (db, room):
        for holder in room.sitting().get(seat, []):
            links.let_go(db, holder.browser, (k for k in room.links if k.id == holder.link))
            links.hold(db, holder.browser, room.shared)
