"""Putting sides in order, and whose turn it is."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, TypeVar

from app.engine.battle.base import BaseBattle, Piece
from app.engine.core.commands import Command
from app.engine.core.input_types import Id, Label
from app.engine.core.position import find

P = TypeVar("P", bound=Piece)


class UnitCommand(Command):
    """Something that one unit does, which its own seat may command."""

    unit: Id

    @property
    def owner(self) -> str:
        return self.unit


class Done(Command):
    """Marks units as finished for this step: all that match what is given."""

    type: Literal["done"] = "done"
    unit: Id | None = None
    squadron: Label | None = None
    seat: Id | None = None
    side: Id | None = None

    def covers(self, unit: Piece) -> bool:
        return (
            self.unit in (None, unit.id)
            and self.side in (None, unit.side)
            and self.seat in (None, unit.seat)
            and self.squadron in (None, unit.squadron)
            and (self.unit == unit.id or not unit.hidden)
        )

    @property
    def subject(self) -> str:
        return self.unit or f"done/{self.squadron or ''}"

    @property
    def everyone(self) -> bool:
        return (self.unit, self.squadron, self.seat, self.side) == (None, None, None, None)


def who_is_done(battle: BaseBattle, command: Done) -> str:
    if command.unit:
        return str(battle.piece(command.unit) or battle.unit(command.unit))
    if command.squadron:
        return command.squadron
    if command.seat:
        return find(battle.seats, command.seat, "seat").name
    return str(battle.side(command.side)) if command.side else "All sides"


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


def next_in_rotation(
    order: Sequence[str], acted: Mapping[str, int], waiting: Mapping[str, int]
) -> str | None:
    """One unit from each side in the order given, passing over a side with none left."""
    left = (side for side in order if waiting.get(side))
    return min(left, key=lambda side: acted.get(side, 0), default=None)


def by_seat(*lists: Sequence[P]) -> dict[str | None, list[list[P]]]:
    """Each seat's share of each list, and under None the whole of them."""
    shares: dict[str | None, list[list[P]]] = {None: [list(each) for each in lists]}
    for number, pieces in enumerate(lists):
        for piece in pieces:
            if (seat := piece.seat) not in shares:
                shares[seat] = [[] for _ in lists]
            shares[seat][number].append(piece)
    return shares
