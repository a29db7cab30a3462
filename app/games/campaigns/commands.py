"""Changing a campaign: the referee's own commands, and the way in for every command."""

import re
import secrets
from itertools import count
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter, ValidationError

from app.engine.battle.setup import MOST_SIDES
from app.engine.core.input_types import Id, Name, complaint, quoted
from app.engine.core.model import Frozen
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.games.campaigns import keeping, refit_commands
from app.games.campaigns.choices import Choices, picked
from app.games.campaigns.records import KEYS_KEPT, Campaign, Rules, SeatName, Side
from app.games.campaigns.refit_commands import ForSide, RefitCommand
from app.games.campaigns.roles import Role
from app.games.campaigns.ships import new_ships
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage import games


class Settings(Frozen):
    """Only what is given changes."""

    type: Literal["settings"]
    name: Name | None = None
    rules: Rules = Rules()


class AddSide(Frozen):
    type: Literal["add_side"]
    name: Name
    fleet: Id


class RemoveSide(Frozen):
    type: Literal["remove_side"]
    side: Id


class CallOff(Frozen):
    """The game goes to the bin, and its sides are back at their refits."""

    type: Literal["call_off"]
    game: Id


Command = Annotated[
    RefitCommand | Settings | AddSide | RemoveSide | CallOff, Field(discriminator="type")
]
_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


def read(written: JsonValue) -> Command:
    if not isinstance(written, dict) or not isinstance(written.get("type"), str):
        raise Malformed("A command is an object with a type.")
    try:
        return _COMMAND.validate_python(written)
    except ValidationError as error:
        if error.errors()[0]["type"] == "union_tag_invalid":
            raise Malformed(f"A campaign has no command {quoted(written['type'])}.") from None
        raise Malformed(complaint(error)) from None


def _add_side(campaign: Campaign, command: AddSide, choices: Choices) -> Campaign:
    if len(campaign.sides) >= MOST_SIDES:
        raise Malformed(f"A campaign has at most {MOST_SIDES} sides.")
    if command.name.casefold() in (side.name.casefold() for side in campaign.sides):
        raise Malformed(f"There is a side called {quoted(command.name)} already.")
    fleet = picked(choices.fleets(), command.fleet, "fleet")
    colours = {side.colour for side in campaign.sides}
    colour = next(n for n in count() if n not in colours)
    taken = {key for side in campaign.sides for key in (side.id, *(s.id for s in side.seats))}
    word = "_".join(re.findall("[a-z]+", command.name.lower().removeprefix("the "))) or "fleet"
    side_id = next(key for n in count() if (key := word + "_" * n) not in taken)
    listed = (ship.but(tag="") for ship in fleet.ships)
    ships = new_ships(RULESETS[campaign.ruleset], side_id, listed, secrets.token_hex(4))
    seats = (SeatName(id=side_id, name=command.name),)
    return campaign.with_side(
        Side(id=side_id, name=command.name, colour=colour, seats=seats, ships=ships)
    )


def _remove_side(campaign: Campaign, command: RemoveSide) -> Campaign:
    side = find(campaign.by_id, command.side, "side")
    if campaign.latest(side.id):
        raise Gone(f"{side.name} has been in a battle, so it stays in the standings.")
    return campaign.but(sides=tuple(each for each in campaign.sides if each.id != side.id))


def can_call_off(campaign: Campaign, number: int) -> bool:
    sides = campaign.battles[number - 1].sides
    return number > 1 and all(campaign.fighting(side) == number for side in sides)


def _call_off(campaign: Campaign, command: CallOff) -> Campaign:
    if not (number := campaign.number_of(command.game)):
        raise Gone("That game is not a battle of this campaign now.")
    if not can_call_off(campaign, number):
        raise Gone(
            "A battle cannot be called off once it is over, if it is the first, "
            "or if one of its sides has gone on to another."
        )
    for entry in campaign.battles[number - 1].entries:
        campaign = campaign.with_side(campaign.by_id[entry.side].but(refit=entry.refit))
    return campaign.but(battles=campaign.battles[: number - 1] + campaign.battles[number:])


def _changed(campaign: Campaign, command: Command, choices: Choices) -> Campaign:
    match command:
        case Settings():
            rules = campaign.rules.but(**command.rules.model_dump(exclude_unset=True))
            return campaign.but(name=command.name or campaign.name, rules=rules)
        case AddSide():
            return _add_side(campaign, command, choices)
        case RemoveSide():
            return _remove_side(campaign, command)
        case CallOff():
            return _call_off(campaign, command)
    return refit_commands.carry_out(campaign, command, choices)


def check_authority(role: Role, command: Command) -> None:
    if isinstance(command, ForSide):
        refit_commands.check_authority(role, command)
    else:
        role.require_referee("change the campaign itself")


def carry_out(
    store: GameStore,
    campaign: Campaign,
    stored: Campaign | None,
    sender: tuple[Role, str],
    key: str,
    command: Command,
) -> Campaign:
    """Unless its key has been seen. The sender is a role, and a browser for its shipyard."""
    role, browser = sender
    check_authority(role, command)
    if (key := f"{role.name}/{key}") in campaign.keys:
        return campaign
    changed = _changed(campaign, command, Choices(store, campaign, browser))
    changed = changed.but(keys=(*campaign.keys, key)[-KEYS_KEPT:])
    if isinstance(command, CallOff):
        keeping.before_deleting(store, command.game)
        with store.access.changing(command.game) as (db, _):
            games.change_game(db, command.game, place="bin")
            return keeping.write(db, changed, stored)
    if stored:
        return keeping.save(store, changed, stored)
    with store.access.changing(campaign.battles[0].game or "") as (db, _):
        return keeping.write(db, changed, None)
