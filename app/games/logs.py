"""A game's log, as one viewer may read it."""

from app.engine.actions.facts import NOTICES
from app.engine.actions.views import see_fact
from app.engine.battle.base import BaseBattle
from app.engine.core.position import Viewer
from app.engine.history.records import Advance
from app.games.game import Game
from app.games.secrecy import covered_fact
from app.games.views import outlook
from app.storage import log
from app.storage.database import Database
from app.storage.log import Line, Reader

LINES_PER_PAGE = 500
RECENT_LINES = 30


class Logs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, game: Game, viewer: Viewer, after: int = -1) -> tuple[list[Line], bool]:
        """A page is empty only at the end, however many lines today's secrets take out of it."""
        while True:
            with self._database.reading() as db:
                lines, more = log.page(db, _reader(game, viewer), after, LINES_PER_PAGE)
            if (seen := _seen(game, viewer, lines)) or not more:
                return seen, more
            after = lines[-1].version

    def latest(self, game: Game, viewer: Viewer) -> list[Line]:
        """Worked out once for each side at each version, however many screens ask."""
        reader = _reader(game, viewer)

        def read() -> list[Line]:
            if reader not in game.tails:
                with self._database.reading() as db:
                    game.tails[reader] = log.latest(db, reader, game.version, RECENT_LINES)
            return [line for line in _seen(game, viewer, game.tails[reader]) if not line.undone]

        return game.once(reader, read)

    def of_version(self, game: Game, viewer: Viewer, version: int) -> list[Line]:
        with self._database.reading() as db:
            return _seen(game, viewer, log.of_version(db, _reader(game, viewer), version))


def carry_tails(before: Game, step: Advance[BaseBattle], after: Game) -> None:
    """Most commands only add lines. Where one can take lines away, the disk is asked again."""
    if step.in_force:
        return
    added = [Line(after.version, entry, False, fact) for entry, fact in step.facts]
    for reader, tail in list(before.tails.items()):
        if all(line.entry is not None or line.fact.kind in NOTICES for line in tail):
            told = (line for line in added if reader.is_told(line.fact))
            after.tails[reader] = [*tail, *told][-RECENT_LINES:]


def _reader(game: Game, viewer: Viewer) -> Reader:
    return Reader(game.id, *outlook(game, viewer))


def _seen(game: Game, viewer: Viewer, lines: list[Line]) -> list[Line]:
    """An entry's number counts secret entries too, so only the referee gets it."""
    voided, side = game.current.row.voided, game.state.side_of(viewer)
    referee = viewer.is_referee
    return [
        Line(version, entry if referee else None, undone or entry in voided, seen)
        for version, entry, undone, fact in lines
        if (seen := see_fact(covered_fact(game, viewer, fact), viewer, side))
    ]
