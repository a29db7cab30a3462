"""A system's chances for every pairing of attackers and defenders."""

from collections.abc import Mapping
from math import ceil
from operator import mul

from app.engine.core.model import Frozen
from app.lab.answers import landing, missions_against
from app.lab.questions import MapQuestion
from app.lab.wording import percent
from app.rulesets.full_thrust.odds import fight_odds
from app.rulesets.sword_of_terra.odds import boarding_odds

MEASURES = {
    "ratio": {"capture": "Ship taken", "harm": "Ship taken or holed", "win": "Any victory"},
    "missions": {"capture": "Capture", "sabotage": "Sabotage", "raid": "Raid"},
    "ohlson": {"capture": "Ship taken", "repelled": "Repelled", "both_lost": "Both sides lost"},
}
Column = list[Mapping[str, float]]
"""Against one number of defenders, the chances of each size of party."""


class HeatMap(Frozen):
    rules: str
    size: int
    chances: dict[str, tuple[tuple[float, ...], ...]]
    """For each outcome, a row for each number of attackers, with a column for each of defenders."""

    def shaded(self, measure: str) -> list[list[tuple[str, int]]]:
        """Each chance as a percentage with no sign, and its shade from 0 to 5."""
        rows = self.chances[measure]
        return [[(percent(each)[:-1], ceil(5 * each - 0.025)) for each in row] for row in rows]


def heat_map(asked: MapQuestion) -> HeatMap:
    numbers = range(1, asked.size + 1)
    columns = {"ratio": _ratio, "missions": _missions, "ohlson": _ohlson}[asked.rules](
        asked, numbers
    )
    rows = list(zip(*columns, strict=True))
    chances = {
        measure: tuple(tuple(cell[measure] for cell in row) for row in rows)
        for measure in MEASURES[asked.rules]
    }
    return HeatMap(rules=asked.rules, size=asked.size, chances=chances)


def _ratio(asked: MapQuestion, numbers: range) -> list[Column]:
    return [[boarding_odds.by_table(a, d)._asdict() for a in numbers] for d in numbers]


def _missions(asked: MapQuestion, numbers: range) -> list[Column]:
    return [
        [
            {mission: each.chance for mission, each in tried.items()}
            for tried in missions_against(asked, defenders, numbers)
        ]
        for defenders in numbers
    ]


def _ohlson(asked: MapQuestion, numbers: range) -> list[Column]:
    landings, columns = [landing(asked, sent) for sent in numbers], []
    for defenders in numbers:
        verdicts = fight_odds.verdicts(asked.size, defenders, asked.systems)
        by_ending = dict(zip(fight_odds.Verdict._fields, zip(*verdicts, strict=True), strict=True))
        column: Column = [
            {ending: sum(map(mul, aboard, chances)) for ending, chances in by_ending.items()}
            for aboard in landings
        ]
        columns.append(column)
    return columns
