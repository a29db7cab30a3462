"""Taking an archive in, as a new game with new links. It is all or nothing."""

import hashlib
from contextlib import closing
from typing import IO

from sqlalchemy import Connection

from app.games.access import give_links
from app.games.archives import worker
from app.games.archives.rows import Ending, Parts, parts_of
from app.games.archives.schema import unreadable
from app.storage import annotations, games, history, unlisted
from app.storage.database import Database


def import_archive(database: Database, file: IO[bytes], any_size: bool = False) -> str:
    """For the command line, which is a process of its own already. Gives the new game's id."""
    unlisted.clear_up(database)
    with unlisted.adding(database) as game_id:
        return _store(database, game_id, parts_of(file, game_id, any_size))


def import_upload(
    database: Database, file: IO[bytes], browser: str | None = None, tap: str = ""
) -> str:
    """Gives the new game's id. The same tap twice makes one."""
    file.seek(0)
    digest = hashlib.sha256()
    while tap and (data := file.read(1_000_000)):
        digest.update(data)
    receipt = f"{browser}/{digest.hexdigest()}/{tap}" if tap else None
    with unlisted.adding(database) as game_id:
        return _store(database, game_id, checked_parts(file, game_id), browser, receipt)


def checked_parts(file: IO[bytes], game_id: str) -> Parts:
    advice = "Take it in with `starboard import`, on the server’s machine."
    return worker.checked(parts_of, file, game_id, unreadable(f"{worker.STOPPED} {advice}"))


def _store(
    database: Database,
    game_id: str,
    parts: Parts,
    browser: str | None = None,
    receipt: str | None = None,
) -> str:
    ending = store_history(database, game_id, parts)
    with database.writing() as db:
        if made := receipt and games.untouched_game(db, receipt, ending.row.version):
            return made
        list_game(db, game_id, ending._replace(row=ending.row._replace(receipt=receipt)), browser)
    return game_id


def store_history(database: Database, game_id: str, parts: Parts) -> Ending:
    """The game is still unlisted afterwards."""
    with closing(parts):
        while not isinstance(part := next(parts), Ending):
            with unlisted.adding_part(database) as db:
                history.insert(db, part.rows.items())
                for version, stands in part.in_force.items():
                    history.set_in_force(db, game_id, version, stands)
    return part


def list_game(db: Connection, game_id: str, ending: Ending, browser: str | None) -> None:
    annotations.add(db, game_id, ending.annotations)
    games.change_game(db, game_id, **ending.row._asdict())
    give_links(db, game_id, ending.seats, browser)
