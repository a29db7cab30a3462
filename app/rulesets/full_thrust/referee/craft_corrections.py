"""The referee's corrections to a group, a salvo or a party on its way."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.battle.corrections import differences
from app.engine.battle.setup import SetFields, log_correction
from app.engine.core.input_types import NUMBER, Count, Id, Name, Tag
from app.engine.core.position import find
from app.engine.core.refusals import Gone, Malformed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.craft.role import LIGHT_CRAFT_IN_A_GROUP
from app.rulesets.full_thrust.referee.corrections import report
from app.rulesets.full_thrust.state.battle import BattleTable, put
from app.rulesets.full_thrust.state.craft import BoardingParty, Salvo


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


class CorrectSalvo(SetFields):
    """Sends a salvo, or a party that crosses on its own, to another ship; or removes it."""

    type: Literal["correct_salvo"] = "correct_salvo"
    salvo: Id
    target: Id | None = None
    remove: bool = False


def correct_group(table: BattleTable, command: CorrectGroup) -> None:
    battle, group = table.state, table.state.group(command.unit)
    changes = differences(command, group, may_be_none=("target",))
    new = group.but(**changes)
    if new.craft > new.type.size:
        raise Malformed(f"{group} has only {new.type.size} craft when whole.")
    if new.target == group.id:
        raise Gone(f"{group} cannot be its own target.")
    if new.target and new.target not in battle.groups:
        battle.unit(new.target)
    if group.flying and not new.flying:
        carrier = battle.units.get(new.carrier)
        if not carrier or carrier.destroyed or carrier.side != group.side:
            raise Gone(f"{group} has lost its carrier. Another must be ordered to recover it.")
        people.land(table, carrier.id, new.aboard, carrier.id)
        new = new.but(aboard=())
    if new.flying and not group.flying and (carrier := battle.units.get(group.carrier)):
        new = new.but(place=carrier.place, trail=())
    new = new if new.flying else new.but(target=None, place=None)
    put(table, new)
    report(table, str(new), group, changes)
    people.thin_out(table, new, new.craft, " with their shuttles", "board.shuttle")


def correct_salvo(table: BattleTable, command: CorrectSalvo) -> None:
    battle = table.state
    flying: dict[str, Salvo | BoardingParty] = {**battle.salvos, **battle.parties}
    salvo = find(flying, command.salvo, "salvo")
    if command.remove:
        log_correction(table, f"The referee removes the {salvo}.")
        people.thin_out(table, salvo, 0, "", "board.limits")
        table.state = table.state.without_piece(salvo)
    elif changes := differences(command, salvo):
        put(table, salvo.but(target=battle.unit(str(command.target)).id))
        report(table, f"the {salvo}", salvo, changes)
