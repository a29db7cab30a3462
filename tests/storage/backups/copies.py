"""Games to back up, and ways of copying their database."""

from contextlib import closing

from app.games.store import GameStore
from app.storage.database import Database


def noted(sitting, times, text="A long note. " * 100):
    for _ in range(times):
        sitting.do("note", text=text, private=True)
    return sitting


def version_in(folder, sitting):
    """As a server finds it, which reads every page first."""
    with closing(Database(folder, serving=True)) as database:
        return GameStore(database).open(sitting.id).version
