"""One boarding action from just the numbers, as a position of the game whose rules it follows."""

from typing import Annotated

from pydantic import Field

from app.engine.battle.base import BaseBattle
from app.engine.core.input_types import NUMBER
from app.engine.core.position import DiceMode
from app.engine.core.refusals import Malformed
from app.engine.ruleset import RuleSet
from app.engine.shipyard.staging import Scenario
from app.lab.questions import MOST_A_SIDE, RULES_NAMES, Few, MissionRules, Rules, Some
from app.rulesets import RULESETS
from app.rulesets.full_thrust import FULL_THRUST
from app.rulesets.full_thrust import quick_fight as aboard
from app.rulesets.full_thrust.state.settings import Settings
from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from app.rulesets.sword_of_terra import quick_fight as alongside


class QuickFight(MissionRules):
    rules: Rules
    attackers: Some
    defenders: Few
    dice: DiceMode = "real"
    hull_points: Annotated[int, Field(ge=1, le=MOST_A_SIDE), NUMBER] = 8
    threshold: Few = 3
    hull_lost: Few = 0
    systems: Few = 0
    attacking_crew: Few = 0
    defending_marines: Few = 0
    core_systems: bool = True
    morale: bool = False


def scenario(asked: QuickFight) -> tuple[RuleSet[BaseBattle], Scenario[BaseBattle]]:
    ruleset, position = _ohlson(asked) if asked.rules == "ohlson" else _boehmer(asked)
    name = f"{RULES_NAMES[asked.rules]}, {asked.attackers} against {asked.defenders}"
    summary = "One boarding action."
    return ruleset, Scenario("quick-fight", name, summary, 1, position.but(dice=asked.dice))


def _boehmer(asked: QuickFight) -> tuple[RuleSet[BaseBattle], BaseBattle]:
    if asked.hull_lost >= asked.hull_points:
        lost = f"{asked.hull_lost} of its {asked.hull_points}"
        raise Malformed(f"A ship that has lost {lost} Hull Points is destroyed.")
    hull = alongside.Hull(asked.hull_points, asked.threshold, asked.hull_lost)
    settings = asked.terra_settings.but(boarding="ratio" if asked.rules == "ratio" else "missions")
    position = alongside.position(asked.attackers, asked.defenders, hull, settings)
    return RULESETS[SWORD_OF_TERRA.id], position


def _ohlson(asked: QuickFight) -> tuple[RuleSet[BaseBattle], BaseBattle]:
    if not asked.defenders:
        raise Malformed("With no defenders there is no fight: any one BF takes an empty ship.")
    if (crew := asked.attacking_crew) > asked.attackers:
        raise Malformed(f"Of {asked.attackers} attackers, {crew} cannot be crew.")
    if (marines := asked.defending_marines) > asked.defenders:
        raise Malformed(f"Of {asked.defenders} defenders, {marines} cannot be marines.")
    attackers = aboard.Force(asked.attackers - crew, crew)
    defenders = aboard.Force(marines, asked.defenders - marines)
    settings = Settings(core_systems=asked.core_systems, morale=asked.morale)
    return RULESETS[FULL_THRUST.id], aboard.position(attackers, defenders, asked.systems, settings)
