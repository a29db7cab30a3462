"""A game's log, as one viewer may read it."""

from app.engine.position import Viewer
from app.games.game import Game
from app.games.happenings import see_fact
from app.games.views import outlook
from app.storage import log
from app.storage.database import Database
from app.storage.log import Line, Reader

LINES_PER_PAGE = 500


class Logs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, game: Game, viewer: Viewer, after: int = -1) -> tuple[list[Line], bool]:
        with self._database.reading() as db:
            lines, more = log.page(db, _reader(game, viewer), after, LINES_PER_PAGE)
        return _seen(game, viewer, lines), more

    def latest(self, game: Game, viewer: Viewer, size: int) -> list[Line]:
        """Read once for each side at each version, however many screens ask."""
        reader = _reader(game, viewer)

        def read() -> list[Line]:
            with self._database.reading() as db:
                lines = log.latest(db, reader, game.version, size)
            return [line for line in _seen(game, viewer, lines) if not line.undone]

        return game.once((reader, size), read)

    def of_version(self, game: Game, viewer: Viewer, version: int) -> list[Line]:
        with self._database.reading() as db:
            return _seen(game, viewer, log.of_version(db, _reader(game, viewer), version))


def _reader(game: Game, viewer: Viewer) -> Reader:
    return Reader(game.id, *outlook(game, viewer))


def _seen(game: Game, viewer: Viewer, lines: list[Line]) -> list[Line]:
    """An entry's number counts secret entries too, so only the referee gets it."""
    voided, side = game.moment.mark.voided, game.state.side_of(viewer)
    return [
        Line(version, entry if viewer.is_referee else None, undone or entry in voided, seen)
        for version, entry, undone, fact in lines
        if (seen := see_fact(fact, viewer, side))
    ]
