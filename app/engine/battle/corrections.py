"""Setting fields by the referee's word, and saying in the log what changed."""

from collections.abc import Callable, Collection, Container, Mapping
from itertools import count
from typing import Literal, TypeVar

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, BaseUnit, E
from app.engine.battle.setup import Correction, SetFields, log_correction, tag_objections
from app.engine.core.commands import Command
from app.engine.core.input_types import Id, Label, Name, Tag
from app.engine.core.model import Frozen
from app.engine.core.position import SETUP, Seat, find
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.engine.space.edges import Edge

U = TypeVar("U", bound=BaseUnit)


class CorrectAnyUnit(SetFields):
    """The fields that a unit of any game has."""

    type: Literal["correct_unit"] = "correct_unit"
    unit: Id
    name: Name | None = None
    tag: Tag | None = None
    squadron: Label | None = None
    seat: Id | None = None
    """Whose it is, and always was. That takes no prize."""
    captor: Id | None = None
    """The seat that takes it as a prize. Blank if it was not taken."""
    left_by: Edge | None = None


class ActAgain(Correction):
    """Gives a unit its turn in this step again, with every weapon ready."""

    type: Literal["act_again"] = "act_again"
    unit: Id


def unit_changes(table: Table[E], command: CorrectAnyUnit, unit: BaseUnit) -> dict[str, object]:
    """Without the seat and the captor, which are more than a field each."""
    if command.tag and command.tag != unit.tag:
        table.heed(tag_objections(table.state, command.tag, unit.id))
    return differences(command.but(seat=None, captor=None), unit)


def reseated(table: Table[E], unit: U, seat_id: str) -> U:
    """A prize stays one, unless it is given to the side that it was taken from."""
    seats = table.state.seats
    seat = find(seats, seat_id, "seat")
    log_changes(table, str(unit), unit, {"seat": seat.id}, {}, lambda _, key: seats[str(key)].name)
    first_side = unit.first_side if unit.prize and table.state.step != SETUP else seat.side
    return unit.but(seat=seat.id, side=seat.side, first_side=first_side)


def captor_of(battle: BaseBattle, unit: BaseUnit, seat_id: str) -> Seat:
    seat = find(battle.seats, seat_id, "seat")
    if battle.step == SETUP or seat.side == unit.side:
        raise Malformed(f"{unit} can only be taken by another side, once the game has begun.")
    if unit.lost:
        raise Malformed(f"{unit} is out of the game, so it cannot be taken.")
    return seat


def free_key(letter: str, taken: Container[str]) -> str:
    return next(key for number in count(1) if (key := f"{letter}{number}") not in taken)


def differences(
    command: Command, subject: Frozen, may_be_none: Collection[str] = ()
) -> dict[str, object]:
    """The fields that the command gives, where the subject has them and they differ.

    None means "not given", so a field that may be None is cleared with a blank.
    """
    given = {
        field: (value or None) if field in may_be_none else value
        for field, value in command
        if value is not None and field not in Command.model_fields and hasattr(subject, field)
    }
    return {field: value for field, value in given.items() if value != getattr(subject, field)}


def _in_words(value: object) -> str:
    if value in (None, "", ()):
        return "none"
    if isinstance(value, tuple):
        return listed(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}".replace("-", "−") if isinstance(value, int | float) else str(value)


def log_changes(
    table: Table[E],
    whose: str,
    subject: Frozen,
    changes: Mapping[str, object],
    titles: Mapping[str, str],
    shown: Callable[[str, object], object],
) -> None:
    """`shown` turns a field's stored value, such as an id, into what people call it."""
    if changes:
        parts = (
            f"{titles.get(field, field.replace('_', ' '))} "
            f"{_in_words(shown(field, getattr(subject, field)))} → {_in_words(shown(field, value))}"
            for field, value in changes.items()
        )
        table.title = f"{whose}: {'; '.join(parts)}"
        log_correction(table, f"{table.giver} changes {table.title}.")
