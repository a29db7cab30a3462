"""Queries on a game's links, and on the browsers that hold them."""

import secrets
from collections.abc import Iterable
from typing import Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from app.engine.core.position import Viewer
from app.storage.tables import holders, links

CODE_LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"
"""None of these can be taken for another, read aloud from a screen across the hall."""
CODE_LENGTH = 6


class Link(NamedTuple):
    id: int
    game: str
    token: str
    viewer: Viewer
    code: str | None


Status = Literal["opened", "seated", "left"]
"""Of a seat's link. Only `seated` takes the seat, and `left` gives nothing but the way back."""


class Holder(NamedTuple):
    browser: str
    link: int
    name: str
    status: Status


def _found(db: sa.Connection, where: sa.ColumnElement[bool]) -> list[Link]:
    rows = db.execute(links.select().where(where).order_by(links.c.id))
    return [Link(r.id, r.game, r.token, Viewer(role=r.role, seat=r.seat), r.code) for r in rows]


def of_game(db: sa.Connection, game_id: str) -> list[Link]:
    return _found(db, links.c.game == game_id)


def with_code(db: sa.Connection, code: str) -> Link | None:
    return next(iter(_found(db, links.c.code == code)), None)


def with_token(db: sa.Connection, token: str) -> Link | None:
    return next(iter(_found(db, links.c.token == token)), None)


def add(db: sa.Connection, game_id: str, viewer: Viewer) -> Link:
    """The spectators' link is the one that is shared, so it has a short code too."""
    token, code = secrets.token_urlsafe(24), None
    while viewer.role == "spectator" and (code is None or with_code(db, code)):
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    values = {"game": game_id, "token": token, "code": code, **dict(viewer)}
    link_id = db.execute(links.insert(), values).lastrowid
    return Link(link_id, game_id, token, viewer, code)


def replace(db: sa.Connection, link: Link) -> Link:
    new = add(db, link.game, link.viewer)  # First, so that it cannot get the old one's id.
    db.execute(holders.delete().where(holders.c.link == link.id))
    db.execute(links.delete().where(links.c.id == link.id))
    return new


def holders_of(db: sa.Connection, game_id: str) -> list[Holder]:
    found = db.execute(sa.select(holders).join(links).where(links.c.game == game_id))
    return [Holder(*row) for row in found]


def hold(
    db: sa.Connection, browser: str, link: Link, name: str = "", status: Status = "opened"
) -> None:
    values = {"browser": browser, "link": link.id, "name": name, "status": status}
    db.execute(insert(holders).on_conflict_do_nothing(), values)


def let_go(db: sa.Connection, browser: str, held: Iterable[Link]) -> None:
    ids = [link.id for link in held]
    db.execute(holders.delete().where(holders.c.browser == browser, holders.c.link.in_(ids)))


def mark_left(db: sa.Connection, browser: str, held: Iterable[Link]) -> None:
    own = holders.c.browser == browser, holders.c.link.in_([link.id for link in held])
    db.execute(holders.update().where(*own).values(status="left"))


def forget_leavers(db: sa.Connection, seats: Iterable[Link]) -> None:
    ids = [link.id for link in seats]
    db.execute(holders.delete().where(holders.c.status == "left", holders.c.link.in_(ids)))


def games_held(db: sa.Connection, browser: str) -> list[str]:
    query = sa.select(links.c.game).join(holders).where(holders.c.browser == browser)
    return list(db.scalars(query.distinct()))


def copy_holdings(
    db: sa.Connection, game_id: str, source: str, browser: str, with_seat: bool
) -> None:
    """It reads the links for itself, since a game in the bin has none in its room."""
    by_id = {link.id: link for link in of_game(db, game_id)}
    for holder in holders_of(db, game_id):
        link = by_id[holder.link]
        if holder.browser != source or holder.status == "left":
            continue
        if link.viewer.seat and with_seat:
            let_go(db, browser, (each for each in by_id.values() if each.viewer.seat))
        if with_seat or not link.viewer.seat:
            hold(db, browser, link, holder.name)
