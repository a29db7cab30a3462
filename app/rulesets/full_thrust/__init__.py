"""Full Thrust, by Jon Tuffley, with Oerjan Ohlson's boarding. Each chapter has its file."""

from app.engine.actions.table import Rule
from app.engine.battle import setup as base_setup
from app.engine.battle.common_rules import common_rules, common_steps
from app.engine.battle.corrections import ActAgain
from app.engine.battle.initiative import RollInitiative, SetOrder
from app.engine.battle.just_sheets import EndTurn
from app.engine.battle.plotting import FinishPlacing, finish_placing
from app.engine.battle.steps import NextStep
from app.engine.battle.terrain import MeetTerrain
from app.engine.battle.turns import Done
from app.engine.core.reference import articles
from app.engine.ruleset import RuleSet, by_type
from app.engine.shipyard.json_format import built_in
from app.rulesets.full_thrust import authority, panels, quick_fight, secrecy, view
from app.rulesets.full_thrust.boarding import capture, crossing, fight, teleporters
from app.rulesets.full_thrust.captain import CAPTAINS
from app.rulesets.full_thrust.combat import (
    damage,
    disruption,
    fire,
    point_defence,
    repairs,
    results,
    strikes,
    system_losses,
    weapon_settings,
)
from app.rulesets.full_thrust.craft import (
    escorts,
    fighters,
    flying,
    hangars,
    interception,
    missile_fighters,
)
from app.rulesets.full_thrust.movement import collisions, entries, jumps, moving, orders, ramming
from app.rulesets.full_thrust.ordnance import bursts, homing, salvos
from app.rulesets.full_thrust.referee import (
    armour_corrections,
    corrections,
    craft_corrections,
    people_corrections,
    setup,
    system_corrections,
    terrain_rulings,
    under_way,
)
from app.rulesets.full_thrust.report_stats import REPORT_STATS
from app.rulesets.full_thrust.shipyard import arrivals
from app.rulesets.full_thrust.shipyard.catalogue import DATA
from app.rulesets.full_thrust.shipyard.documents import SHIPYARD
from app.rulesets.full_thrust.shipyard.refit import REFIT
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.settings import SETTINGS
from app.rulesets.full_thrust.turn import activation, done, rounds, salvo_strike, sheet_tools
from app.rulesets.full_thrust.turn.steps import ROUND, NewTurn

FULL_THRUST = RuleSet[Battle](
    id="full-thrust",
    name="Full Thrust",
    credit=(
        "Full Thrust is by Jon Tuffley, and is Ground Zero Games’ trademark. "
        "Its boarding rules here are Oerjan Ohlson’s."
    ),
    preface=(
        "This is the game of the Fleet Books. Rules marked published have been checked against "
        "passages of those books. The second-hand ones come from the fan-made Project Continuum "
        "and from players’ accounts. Where your book differs, trust it, and overrule. Distances "
        "are in MU, usually inches, and dice are d6 unless a rule says otherwise."
    ),
    state=Battle,
    phases=ROUND.phases,
    rules=by_type(
        *common_rules(),
        *arrivals.RULES,
        Rule(base_setup.Start, setup.start),
        done.with_the_rest(orders.GiveOrder, orders.give_order),
        Rule(orders.Look, orders.look),
        Rule(RollInitiative, rounds.roll_initiative),
        Rule(salvos.Launch, salvos.launch),
        Rule(moving.Leave, moving.leave),
        Rule(MeetTerrain, collisions.meet_terrain),
        Rule(moving.Surrender, moving.surrender),
        done.with_the_rest(flying.Fly, flying.fly),
        done.with_the_rest(escorts.Escort, escorts.escort),
        done.with_the_rest(missile_fighters.LaunchMissiles, missile_fighters.launch_missiles),
        Rule(hangars.Deploy, hangars.deploy),
        done.with_the_rest(fighters.Engage, fighters.engage),
        Rule(crossing.Cross, crossing.cross),
        Rule(point_defence.Assign, point_defence.assign),
        Rule(fire.Fire, fire.fire),
        Rule(results.Damage, results.give_result),
        Rule(teleporters.Teleport, teleporters.teleport),
        Rule(fight.Fight, fight.fight),
        done.with_the_rest(repairs.Repair, repairs.repair),
        Rule(Done, done.done),
        Rule(EndTurn, ROUND.end_turn),
        Rule(sheet_tools.RevealOrders, sheet_tools.reveal_orders),
        Rule(salvo_strike.SalvoStrike, salvo_strike.salvo_strike),
        Rule(sheet_tools.SendBoarders, sheet_tools.send_boarders),
        Rule(SetOrder, rounds.set_order),
        Rule(base_setup.ChangeSettings, setup.change_settings),
        Rule(setup.AddUnit, setup.add_unit),
        Rule(under_way.SetCourse, under_way.set_course),
        Rule(weapon_settings.SetWeapons, weapon_settings.set_weapons),
        Rule(base_setup.RemoveUnit, setup.remove_unit),
        Rule(base_setup.SetRound, setup.set_round),
        Rule(setup.CorrectSide, setup.correct_side),
        Rule(corrections.CorrectUnit, corrections.correct_unit),
        Rule(armour_corrections.CorrectArmour, armour_corrections.correct_armour),
        Rule(system_corrections.CorrectSystem, system_corrections.correct_system),
        Rule(people_corrections.CorrectPeople, people_corrections.correct_people),
        Rule(corrections.CheckThresholds, corrections.check_thresholds),
        Rule(terrain_rulings.OverruleTerrain, terrain_rulings.overrule_terrain),
        Rule(ActAgain, corrections.act_again),
        Rule(craft_corrections.CorrectGroup, craft_corrections.correct_group),
        Rule(craft_corrections.CorrectSalvo, craft_corrections.correct_salvo),
    ),
    automatic=by_type(
        *common_steps(),
        Rule(NextStep, rounds.go_on),
        Rule(FinishPlacing, finish_placing),
        Rule(hangars.LaunchGroups, hangars.launch_groups),
        Rule(hangars.Recover, hangars.recover),
        Rule(ramming.Ram, ramming.ram),
        Rule(jumps.Jump, jumps.jump),
        Rule(collisions.RunHazards, collisions.run_hazards),
        Rule(entries.Emerge, entries.emerge),
        Rule(entries.Scatter, entries.scatter),
        Rule(homing.Seek, homing.seek),
        Rule(bursts.MeasureBurst, bursts.measure_burst),
        Rule(bursts.Detonate, bursts.detonate),
        Rule(fighters.Dogfight, fighters.dogfight),
        Rule(interception.Intercept, interception.intercept),
        Rule(point_defence.Defend, point_defence.defend),
        Rule(point_defence.ShootAt, point_defence.shoot_at),
        Rule(strikes.Arrive, strikes.arrive),
        Rule(system_losses.RollForCore, system_losses.roll_for_core),
        Rule(weapon_settings.AskSettings, weapon_settings.ask_settings),
        Rule(disruption.Disrupt, disruption.disrupt),
        Rule(damage.Reckon, damage.reckon),
        Rule(capture.Capture, capture.capture),
        Rule(repairs.Upkeep, repairs.upkeep),
        Rule(NewTurn, rounds.new_turn),
        *quick_fight.RULES,
    ),
    next_step=quick_fight.next_step,
    owed_rolls=rounds.owed,
    settle=rounds.settle,
    wind_up=rounds.wind_up,
    verdict=quick_fight.verdict,
    give_back_turn=activation.give_back_turn,
    closed_log=secrecy.CLOSED_LOG,
    opening=setup.opening,
    settings=SETTINGS,
    seat_may=authority.seat_may,
    offers=ROUND.offers,
    actions=ROUND.actions,
    view=view.see_battle,
    panels=panels.PANELS,
    shipyard=SHIPYARD,
    refit=REFIT,
    scenarios=built_in(SHIPYARD),
    reference=articles(DATA.toml("reference")),
    report_stats=REPORT_STATS,
    captains=CAPTAINS,
)
