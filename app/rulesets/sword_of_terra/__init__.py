"""Sword of Terra, by Scott Boehmer. There is a file for each chapter of the rules."""

from app.engine import muster, plotting
from app.engine.filing import built_in
from app.engine.initiative import RollInitiative, SetOrder
from app.engine.ruleset import RuleSet
from app.engine.turns import Done
from app.rulesets.sword_of_terra import (
    authority,
    boarding,
    corrections,
    fire,
    initiative,
    movement,
    odds,
    offers,
    quick_fight,
    rounds,
    salvos,
    secrecy,
    setup,
    transfers,
    turns,
    view,
)
from app.rulesets.sword_of_terra.annals import ANNALS
from app.rulesets.sword_of_terra.battle import PHASES, Battle
from app.rulesets.sword_of_terra.reference import REFERENCE
from app.rulesets.sword_of_terra.settings import SETTINGS
from app.rulesets.sword_of_terra.yard import YARD

SWORD_OF_TERRA = RuleSet(
    id="sword-of-terra",
    name="Sword of Terra",
    credit="Sword of Terra is by Scott Boehmer.",
    preface="Distances are in inches.",
    state=Battle,
    phases=PHASES,
    rules={
        **muster.RULES,
        **plotting.RULES,
        **transfers.RULES,
        muster.Start: setup.start,
        RollInitiative: initiative.roll_initiative,
        movement.Move: movement.move,
        movement.Leave: movement.leave,
        movement.Surrender: movement.surrender,
        fire.Fire: fire.fire,
        salvos.Launch: salvos.launch,
        boarding.Board: boarding.board,
        Done: turns.done,
        SetOrder: initiative.set_order,
        muster.ChangeSettings: setup.change_settings,
        setup.CorrectSide: setup.correct_side,
        muster.AddUnit: setup.add_unit,
        muster.SetRound: setup.set_round,
        corrections.CorrectUnit: corrections.correct_unit,
        corrections.CorrectWeapon: corrections.correct_weapon,
        corrections.CorrectSystem: corrections.correct_system,
        corrections.CorrectSalvo: corrections.correct_salvo,
        corrections.ActAgain: corrections.act_again,
    },
    steps={
        rounds.NextStep: rounds.go_on,
        salvos.MoveSalvo: salvos.move_salvo,
        salvos.Strike: salvos.strike,
        rounds.EndPhase: rounds.end_phase,
        rounds.NewRound: rounds.new_round,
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
    desk=quick_fight.lay_out,
    yard=YARD,
    scenarios=built_in(YARD),
    reference=REFERENCE,
    annals=ANNALS,
    odds=odds.ODDS,
)
