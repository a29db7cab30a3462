"""One viewer looking back at one game. All that a review shows comes through here."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.actions.views import see_fact
from app.engine.battle.base import NO_TAG
from app.engine.core.position import Viewer
from app.engine.core.refusals import Forbidden
from app.engine.report_stats import HINDSIGHT
from app.games.game import Game
from app.games.review.timeline import Timeline
from app.games.secrecy import covered_fact, hidden_names, hidden_pieces, is_guarded
from app.games.store import GameStore
from app.games.views import View, outlook, see
from app.storage import annotations, log_search
from app.storage.annotations import Annotation
from app.storage.log import Reader
from app.storage.log_search import Address

FIRST_BATCH, LARGEST_BATCH = 12, 120
"""A replay wants only a few lines, and a report wants them all."""
BEGINNING = Address(-1, 0)


class SeenLine(NamedTuple):
    """A line of the log, as this viewer reads it."""

    address: Address
    fact: Fact
    undone: bool
    whole: bool
    """False if it is only what outsiders are told."""
    annotations: dict[int, Annotation]

    @property
    def stands(self) -> bool:
        """It is part of the game as it was finally played."""
        return not self.undone and self.fact.kind not in ("undo", "redo", "declined")


class Review:
    def __init__(self, store: GameStore, game: Game, viewer: Viewer) -> None:
        self.store, self.game, self.viewer = store, game, viewer
        self.report_stats = game.ruleset.report_stats
        self.round_word: str = game.ruleset.state.terms.round
        self._sees_as = store.looking_back(game, viewer)
        self._reader = Reader(game.id, *outlook(game, self._sees_as))

    @property
    def opened(self) -> bool:
        return self._sees_as is HINDSIGHT

    def require_referee(self, deed: str) -> None:
        if not self.viewer.is_referee:
            raise Forbidden(f"Only the referee can {deed}.")

    def tell_of_copy(self, deed: str) -> None:
        """A copy shows its maker every secret, so the table is told first, if it matters."""
        game = self.game
        if game.state.result:
            return
        with self.store.database.reading() as db:
            notes = log_search.of_kind(db, game.id, game.version, "note")
        private = any(note.fact.secret and not note.undone for note in notes)
        if private or any(is_guarded(game, seat) for seat in game.state.seats):
            self.store.notice(game.id, "copy", f"The referee {deed}.")

    @cached_property
    def now(self) -> View:
        return self.view_at(self.game.version) if self.opened else see(self.game, self._sees_as)

    def view_at(self, version: int) -> View:
        return self.store.view_at(self.game, self.viewer, version)

    @cached_property
    def timeline(self) -> Timeline:
        def read() -> Timeline:
            with self.store.database.reading() as db:
                told = log_search.versions_told(db, self._reader, last)
                # All are told of these.
                begun = log_search.of_kind(db, self.game.id, last, "round")
            rounds = [(row.address.version, row.fact.round) for row in begun if not row.undone]
            return Timeline(told, rounds, last)

        last = self.game.version
        return self.game.once((Timeline, self._reader), read)

    def phase_name(self, round_number: int, phase: str) -> str:
        if not round_number:
            return "Set-up"
        name = self.game.ruleset.phases.get(phase, phase.capitalize())
        return f"{self.round_word.capitalize()} {round_number} · {name}"

    def lines(
        self, edge: Address = BEGINNING, *, backwards: bool = False, in_round: int | None = None
    ) -> Iterator[SeenLine]:
        """Every line past `edge`. No connection is held between one batch and the next."""
        voided, size = self.game.current.row.voided, FIRST_BATCH
        while True:
            with self.store.database.reading() as db:
                rows = log_search.beyond(
                    db,
                    self._reader,
                    self.game.version,
                    edge,
                    size,
                    backwards=backwards,
                    in_round=in_round,
                )
            for edge, entry, undone, fact in rows:
                covered = covered_fact(self.game, self._sees_as, fact)
                if seen := see_fact(covered, self._sees_as, self._reader.side):
                    whole = seen is covered
                    written = self._annotations.get(edge, {}).items()
                    read = {k: a for k, a in written if whole or not self._is_inside(a, fact)}
                    read = {k: a for k, a in read.items() if not self._names_the_unseen(a)}
                    yield SeenLine(edge, seen, undone or entry in voided, whole, read)
            if len(rows) < size:
                return
            size = LARGEST_BATCH

    def launched_by(self, ship_id: str) -> set[str]:
        """The salvos and groups that this viewer knows to have come from that ship."""
        with self.store.database.reading() as db:
            rows = log_search.of_kind(db, self.game.id, self.game.version, "launch")
        voided = self.game.current.row.voided
        standing = (row.fact for row in rows if not row.undone and row.entry not in voided)
        covered = (covered_fact(self.game, self._sees_as, fact) for fact in standing)
        seen = filter(None, (see_fact(fact, self._sees_as, self._reader.side) for fact in covered))
        return {f.target.unit for f in seen if f.target and f.actor and f.actor.unit == ship_id}

    def _is_inside(self, annotation: Annotation, told: Fact) -> bool:
        """Of a line that was public when it was told, any other side's remark may quote it."""
        seat = self.game.state.seats.get(annotation.seat or "")
        ours = seat is not None and seat.side == self._reader.side
        return annotation.inside or (told.audience is None and not ours)

    def _names_the_unseen(self, annotation: Annotation) -> bool:
        """A guess at a ship that its author never saw stays, or its vanishing would confirm it."""
        game, side = self.game, self._reader.side
        seat = game.state.seats.get(annotation.seat or "")
        if self._sees_as.is_referee or not hidden_pieces(game) or (seat and seat.side == side):
            return False
        names = hidden_names(game, side).found_in(annotation.text)
        named = (piece for piece in hidden_pieces(game).values() if piece.name in names)
        return any(not seat or seat.side == each.side or each.tag != NO_TAG for each in named)

    def line(self, address: Address) -> SeenLine | None:
        found = next(self.lines(just_before(address)), None)
        return found if found and found.address == address else None

    @cached_property
    def _annotations(self) -> dict[Address, dict[int, Annotation]]:
        by_line: dict[Address, dict[int, Annotation]] = defaultdict(dict)
        with self.store.database.reading() as db:
            for key, each in annotations.of_game(db, self.game.id).items():
                by_line[Address(each.version, each.place)][key] = each
        return by_line


def just_before(address: Address) -> Address:
    return Address(address.version, address.place - 1)
