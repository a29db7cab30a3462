"""The captain that takes a seat: which of its units acts next, and what judges that."""

from app.engine.actions.views import QuestionView
from app.engine.captain.decisions import Decision
from app.engine.captain.knowledge import Knowledge, done, usual_answer
from app.engine.captain.record import Captain
from app.rulesets.sword_of_terra.captain import boarders, gunnery, missiles
from app.rulesets.sword_of_terra.captain.helm import Helm
from app.rulesets.sword_of_terra.captain.situation import Situation
from app.rulesets.sword_of_terra.combat.attacks import may_attack
from app.rulesets.sword_of_terra.movement.moving import mobility_objections
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import Unit


def _move(now: Situation, placed: list[Unit]) -> Decision:
    """The slowest go first, so that the rest can suit themselves to those."""
    unit = min(placed, key=lambda each: (not now.ways_out(each), each.thrust))
    if any(mobility_objections(unit)):
        return done(unit, "It cannot move.")
    return Helm(now, unit).move()


def _attack(now: Situation, placed: list[Unit]) -> Decision:
    """Boarders go before any gun spoils their prize. Then short guns, which have least choice."""
    able = [unit for unit in placed if may_attack(unit)]
    for unit in sorted(able, key=lambda each: -each.marines):
        if unit.marines and (party := boarders.board(now, unit)):
            return party
    unit = min(placed, key=lambda u: max((w.range for w in u.weapons.values()), default=0))
    for choose in (missiles.launch, gunnery.shoot, boarders.reinforce) if unit in able else ():
        if decision := choose(now, unit):
            return decision
    return done(unit, "It has no other attack that is worth making.")


def act(known: Knowledge[Battle]) -> Decision | None:
    battle, now = known.battle, Situation(known)
    units = [battle.unit(piece.id) for piece in known.free]
    if placed := [unit for unit in units if unit.place]:
        return _move(now, placed) if battle.step == "move" else _attack(now, placed)
    defences = (gunnery.defend(now, unit) for unit in units if battle.step == "attack")
    return next(filter(None, defences), None)


def choose(known: Knowledge[Battle], question: QuestionView) -> Decision:
    choice = question.choice
    if choice and choice.purpose == "destroy" and choice.unit in known.battle.units:
        return gunnery.destroy(Situation(known), question, known.battle.unit(choice.unit))
    return usual_answer(known, question)


BEST = Captain[Battle](act, choose)
