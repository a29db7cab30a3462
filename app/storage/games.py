"""Queries on games."""

import time
from typing import NamedTuple

import sqlalchemy as sa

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
    room: str = "{}"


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


def set_room(db: sa.Connection, game_id: str, room: str) -> None:
    db.execute(games.update().where(games.c.id == game_id).values(room=room))


def all_games(db: sa.Connection) -> list[GameRow]:
    found = db.execute(games.select().order_by(games.c.played_at.desc()))
    return [GameRow(**row._asdict()) for row in found]


def games_refereed(db: sa.Connection, browser: str) -> list[GameRow]:
    found = db.execute(
        sa.select(games)
        .select_from(holders.join(links).join(games))
        .where(holders.c.browser == browser, links.c.role == "referee")
        .order_by(games.c.played_at.desc())
    )
    return [GameRow(**row._asdict()) for row in found]
