"""The after-action report, made only of what one viewer has seen."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.engine.battle.base_views import BaseBattleView
from app.engine.report_stats import DEALT, TAKEN, Credit
from app.games.review import story
from app.games.review.branching import opening_version
from app.games.review.fleets import Fleet, Record, fleets_of
from app.games.review.luck import Luck, luck_of
from app.games.review.viewing import Review, SeenLine
from app.storage import games, senders

MOST_ROUNDS_CHARTED = 40


class RoundEnd(NamedTuple):
    round: int
    """The round that had just ended, or 0 for the start."""
    state: BaseBattleView


@dataclass(frozen=True)
class Strength:
    measure: str
    rounds: list[int]
    by_side: dict[str, list[int]]


class Report:
    def __init__(self, review: Review) -> None:
        self.review, self.report_stats, self.view = review, review.report_stats, review.now
        self.state = self.view.state
        self._every_line = list(review.lines())
        self.lines = [line for line in self._every_line if line.stands]
        self._facts = [line.fact for line in self.lines]
        with review.store.database.reading() as db:
            self.played_at = games.find_game(db, review.game.id).played_at
            self._computers = senders.computers_versions(db, review.game.id)

    @cached_property
    def round_ends(self) -> list[RoundEnd]:
        review, start = self.review, opening_version(self.review)
        ends = [(n - 1, version) for version, n in review.timeline.rounds if version > start]
        ends = ends[:: len(ends) // MOST_ROUNDS_CHARTED + 1]
        seen = [RoundEnd(n, review.view_at(version).state) for n, version in [(0, start), *ends]]
        return [*seen, RoundEnd(self.view.round, self.state)]

    @cached_property
    def credits(self) -> list[Credit]:
        return list(self.report_stats.credit([(n.address.version, n.fact) for n in self.lines]))

    @cached_property
    def fleets(self) -> list[Fleet]:
        return fleets_of(self.report_stats, [each.state for each in self.round_ends], self.credits)

    @cached_property
    def columns(self) -> dict[str, str]:
        """An outsider's empty column would say that nothing happened, when it may have."""
        known = {credit.column for credit in self.credits if credit.amount}
        return {
            n: means
            for n, means in self.report_stats.columns.items()
            if n in known or not self.partial
        }

    @cached_property
    def partial(self) -> bool:
        """Some of what happened is known to this viewer only from outside."""
        return self._closed or not all(line.whole for line in self.lines)

    @cached_property
    def _closed(self) -> bool:
        return any(unit.closed for each in self.round_ends for unit in each.state.units)

    @cached_property
    def strength(self) -> Strength:
        """Hull, where every sheet can be read. Otherwise ships, which anyone can count."""
        by_hull = not self._closed
        rounds: list[Counter[str]] = []
        for _, state in self.round_ends:
            rounds.append(Counter())
            for unit in state.units:
                if (status := self.report_stats.status(unit)).is_ship and not status.lost:
                    rounds[-1][unit.side] += (unit.hull_left or 0) if by_hull else 1
        return Strength(
            "Hull left" if by_hull else "Ships left",
            [each.round for each in self.round_ends],
            {side.id: [each[side.id] for each in rounds] for side in self.state.sides},
        )

    @cached_property
    def honours(self) -> list[tuple[str, Record, str]]:
        """A title, who earned it, and the column that shows why."""
        records = [record for fleet in self.fleets for record in fleet.records]
        survivors = [record for record in records if not record.lost]
        found = []
        for title, among, column in (
            ("Top gun", records, DEALT),
            ("Hardest to kill", survivors, TAKEN),
        ):
            best = max(among, key=lambda record: record.tally[column], default=None)
            if best and best.tally[column] and not self.partial:
                found.append((title, best, column))
        return found

    @cached_property
    def turning_points(self) -> list[story.TurningPoint]:
        worth = {unit.id: self.report_stats.status(unit).points or 0 for unit in self.state.units}
        return story.turning_points(self.report_stats, self.lines, worth)

    @cached_property
    def boardings(self) -> list[story.Boarding]:
        return story.boardings(self.report_stats, self.lines)

    @cached_property
    def luck(self) -> list[Luck]:
        rolls = (rolled for fact in self._facts for rolled in fact.rolls)
        return luck_of(rolls, {seat.id: seat.side for seat in self.state.seats})

    @property
    def rolls_without_faces(self) -> int:
        rolls = (rolled for fact in self._facts for rolled in fact.rolls)
        return sum(not (rolled.dice or rolled.roll.foregone) for rolled in rolls)

    @property
    def remarks(self) -> list[SeenLine]:
        """Notes, free rolls and annotations. A report is for posting, so private notes stay out."""
        return [
            line
            for line in self.lines
            if (
                line.fact.audience is None
                if line.fact.kind in ("note", "roll")
                else line.annotations
            )
        ]

    @property
    def interventions(self) -> Counter[str]:
        """An undo counts once, however many of the computer's commands went with it."""
        made = (line for line in self._every_line if line.address.version not in self._computers)
        kinds = Counter(line.fact.kind for line in made if line.fact.round and not line.undone)
        kinds["correction"] += kinds["nudge"]
        kinds["undo"] -= kinds["redo"]
        return +Counter({kind: kinds[kind] for kind in ("correction", "overrule", "undo")})
