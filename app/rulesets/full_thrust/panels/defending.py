"""A ship looking after itself: the fight aboard, and repairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.actions.questions import Choice
from app.engine.battle.base_views import PieceView
from app.engine.panels.base import Drawing, Panel, Situation, chosen
from app.engine.panels.selection import Selection
from app.rulesets.full_thrust.boarding.fight import Fight
from app.rulesets.full_thrust.combat import repairs
from app.rulesets.full_thrust.odds import boarding_prospects
from app.rulesets.full_thrust.odds.boarding_prospects import Outlook
from app.rulesets.full_thrust.panels.acting import (
    MOST_IN_A_PARTY,
    Acting,
    Actor,
    AllDone,
    the_others,
)
from app.rulesets.full_thrust.panels.summaries import Aboard, aboard
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System


@dataclass(frozen=True, kw_only=True)
class FightAboard(Panel):
    template = "full_thrust/steps/fights.html"

    actor: Actor
    aboard: Aboard
    repairs: int
    most_repairs: int
    outlook: Outlook | None
    morale: bool
    others: list[PieceView]


@dataclass(frozen=True)
class ChoiceOdds(Drawing):
    template = "full_thrust/choice_odds.html"

    outlook: Outlook
    given_up: int | None


class Job(NamedTuple):
    key: str
    system: System
    parties: int
    prospect: str


@dataclass(frozen=True, kw_only=True)
class RepairPlan(Panel):
    template = "full_thrust/steps/repairs.html"

    actor: Actor
    rest: AllDone | None
    jobs: list[Job]
    parties: int
    most: int


def fight(at: Acting, ship: Ship) -> Selection:
    battle, viewer = at.battle, at.now.viewer
    most = len(ship.people(ship.side, "crew")) if repairs.broken(battle, ship) else 0
    staying = chosen(at.choices, "repairs", range(max(most, MOST_IN_A_PARTY) + 1)) or 0
    has_odds = battle.odds and staying <= most
    panel = FightAboard(
        key=f"fight-{ship.id}",
        actions={"fight": Fight(unit=ship.id, repairs=staying)},
        actor=at.actor,
        aboard=aboard(at.now.view, at.actor.unit),
        repairs=staying,
        most_repairs=most,
        outlook=boarding_prospects.fight(battle, viewer, ship.id, staying) if has_odds else None,
        morale=battle.settings.morale,
        others=[at.units[key] for key in at.free if key != ship.id and viewer.is_referee],
    )
    return Selection(panel)


def choice_odds(
    now: Situation[Battle], choice: Choice, picked: Sequence[str], facts: Sequence[Fact]
) -> Drawing | None:
    reckon = {
        "board.casualties": boarding_prospects.sacrifice,
        "board.teleporter": boarding_prospects.teleporting,
    }.get(choice.rule)
    if not (reckon and (outlook := reckon(now.battle, now.viewer, choice, picked, facts))):
        return None
    return ChoiceOdds(outlook, len(picked) if choice.used_by(picked) == len(picked) else None)


def _prospect(battle: Battle, ship: Ship, key: str, parties: int) -> str:
    if not parties:
        return "left as it is"
    roll = repairs.repair_roll(battle, ship, {key: parties})
    return f"works again on {'a ' if parties == 1 else ''}{roll.faces_for(roll.trials[0].bonus)}"


def repair_plan(at: Acting, ship: Ship) -> Selection:
    """The last choice comes first, then the others. The most urgent of the rest get who is left."""
    left = parties = repairs.parties_of(ship)
    broken, most = repairs.broken(at.battle, ship), repairs.MOST_PARTIES
    wanted = {key: chosen(at.choices, f"parties-{key}", range(most + 1)) for key in broken}
    plan = {}
    for key in sorted(broken, key=lambda key: (key != at.choices.get("last"), wanted[key] is None)):
        asked = wanted[key]
        plan[key] = min(left, most if asked is None else asked)
        left -= plan[key]
    command = repairs.Repair(unit=ship.id, parties={key: plan[key] for key in broken if plan[key]})
    changed = command.parties != repairs.usual_plan(at.battle, ship)
    rest, all_done = the_others(at, "as suggested", command if changed else None)
    panel = RepairPlan(
        key=f"repairs-{ship.id}",
        actions={"repair": command, "rest": all_done},
        actor=at.actor,
        rest=rest,
        jobs=[
            Job(k, ship.systems[k], plan[k], _prospect(at.battle, ship, k, plan[k])) for k in broken
        ],
        parties=parties,
        most=min(most, parties),
    )
    return Selection(panel)
