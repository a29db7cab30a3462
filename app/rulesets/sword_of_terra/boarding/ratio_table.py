"""The ratio table (terra.ratio). It takes numbers, not ships."""

from typing import NamedTuple

FACES = range(1, 7)
RATIO_MODIFIERS = {
    (5, 1): +4,
    (4, 1): +2,
    (3, 1): +1,
    (2, 1): 0,
    (1, 1): -1,
    (1, 2): -3,
    (1, 3): -5,
    (1, 4): -7,
}


class Row(NamedTuple):
    result: str
    attacker_percent: int
    """Of those sent."""
    defender_percent: int | None
    """Of the attacker's loss. None is every marine."""
    least_defenders: int = 0
    hull_damage: int = 0


RESULTS = (
    Row("Massacre", 100, 10),
    Row("Total Defeat", 80, 20),
    Row("Defeat", 60, 40),
    Row("Minor Defeat", 50, 75),
    Row("Draw", 40, 100),
    Row("Minor Victory", 20, 150, least_defenders=1),
    Row("Victory", 20, 200, least_defenders=1, hull_damage=1),
    Row("Major Victory", 10, None),
)
"""By total, from 0 or less to 7 or more."""


class Outcome(NamedTuple):
    result: str
    attacker_losses: int
    defender_losses: int
    hull_damage: int
    captured: bool


def column(attackers: int, defenders: int) -> tuple[int, int]:
    """The best column that the attackers fully reach, so anything between goes to the defender."""
    reached = (odds for odds in RATIO_MODIFIERS if attackers * odds[1] >= defenders * odds[0])
    return next(reached, (1, 4))


def outcome(attackers: int, defenders: int, face: int) -> Outcome:
    total = face + RATIO_MODIFIERS[column(attackers, defenders)]
    row = RESULTS[max(0, min(total, len(RESULTS) - 1))]
    lost = _nearest(attackers, row.attacker_percent)
    if row.defender_percent is None:
        return Outcome(row.result, lost, defenders, 0, captured=True)
    killed = max(_nearest(lost, row.defender_percent), row.least_defenders)
    return Outcome(row.result, lost, min(killed, defenders), row.hull_damage, captured=False)


def _nearest(number: int, percent: int) -> int:
    return (number * percent + 50) // 100
