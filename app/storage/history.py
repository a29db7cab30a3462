"""Writing a game's history, and reading any moment of it back. No rule runs here."""

import json
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import sqlalchemy as sa
from pydantic_core import to_json

from app.engine.actions.facts import NOTICES, Fact
from app.engine.actions.table import S
from app.engine.core.model import Frozen
from app.engine.history.changes import Change, apply
from app.engine.history.records import Advance, Entry, GameVersion, JournalRow
from app.storage.games import change_game, find_game
from app.storage.tables import entries, journal, lines, metadata, snapshots

Row = dict[str, object]


class Sender(NamedTuple):
    link: int | None
    key: str | None
    actor: str


def _packed(model: Frozen) -> bytes:
    return zlib.compress(model.model_dump_json().encode(), level=1)  # A tap waits for it.


def _line(fact: Fact) -> dict[str, str | None]:
    only = f",{','.join(fact.audience or ())}," if fact.secret else None
    return {"fact": fact.model_dump_json(), "only": only, "kind": fact.kind}


def rows_of(
    game: str, step: Advance[S], sender: Sender, command: Mapping[str, object], at: float
) -> Iterator[tuple[str, list[Row]]]:
    """What one command adds to each table."""
    row = step.moment.row
    this: Row = {"game": game, "version": row.version}
    columns = {"command": json.dumps(command), "mark": _packed(row), "at": at}
    yield journal.name, [this | sender._asdict() | columns]
    made = [
        this
        | {
            "id": entry.id,
            "parent": entry.parent,
            "action": entry.model_dump_json(include={"actor", "command", "replies", "version"}),
            "changes": to_json(entry.changes).decode(),
        }
        for entry in step.entries
    ]
    yield entries.name, made
    told = [
        this | {"place": place, "entry": entry, "undone": False} | _line(fact)
        for place, (entry, fact) in enumerate(step.facts)
    ]
    yield lines.name, told
    if step.snapshot:
        state = _packed(step.moment.state)
        yield snapshots.name, [{"game": game, "entry": row.head, "state": state}]


def insert(db: sa.Connection, tables: Iterable[tuple[str, list[Row]]]) -> None:
    for table, rows in tables:
        if rows:
            db.execute(metadata.tables[table].insert(), rows)


def set_in_force(db: sa.Connection, game: str, version: int, stands: bool) -> None:
    told = lines.update().where(lines.c.game == game, lines.c.version == version)
    db.execute(told.where(lines.c.kind.not_in(NOTICES)), {"undone": not stands})


def add_notice(db: sa.Connection, game: str, kind: str, text: str) -> None:
    """A public line, after those of the version that the game stands at."""
    row = find_game(db, game)
    this: Row = {"game": game, "version": row.version}
    place = db.scalar(sa.select(sa.func.count()).select_from(lines).filter_by(**this))
    fact = Fact(round=row.round, phase=row.phase, kind=kind, text=text)
    db.execute(lines.insert(), this | {"place": place, "undone": False} | _line(fact))


def append(
    db: sa.Connection, game: str, step: Advance[S], sender: Sender, command: Mapping[str, object]
) -> None:
    row, state, now = step.moment.row, step.moment.state, time.time()
    insert(db, rows_of(game, step, sender, command, now))
    if step.in_force:
        set_in_force(db, game, *step.in_force)
    listed = {"round": state.round, "phase": state.phase, "finished": state.result is not None}
    change_game(db, game, version=row.version, played_at=now, **listed)


def key_is_used(db: sa.Connection, game: str, link: int, key: str) -> bool:
    query = sa.select(journal.c.version).filter_by(game=game, link=link, key=key)
    return db.scalar(query) is not None


def _changes(stored: list[str]) -> list[Change]:
    return [Change(*change) for each in stored for change in json.loads(each)]


class StoredPast:
    def __init__(self, db: sa.Connection, game: str) -> None:
        self._db = db
        self._game = game

    def row(self, version: int) -> JournalRow:
        query = sa.select(journal.c.mark).filter_by(game=self._game, version=version)
        packed = self._db.execute(query).scalar_one()
        return JournalRow.model_validate_json(zlib.decompress(packed))

    def changes(self, version: int) -> list[Change]:
        made = (entries.c.game == self._game, entries.c.version == version)
        query = sa.select(entries.c.changes).where(*made).order_by(entries.c.id)
        return _changes(list(self._db.scalars(query)))

    def told(self, version: int, side: str) -> bool:
        query = sa.select(lines.c.only).filter_by(game=self._game, version=version)
        return any(f",{side}," in (only or "") for only in self._db.scalars(query))

    def ancestry(self, entry: int) -> Iterator[Entry]:
        while entry:
            found = entries.select().where(entries.c.game == self._game, entries.c.id == entry)
            row = self._db.execute(found).one()
            changes = tuple(_changes([row.changes]))
            yield Entry(id=entry, parent=row.parent, changes=changes, **json.loads(row.action))
            entry = row.parent

    def moment(self, model: type[S], version: int) -> GameVersion[S]:
        """From the nearest ancestor that has a snapshot, and the changes since."""
        row = self.row(version)
        ours = entries.c.game == self._game

        def snapshot_of(entry: sa.ColumnElement[int] | int) -> sa.Select[bytes]:
            found = (snapshots.c.game == self._game, snapshots.c.entry == entry)
            return sa.select(snapshots.c.state).where(*found)

        link = sa.select(entries.c.id, entries.c.parent, entries.c.changes).where(
            ours, ~snapshot_of(entries.c.id).exists()
        )
        chain = link.where(entries.c.id == row.head).cte(recursive=True)
        chain = chain.union_all(link.join(chain, entries.c.id == chain.c.parent))
        since = self._db.execute(sa.select(chain).order_by(chain.c.id)).all()
        packed = self._db.execute(snapshot_of(since[0].parent if since else row.head)).scalar_one()
        start = json.loads(zlib.decompress(packed))
        return GameVersion(row, apply(model, start, _changes([each.changes for each in since])))
