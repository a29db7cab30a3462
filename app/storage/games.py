"""Queries on games."""

import time
from typing import Literal, NamedTuple

import sqlalchemy as sa

from app.storage.tables import annotations, campaigns, games, holders, links, papers

Location = Literal["shelf", "away", "bin"]
"""A game that is put away is only left off the home page. One in the bin cannot be opened."""
MOST_PLAYERS = 1000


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
    place: Location = "shelf"
    synopsis: str = "{}"
    notes: str = ""
    players: str = ""
    """The names given on taking seats, one to a line."""


def add_game(db: sa.Connection, game: GameRow) -> None:
    db.execute(games.insert(), game._replace(created_at=game.created_at or time.time())._asdict())


def find_game(db: sa.Connection, game_id: str) -> GameRow:
    return GameRow(*db.execute(games.select().where(games.c.id == game_id)).one())


def untouched_game(db: sa.Connection, receipt: str, version: int = 0) -> str | None:
    same = games.c.receipt == receipt, games.c.version == version, games.c.place != "bin"
    game_id: str | None = db.scalar(sa.select(games.c.id).where(*same))
    return game_id


def change_game(db: sa.Connection, game_id: str, **values: object) -> None:
    db.execute(games.update().where(games.c.id == game_id).values(values))


def add_notes(db: sa.Connection, game_id: str, notes: str) -> None:
    change_game(db, game_id, notes=games.c.notes + notes)


def add_player(db: sa.Connection, game_id: str, name: str) -> None:
    names = find_game(db, game_id).players.splitlines()
    if name and name not in names:
        change_game(db, game_id, players="\n".join([*names, name][-MOST_PLAYERS:]))


def remove_game(db: sa.Connection, game_id: str) -> None:
    db.execute(games.delete().where(games.c.id == game_id))


_IS_LISTED = sa.exists().where(links.c.game == games.c.id)
"""A game has no links while it is being added or erased."""


def is_listed(db: sa.Connection, game_id: str) -> bool:
    return bool(db.scalar(sa.select(games.c.id).where(games.c.id == game_id, _IS_LISTED)))


def listed_among(db: sa.Connection, ids: list[str]) -> dict[str, GameRow]:
    found = db.execute(games.select().where(games.c.id.in_(ids), _IS_LISTED))
    return {row.id: GameRow(*row) for row in found}


def unlisted_games(db: sa.Connection, in_bin: bool) -> list[str]:
    place = games.c.place == "bin" if in_bin else games.c.place != "bin"
    return list(db.scalars(sa.select(games.c.id).where(~_IS_LISTED, place)))


def all_games(db: sa.Connection) -> list[GameRow]:
    query = games.select().where(_IS_LISTED).order_by(games.c.played_at.desc())
    return [GameRow(*row) for row in db.execute(query)]


def with_captains(db: sa.Connection, most: int) -> list[str]:
    """The latest unfinished games in which the computer has a seat."""
    plays = games.c.synopsis.contains('"captains":true')
    query = sa.select(games.c.id).where(
        ~games.c.finished, games.c.place != "bin", _IS_LISTED, plays
    )
    return list(db.scalars(query.order_by(games.c.played_at.desc()).limit(most)))


def last_played(db: sa.Connection) -> float:
    """Shipyards and refits count. A time to come, which an archive can bring, does not."""
    times = (games.c.played_at, papers.c.saved_at, campaigns.c.saved_at)
    return max(db.scalar(sa.select(sa.func.max(at)).where(at <= time.time())) or 0 for at in times)


def _refereed_by(browser: str) -> sa.Select[str]:
    held = holders.c.browser == browser, links.c.role == "referee"
    return sa.select(links.c.game).join(holders).where(*held)


def games_refereed(db: sa.Connection, browser: str, game_id: str | None = None) -> list[GameRow]:
    """The latest first. With an id, only that game."""
    query = games.select().where(games.c.id.in_(_refereed_by(browser)))
    query = query if game_id is None else query.where(games.c.id == game_id)
    return [GameRow(*row) for row in db.execute(query.order_by(games.c.played_at.desc()))]


def games_joined(db: sa.Connection, browser: str, most: int | None = None) -> list[GameRow]:
    """Those in which this browser has a seat, or watches: unfinished first, then the latest."""
    held = sa.select(links.c.game).join(holders).where(holders.c.browser == browser)
    query = games.select().where(
        games.c.id.in_(held), games.c.id.not_in(_refereed_by(browser)), games.c.place != "bin"
    )
    found = db.execute(query.order_by(games.c.finished, games.c.played_at.desc()).limit(most))
    return [GameRow(*row) for row in found]


def annotations_of(db: sa.Connection, browser: str) -> list[tuple[str, str]]:
    query = sa.select(annotations.c.game, annotations.c.text)
    found = db.execute(query.where(annotations.c.game.in_(_refereed_by(browser))))
    return [(game, text) for game, text in found]
