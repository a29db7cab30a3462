"""Taking an archive in, as a new game with new links. One that is refused stores nothing."""

import hashlib
import secrets
import threading
import time
from contextlib import suppress

from app.engine.battle.base import E
from app.engine.core.input_types import quoted
from app.engine.history.records import Advance
from app.games import summary
from app.games.access import give_links
from app.games.archives.history_check import HistoryCheck
from app.games.archives.reading import read_archive
from app.games.archives.schema import Archive, unreadable
from app.rulesets import RULESETS
from app.storage import annotations, games, history, whole_games
from app.storage.annotations import Annotation
from app.storage.database import Database, StorageError
from app.storage.formats import FORMAT
from app.storage.history import Sender

VERSIONS_AT_A_TIME = 50
_IMPORTING = threading.Lock()
"""An archive can be millions of objects, so only one is in memory at a time."""


def import_archive(
    database: Database,
    data: bytes,
    browser: str | None = None,
    any_size: bool = False,
    tap: str = "",
) -> str:
    """Gives the new game's id. The same tap twice makes one."""
    receipt = f"{browser}/{hashlib.sha256(data).hexdigest()}/{tap}" if tap else None
    with _IMPORTING:
        archive = read_archive(data, any_size)
        with database.reading() as db:
            made = receipt and games.untouched_game(db, receipt, len(archive.journal) - 1)
        return made or _take_in(database, archive, browser, receipt)


def _take_in(database: Database, archive: Archive, browser: str | None, receipt: str | None) -> str:
    if archive.ruleset not in RULESETS:
        cause = f"This Starboard has no rule set {quoted(archive.ruleset)}. A newer one may."
        raise unreadable(cause)
    steps, game_id = HistoryCheck(RULESETS[archive.ruleset], archive).steps(), secrets.token_hex(8)
    try:
        _store(database, game_id, archive, steps, browser, receipt)
    except StorageError:
        with suppress(StorageError), database.writing() as db:
            whole_games.erase(db, game_id)
        raise
    return game_id


def _store(
    database: Database,
    game_id: str,
    archive: Archive,
    steps: list[Advance[E]],
    browser: str | None,
    receipt: str | None,
) -> None:
    """In short transactions, so that live games go on. Nobody can reach it until it has links."""
    state, journal = steps[-1].moment.state, archive.journal
    row = games.GameRow(
        game_id,
        archive.name,
        archive.ruleset,
        archive.scenario,
        FORMAT,
        archive.seed,
        receipt,
        players="\n".join(archive.players),
        created_at=journal[0].at,
        synopsis=summary.as_json(state),
        notes=summary.notes_in(fact for step in steps for _, fact in step.facts),
    )
    with database.writing() as db:
        games.add_game(db, row)
    for first in range(0, len(steps), VERSIONS_AT_A_TIME):
        batch = slice(first, first + VERSIONS_AT_A_TIME)
        with database.writing() as db:
            for step, version in zip(steps[batch], journal[batch], strict=True):
                sender = Sender(None, None, version.actor)
                history.append(db, game_id, step, sender, version.command, version.at)
        time.sleep(0.001)  # Lets a tap that is waiting have the lock.
    with database.writing() as db:
        annotations.add(db, game_id, (Annotation(**dict(each)) for each in archive.annotations))
        give_links(db, game_id, state.seats, browser)
