"""How a round goes on by itself (terra.round), and the End Phase."""

from typing import Literal

from app.engine.battle import plotting, victory
from app.engine.battle.base import Activity
from app.engine.core.commands import Command
from app.engine.core.position import SETUP
from app.engine.core.words import counted, listed
from app.rulesets.sword_of_terra.combat import attacks
from app.rulesets.sword_of_terra.combat.reach import targets_in_reach
from app.rulesets.sword_of_terra.movement.moving import mobility_objections
from app.rulesets.sword_of_terra.ordnance import salvos
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable, change
from app.rulesets.sword_of_terra.state.units import LAPSES, Pending, Unit, Used
from app.rulesets.sword_of_terra.turn.activation import whose_turn

FOLLOWING = {"move": "salvos", "salvos": "attack", "attack": "strikes"}


class NextStep(Command):
    type: Literal["next_step"] = "next_step"


class EndPhase(Command):
    type: Literal["end_phase"] = "end_phase"


class NewRound(Command):
    type: Literal["new_round"] = "new_round"


def next_step(battle: Battle) -> Command | None:
    match battle.step:
        case "move" | "attack":
            return None if battle.turn else NextStep()
        case "salvos":
            flying = salvos.yet_to_move(battle)
            return salvos.MoveSalvo(salvo=flying[0].id) if flying else NextStep()
        case "strikes":
            arrived = [salvo for salvo in battle.salvos.values() if salvo.arrived]
            return salvos.Strike(salvo=arrived[0].id) if arrived else EndPhase()
        case "end":
            return NewRound()
    return None


def go_on(table: BattleTable, command: NextStep) -> None:
    table.state = table.state.at_step(FOLLOWING[table.state.step])


def end_phase(table: BattleTable, command: EndPhase) -> None:
    table.state = table.state.at_step("end")
    for unit in table.state.units.values():
        if unit.pending != Pending():
            change(table, unit.id, pending=Pending())
        if unit.destroyed and unit.fate == "in_play":
            _remove_wreck(table, unit)
        elif unit.captor:
            seat = table.state.seats[unit.captor]
            prize = change(table, unit.id, side=seat.side, seat=seat.id, captor=None, squadron="")
            table.say(
                "prize", f"{prize} now sails for {table.state.sides[seat.side]}.", "terra.prize"
            )
    victory.check_victory(table)


def _remove_wreck(table: BattleTable, unit: Unit) -> None:
    change(table, unit.id, fate="wrecked", captor=None, marines=0, objectives=())
    marines = "its prize crew" if unit.captor else counted(unit.marines, "marine")
    aboard = [marines] * bool(unit.marines) + list(unit.objectives)
    detail = f"Lost with it: {listed(aboard)}." if aboard else ""
    text = f"Take the wreck of {unit} off the table."
    table.say("wreck", text, "terra.victory", "terra.simultaneous", detail=detail)


def new_round(table: BattleTable, command: NewRound) -> None:
    table.state = table.state.at_step("initiative").but(round=table.state.round + 1, order=())
    table.say("round", f"Round {table.state.round} begins.", "terra.round")
    for unit in table.state.units.values():
        if unit.this_round or unit.next_round or unit.has_attacked:
            change(table, unit.id, this_round=unit.next_round, next_round=(), used=Used())
        if unit.next_round and table.state.afloat(unit):
            lapses = listed(LAPSES[lapse] for lapse in unit.next_round)
            table.say("lapse", f"{unit} this round: {lapses}.", "terra.effect")


def settle(table: BattleTable) -> None:
    """Work out what follows from the position, and store it, so that a view needs no rules."""
    salvos.remove_aimless_salvos(table)
    plotting.follow_the_setting(table)
    victory.keep_score(table)
    battle = table.state
    if battle.step == SETUP or battle.result:
        return
    units = {}
    for key, unit in battle.units.items():
        activity = _activity(battle, unit)
        units[key] = unit if activity == unit.activity else unit.but(activity=activity)
    # A side that missed the initiative, and has since been reinforced, acts first.
    acting = dict.fromkeys(unit.side for unit in units.values() if unit.activity == "waiting")
    order = (*(side for side in acting if side not in battle.order), *battle.order)
    battle = table.state.but(units=units, order=order)
    table.state = battle.but(turn=whose_turn(battle))


def _activity(battle: Battle, unit: Unit) -> Activity:
    if unit.activity == "done":
        return "done"
    if unit.hidden or not battle.takes_part(unit):
        return "idle"
    if battle.step == "move":
        return "idle" if any(mobility_objections(unit)) else "waiting"
    if battle.step == "attack" and attacks.may_attack(unit) and any(targets_in_reach(battle, unit)):
        return "waiting"
    return "done" if battle.step == "attack" and unit.has_attacked else "idle"
