"""Full Thrust, by Jon Tuffley, with Oerjan Ohlson's boarding. Each chapter has its file."""

from app.engine import muster, plotting
from app.engine.filing import built_in
from app.engine.initiative import RollInitiative, SetOrder
from app.engine.reference import articles
from app.engine.ruleset import RuleSet
from app.engine.turns import Done
from app.rulesets.full_thrust import (
    arrivals,
    authority,
    corrections,
    craft_corrections,
    damage,
    defence,
    desk,
    fighters,
    fire,
    hangars,
    movement,
    odds,
    offers,
    orders,
    quick_fight,
    repairs,
    rounds,
    salvos,
    secrecy,
    setup,
    transfers,
    turns,
    view,
)
from app.rulesets.full_thrust.annals import ANNALS
from app.rulesets.full_thrust.battle import PHASES, Battle
from app.rulesets.full_thrust.boarding import capture, crossing, fight, teleporters
from app.rulesets.full_thrust.catalogue import DATA
from app.rulesets.full_thrust.settings import SETTINGS
from app.rulesets.full_thrust.yard import YARD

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
        **muster.RULES,
        **plotting.RULES,
        **transfers.RULES,
        muster.Start: setup.start,
        orders.GiveOrder: orders.give_order,
        orders.Look: orders.look,
        RollInitiative: rounds.roll_initiative,
        salvos.Launch: salvos.launch,
        movement.Leave: movement.leave,
        movement.Surrender: movement.surrender,
        fighters.Fly: fighters.fly,
        fighters.Engage: fighters.engage,
        crossing.Cross: crossing.cross,
        defence.Assign: defence.assign,
        fire.Fire: fire.fire,
        teleporters.Teleport: teleporters.teleport,
        fight.Fight: fight.fight,
        repairs.Repair: repairs.repair,
        Done: turns.done,
        SetOrder: rounds.set_order,
        muster.ChangeSettings: setup.change_settings,
        muster.AddUnit: setup.add_unit,
        muster.RemoveUnit: setup.remove_unit,
        muster.SetRound: setup.set_round,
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
        defence.Defend: defence.defend,
        arrivals.Arrive: arrivals.arrive,
        damage.Reckon: damage.reckon,
        capture.Capture: capture.capture,
        repairs.Upkeep: repairs.upkeep,
        rounds.NewTurn: rounds.new_turn,
        **quick_fight.STEPS,
    },
    next_step=quick_fight.next_step,
    settle=rounds.settle,
    give_back_turn=turns.give_back_turn,
    classify=secrecy.classify,
    opening=setup.opening,
    settings=SETTINGS,
    seat_may=authority.seat_may,
    offers=offers.offers,
    view=view.see_battle,
    desk=desk.lay_out,
    yard=YARD,
    scenarios=built_in(YARD),
    reference=articles(DATA.toml("reference")),
    annals=ANNALS,
    odds=odds.ODDS,
)
