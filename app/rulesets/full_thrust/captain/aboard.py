"""What needs no positions: the fight aboard, systems given up, and repairs."""

from app.engine.actions.views import QuestionView
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import answer_several, done
from app.engine.core.position import Viewer
from app.engine.core.words import listed
from app.rulesets.full_thrust.boarding.fight import Fight
from app.rulesets.full_thrust.captain import armament
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.combat import repairs
from app.rulesets.full_thrust.odds import boarding_prospects
from app.rulesets.full_thrust.ordnance import salvos
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.beam_dice import Cover

CORE = 100
SYSTEMS_IN_A_SHIP = 60
"""On the scale of `use_of`, what the whole ship is worth."""
SAFE_ENOUGH = 0.02
"""The chance of losing the ship that it will add, to keep crew on repairs."""


def use_of(now: Situation, ship: Ship, key: str) -> float:
    """What a system is worth to its ship: roughly, in damage a turn."""
    system = ship.systems[key]
    others = sum(each != key for each in ship.working(system.kind))
    if system.record.core:
        return CORE - system.record.repair_order
    if system.attack:
        means = (armament.mean_of(now.battle, system, Cover(speed=8), far) for far in (6, 12, 24))
        return sum(means) / 3 * (0.5 if system.shots == 1 else 1)
    if "launches" in system.record.salvos:
        return 2 if salvos.stores(ship, key) else 0
    exit_ = now.goals.exits.get(ship.id)
    match system.kind:
        case "firecon":
            return 0.6 if others else 8 * armament.is_armed(ship)
        case "drive":
            return 20 if exit_ else 3 if system.working else 6
        case "ftl":
            return 15 if exit_ and exit_.jump else 0
        case "screen":
            return 1.5
        case "hangar":
            return 3 if any(g.hangar == key for g in now.battle.docked(ship.id)) else 0.3
    return 1 if system.loads else 0.5 if system.record.defence else 0.3


def repair(now: Situation, ship: Ship) -> Decision:
    if not repairs.can_repair(now.battle, ship):
        return done(ship, "It has nothing to repair.")
    plan, left = {}, repairs.parties_of(ship)
    for key in sorted(repairs.broken(now.battle, ship), key=lambda k: -use_of(now, ship, k)):
        if parties := min(left, repairs.MOST_PARTIES):
            plan[key], left = parties, left - parties
    first = ship.systems[next(iter(plan))].name
    return Decision(repairs.Repair(unit=ship.id, parties=plan), f"{first} is what it misses most.")


def _viewer(now: Situation) -> Viewer:
    return Viewer(role="seat", seat=now.known.seat)


def fight(now: Situation, ship: Ship) -> Decision:
    def risk(resting: int) -> float | None:
        outlook = boarding_prospects.fight(now.battle, _viewer(now), ship.id, resting)
        return outlook.verdict.capture if outlook and outlook.verdict else None

    crew = len(ship.people(ship.side, "crew")) if repairs.broken(now.battle, ship) else 0
    if crew and (least := risk(0)) is not None and least < 0.5:
        for resting in range(min(crew, repairs.MOST_PARTIES), 0, -1):
            if (risk(resting) or 0) <= least + SAFE_ENOUGH:
                reason = "The boarders can be held off with some of the crew still on repairs."
                return Decision(Fight(unit=ship.id, repairs=resting), reason)
    return Decision(Fight(unit=ship.id), "Every hand is needed against the boarders.")


def give_up_systems(now: Situation, question: QuestionView) -> Decision:
    """The least useful first, for as long as each makes the ship safer by more than it is worth."""
    choice = question.choice
    assert choice
    ship = now.battle.unit(choice.unit)
    plain = [each for each in choice.options if each.weight == 1]
    costs = {o.id: use_of(now, ship, o.id.removesuffix("/again")) + ("/" in o.id) for o in plain}
    plain = sorted(plain, key=lambda each: costs[each.id])[: choice.budget]
    facts = [
        fact for action in now.known.open if question in action.questions for fact in action.facts
    ]
    outlook = boarding_prospects.sacrifice(now.battle, _viewer(now), choice, (), facts)
    if outlook and outlook.choices:
        losses = {
            count: 2 * (verdict.capture + verdict.both_lost / 2)
            + sum(costs[each.id] for each in plain[:count]) / SYSTEMS_IN_A_SHIP
            for count, verdict in outlook.choices.items()
        }
        plain = plain[: min(losses, key=losses.__getitem__)]
    else:
        plain = [each for each in plain if costs[each.id] < 2 and choice.samples[1:]]
    if not plain:
        return answer_several(question, (), "No system would change the fight by what it is worth.")
    reason = f"It needs its people more than {listed(dict.fromkeys(each.label for each in plain))}."
    return answer_several(question, (each.id for each in plain), reason)
