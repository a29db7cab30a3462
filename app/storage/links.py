"""Queries on a game's links, and on the browsers that hold them."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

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


class Holder(NamedTuple):
    browser: str
    link: int
    name: str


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


def remove(db: sa.Connection, link: Link) -> None:
    db.execute(holders.delete().where(holders.c.link == link.id))
    db.execute(links.delete().where(links.c.id == link.id))


def holders_of(db: sa.Connection, game_id: str) -> list[Holder]:
    found = db.execute(sa.select(holders).join(links).where(links.c.game == game_id))
    return [Holder(*row) for row in found]


def hold(db: sa.Connection, browser: str, link: Link, name: str = "") -> None:
    values = {"browser": browser, "link": link.id, "name": name}
    db.execute(insert(holders).on_conflict_do_nothing(), values)


def let_go(db: sa.Connection, browser: str, held: Iterable[Link]) -> None:
    ids = [link.id for link in held]
    db.execute(holders.delete().where(holders.c.browser == browser, holders.c.link.in_(ids)))
