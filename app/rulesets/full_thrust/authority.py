"""What a seat may command."""

from app.engine.battle.initiative import RollInitiative
from app.engine.battle.just_sheets import Marks, is_own_damage, is_own_mark
from app.engine.battle.results import BaseDamage, is_own_attack
from app.engine.battle.setup import Correction
from app.engine.battle.turns import Done, UnitCommand
from app.engine.battle.victory import Concede
from app.engine.core.commands import Command
from app.engine.core.input_types import quoted
from app.engine.core.refusals import Gone
from app.rulesets.full_thrust.ordnance.salvos import Launch
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.turn.activation import Plan
from app.rulesets.full_thrust.turn.salvo_strike import SalvoStrike
from app.rulesets.full_thrust.turn.sheet_tools import RevealOrders

MARKS: Marks = {
    "correct_unit": {
        *("hull_left", "armour_left", "speed", "course", "drift", "crew_lost", "crew_sent"),
        *("fate", "left_by", "hulk", "captor", "objectives", "shrouded", "rolled", "jumping"),
    },
    "correct_armour": {"layer", "left", "healing", "dead"},
    "correct_system": {
        *("system", "hits", "lasting", "turns_left"),
        *("spent", "shots_used", "loads", "recharging"),
    },
    "correct_people": {"side", "trade", "count"},
    "correct_group": {
        "craft",
        "endurance",
        "flying",
        "torpedoes_spent",
        "ready_in",
        "armed_as",
        "escorting",
    },
    "correct_salvo": {"remove", "strength"},
    "threshold": {"extra_rows"},
    "skip_checks": set(),
}


def seat_may(battle: Battle, seat: str, command: Command) -> bool:
    """A seat acts for its own ships and groups, and for its side where it is the only seat."""
    if isinstance(command, Correction):
        return is_own_mark(battle, seat, command, MARKS)
    if isinstance(command, SalvoStrike):
        if command.target:
            _check_known(battle, battle.seats[seat].side, command.target)
        salvos = map(battle.salvos.get, command.salvos)
        return all(salvo is None or salvo.seat == seat for salvo in salvos)
    if isinstance(command, BaseDamage) and is_own_damage(battle, seat, command):
        if command.unit and command.unit not in battle.salvos:
            _check_known(battle, battle.seats[seat].side, command.unit)
        return True
    if isinstance(command, BaseDamage):
        if not is_own_attack(battle, seat, command):
            return False
        if command.target:
            _check_known(battle, battle.seats[seat].side, command.target)
        return True
    if isinstance(command, Plan) and command.rest and not seat_may(battle, seat, command.rest):
        return False
    if isinstance(command, (UnitCommand, Done)) and command.unit:
        actor = battle.units.get(command.unit) or battle.groups.get(command.unit)
        if actor is None or actor.seat != seat:
            return False
        if _is_idle_launch(battle, command):
            return False
        for named in map(vars(command).get, ("target", "source", "ram")):
            if named is not None:
                _check_known(battle, actor.side, named)
        source = battle.units.get(vars(command).get("source") or "")
        return source is None or battle.seat_aboard(source, actor.side) == seat
    if isinstance(command, Done) and command.seat:
        return command.seat == seat
    if isinstance(command, Done | Concede):
        return [each.id for each in battle.seats.values() if each.side == command.side] == [seat]
    return isinstance(command, RollInitiative | RevealOrders)


def _is_idle_launch(battle: Battle, command: Command) -> bool:
    """A seat knows its own orders, so it is offered no launch that one of them rules out."""
    if not (isinstance(command, Launch) and command.if_able):
        return False
    return command.unit in battle.units and battle.means_not_to_launch(battle.units[command.unit])


def _check_known(battle: Battle, side: str, target: str) -> None:
    """What is unseen is refused at the same point, in the same words, as what is not there."""
    ship, group = battle.units.get(target), battle.groups.get(target)
    if target not in battle.salvos and not (
        (ship and not ship.hidden_from(side)) or (group and (group.flying or group.side == side))
    ):
        raise Gone(f"There is no such target as {quoted(target)}.")
