"""Queries on games, their links, and the browsers that hold them."""

import time
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from app.engine.position import Viewer
from app.storage.tables import games, holders, links


class GameRow(NamedTuple):
    id: str
    name: str
    ruleset: str
    scenario: str
    format: int
    seed: str
    receipt: str | None = None
    version: int = 0
    round: int = 0
    phase: str = ""
    finished: bool = False
    created_at: float = 0
    played_at: float = 0


class Link(NamedTuple):
    id: int
    game: str
    token: str
    viewer: Viewer


def _link(row: sa.Row[*tuple[object, ...]]) -> Link:
    return Link(row.id, row.game, row.token, Viewer(role=row.role, seat=row.seat))


def add_game(db: sa.Connection, game: GameRow) -> None:
    db.execute(games.insert(), game._replace(created_at=time.time())._asdict())


def find_game(db: sa.Connection, game_id: str) -> GameRow:
    return GameRow(**db.execute(games.select().where(games.c.id == game_id)).one()._asdict())


def untouched_game(db: sa.Connection, receipt: str) -> str | None:
    query = sa.select(games.c.id).where(games.c.receipt == receipt, games.c.version == 0)
    game_id: str | None = db.scalar(query)
    return game_id


def rename_game(db: sa.Connection, game_id: str, name: str) -> None:
    db.execute(games.update().where(games.c.id == game_id).values(name=name))


def add_link(db: sa.Connection, game_id: str, token: str, viewer: Viewer) -> Link:
    values = {"game": game_id, "token": token, "role": viewer.role, "seat": viewer.seat}
    return _link(db.execute(links.insert().returning(links), values).one())


def find_link(db: sa.Connection, token: str) -> Link | None:
    row = db.execute(links.select().where(links.c.token == token)).first()
    return _link(row) if row else None


def links_of(db: sa.Connection, game_id: str) -> list[Link]:
    found = db.execute(links.select().where(links.c.game == game_id).order_by(links.c.id))
    return [_link(row) for row in found]


def hold(db: sa.Connection, browser: str, link: Link) -> None:
    db.execute(insert(holders).on_conflict_do_nothing(), {"browser": browser, "link": link.id})


_HELD = links.select().where(
    links.c.game == sa.bindparam("game"),
    sa.exists().where(holders.c.link == links.c.id, holders.c.browser == sa.bindparam("browser")),
)


def links_held(db: sa.Connection, browser: str, game_id: str) -> list[Link]:
    return [_link(row) for row in db.execute(_HELD, {"game": game_id, "browser": browser})]


def games_refereed(db: sa.Connection, browser: str) -> list[GameRow]:
    found = db.execute(
        sa.select(games)
        .select_from(holders.join(links).join(games))
        .where(holders.c.browser == browser, links.c.role == "referee")
        .order_by(games.c.played_at.desc())
    )
    return [GameRow(**row._asdict()) for row in found]
