"""Taking an archive in, as a new game with new links. It is all or nothing."""

import hashlib
import os
from contextlib import closing
from typing import IO

from app.games.access import give_links
from app.games.archives.rows import Ending, Parts, parts_of
from app.games.archives.worker import parts_from_worker
from app.storage import annotations, games, history, unlisted
from app.storage.database import Database

MOST_BYTES_CHECKED_IN_A_SERVER = 100_000
"""Starting a process takes a second, and an archive this small can do no harm."""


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
    is_small = file.seek(0, os.SEEK_END) <= MOST_BYTES_CHECKED_IN_A_SERVER
    with unlisted.adding(database) as game_id:
        parts = parts_of(file, game_id) if is_small else parts_from_worker(file, game_id)
        return _store(database, game_id, parts, browser, receipt)


def _store(
    database: Database,
    game_id: str,
    parts: Parts,
    browser: str | None = None,
    receipt: str | None = None,
) -> str:
    with closing(parts):
        while not isinstance(part := next(parts), Ending):
            with unlisted.adding_part(database) as db:
                history.insert(db, part.rows.items())
                for version, stands in part.in_force.items():
                    history.set_in_force(db, game_id, version, stands)
    with database.writing() as db:
        if made := receipt and games.untouched_game(db, receipt, part.row.version):
            return made
        annotations.add(db, game_id, part.annotations)
        row = part.row._replace(receipt=receipt)
        games.change_game(db, game_id, **row._asdict())
        give_links(db, game_id, part.seats, browser)
    return game_id
