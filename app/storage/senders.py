"""Who has sent a game's latest commands."""

import sqlalchemy as sa

from app.storage.tables import journal

COMPUTER = "computer"
"""The journal's actor for a captain's command. Its entries have the seat's."""


def keys_since(db: sa.Connection, game: str, version: int) -> dict[str, int]:
    """The key of each command after that version, with the version that it made.

    The computer's are left out. An undo takes them along, so they never change what it means.
    """
    later = sa.select(journal.c.key, journal.c.version).where(
        journal.c.game == game, journal.c.version > version, journal.c.actor != COMPUTER
    )
    return {key or "": made for key, made in db.execute(later)}


def computers_versions(db: sa.Connection, game: str) -> frozenset[int]:
    """Those made by its commands, or by the further undos and redos that took them along."""
    made = sa.select(journal.c.version).where(journal.c.game == game, journal.c.actor == COMPUTER)
    return frozenset(db.scalars(made))
