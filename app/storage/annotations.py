"""Queries on what people have written beside the lines of a log."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from app.storage.tables import annotations


class Annotation(NamedTuple):
    version: int
    place: int
    seat: str | None
    """Whose it is. None is the referee's."""
    author: str
    text: str
    inside: bool
    """Its author read more of the line than others can, so those others do not read this."""


def add(db: sa.Connection, game: str, written: Iterable[Annotation]) -> None:
    if rows := [each._asdict() | {"game": game} for each in written]:
        db.execute(annotations.insert(), rows)


def of_game(db: sa.Connection, game: str) -> dict[int, Annotation]:
    """By id, oldest first."""
    query = annotations.select().where(annotations.c.game == game).order_by(annotations.c.id)
    return {key: Annotation(*rest) for key, _, *rest in db.execute(query)}


def remove(db: sa.Connection, annotation_id: int) -> None:
    db.execute(annotations.delete().where(annotations.c.id == annotation_id))
