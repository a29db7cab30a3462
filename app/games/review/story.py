"""The shape of a battle: its turning points and its boarding actions."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.engine.actions.facts import Fact
from app.engine.core.words import Mention
from app.engine.report_stats import ReportStats
from app.games.review.viewing import SeenLine

MOST_TURNING_POINTS = 8


@dataclass(frozen=True)
class TurningPoint:
    title: str
    lines: list[SeenLine]
    """What led to it, if the log says, and then the thing itself."""


@dataclass(frozen=True)
class Boarding:
    ship: Mention
    """As it was when the boarders came."""
    lines: list[SeenLine]

    @property
    def captures(self) -> int:
        return sum(line.fact.kind == "capture" for line in self.lines)


def turning_points(
    report_stats: ReportStats, lines: Sequence[SeenLine], worth: Mapping[str, int]
) -> list[TurningPoint]:
    """First blood, the heaviest blow, and the losses that cost most, in the order they came."""
    facts, decisive = (
        [line.fact for line in lines],
        {**report_stats.decisive, "concede": "Conceded"},
    )
    damages = {
        n: harm for n, fact in enumerate(facts) if (harm := report_stats.damage(fact)) is not None
    }
    titles = {min(damages): "First blood"} if damages else {}
    if max(damages.values(), default=0) > 1:
        titles.setdefault(max(damages, key=damages.__getitem__), "The heaviest blow")

    def cost(place: int) -> float:
        return worth.get(unit, 0) if (unit := _subject(facts[place])) else math.inf

    deeds = sorted((n for n, f in enumerate(facts) if f.kind in decisive), key=cost, reverse=True)
    titles |= {n: decisive[facts[n].kind] for n in deeds[: MOST_TURNING_POINTS - len(titles)]}
    causes = {place: _cause(report_stats, lines, place) for place in titles}
    fatal = [causes[place] for place in titles if facts[place].kind in decisive]
    return [
        TurningPoint(title, [*causes[place], lines[place]])
        for place, title in sorted(titles.items())
        if facts[place].kind in decisive or not causes[place] or causes[place] not in fatal
    ]


def _subject(fact: Fact) -> str | None:
    """The unit that suffered it, or else the one that did it."""
    whom = fact.target or fact.actor
    return whom.unit if whom else None


def _cause(report_stats: ReportStats, lines: Sequence[SeenLine], place: int) -> list[SeenLine]:
    """The line of the same command that brought this one about, if there is one."""
    result = lines[place]
    for line in reversed(lines[:place]):
        if line.address.version != result.address.version:
            break
        shared = _subject(result.fact) in line.fact.units
        if shared and report_stats.leads_to(line.fact, result.fact):
            return [line]
    return []


def boardings(report_stats: ReportStats, lines: Sequence[SeenLine]) -> list[Boarding]:
    """All that was done to take each ship, in the order that each was first boarded."""
    stories: dict[str, Boarding] = {}
    for line, ship in zip(lines, report_stats.boarded([line.fact for line in lines]), strict=True):
        if ship:
            stories.setdefault(ship.unit, Boarding(ship, [])).lines.append(line)
    return list(stories.values())
