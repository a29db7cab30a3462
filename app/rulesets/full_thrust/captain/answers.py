"""The choices that the rules put to a seat."""

from app.engine.actions.questions import Choice
from app.engine.actions.views import QuestionView
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import Knowledge, answer, answer_several, usual_answer
from app.rulesets.full_thrust.captain import aboard, armament, boarders, flights
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.odds import firepower
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.systems.beam_dice import Cover
from app.rulesets.full_thrust.systems.registry import ROLES

RANGES = range(3, 49, 3)
SPREAD = 9
"""In MU, how far from its usual range a fight is half as likely."""


def _setting(now: Situation, question: QuestionView, choice: Choice) -> Decision | None:
    """For a weapon that is set before the battle: whichever does most where it expects to fight."""
    ship, offered = now.battle.unit(choice.unit), {each.id for each in choice.options}
    unset = (gun for gun in ship.systems.values() if gun.unset and gun.record.rule == choice.rule)
    if not (gun := ship.systems.get(choice.purpose.removeprefix("set-")) or next(unset, None)):
        return None
    usual = now.nerve.usual_range

    def mean(variant: str) -> float:
        tried = gun.but(variant=variant)
        weights = ((far, 0.5 ** (((far - usual) / SPREAD) ** 2)) for far in RANGES)
        return sum(p * armament.mean_of(now.battle, tried, Cover(), far) for far, p in weights)

    best = max((each for each in gun.record.settings if each in offered), key=mean)
    return answer(question, best, f"That does most at about {usual} MU, where it means to fight.")


def _arms(now: Situation, question: QuestionView) -> Decision:
    """For ships, or for dogfights so far as the enemy has more craft."""
    groups = now.battle.groups.values()
    theirs = sum(group.craft for group in groups if group.side != now.side)
    dogfights = theirs / (sum(group.craft for group in groups) or 1)

    def use(role: str) -> float:
        arms = ROLES[role].arms_in(now.battle.settings.edition)
        at_ships = firepower.of_a_die(arms.attack, Cover()) if arms.attack else 0
        return (1 - dogfights) * at_ships + dogfights * sum(arms.dogfight.line()) / 5

    best = max((each.id for each in question.options), key=use)
    return answer(question, best, "That suits the number of craft that the enemy has.")


def _choose(now: Situation, question: QuestionView, choice: Choice) -> Decision | None:
    battle, offered = now.battle, [each.id for each in choice.options]
    if choice.rule == "board.casualties":
        return aboard.give_up_systems(now, question)
    if choice.rule == "board.teleporter":
        idle = [bf.id for ship in battle.in_sight() for bf in boarders.idle_aboard(now, ship)]
        if fetched := [key for key in offered if key in idle][: choice.budget]:
            return answer_several(question, fetched, "The prize can do without them.")
        marines = [bf.id for bf in battle.unit(choice.unit).people(now.side, "marine")]
        going = [key for key in offered if key in marines][: choice.budget]
        return answer_several(question, going, "Its marines go, and its crew stay at their posts.")
    if choice.purpose == "landing":
        spent = [key for key in offered if flights.is_spent(battle.groups[key])][: choice.budget]
        return answer_several(question, spent, "Only those that are spent need to land.")
    if choice.purpose == "arms":
        return _arms(now, question)
    if choice.purpose == "all" or choice.purpose.startswith("set-"):
        return _setting(now, question, choice)
    if choice.rule == "board.three-sides":
        share = str((choice.most + 1) // 2)
        return answer(question, share, "It shares its blows between its enemies.")
    return None


def choose(known: Knowledge[Battle], question: QuestionView) -> Decision:
    decision = question.choice and _choose(Situation(known), question, question.choice)
    return decision or usual_answer(known, question)
