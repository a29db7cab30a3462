"""What a roll can come to, worked out from the record that the table throws. Nothing is sampled.

Dice that roll again have no end, so a tail is dropped once it is under `NEGLIGIBLE`. All that is
dropped from any answer comes to far less than `ERROR_BOUND`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from itertools import accumulate
from operator import mul

from app.engine.actions.dice import Roll

Chances = tuple[float, ...]
"""Item k is the chance of exactly k."""

ERROR_BOUND = 1e-9
NEGLIGIBLE = 1e-16


def certainly(number: int) -> Chances:
    return (*[0.0] * number, 1.0)


def tallied(outcomes: Iterable[tuple[int, float]]) -> Chances:
    totals: defaultdict[int, float] = defaultdict(float)
    for number, chance in outcomes:
        totals[number] += chance
    return tuple(totals[number] for number in range(max(totals) + 1))


def followed(chances: Chances, by: Callable[[int], Chances]) -> Chances:
    """One roll decides what is rolled next."""
    return tallied(
        (number, first * second)
        for result, first in enumerate(chances)
        if first
        for number, second in enumerate(by(result))
    )


def added(one: Chances, other: Chances) -> Chances:
    short, long = sorted((one, other), key=len)
    padding = [0.0] * (len(short) - 1)
    padded, backwards = [*padding, *long, *padding], short[::-1]
    starts = range(len(long) + len(padding))
    sums = [sum(map(mul, backwards, padded[start : start + len(short)])) for start in starts]
    while sums[-1] < NEGLIGIBLE:
        sums.pop()
    return tuple(sums)


def total(several: Iterable[Chances]) -> Chances:
    return reduce(added, [*several] or [certainly(0)])


def left_of(number: int, losses: Chances) -> Chances:
    """Spare losses are wasted."""
    return (sum(losses[number:]), *[0.0] * (number - len(losses)), *losses[:number][::-1])


def capped(chances: Chances, most: int) -> Chances:
    """Any more than `most` counts as that."""
    return left_of(most, chances)[::-1]


def mean(chances: Chances) -> float:
    return sum(number * chance for number, chance in enumerate(chances))


def at_least(chances: Chances, number: int) -> float:
    return min(1.0, sum(chances[max(0, number) :], 0.0))


def without_tail(chances: Chances) -> Chances:
    """As far as it takes to leave less than `ERROR_BOUND`."""
    return chances[: 1 + sum(1 - so_far >= ERROR_BOUND for so_far in accumulate(chances))]


def faces(roll: Roll, place: int | None = None) -> tuple[int, ...]:
    """What each face of one of its dice scores, before any is rolled again."""
    return tuple(roll.score(face, place) for face in range(1, roll.sides + 1))


def scores(roll: Roll) -> Chances:
    """The whole roll's score, as `Table.roll` gives it."""
    if roll.trials:
        return total(_die(faces(roll, place), roll.again) for place in range(roll.count))
    return handful(faces(roll), roll.again, roll.count)


def success(roll: Roll) -> float:
    """The chance that it scores at all."""
    return at_least(scores(roll), 1)


@lru_cache(maxsize=2048)
def handful(scored: tuple[int, ...], again: tuple[int, ...], count: int) -> Chances:
    if not count:
        return certainly(0)
    return added(handful(scored, again, count - 1), _die(scored, again))


@lru_cache(maxsize=256)
def _die(scored: tuple[int, ...], again: tuple[int, ...]) -> Chances:
    if min(scored) < 0:
        raise ValueError("A roll that can come to less than 0 has odds only face by face.")
    outcomes, so_far, chance = [], 0, 1 / len(scored)
    while again and chance > NEGLIGIBLE:
        outcomes += [(so_far + score, chance) for score in scored[:-1]]
        so_far, chance, scored = so_far + scored[-1], chance / len(again), again
    return tallied([*outcomes, *((so_far + score, chance) for score in scored)])
