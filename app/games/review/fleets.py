"""Each side's ships at the end of a game, with what each of them did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.engine.battle.base_views import BaseBattleView, SideView
from app.engine.core.words import Mention
from app.engine.report_stats import Credit, ReportStats, UnitStatus


@dataclass(frozen=True)
class Record:
    """One unit's service with one side. A prize has a record with each."""

    unit: Mention
    status: UnitStatus
    hull_left: int | None
    tally: Counter[str]
    prize: bool
    """It began the game on another side."""
    taken_by: str | None
    """The side that holds it now, if that is another."""

    @property
    def lost(self) -> bool:
        return self.status.lost or self.taken_by is not None


@dataclass(frozen=True)
class Fleet:
    side: SideView
    records: list[Record]

    @property
    def own(self) -> list[Record]:
        """The ships that it brought."""
        return [each for each in self.records if each.status.is_ship and not each.prize]

    @property
    def points(self) -> int:
        """What it brought, or 0 if any of that is on a closed sheet."""
        points = [each.status.points for each in self.own]
        return 0 if None in points else sum(filter(None, points))

    @property
    def lost(self) -> list[Record]:
        return [each for each in self.own if each.lost]

    @property
    def prizes(self) -> list[Record]:
        return [
            each for each in self.records if each.prize and each.status.is_ship and not each.lost
        ]

    @property
    def totals(self) -> Counter[str]:
        return sum((each.tally for each in self.records), Counter())


def fleets_of(
    report_stats: ReportStats, states: Sequence[BaseBattleView], credits: Iterable[Credit]
) -> list[Fleet]:
    """From what was seen of the game, round by round."""
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    names: dict[str, Mention] = {}
    for unit, column, amount in (credit for credit in credits if credit.amount):
        tallies[unit.unit, unit.side][column] += amount
        names[unit.unit] = unit
    served: dict[str, dict[str, None]] = defaultdict(dict)
    for seen in (seen for state in states for seen in state.units):
        served[seen.id][seen.side] = None
    for unit_id, side in tallies:
        served[unit_id][side] = None
    last = {seen.id: seen for seen in states[-1].units}
    records: dict[str, list[Record]] = defaultdict(list)
    for unit_id, sides in served.items():
        for place, side in enumerate(sides):
            tally = tallies[unit_id, side]
            if now := last.get(unit_id):
                name, holder = Mention(side, now.name, unit_id, now.tag), now.side
                taken_by = holder if holder != side else None
                status = report_stats.status(now)
                records[side].append(
                    Record(name, status, now.hull_left, tally, place > 0, taken_by)
                )
            elif tally:
                gone = UnitStatus(
                    "", None, None, "no longer in the game", lost=False, is_ship=False
                )
                name = names[unit_id]._replace(side=side)
                records[side].append(Record(name, gone, None, tally, prize=False, taken_by=None))
    return [
        Fleet(side, sorted(records[side.id], key=lambda each: each.prize))
        for side in states[-1].sides
    ]
