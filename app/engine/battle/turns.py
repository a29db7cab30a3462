"""Putting sides in order, and whose turn it is."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, Self

from app.engine.battle.base import Activity, BaseBattle, Piece
from app.engine.core.commands import Command
from app.engine.core.input_types import Id, Ids, Label
from app.engine.core.position import find
from app.engine.core.words import Mention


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
    but_for: Ids = ()

    def passing_over(self, units: Sequence[str]) -> Self:
        return self if self.unit else self.but(but_for=(*self.but_for, *units))

    def covers(self, unit: Piece) -> bool:
        return (
            self.unit in (None, unit.id)
            and self.side in (None, unit.side)
            and self.seat in (None, unit.seat)
            and self.squadron in (None, unit.squadron)
            and (self.unit == unit.id or not unit.hidden)
            and unit.id not in self.but_for
        )

    @property
    def subject(self) -> str:
        return self.unit or f"done/{self.squadron or ''}"

    @property
    def everyone(self) -> bool:
        return (self.unit, self.squadron, self.seat, self.side) == (None, None, None, None)


def who_is_done(battle: BaseBattle, command: Done) -> str:
    """A squadron or a seat is mentioned as its side's, so that the log knows whose line it is."""
    if command.unit:
        return str(battle.piece(command.unit) or battle.unit(command.unit))
    if command.squadron:
        sides = {each.side for each in battle.actors if command.covers(each)}
        return str(Mention(sides.pop(), command.squadron)) if len(sides) == 1 else command.squadron
    if command.seat:
        seat = find(battle.seats, command.seat, "seat")
        return str(Mention(seat.side, seat.name))
    return str(battle.side(command.side)) if command.side else "All sides"


def in_mid_turn(battle: BaseBattle, busy: frozenset[str]) -> Piece | None:
    """The first piece that has begun to act, and has more that it could do."""
    waiting = (each for each in battle.actors if each.activity == "waiting")
    return next((each for each in waiting if each.id in busy or battle.has_begun(each)), None)


def must_finish(battle: BaseBattle, busy: frozenset[str]) -> Piece | None:
    """The piece that all the others have to wait for."""
    return in_mid_turn(battle, busy) if battle.one_at_a_time else None


def turn_objections(battle: BaseBattle, busy: frozenset[str], actor: Piece) -> Iterator[str]:
    """To its doing now what this step is for."""
    if actor.activity == "done":
        yield f"{actor} has already finished for this {battle.terms.step}."
    elif actor.id in busy or actor.activity == "idle":
        return  # An action once begun keeps its turn, and an idle piece's own rule says why not.
    elif (engaged := must_finish(battle, busy)) and engaged.id != actor.id:
        yield f"{engaged} must finish its turn first."
    elif battle.turn and battle.turn != actor.side:
        yield f"It is the turn of {battle.sides[battle.turn]}, so {actor} must wait."


def count_by_side(battle: BaseBattle, activity: Activity) -> Counter[str]:
    seen = (each for each in battle.actors if each.activity == activity and not each.hidden)
    return Counter(each.side for each in seen)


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
