"""Playing a scenario out many times, and what the results say."""

from collections import Counter
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import NamedTuple

from app.engine.autoplay.lining_up import lined_up
from app.engine.autoplay.playing import Match
from app.engine.battle.base import BaseBattle
from app.engine.ruleset import RuleSet
from app.engine.shipyard.staging import Scenario
from app.games.scenarios import deployed
from app.rulesets import RULESETS

MOST_GAMES = 10_000
Z = 1.96
"""For 95% confidence."""
FEWEST_TO_JUDGE = 10
LOPSIDED = 0.6
"""The share of decided games past which a scenario favours a side."""


class Trial(NamedTuple):
    ruleset: str
    start: BaseBattle
    seed: str


class Outcome(NamedTuple):
    winner: str | None
    rounds: int
    finished: bool
    faults: int


def on_the_map(ruleset: RuleSet[BaseBattle], scenario: Scenario[BaseBattle]) -> BaseBattle:
    """Its first position, ready for captains."""
    position = scenario.position
    position = position.but(settings=position.settings.but(table="plotted"))
    options = {"dice": "app", "play": "guided", "seed": 0}
    return deployed(ruleset, replace(scenario, position=lined_up(position)), options)


def outcome_of(match: Match[BaseBattle]) -> Outcome:
    rounds = min(match.state.round, match.most_rounds)
    return Outcome(match.winner, rounds, match.state.result is not None, len(match.faults))


def play(trial: Trial) -> Outcome:
    return outcome_of(Match(RULESETS[trial.ruleset], trial.start, {}, trial.seed).play())


def margin(wins: int, games: int) -> float:
    """Agresti and Coull's, which does not shrink to nothing when one side wins every game."""
    padded = games + Z * Z
    share = (wins + Z * Z / 2) / padded
    return Z * sqrt(share * (1 - share) / padded)


def share_of(wins: int, games: int) -> str:
    return f"{wins / games:.0%} ± {100 * margin(wins, games):.0f}" if games else "–"


@dataclass
class Tally:
    names: dict[str, str]
    """Of the sides, by id."""
    outcomes: list[Outcome] = field(default_factory=list)

    @classmethod
    def of(cls, start: BaseBattle) -> "Tally":
        return cls({side.id: side.name for side in start.sides.values()})

    @property
    def games(self) -> int:
        return len(self.outcomes)

    @property
    def wins(self) -> dict[str, int]:
        won = Counter(each.winner for each in self.outcomes)
        return {side: won[side] for side in self.names}

    @property
    def draws(self) -> int:
        return sum(each.winner is None for each in self.outcomes)

    @property
    def unfinished(self) -> int:
        """The draws that were only stopped."""
        return sum(not each.finished for each in self.outcomes)

    @property
    def faults(self) -> int:
        return sum(each.faults for each in self.outcomes)

    @property
    def mean_rounds(self) -> float:
        return sum(each.rounds for each in self.outcomes) / (self.games or 1)

    @property
    def rows(self) -> list[tuple[str, int, str]]:
        """Each side's name, its wins and their share, and then the draws."""
        counts = [*((self.names[side], n) for side, n in self.wins.items()), ("Draws", self.draws)]
        return [(name, count, share_of(count, self.games)) for name, count in counts]

    @property
    def verdict(self) -> str:
        if not (decided := self.games - self.draws):
            return "No game has been decided."
        side, most = max(self.wins.items(), key=lambda each: each[1])
        share, error = most / decided, margin(most, decided)
        words = f"{self.names[side]} won {share_of(most, decided)} of the games that were decided"
        even = 1 / len(self.names)
        if decided >= FEWEST_TO_JUDGE and share - error > even and share > 2 * LOPSIDED * even:
            return f"It favours one side: {words}."
        if share + error <= 2 * LOPSIDED * even:
            return f"It is fair: {words}."
        return f"More games are needed to tell: {words}."
