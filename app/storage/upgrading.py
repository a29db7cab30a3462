"""Carrying an upgrade's edits to every part of a stored game, in an archive or the database."""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress

import sqlalchemy as sa
from pydantic import JsonValue

from app.engine.core.field_edits import (
    Add,
    Derive,
    Edit,
    JsonObject,
    Rename,
    apply_at,
    edits_since,
    objects_at,
)
from app.storage import formats
from app.storage.tables import entries, games, journal, lines, snapshots

_ROW, _ENTRY = "journal/*/mark", "journal/*/entries/*"
_ACTION, _REQUEST = f"{_ROW}/actions/*", f"{_ROW}/requests/*"
FOUND_AT = {
    "position": ["start"],
    "row": [_ROW],
    "command": [f"{holder}/command" for holder in ("journal/*", _ENTRY, _ACTION, _REQUEST)],
    "fact": ["journal/*/lines/*/fact", f"{_ACTION}/facts/*"],
    "reply": [f"{_ENTRY}/replies/*", f"{_ACTION}/replies/*", f"{_ROW}/kept/*/*"],
}
"""What an edit's path can name after its rule set, and everywhere that an archive has one."""


def upgrade_archive(archive: JsonObject, old: int, ruleset: str) -> None:
    """In place, from format `old` to today's."""
    for edit, (root, *steps) in edits_since(formats.UPGRADES, old, ruleset):
        found = objects_at(archive, *FOUND_AT[root])
        if root == "command":
            kind, *steps = steps
            found = [command for command in found if kind in ("*", command.get("type"))]
        for each in found:
            apply_at(edit, each, steps)
        if root == "position":
            assert not isinstance(edit, Derive), edit.path
            for entry in objects_at(archive, _ENTRY):
                if isinstance(changes := entry.get("changes"), list):
                    changes[:] = [each for each in changes if _edit_change(edit, steps, each)]


def _edit_change(edit: Edit, steps: list[str], change: JsonValue) -> bool:
    """In place. False if the change is to a field that is no more."""
    match change:
        case [list(path), list(old), list(new)] if all(
            step in ("*", key) for step, key in zip(steps, path, strict=False)
        ):
            if len(path) < len(steps):  # The field is inside the values.
                for value in (*old, *new):
                    apply_at(edit, value, steps[len(path) :])
            elif isinstance(edit, Rename):
                path[len(steps) - 1] = edit.name
            else:
                return isinstance(edit, Add)
    return True


_COLUMNS = {
    (snapshots, "state"): "start",
    (journal, "mark"): _ROW,
    (journal, "command"): "journal/*/command",
    (entries, "action"): _ENTRY,
    (entries, "changes"): f"{_ENTRY}/changes",
    (lines, "fact"): "journal/*/lines/*/fact",
}
"""Each column that holds JSON, and where an archive has the same."""
_ROWID = sa.column("rowid", sa.Integer)


def upgrade_games(db: sa.Connection) -> None:
    """Every game of an older format, within a migration's transaction."""
    older = games.c.format < formats.FORMAT
    found = db.execute(sa.select(games.c.id, games.c.format, games.c.ruleset).where(older)).all()
    for game, old, ruleset in found:
        for table, column in _COLUMNS:
            if rows := list(_upgraded(db, table, column, game, old, ruleset)):
                db.execute(table.update().where(sa.bindparam("row") == _ROWID), rows)
    db.execute(games.update().where(older).values(format=formats.FORMAT))


def _upgraded(
    db: sa.Connection, table: sa.Table, column: str, game: str, old: int, ruleset: str
) -> Iterator[dict[str, object]]:
    """The rows that change. A damaged one stays as it is, so that it shuts no other game out."""
    packed = isinstance(table.c[column].type, sa.LargeBinary)
    query = sa.select(_ROWID, sa.cast(table.c[column], sa.LargeBinary)).where(table.c.game == game)
    for row, stored in db.execute(query).all():
        with suppress(zlib.error, ValueError):
            text = zlib.decompress(stored) if packed else stored
            value = json.loads(text)
            upgrade_archive(_archive_of(value, _COLUMNS[table, column]), old, ruleset)
            if value != json.loads(text):
                written = json.dumps(value, separators=(",", ":"))
                new = zlib.compress(written.encode()) if packed else written
                yield {"row": row, column: new}


def _archive_of(value: JsonValue, path: str) -> JsonObject:
    """An archive that has nothing but that value, at that path."""
    first, *steps = path.split("/")
    for step in reversed(steps):
        value = [value] if step == "*" else {step: value}
    return {first: value}
