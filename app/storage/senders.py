"""Who has sent a game's latest commands."""

import sqlalchemy as sa

from app.storage.tables import journal


def keys_since(db: sa.Connection, game: str, version: int) -> dict[str, int]:
    """The key of each command after that version, with the version that it made."""
    later = sa.select(journal.c.key, journal.c.version).where(
        journal.c.game == game, journal.c.version > version
    )
    return {key or "": made for key, made in db.execute(later)}
