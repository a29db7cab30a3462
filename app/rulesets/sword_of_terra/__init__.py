"""Sword of Terra, by Scott Boehmer. There is a file for each chapter of the rules."""

from app.engine.actions.table import Rule
from app.engine.battle import exits
from app.engine.battle import setup as base_setup
from app.engine.battle.common_rules import common_rules, common_steps
from app.engine.battle.corrections import ActAgain
from app.engine.battle.initiative import RollInitiative, SetOrder
from app.engine.battle.just_sheets import EndTurn
from app.engine.battle.plotting import FinishPlacing, finish_placing
from app.engine.battle.steps import NextStep
from app.engine.battle.terrain import MeetTerrain
from app.engine.battle.turns import Done
from app.engine.ruleset import RuleSet, by_type
from app.engine.shipyard.json_format import built_in
from app.rulesets.sword_of_terra import authority, quick_fight, secrecy, view
from app.rulesets.sword_of_terra.boarding import assault, parties, transfers
from app.rulesets.sword_of_terra.captain import CAPTAINS
from app.rulesets.sword_of_terra.combat import fire, results
from app.rulesets.sword_of_terra.movement import meeting, moving
from app.rulesets.sword_of_terra.ordnance import salvos
from app.rulesets.sword_of_terra.panels import PANELS
from app.rulesets.sword_of_terra.referee import (
    corrections,
    part_corrections,
    salvo_corrections,
    setup,
)
from app.rulesets.sword_of_terra.reference import REFERENCE
from app.rulesets.sword_of_terra.report_stats import REPORT_STATS
from app.rulesets.sword_of_terra.shipyard import arrivals
from app.rulesets.sword_of_terra.shipyard.documents import SHIPYARD
from app.rulesets.sword_of_terra.shipyard.refit import REFIT
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.settings import SETTINGS
from app.rulesets.sword_of_terra.turn import (
    activation,
    done,
    end_phase,
    initiative,
    rounds,
    sheet_tools,
)
from app.rulesets.sword_of_terra.turn.steps import ROUND, EndPhase, NewRound

SWORD_OF_TERRA = RuleSet[Battle](
    id="sword-of-terra",
    name="Sword of Terra",
    credit="Sword of Terra is by Scott Boehmer.",
    preface="Distances are in inches.",
    state=Battle,
    phases=ROUND.phases,
    rules=by_type(
        *common_rules(),
        *arrivals.RULES,
        Rule(base_setup.Start, setup.start),
        Rule(RollInitiative, initiative.roll_initiative),
        Rule(moving.Move, moving.move),
        Rule(MeetTerrain, meeting.meet_terrain),
        Rule(moving.Leave, moving.leave),
        Rule(moving.Surrender, moving.surrender),
        Rule(fire.Fire, fire.fire),
        Rule(results.Damage, results.give_result),
        Rule(salvos.Launch, salvos.launch),
        Rule(parties.Board, assault.board),
        Rule(transfers.SendMarines, transfers.send_marines),
        Rule(Done, done.done),
        Rule(EndTurn, ROUND.end_turn),
        Rule(sheet_tools.SalvoStrike, sheet_tools.salvo_strike),
        Rule(sheet_tools.RollEffects, sheet_tools.roll_effects),
        Rule(SetOrder, initiative.set_order),
        Rule(base_setup.ChangeSettings, setup.change_settings),
        Rule(setup.CorrectSide, setup.correct_side),
        Rule(setup.AddUnit, setup.add_unit),
        Rule(base_setup.SetRound, setup.set_round),
        Rule(corrections.CorrectUnit, corrections.correct_unit),
        Rule(part_corrections.CorrectWeapon, part_corrections.correct_weapon),
        Rule(part_corrections.CorrectSystem, part_corrections.correct_system),
        Rule(salvo_corrections.CorrectSalvo, salvo_corrections.correct_salvo),
        Rule(ActAgain, corrections.act_again),
    ),
    automatic=by_type(
        *common_steps(),
        Rule(NextStep, rounds.go_on),
        Rule(FinishPlacing, finish_placing),
        Rule(salvos.MoveSalvo, salvos.move_salvo),
        Rule(salvos.Strike, salvos.strike),
        Rule(EndPhase, rounds.go_on),
        Rule(NewRound, rounds.new_round),
        *quick_fight.RULES,
    ),
    next_step=quick_fight.next_step,
    owed_rolls=exits.unasked,
    settle=rounds.settle,
    wind_up=end_phase.wind_up,
    verdict=quick_fight.verdict,
    give_back_turn=activation.give_back_turn,
    closed_log=secrecy.CLOSED_LOG,
    opening=setup.opening,
    settings=SETTINGS,
    seat_may=authority.seat_may,
    offers=ROUND.offers,
    actions=ROUND.actions,
    view=view.see_battle,
    panels=PANELS,
    shipyard=SHIPYARD,
    refit=REFIT,
    scenarios=built_in(SHIPYARD),
    reference=REFERENCE,
    report_stats=REPORT_STATS,
    captains=CAPTAINS,
)
