"""Full Thrust, by Jon Tuffley, with Oerjan Ohlson's boarding. Each chapter has its file."""

from app.engine.battle import plotting
from app.engine.battle import setup as base_setup
from app.engine.battle.initiative import RollInitiative, SetOrder
from app.engine.battle.turns import Done
from app.engine.core.reference import articles
from app.engine.ruleset import RuleSet
from app.engine.shipyard.json_format import built_in
from app.rulesets.full_thrust import authority, offers, panels, quick_fight, secrecy, view
from app.rulesets.full_thrust.boarding import capture, crossing, fight, teleporters
from app.rulesets.full_thrust.combat import damage, fire, point_defence, repairs, strikes
from app.rulesets.full_thrust.craft import fighters, hangars
from app.rulesets.full_thrust.movement import moving, orders
from app.rulesets.full_thrust.odds import live
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.referee import corrections, craft_corrections, setup
from app.rulesets.full_thrust.report_stats import REPORT_STATS
from app.rulesets.full_thrust.shipyard import arrivals
from app.rulesets.full_thrust.shipyard.catalogue import DATA
from app.rulesets.full_thrust.shipyard.documents import SHIPYARD
from app.rulesets.full_thrust.state.battle import PHASES, Battle
from app.rulesets.full_thrust.state.settings import SETTINGS
from app.rulesets.full_thrust.turn import activation, rounds

FULL_THRUST = RuleSet(
    id="full-thrust",
    name="Full Thrust",
    credit=(
        "Full Thrust is by Jon Tuffley, and is Ground Zero Games’ trademark. "
        "Its boarding rules here are Oerjan Ohlson’s."
    ),
    preface=(
        "The base rules are second-hand: they come from players’ accounts, mostly of the fan-made "
        "Project Continuum, and not from the books. Where your book differs, trust it, and "
        "overrule. Distances are in MU, usually inches, and all dice are d6."
    ),
    state=Battle,
    phases=PHASES,
    rules={
        **base_setup.RULES,
        **plotting.RULES,
        **arrivals.RULES,
        base_setup.Start: setup.start,
        orders.GiveOrder: orders.give_order,
        orders.Look: orders.look,
        RollInitiative: rounds.roll_initiative,
        salvos.Launch: salvos.launch,
        moving.Leave: moving.leave,
        moving.Surrender: moving.surrender,
        fighters.Fly: fighters.fly,
        fighters.Engage: fighters.engage,
        crossing.Cross: crossing.cross,
        point_defence.Assign: point_defence.assign,
        fire.Fire: fire.fire,
        teleporters.Teleport: teleporters.teleport,
        fight.Fight: fight.fight,
        repairs.Repair: repairs.repair,
        Done: activation.done,
        SetOrder: rounds.set_order,
        base_setup.ChangeSettings: setup.change_settings,
        base_setup.AddUnit: setup.add_unit,
        base_setup.RemoveUnit: setup.remove_unit,
        base_setup.SetRound: setup.set_round,
        setup.CorrectSide: setup.correct_side,
        corrections.CorrectUnit: corrections.correct_unit,
        corrections.CorrectSystem: corrections.correct_system,
        corrections.CorrectPeople: corrections.correct_people,
        corrections.CheckThresholds: corrections.check_thresholds,
        corrections.ActAgain: corrections.act_again,
        craft_corrections.CorrectGroup: craft_corrections.correct_group,
        craft_corrections.CorrectSalvo: craft_corrections.correct_salvo,
    },
    steps={
        rounds.NextStep: rounds.go_on,
        hangars.LaunchGroups: hangars.launch_groups,
        hangars.Recover: hangars.recover,
        salvos.Seek: salvos.seek,
        fighters.Dogfight: fighters.dogfight,
        point_defence.Defend: point_defence.defend,
        strikes.Arrive: strikes.arrive,
        damage.Reckon: damage.reckon,
        capture.Capture: capture.capture,
        repairs.Upkeep: repairs.upkeep,
        rounds.NewTurn: rounds.new_turn,
        **quick_fight.STEPS,
    },
    next_step=quick_fight.next_step,
    settle=rounds.settle,
    give_back_turn=activation.give_back_turn,
    classify=secrecy.classify,
    opening=setup.opening,
    settings=SETTINGS,
    seat_may=authority.seat_may,
    offers=offers.offers,
    view=view.see_battle,
    desk=panels.lay_out,
    shipyard=SHIPYARD,
    scenarios=built_in(SHIPYARD),
    reference=articles(DATA.toml("reference")),
    report_stats=REPORT_STATS,
    odds=live.ODDS,
)
