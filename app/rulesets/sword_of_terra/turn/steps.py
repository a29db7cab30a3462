"""The steps of a round (terra.round), in order."""

from typing import Literal

from app.engine.battle import zones
from app.engine.battle.initiative import ROLL_INITIATIVE
from app.engine.battle.rounds import Round
from app.engine.battle.standing_orders import initiative_is_left
from app.engine.battle.steps import Actors, DoneWords, JustSheets, Phase, Step
from app.engine.battle.terrain import drift
from app.engine.core.commands import Command
from app.rulesets.sword_of_terra.boarding import transfers
from app.rulesets.sword_of_terra.combat import attacks
from app.rulesets.sword_of_terra.combat.reach import TargetIndex, targets_in_reach
from app.rulesets.sword_of_terra.movement.moving import mobility_objections
from app.rulesets.sword_of_terra.offers.attacking import attack_actions
from app.rulesets.sword_of_terra.offers.moving import move_actions, surrender
from app.rulesets.sword_of_terra.ordnance import salvos
from app.rulesets.sword_of_terra.state.battle import Battle, BattleTable
from app.rulesets.sword_of_terra.state.units import Unit
from app.rulesets.sword_of_terra.turn import end_phase, sheet_tools
from app.rulesets.sword_of_terra.turn.activation import done_objections, whose_turn

INITIATIVE = Phase("initiative", "Initiative")
MOVEMENT = Phase("movement", "Movement")
ATTACK = Phase("attack", "Attack")
END = Phase("end", "End")


class EndPhase(Command):
    type: Literal["end_phase"] = "end_phase"


class NewRound(Command):
    type: Literal["new_round"] = "new_round"


def _takes_part(index: TargetIndex, unit: Unit) -> bool:
    return index.battle.takes_part(unit)


def _can_move(index: TargetIndex, unit: Unit) -> bool:
    return index.battle.takes_part(unit) and not any(mobility_objections(unit))


def _can_attack(index: TargetIndex, unit: Unit) -> bool:
    able = index.battle.takes_part(unit) and attacks.may_attack(unit)
    friends = transfers.friends_of(index.battle, unit) if unit.place else ()
    return able and (any(targets_in_reach(index, unit)) or any(friends))


def _while_others_act(battle: Battle, unit: Unit) -> bool:
    """terra.hidden: a hidden unit does not keep a phase open."""
    return battle.turn is not None and battle.takes_part(unit)


def _rolls_initiative(battle: Battle) -> bool:
    """Only while some unit can move, or round would follow round with nobody to stop them."""
    able = (u for u in battle.units.values() if battle.takes_part(u) and not u.hidden)
    return initiative_is_left(battle) and any(not any(mobility_objections(u)) for u in able)


def _drift(table: BattleTable) -> None:
    drift(table, [unit for unit in table.state.units.values() if table.state.takes_part(unit)])


def _open_the_sheets(table: BattleTable) -> None:
    _drift(table)
    sheet_tools.count_moves(table)


STEPS: list[Step[Battle, TargetIndex]] = [
    Step("initiative", INITIATIVE, ended_by=ROLL_INITIATIVE, ends_itself=_rolls_initiative),
    Step(
        "move",
        MOVEMENT,
        actors=(Actors(Unit, _can_move, move_actions, _while_others_act, _takes_part),),
        whose_turn=whose_turn,
        done_objections=done_objections,
        done=DoneWords("has moved", "all moved"),
        on_entering=_drift,
    ),
    Step("salvos", MOVEMENT, automatic=salvos.moves_due),
    Step(
        "attack",
        ATTACK,
        actors=(Actors(Unit, _can_attack, attack_actions, _while_others_act, _takes_part),),
        whose_turn=whose_turn,
        done_objections=done_objections,
        done=DoneWords("is done", "all done"),
    ),
    Step("strikes", ATTACK, automatic=salvos.strikes_due, ends_with=EndPhase()),
    Step(
        "end",
        END,
        on_entering=end_phase.clear_up,
        automatic=zones.unjudged,
        on_sheets=True,
        ends_with=NewRound(),
    ),
]

ROUND = Round[Battle, Unit, TargetIndex](
    STEPS,
    actors=lambda battle: battle.actors,
    index=TargetIndex,
    unprompted=surrender,
    sheets=JustSheets("terra.sheets", sheet_tools.offers, _open_the_sheets, sheet_tools.burn_out),
)
