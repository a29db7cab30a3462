"""Each side's dice against what fair dice would give."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from statistics import NormalDist

from app.engine.actions.dice import Rolled

MOST_DICE_COUNTED_EXACTLY = 30
"""Beyond this the normal curve is as good, to the nearest part in a hundred."""
FEWEST_TO_JUDGE = 10


@dataclass
class Luck:
    """Of one side's dice of one size: those typed in, or the app's."""

    side: str | None
    typed: bool
    sides: int
    faces: Counter[int] = field(default_factory=Counter)
    scored: int = 0
    """Hits, damage and the like, from the dice that are rolled for those."""
    fair_score: float = 0

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def total(self) -> int:
        return sum(face * times for face, times in self.faces.items())

    @property
    def fair_average(self) -> float:
        return (self.sides + 1) / 2

    @property
    def high(self) -> bool:
        return self.total >= self.count * self.fair_average

    @property
    def chance(self) -> float:
        """That fair dice would fall at least this far from their average, on this side of it."""
        mirrored = self.count * (self.sides + 1) - self.total
        return chance_of_at_most(min(self.total, mirrored), self.count, self.sides)

    @property
    def verdict(self) -> str:
        if self.count < FEWEST_TO_JUDGE:
            return "too few to judge"
        if (chance := self.chance) > 0.1:
            return "about as fair dice fall"
        odds = f"1 game in {1 / chance:,.0f}" if chance > 1e-4 else "under 1 game in 10,000"
        way = "high" if self.high else "low"
        return f"{'hot' if self.high else 'cold'}: fair dice fall this {way} in {odds}"


def chance_of_at_most(total: int, count: int, sides: int) -> float:
    if count > MOST_DICE_COUNTED_EXACTLY:
        spread = math.sqrt(count * (sides**2 - 1) / 12)
        return NormalDist(count * (sides + 1) / 2, spread).cdf(total + 0.5)
    # Inclusion and exclusion, over how many of the dice would have to show more than they can.
    ways: int = sum(
        (-1) ** over * math.comb(count, over) * math.comb(total - over * sides, count)
        for over in range((total - count) // sides + 1)
    )
    return float(ways / sides**count)


def luck_of(rolls: Iterable[Rolled], side_of_seat: Mapping[str, str]) -> list[Luck]:
    """The sides in the order of their seats, and last the dice that were nobody's."""
    found: dict[str | None, dict[tuple[bool, int], Luck]] = defaultdict(dict)
    for rolled in rolls:
        roll, side = rolled.roll, side_of_seat.get(rolled.roll.seat or "")
        throws = (roll, rolled.dice), (roll.rolled_again(len(rolled.again)), rolled.again)
        for throw, dice in (each for each in throws if each[1]):
            fair = sum(map(throw.score, range(1, roll.sides + 1))) / roll.sides
            for die in dice:
                key = die.typed, roll.sides
                luck = found[side].get(key) or found[side].setdefault(key, Luck(side, *key))
                luck.faces[die.face] += 1
                if throw.tallies:
                    luck.scored += throw.score(die.face)
                    luck.fair_score += fair
    order = [*dict.fromkeys(side_of_seat.values()), None]
    return [luck for side in order for _, luck in sorted(found[side].items())]
