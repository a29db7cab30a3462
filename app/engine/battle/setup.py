"""Sides, seats, fleets and settings: chosen in set-up, and open to change at any time."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from app.engine.actions.table import Table
from app.engine.battle.base import BaseBattle, BaseUnit, E, SavedPlaces
from app.engine.battle.way_words import ways_lost
from app.engine.core.commands import Command
from app.engine.core.input_types import NUMBER, Id, Label, Line, Name, Tag, quoted
from app.engine.core.model import Frozen
from app.engine.core.position import SETUP, Seat, find
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.settings import Setting

MOST_SIDES = 24
MOST_SEATS = 100
MOST_UNITS = 500


class Correction(Command):
    """The referee's word on how things stand. It can be given at any moment."""

    after_the_end = True
    holds_play = True


class SetFields(Correction):
    """A correction that gives values, so that another of its kind can put them back."""

    def given(self) -> set[str]:
        return {name for name, value in self if value is not None} - Command.model_fields.keys()

    def replaces(self, earlier: "SetFields") -> bool:
        """Whether it sets all that the other did, and of the same thing."""
        naming = ("type", "unit", "side", "trade", "weapon", "system", "layer", "salvo", "remove")
        same = all(vars(self).get(name) == vars(earlier).get(name) for name in (*naming, "terrain"))
        return same and self.given() >= earlier.given()


class Start(Command):
    type: Literal["start"] = "start"
    dice: Literal["app", "real"] | None = None


class ChangeSettings(SetFields):
    type: Literal["settings"] = "settings"
    settings: Annotated[dict[Id, StrictBool | StrictInt | Line], Field(max_length=50)]

    def given(self) -> set[str]:
        return set(self.settings)


class AddSide(Correction):
    type: Literal["add_side"] = "add_side"
    name: Label = ""


class CorrectSide(SetFields):
    type: Literal["correct_side"] = "correct_side"
    side: Id
    name: Name | None = None
    conceded: bool | None = None


class RemoveSide(Correction):
    type: Literal["remove_side"] = "remove_side"
    side: Id


class AddSeat(Correction):
    """Another player's place on a side. Ships are moved to it with `correct_unit`."""

    type: Literal["add_seat"] = "add_seat"
    side: Id
    name: Label = ""


class AddUnit(Correction):
    """Adds a unit of a built-in `design`, or of an `own_design`: in mid-game, a reinforcement."""

    type: Literal["add_unit"] = "add_unit"
    seat: Id
    design: Id = ""
    own_design: Frozen | None = None
    name: Label = ""
    tag: Tag | Literal[""] = ""
    squadron: Label = ""
    hidden: bool = False

    @model_validator(mode="after")
    def _has_one_design(self) -> Self:
        if bool(self.design) == bool(self.own_design):
            raise ValueError("needs one design: either `design` or `own_design`")
        return self

    @property
    def unit_fields(self) -> dict[str, object]:
        return {"tag": self.tag, "squadron": self.squadron, "hidden": self.hidden}


class RemoveUnit(Correction):
    type: Literal["remove_unit"] = "remove_unit"
    unit: Id


class SetRound(SetFields):
    type: Literal["set_round"] = "set_round"
    round_number: Annotated[int, Field(ge=1, le=999), NUMBER]


def log_correction(table: Table[E], text: str, *rules: str) -> None:
    """A correction's line in the log. Before the game begins, it is only set-up."""
    table.say("setup" if table.state.step == SETUP else "correction", text, *rules)


def opening(settings: Mapping[str, Setting], options: Mapping[str, object]) -> Iterator[Command]:
    yield ChangeSettings(settings={n: _setting(settings, n, v) for n, v in options.items()})
    yield Start()


def start(table: Table[E], command: Start) -> None:
    """The rule set then goes to its first step."""
    battle = table.state
    if battle.step != SETUP:
        raise Gone("The game has already begun.")
    table.require(battle.can_start(), "A game needs two sides that have ships.")
    table.title = "The start of the game"
    table.state = battle.but(round=1, dice=command.dice or battle.dice)


def _setting(settings: Mapping[str, Setting], name: str, value: object) -> bool | int | str:
    if name not in settings:
        raise Malformed(f"There is no option {quoted(name)}.")
    return settings[name].read(name, value)


def change_settings(
    table: Table[E], settings: Mapping[str, Setting], command: ChangeSettings
) -> None:
    chosen = {name: _setting(settings, name, value) for name, value in command.settings.items()}
    implied = table.state.settings.implied_by(chosen) if table.state.step == SETUP else {}
    for name, value in (implied | chosen).items():
        if value != getattr(table.state.settings, name):
            table.state = table.state.but(settings=table.state.settings.but(**{name: value}))
            if name == "table" and table.state.plotted and table.state.step != SETUP:
                kept = table.state.put_away or SavedPlaces(moment="", places={})
                table.state = table.state.but(put_away=kept)
            shown = settings[name].name_of(value) or "as in the rules"
            log_correction(table, f"{settings[name].label}: {shown}.")


def add_side(table: Table[E], command: AddSide) -> None:
    battle = table.state
    if len(battle.sides) >= MOST_SIDES:
        raise Malformed(f"A game has at most {MOST_SIDES} sides.")
    colours = {side.colour for side in battle.sides.values()}
    colour = next(colour for colour in count() if colour not in colours)
    side_id, name = f"side{colour + 1}", command.name or f"Side {colour + 1}"
    general = (
        condition
        for other in battle.sides.values()
        for condition in other.conditions
        if condition.goal in ("last_side", "points")
    )
    side = battle.side_model(
        id=side_id, name=name, colour=colour, conditions=tuple(dict.fromkeys(general))
    )
    seat = Seat(id=side_id, name=name, side=side_id)
    table.state = battle.with_side(side).but(seats=battle.seats | {seat.id: seat})
    log_correction(table, f"A new side joins: {side}.")


def correct_side(table: Table[E], command: CorrectSide) -> None:
    side = table.state.side(command.side)
    if command.name not in (None, side.name):
        seats = {
            key: seat.but(name=command.name)
            if (seat.side, seat.name) == (side.id, side.name)
            else seat
            for key, seat in table.state.seats.items()
        }
        table.state = table.state.but(seats=seats)
        old, side = side.name, side.but(name=command.name)
        log_correction(table, f"{old} is now called {side}.")
    if command.conceded not in (None, side.conceded):
        side = side.but(conceded=command.conceded)
        log_correction(table, f"{side}: {'out of' if side.conceded else 'back in'} the game.")
    table.state = table.state.with_side(side)


def remove_side(table: Table[E], command: RemoveSide) -> None:
    side = table.state.side(command.side)
    if table.state.step != SETUP:
        raise Gone("A side cannot be removed once the game has begun. It can concede.")
    if len(table.state.sides) <= 2:
        raise Gone("A game needs at least two sides.")
    _take_out(table, table.state.without_side(side.id), f"{side.name} is removed, with its ships.")


def _take_out(table: Table[E], after: E, text: str) -> None:
    before, table.state = table.state, after
    log_correction(table, text)
    for sentence in ways_lost(before, after):
        log_correction(table, sentence, after.terms.victory_rule)


def add_seat(table: Table[E], command: AddSeat) -> None:
    battle, side = table.state, table.state.side(command.side)
    if len(battle.seats) >= MOST_SEATS:
        raise Malformed(f"A game has at most {MOST_SEATS} seats.")
    number = 1 + sum(seat.side == side.id for seat in battle.seats.values())
    seat = Seat(
        id=f"{side.id}-{number}", name=command.name or f"{side.name} {number}", side=side.id
    )
    table.state = battle.but(seats=battle.seats | {seat.id: seat})
    log_correction(table, f"A new seat for {side}: {seat.name}.")


def tag_objections(battle: BaseBattle, tag: str, unit_id: str = "") -> Iterator[str]:
    for other in battle.units.values():
        if other.id != unit_id and not other.hidden and other.tag.casefold() == tag.casefold():
            yield f"{other} already has the tag {other.tag}."


def seat_for(table: Table[E], command: AddUnit) -> Seat:
    """The new unit's seat, if there is room for it and its tag is free."""
    if len(table.state.units) >= MOST_UNITS:
        raise Malformed(f"A game has at most {MOST_UNITS} units.")
    seat = find(table.state.seats, command.seat, "seat")
    table.heed(tag_objections(table.state, command.tag))
    return seat


def add_to_game(table: Table[E], unit: BaseUnit) -> None:
    table.state = table.state.with_unit(unit)
    how = "is added to" if table.state.step == SETUP else "arrives to reinforce"
    log_correction(table, f"{unit} {how} {table.state.sides[unit.side]}.")


def remove_unit(table: Table[E], command: RemoveUnit) -> None:
    unit = table.state.unit(command.unit)
    _take_out(table, table.state.without_unit(unit.id), f"{unit} is removed from the game.")
