"""Every way that handfuls of attack dice can land on layers of armour and a hull (ft.layers)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from app.engine.odds import exact
from app.engine.odds.exact import NEGLIGIBLE, Chances
from app.rulesets.full_thrust.state.armour import outermost, pierce, soak
from app.rulesets.full_thrust.systems.attack import Throw
from app.rulesets.full_thrust.systems.beam_dice import Faces

T = TypeVar("T")

Layers = tuple[int, ...]
Fall = tuple[int, int, int]
"""Damage at one layer, damage at the next one in, and the dice yet to be rolled again."""
Falls = tuple[tuple[Fall, float], ...]
State = tuple[Layers, int, int, int]
"""Boxes left, hull lost, the place of the layer now being struck, and dice to be rolled again."""
Spread = dict[tuple[Layers, int], float]
"""The chance of each ending: the boxes left, and the hull lost."""

NOTHING: Falls = (((0, 0, 0), 1.0),)


class Handful(NamedTuple):
    throw: Throw
    dice: Chances


class Effort(NamedTuple):
    floor: float
    """A way that is less likely than this is dropped."""
    steps: int


class _TooMuch(Exception):
    pass


def _gathered(ways: Iterable[tuple[T, float]], floor: float = NEGLIGIBLE) -> dict[T, float]:
    totals: defaultdict[T, float] = defaultdict(float)
    for way, chance in ways:
        totals[way] += chance
    return {way: chance for way, chance in totals.items() if chance > floor}


def _falls(ways: Iterable[tuple[Fall, float]]) -> Falls:
    """The likeliest first."""
    return tuple(sorted(_gathered(ways).items(), key=lambda each: -each[1]))


def _together(one: Falls, other: Falls) -> Falls:
    return _falls(((a + x, b + y, c + z), p * q) for (a, b, c), p in one for (x, y, z), q in other)


def _either(ways: Iterable[tuple[Falls, float]]) -> Falls:
    return _falls((fall, p * q) for falls, p in ways for fall, q in falls)


@lru_cache(maxsize=1024)
def _times(die: Falls, count: int) -> Falls:
    return _together(_times(die, count - 1), die) if count else NOTHING


def _one_hit(throw: Throw) -> Falls:
    """Its damage, whole."""
    faces, again = throw.damage, bool(throw.damage_again)
    die = _falls(((d, 0, int(again and n == 5)), 1 / len(faces)) for n, d in enumerate(faces))
    return _times(die, throw.damage_dice)


def _faces(throw: Throw) -> Iterator[tuple[Falls, int, int, float]]:
    """For each face of the first die: a hit, how many, whether it rolls again, and its chance."""
    faces = throw.hits or (1,)
    for face, score in enumerate(faces, 1):
        again, chance = int(face == 6 and bool(throw.again)), 1 / len(faces)
        if throw.one_hit_a_die:
            yield (((score, 0, 0), 1.0),), 1, again, chance
        else:
            yield _one_hit(throw), score, again, chance


def _halved(falls: Falls) -> Falls:
    return _falls(((whole - whole // 2, whole // 2, again), p) for (whole, _, again), p in falls)


def _with_again(falls: Falls, again: int) -> Falls:
    return _together(falls, (((0, 0, again), 1.0),))


@lru_cache(maxsize=256)
def _die(throw: Throw) -> Falls:
    halves = throw.armour == "half_of_each"
    return _either(
        (_with_again(_times(_halved(hit) if halves else hit, count), again), chance)
        for hit, count, again, chance in _faces(throw)
    )


def _again(throw: Throw) -> tuple[Faces, Throw]:
    """What a die that is rolled again scores, and that die as a throw of its own."""
    if throw.damage_again:
        faces = throw.damage_again
        return faces, Throw(
            hits=faces,
            again=faces,
            needs=None,
            damage=(1,),
            damage_again=(),
            damage_dice=1,
            armour="first",
        )
    return throw.again, throw._replace(hits=throw.again, armour="first")


@lru_cache(maxsize=512)
def _to_the_end(throw: Throw, count: int) -> Chances:
    """All the damage of so many dice that are rolled again, and of those that they earn."""
    if count != 1:
        fewer = _to_the_end(throw, count - 1) if count else None
        return exact.added(fewer, _to_the_end(throw, 1)) if fewer else exact.certainly(0)
    faces, die = _again(throw)
    hits = exact.handful(faces, faces, 1)
    if die.damage[1:]:
        return exact.followed(hits, lambda n: exact.handful(die.damage, (), n * die.damage_dice))
    return exact.tallied((n * die.damage[0] * die.damage_dice, p) for n, p in enumerate(hits))


def mean_damage(handful: Handful) -> float:
    throw = handful.throw
    more = exact.mean(_to_the_end(throw, 1)) if throw.again or throw.damage_again else 0
    each = sum(p * (first + deeper + again * more) for (first, deeper, again), p in _die(throw))
    return each * exact.mean(handful.dice)


class _Landing:
    """Follows the ways, counting its steps."""

    def __init__(self, hull: int, effort: Effort) -> None:
        self.hull, self.floor, self.steps = hull, effort.floor, effort.steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _TooMuch

    def handful(self, before: Spread, handful: Handful) -> Spread:
        throw = handful.throw
        direct = throw.armour == "ignored"
        states = {
            (left, hull, -1 if direct else outermost(left), 0): chance
            for (left, hull), chance in before.items()
        }
        if throw.armour == "piercing":
            states = self.pierced(states, handful)
        else:
            falls = _either((self.times(throw, n), p) for n, p in enumerate(handful.dice) if p)
            falls = _halved(falls) if throw.armour == "half_of_all" else falls
            states = self.gathered(w for s, p in states.items() for w in self.fall(s, p, falls))
        while any(again and place > 0 for _, _, place, again in states):
            states = self.gathered(self.rolled_again(states, throw))
        return _gathered(self.on_the_hull(states, throw), self.floor)

    def gathered(self, ways: Iterable[tuple[State, float]]) -> dict[State, float]:
        return _gathered(ways, self.floor)

    def times(self, throw: Throw, count: int) -> Falls:
        """Built up a die at a time, so that one far too large is soon given up."""
        die = _die(throw)
        for dice in range(count):
            self.spend(len(_times(die, dice)) * len(die))
        return _times(die, count)

    def fall(self, state: State, chance: float, falls: Falls) -> Iterator[tuple[State, float]]:
        left, hull, place, _ = state
        least = self.floor / chance / 10
        for (first, deeper, again), p in falls:
            if p < least:
                break
            self.spend(1)
            after, through = soak(left, place, first)
            if deeper:
                after, more = soak(after, place - 1, deeper)
                through += more
            lost = min(self.hull, hull + through)
            yield (after, lost, max(0, place) if again else 0, again), chance * p

    def pierced(self, states: dict[State, float], handful: Handful) -> dict[State, float]:
        """Each hit meets what the last has left, so they are followed one by one."""
        faces = _gathered(((hit, n, again), p) for hit, n, again, p in _faces(handful.throw))
        endings: list[tuple[State, float]] = []
        for count, chance in enumerate(handful.dice):
            if count:
                states = self.gathered(
                    ((left, hull, place, owed + again), p * q)
                    for (hit, hits, again), p in faces.items()
                    for (left, hull, place, owed), q in self.hit(states, hit, hits).items()
                )
            endings += [(state, chance * p) for state, p in states.items()]
        return self.gathered(endings)

    def hit(self, states: dict[State, float], hit: Falls, count: int) -> dict[State, float]:
        for _ in range(count):
            self.spend(len(states) * len(hit))
            states = self.gathered(
                ((after, min(self.hull, hull + through), place, owed + again), p * q)
                for (left, hull, place, owed), p in states.items()
                for (damage, _, again), q in hit
                for after, through in [pierce(left, damage)]
            )
        return states

    def rolled_again(
        self, states: dict[State, float], throw: Throw
    ) -> Iterator[tuple[State, float]]:
        """One layer further in, wherever there is one."""
        die = _again(throw)[1]
        falls = {n: self.times(die, n) for n in {state[3] for state in states}}
        for (left, hull, place, again), chance in states.items():
            if again and place > 0:
                yield from self.fall((left, hull, place - 1, 0), chance, falls[again])
            else:
                yield (left, hull, 0, again), chance

    def on_the_hull(
        self, states: dict[State, float], throw: Throw
    ) -> Iterator[tuple[tuple[Layers, int], float]]:
        """All that is still to be rolled again has no layer left to meet."""
        sorts: defaultdict[tuple[Layers, int], list[tuple[int, float]]] = defaultdict(list)
        for (left, hull, _, again), chance in states.items():
            sorts[left, again].append((hull, chance))
        for (left, again), hulls in sorts.items():
            more = exact.capped(_to_the_end(throw, again), self.hull) if again else (1.0,)
            more = more[: len(_to_the_end(throw, again))]
            self.spend(len(hulls) * len(more) // 10)
            lost = [0.0] * (self.hull + len(more))
            for hull, chance in hulls:
                end = hull + len(more)
                lost[hull:end] = [
                    was + chance * p for was, p in zip(lost[hull:end], more, strict=True)
                ]
            lost[self.hull :] = [sum(lost[self.hull :])]
            yield from (((left, hull), chance) for hull, chance in enumerate(lost) if chance)


def spread(handfuls: Sequence[Handful], layers: Layers, hull: int, effort: Effort) -> Spread | None:
    """Damage past `hull` boxes counts as that many. None if it would take more than this effort."""
    landing, found = _Landing(hull, effort), {(layers, 0): 1.0}
    try:
        for handful in handfuls:
            found = landing.handful(found, handful)
    except _TooMuch:
        return None
    return found
