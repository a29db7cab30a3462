"""What a server does for its data folder by itself: daily backups, and clearing up."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.storage import backup, games, reserve, unlisted
from app.storage.database import Database, StorageError

SECONDS_BETWEEN_CHECKS = 5
SECONDS_BETWEEN_BACKUPS = 600
SECONDS_OF_QUIET = 1800
SECONDS_AFTER_A_FAILURE = 120
MOST_BYTES_BACKED_UP_AT_EXIT = 50_000_000


def back_up_the_day(database: Database, seconds_between: float = 0) -> None:
    """Brings the backup of the last day of play up to date, unless it has only just been."""
    with database.reading() as db:
        played = games.last_played(db)
    if played:
        copy = backup.daily_path(database.path, played)
        taken = copy.stat().st_mtime if copy.exists() else 0
        if taken < played and abs(time.time() - taken) >= seconds_between:
            database.check_in_place()
            backup.back_up_daily(database.path, copy)


def rewrite_if_quiet(database: Database) -> None:
    """Rewriting a large database after a deletion would hold up every tap."""
    if database.rewrite_due.exists():
        with database.reading() as db:
            last = max(games.last_played(db), database.rewrite_due.stat().st_mtime)
        if time.time() - last >= SECONDS_OF_QUIET:
            database.scrub(may_take_long=True)


def _succeeds(job: Callable[[], None]) -> bool:
    try:
        job()
    except (StorageError, OSError) as error:
        logging.getLogger(__name__).error("%s", error)
        return False
    return True


@contextmanager
def keeping_up(database: Database) -> Iterator[None]:
    stopping = threading.Event()
    jobs: list[Callable[[], None]] = [
        lambda: unlisted.clear_up(database),
        lambda: unlisted.finish_erasing(database),
        lambda: rewrite_if_quiet(database),
        lambda: reserve.top_up(database.path.parent),
        lambda: back_up_the_day(database, SECONDS_BETWEEN_BACKUPS),
    ]

    def run() -> None:
        not_before = dict.fromkeys(jobs, 0.0)
        while not stopping.is_set():
            for job in jobs:
                if time.monotonic() >= not_before[job] and not _succeeds(job):
                    not_before[job] = time.monotonic() + SECONDS_AFTER_A_FAILURE
            stopping.wait(SECONDS_BETWEEN_CHECKS)
        if database.size <= MOST_BYTES_BACKED_UP_AT_EXIT:
            _succeeds(lambda: back_up_the_day(database))

    (thread := threading.Thread(target=run, daemon=True)).start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(1)  # Any job can be cut short, and is done again at the next start.
