"""A ship looking after itself: point defence, the fight aboard, and repairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.actions.questions import Choice
from app.engine.battle.base_views import PieceView
from app.engine.core.words import counted
from app.engine.panels.base import Drawing, Panel, Situation, Written, chosen
from app.engine.panels.selection import Selection
from app.rulesets.full_thrust.boarding.fight import Fight
from app.rulesets.full_thrust.combat import point_defence, repairs
from app.rulesets.full_thrust.combat.point_defence import ADFC_RANGE, Assign, Assignment
from app.rulesets.full_thrust.odds import boarding_prospects, live
from app.rulesets.full_thrust.odds.boarding_prospects import Outlook
from app.rulesets.full_thrust.panels.acting import (
    MOST_IN_A_PARTY,
    Acting,
    Actor,
    AllDone,
    done_for,
    the_others,
)
from app.rulesets.full_thrust.panels.summaries import Aboard, aboard
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.craft import Attacker, Group
from app.rulesets.full_thrust.state.ships import Guard, Ship, System
from app.rulesets.full_thrust.systems.defence import Pool
from app.rulesets.full_thrust.systems.registry import DEFENCES
from app.rulesets.full_thrust.view import SalvoView

POOLS: tuple[Pool, ...] = ("pds", "beams")


class Dial(NamedTuple):
    """How many of one weapon fire at one attacker."""

    id: str
    label: str
    spoken: str
    firing: int
    can_rise: bool


class Threat(NamedTuple):
    attacker: str
    note: str
    target: PieceView
    odds: live.Arrival | None
    dials: list[Dial]


@dataclass(frozen=True, kw_only=True)
class Batteries(Panel):
    template = "full_thrust/steps/defence.html"

    ships: list[tuple[PieceView, list[Threat]]]
    rest: AllDone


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


def _shifted(guard: Mapping[str, Guard], key: str, pool: Pool, by: int) -> dict[str, Guard]:
    counts = guard.get(key, Guard()).by_pool
    counts[pool] += by
    after = {**guard, key: Guard(pds=counts["pds"], beams=counts["beams"])}
    return {name: each for name, each in after.items() if each.pds or each.beams}


def _assign(ship: Ship, guard: Mapping[str, Guard]) -> Assign:
    given = {key: Assignment(pds=each.pds, beams=each.beams) for key, each in guard.items()}
    return Assign(unit=ship.id, guard=given)


def _one_more(
    battle: Battle, ship: Ship, guard: Mapping[str, Guard], key: str, pool: Pool
) -> Assign | str:
    """With none to spare, it is taken from wherever there are most."""
    more = _shifted(guard, key, pool, 1)
    if not (objection := next(point_defence.guard_objections(battle, ship, more), "")):
        return _assign(ship, more)
    donors = (name for name, each in guard.items() if name != key and each.by_pool[pool])
    for donor in sorted(donors, key=lambda name: -guard[name].by_pool[pool]):
        moved = _shifted(more, donor, pool, -1)
        if not any(point_defence.guard_objections(battle, ship, moved)):
            return _assign(ship, moved)
    return objection


def batteries(now: Situation[Battle], ships: Sequence[Ship]) -> Panel:
    battle, units = now.battle, {unit.id: unit for unit in now.view.units}
    crossing = {each.id: each.aboard for each in now.view.salvos if isinstance(each, SalvoView)}
    actions: dict[str, Written | str] = {}
    firing_at: dict[str, list[Ship]] = {}
    for guarding in battle.in_sight():
        for attacker_id in guarding.used.guard:
            firing_at.setdefault(attacker_id, []).append(guarding)

    def dial(ship: Ship, guard: Mapping[str, Guard], attacker: Attacker, pool: Pool) -> Dial:
        key, label = f"{ship.id}:{attacker.id}:{pool}", DEFENCES[pool].title
        firing = guard.get(attacker.id, Guard()).by_pool[pool]
        actions[f"{key}:more"] = more = _one_more(battle, ship, guard, attacker.id, pool)
        fewer = _assign(ship, _shifted(guard, attacker.id, pool, -1)) if firing else None
        actions[f"{key}:less"] = fewer or "None is firing at it."
        spoken = f"{label} of {ship.name} at {attacker.name} {attacker.tag}"
        return Dial(key, label, spoken, firing, isinstance(more, Assign))

    def threat(ship: Ship, guard: Mapping[str, Guard], attacker: Attacker) -> Threat:
        target, own = units[attacker.target or ""], attacker.target == ship.id
        party = crossing[attacker.id] if attacker.id in battle.parties else ()
        notes = (
            f"{attacker.free_craft} craft" if isinstance(attacker, Group) else "",
            counted(len(party), "BF") if party else "",
            "" if own else f"at {target.name}, by ADFC within {ADFC_RANGE} MU",
            "a friend" if attacker.side == ship.side else "",
        )
        among = firing_at.get(attacker.id, [])
        odds = (
            live.after_point_defence(battle, now.viewer, attacker, among) if battle.odds else None
        )
        pools = (p for p in POOLS if (own or p == "pds") and point_defence.defenders(ship, p))
        dials = [dial(ship, guard, attacker, pool) for pool in pools]
        return Threat(str(attacker), " ".join(filter(None, notes)), target, odds, dials)

    cards = []
    for ship in sorted(ships, key=lambda each: each.id != now.choices.get("unit")):
        attackers = point_defence.in_reach(battle, ship)
        guard = {a.id: ship.used.guard[a.id] for a in attackers if a.id in ship.used.guard}
        cards.append((units[ship.id], [threat(ship, guard, each) for each in attackers]))
    rest = AllDone(done_for(now), "", "Open fire →")
    return Batteries(key="defence", actions=actions, ships=cards, rest=rest)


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
