"""Putting sides in order, and whose turn it is."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction


def rank(sides: Sequence[str], throw: Callable[[Sequence[str]], Sequence[int]]) -> tuple[str, ...]:
    """Lowest total first. Tied sides throw again among themselves; the others keep their places."""
    ranked: list[str] = []
    groups = [list(sides)]
    while groups:
        group = groups.pop(0)
        if len(group) <= 1:
            ranked += group
            continue
        totals = dict(zip(group, throw(group), strict=True))
        levels = sorted(set(totals.values()))
        groups[:0] = [[side for side in group if totals[side] == level] for level in levels]
    return tuple(ranked)


def next_by_share(
    order: Sequence[str], acted: Mapping[str, int], waiting: Mapping[str, int]
) -> str | None:
    """A side's i-th unit of n acts at time i/n, and equal times go in the order given."""

    def time(side: str) -> Fraction:
        done = acted.get(side, 0)
        return Fraction(done + 1, done + waiting[side])

    return min((side for side in order if waiting.get(side)), key=time, default=None)
