"""Writing a game out. It holds the game's secrets, and none of its tokens."""

from collections.abc import Iterator

from pydantic import JsonValue
from pydantic_core import to_json

from app.engine.core.field_edits import objects_at
from app.engine.core.refusals import Gone
from app.games.archives.schema import KIND, ORDER
from app.games.game import Game
from app.games.scenarios import seed_to_copy
from app.storage import annotations, games, whole_games
from app.storage.database import Database
from app.storage.formats import FORMAT


def _with_order(value: JsonValue) -> JsonValue:
    if isinstance(value, list):
        return [_with_order(item) for item in value]
    if not isinstance(value, dict):
        return value
    ordered = {key: _with_order(item) for key, item in value.items()}
    if len(value) > 1 and all(isinstance(item, dict) for item in value.values()):
        ordered[ORDER] = list(value)
    return ordered


def write_archive(database: Database, game: Game) -> bytes:
    return b"".join(archive_in_parts(database, game))


def archive_in_parts(database: Database, game: Game) -> Iterator[bytes]:
    """One version to a line, so that an editor can open it."""
    with database.reading() as db:
        row, start = games.find_game(db, game.id), whole_games.root(db, game.id)
        written = annotations.of_game(db, game.id).values()
    head = {
        "kind": KIND,
        "format": FORMAT,
        "name": row.name,
        "ruleset": row.ruleset,
        "scenario": row.scenario,
        "seed": seed_to_copy(row.seed),
        "players": row.players.splitlines(),
        "versions": game.version + 1,
        "annotations": [each._asdict() for each in written if each.version <= game.version],
        "start": _with_order(start),
    }
    members = b"".join(b"%s: %s,\n" % (to_json(key), to_json(value)) for key, value in head.items())
    for first, last in whole_games.spans(game.version):
        with database.reading() as db:
            versions = whole_games.journal_between(db, game.id, first, last)
            if not games.is_listed(db, game.id):
                raise Gone("That game has just been deleted.")
        for entry in objects_at(versions, "*/entries/*"):
            entry["changes"] = _with_order(entry["changes"])
        before = b",\n" if first else b'{\n%s"journal": [\n' % members
        yield before + b",\n".join(map(to_json, versions))
    yield b"\n]\n}\n"
