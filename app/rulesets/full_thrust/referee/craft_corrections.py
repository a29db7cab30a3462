"""The referee's corrections to a group, a salvo or a party on its way."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.battle.corrections import differences
from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.input_types import NUMBER, Count, Id, Name, Tag
from app.engine.core.model import without
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.craft.role import LIGHT_CRAFT_IN_A_GROUP
from app.rulesets.full_thrust.referee.wording import report
from app.rulesets.full_thrust.state.battle import BattleTable, put
from app.rulesets.full_thrust.state.craft import BoardingParty, Salvo
from app.rulesets.full_thrust.systems.registry import Role


class CorrectGroup(SetFields):
    type: Literal["correct_group"] = "correct_group"
    unit: Id
    name: Name | None = None
    tag: Tag | None = None
    craft: Annotated[int, Field(ge=0, le=LIGHT_CRAFT_IN_A_GROUP), NUMBER] | None = None
    endurance: Count | None = None
    flying: bool | None = None
    torpedoes_spent: bool | None = None
    ready_in: Count | None = None
    target: Id | None = None
    """Blank for none."""
    escorting: Id | None = None
    """Likewise."""
    armed_as: Role | None = None


class CorrectSalvo(SetFields):
    """Sends a salvo, or a party that crosses on its own, to another ship, or removes it.

    It also puts right the strength of a bolt or of rockets, and what is in a burst.
    """

    type: Literal["correct_salvo"] = "correct_salvo"
    salvo: Id
    target: Id | None = None
    remove: bool = False
    strength: Annotated[int, Field(ge=1, le=9), NUMBER] | None = None
    caught: Id | None = None
    """A ship or group to put in its burst."""
    spared: Id | None = None
    """One to take out of it."""


def correct_group(table: BattleTable, command: CorrectGroup) -> None:
    battle, group = table.state, table.state.group(command.unit)
    changes = differences(command, group, may_be_none=("target", "escorting"))
    new = group.but(**changes)
    if new.craft > new.type.size:
        raise Malformed(f"{group} has only {new.type.size} craft when whole.")
    if new.target == group.id:
        raise Gone(f"{group} cannot be its own target.")
    if changes.get("target") and new.target not in battle.groups.keys() | battle.salvos:
        battle.unit(new.target or "")
    if changes.get("escorting") and not battle.escorted(new):
        raise Gone(f"{group} has to be in flight, and can escort only a friend that is in sight.")
    if new.armed_as and new.armed_as not in new.type.record.armed_as:
        raise Malformed(f"{group} cannot be armed as {new.role.name}.")
    if group.flying and not new.flying:
        carrier = battle.units.get(new.carrier)
        if not carrier or carrier.destroyed or carrier.side != group.side:
            raise Gone(f"{group} has lost its carrier. Another must be ordered to recover it.")
        people.land(table, carrier.id, new.aboard, carrier.id)
        new = new.but(aboard=())
    if new.flying and not group.flying and (carrier := battle.units.get(group.carrier)):
        new = new.but(place=carrier.place, trail=())
    new = new if new.flying else new.but(target=None, place=None, escorting=None, armed_as=None)
    put(table, new)
    report(table, str(new), group, changes)
    people.thin_out(table, new, new.craft, " with their shuttles", "board.shuttle")


def correct_salvo(table: BattleTable, command: CorrectSalvo) -> None:
    battle = table.state
    flying: dict[str, Salvo | BoardingParty] = {**battle.salvos, **battle.parties}
    salvo = find(flying, command.salvo, "salvo")
    if command.remove:
        log_correction(table, f"{table.giver} removes the {salvo}.")
        people.thin_out(table, salvo, 0, "", "board.limits")
        table.state = table.state.without_piece(salvo)
        return
    if command.caught or command.spared or command.strength:
        salvo = _correct_burst(table, salvo, command)
    if command.target and command.target != salvo.target:
        if isinstance(salvo, Salvo) and salvo.record.burst and not salvo.homes:
            raise Gone(f"The {salvo} bursts where it is, and has no target.")
        put(table, salvo.but(target=battle.unit(command.target).id))
        report(table, f"the {salvo}", salvo, {"target": command.target})


def _correct_burst(
    table: BattleTable, salvo: Salvo | BoardingParty, command: CorrectSalvo
) -> Salvo:
    if not isinstance(salvo, Salvo) or salvo.strength is None:
        raise Gone(f"The {salvo} has neither a strength nor a burst to correct.")
    strength = salvo.left or 0
    if command.strength and command.strength != strength:
        log_correction(table, f"The referee gives the {salvo} a strength of {command.strength}.")
        more, strength = command.strength - strength, command.strength
        dice = salvo.caught and {key: max(0, n + more) for key, n in salvo.caught.items()}
        fired_at = salvo.missiles is not None
        salvo = salvo.but(missiles=strength) if fired_at else salvo.but(strength=strength)
        salvo = salvo.but(caught=dice)
    for key, inside in ((command.caught, True), (command.spared, False)):
        if key is None:
            continue
        piece = table.state.groups.get(key) or table.state.unit(key)
        if salvo.caught is None:
            raise Gone(f"The {salvo} has no burst that has been measured.")
        if inside != (key in salvo.caught):
            caught = salvo.caught | {key: strength} if inside else without(salvo.caught, key)
            salvo, where = salvo.but(caught=caught), "puts {} in" if inside else "takes {} out of"
            log_correction(table, f"The referee {where.format(piece)} the burst of the {salvo}.")
    put(table, salvo)
    return salvo
