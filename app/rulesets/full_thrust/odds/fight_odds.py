"""How a fight ends if it is fought out, with no reinforcements, morale or crew on repairs.

The defender gives up an ordinary system whenever it may, until it has used the number given.
`forecast` follows one fight forwards, round by round. `verdicts` works backwards from the endings
and keeps what it finds, so it suits many fights that are much alike.
"""

from collections import defaultdict
from functools import cache
from itertools import zip_longest
from operator import add, mul
from typing import NamedTuple

from app.engine.odds import exact
from app.engine.odds.exact import NEGLIGIBLE, Chances
from app.rulesets.full_thrust.boarding.arithmetic import fight_roll, replaceable

MOST_A_SIDE = 60
"""And the most systems. The sums grow as the fourth power of the numbers."""


class Defence(NamedTuple):
    defenders: int
    systems: int
    rerolls: bool = True
    """Whether both sides' sixes roll again (ft.options)."""


class Verdict(NamedTuple):
    capture: float
    repelled: float
    both_lost: float


class Forecast(NamedTuple):
    verdict: Verdict
    rounds: Chances
    attackers_left: Chances
    defenders_left: Chances
    systems_left: Chances


@cache
def _inflicted(fighters: int, rerolls: bool) -> Chances:
    roll = fight_roll("", None, "", "", fighters)
    return exact.scores(roll if rerolls else roll.but(again=()))


@cache
def _survivors(attackers: int, defenders: int, rerolls: bool) -> Chances:
    return exact.left_of(attackers, _inflicted(defenders, rerolls))


def _after(defence: Defence, casualties: int) -> Defence:
    """board.casualties"""
    given_up = min(defence.systems, replaceable(casualties))
    defenders = max(0, defence.defenders - casualties + given_up)
    return Defence(defenders, defence.systems - given_up, defence.rerolls)


def forecast(attackers: Chances, defenders: int, systems: int) -> Forecast:
    """`attackers` is how many get aboard. With none, the attack counts as repelled."""
    fighting, rounds = {Defence(defenders, systems): list(attackers)}, []
    ended: defaultdict[tuple[int, Defence], float] = defaultdict(float)
    while fighting:
        going_on, over = {}, 0.0
        for defence, chances in fighting.items():
            for left, chance in enumerate(chances[:1] if defence.defenders else chances):
                ended[left, defence] += chance
                over += chance
            if defence.defenders and max(chances[1:], default=0) > NEGLIGIBLE:
                going_on[defence] = chances
        rounds.append(over)
        fighting = _one_round(going_on)
    endings = [(left, d.defenders, d.systems, chance) for (left, d), chance in ended.items()]
    return Forecast(
        Verdict(
            capture=min(1.0, sum((chance for left, _, _, chance in endings if left), 0.0)),
            repelled=min(1.0, sum((chance for _, held, _, chance in endings if held), 0.0)),
            both_lost=sum((p for left, held, _, p in endings if not (left or held)), 0.0),
        ),
        tuple(rounds),
        exact.tallied((left, chance) for left, _, _, chance in endings),
        exact.tallied((held, chance) for _, held, _, chance in endings),
        exact.tallied((spare, chance) for _, _, spare, chance in endings),
    )


def _one_round(fighting: dict[Defence, list[float]]) -> dict[Defence, list[float]]:
    """Each defence has the chances of its facing each number of attackers."""
    after: dict[Defence, list[float]] = {}
    for defence, chances in fighting.items():
        sizes = [size for size, chance in enumerate(chances) if size and chance > NEGLIGIBLE]
        # A row for each number of attackers left, and a column for each size that they started at.
        columns = (_survivors(n, defence.defenders, defence.rerolls) for n in sizes)
        rows = [*zip_longest(*columns, fillvalue=0.0)]
        for then, harm in _harm_done(defence, {size: chances[size] for size in sizes}).items():
            if max(harm) > NEGLIGIBLE:
                left = [sum(map(mul, harm, row)) for row in rows]
                before = after.get(then, [])
                after[then] = [*map(add, before, left), *before[len(left) :], *left[len(before) :]]
    return after


def _harm_done(defence: Defence, attackers: dict[int, float]) -> dict[Defence, list[float]]:
    """For all that may become of a defence, the chance that each size of party does it."""
    results = _results(defence)
    harm = [
        [chance * each for each in _up_to(size, len(results) - 1, defence.rerolls)]
        for size, chance in attackers.items()
    ]
    found: dict[Defence, list[float]] = {}
    for then, column in zip(results, zip(*harm, strict=True), strict=True):
        found[then] = [*map(add, found[then], column)] if then in found else [*column]
    return found


@cache
def _results(defence: Defence) -> list[Defence]:
    """By casualties, up to the number that leaves nothing more to lose."""
    results = [defence]
    while results[-1].defenders or results[-1].systems:
        results.append(_after(defence, len(results)))
    return results


@cache
def _up_to(fighters: int, most: int, rerolls: bool) -> Chances:
    return exact.capped(_inflicted(fighters, rerolls), most)


# A verdict is kept as capture + repelled × i, since one sum of those takes half as long as two.
_KNOWN: dict[Defence, list[complex]] = {}


def verdicts(attackers: int, defenders: int, systems: int, rerolls: bool = True) -> list[Verdict]:
    """For no attackers, for one, and so on up to that many."""
    known = _verdicts(Defence(defenders, systems, rerolls), attackers)[: attackers + 1]
    return [_unpacked(each) for each in known]


def _verdicts(defence: Defence, attackers: int) -> list[complex]:
    if not defence.defenders:
        return [0j, *[1 + 0j] * attackers]
    known = _KNOWN.get(defence, [1j])
    if len(known) > attackers:
        return known
    worse = [_verdicts(then, attackers) for then in _results(defence)[1:] if then.defenders]
    by_size = [[each[size] for each in worse] for size in range(1, attackers + 1)]
    known = list(known)  # Another thread may be reading the old one.
    for size in range(len(known), attackers + 1):
        survivors = _survivors(size, defence.defenders, defence.rerolls)
        unharmed, *harmed, wiped_out = _up_to(size, len(worse) + 1, defence.rerolls)
        onward = [1j * sum(harmed), *(sum(map(mul, each, harmed)) for each in by_size[:size])]
        ahead = sum(map(mul, onward, survivors)) + unharmed * sum(map(mul, known, survivors))
        ahead += wiped_out * (1 - survivors[0])
        # A round in which nobody falls is only fought again.
        known.append(ahead / (1 - unharmed * survivors[size]))
    _KNOWN[defence] = known
    return known


def with_crew_on_repairs(
    attackers: int, defenders: int, systems: int, resting: int, rerolls: bool = True
) -> Verdict:
    """They roll no dice in the first round, and then join in."""
    results = _results(Defence(defenders, systems, rerolls))
    survivors = _survivors(attackers, defenders - resting, rerolls)
    harm = _up_to(attackers, len(results) - 1, rerolls)
    onward = (sum(map(mul, _verdicts(then, attackers), survivors)) for then in results)
    return _unpacked(sum(map(mul, onward, harm)))


def _unpacked(both: complex) -> Verdict:
    return Verdict(both.real, both.imag, max(0.0, 1 - both.real - both.imag))


def steps(attackers: int, defenders: int, systems: int) -> int:
    """About how many multiplications `verdicts` takes, with nothing known."""
    defences = defenders + sum(min(used + 1, defenders) for used in range(systems))
    results = defenders + systems
    return defences * (30 * results + attackers * (100 + attackers * results // 3))
