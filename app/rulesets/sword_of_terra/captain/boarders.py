"""Whether marines should cross, how many, and what for."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.captain.decisions import Decision
from app.engine.captain.plane import where
from app.engine.captain.wording import a_chance
from app.engine.core.words import counted
from app.rulesets.sword_of_terra.boarding import missions, parties, transfers
from app.rulesets.sword_of_terra.boarding.missions import Mission
from app.rulesets.sword_of_terra.boarding.parties import LARGEST_PARTY, REACH, Board, Contingent
from app.rulesets.sword_of_terra.captain.situation import Situation
from app.rulesets.sword_of_terra.combat import reach
from app.rulesets.sword_of_terra.odds import boarding_odds, gun_odds
from app.rulesets.sword_of_terra.state.units import Unit

COMES_ALONGSIDE = 0.35
"""How likely it takes an enemy to be to board, if that could come alongside in one move."""
MOST_SIZES = 12
WORTH_A_TRY = 3
"""In points, the least for which marines cross."""


class Attempt(NamedTuple):
    gain: float
    """In points, with the lives of both sides counted."""
    chance: float
    away: float
    """The chance that the party stays aboard as a prize crew, or is lost to a man."""
    losses: float
    """Otherwise."""
    mission: Mission | None = None
    objective: str | None = None


def _prize(now: Situation, target: Unit) -> float:
    """It scores twice what a wreck does, and fights on."""
    return now.worth(target) + now.points(target)


def _by_table(now: Situation, target: Unit, party: int, life: float) -> Attempt:
    odds, prize = boarding_odds.by_table(party, target.marines), _prize(now, target)
    wanted = target.id in now.goals.wanted_whole
    defender = prize / (2 * target.marines + 2) if wanted else life / 2
    gain = odds.capture * prize + (odds.harm - odds.capture) * now.per_hull(target)
    gain += (1 - odds.capture) * odds.defender_losses * defender - odds.attacker_losses * life
    return Attempt(gain, odds.capture, odds.capture, odds.attacker_losses)


def _by_missions(now: Situation, target: Unit, party: int, life: float) -> Iterator[Attempt]:
    rules, defenders = now.battle.settings, target.marines
    edge = missions.edge(rules, party, defenders)

    def attempt(mission: Mission, reward: float, objective: str | None = None) -> Attempt:
        chance = gun_odds.chance(missions.difficulty(rules, mission, target.past_threshold) - edge)
        losses = (1 - chance) * missions.failure_losses(rules, mission, party)
        away = chance if mission == "capture" else 0
        return Attempt(chance * reward - losses * life, chance, away, losses, mission, objective)

    if party >= missions.least_capture_party(rules, defenders):
        yield attempt("capture", _prize(now, target))
    harm = min(target.hull_left, rules.sabotage_hull_points + rules.sabotage_effects / 2)
    yield attempt("sabotage", harm * now.per_hull(target))
    yield attempt("raid", missions.raid_kills(rules, party, defenders) * life / 2)
    yield from (attempt("raid", now.stake_in(each), each) for each in target.objectives)


def attempts(now: Situation, target: Unit, party: int) -> Iterator[Attempt]:
    life = now.nerve.price_of_a_marine if now.rounds_left else 0.1
    if now.battle.settings.boarding == "ratio":
        yield _by_table(now, target, party, life)
    else:
        least = now.nerve.least_chance / 2 if now.rounds_left else 0
        yield from (each for each in _by_missions(now, target, party, life) if each.chance >= least)


def prospect(now: Situation, unit: Unit, target: Unit) -> float:
    """What all its marines could gain, were it alongside."""
    if unit.is_wing or target.is_wing or not unit.marines or _on_guard(now, unit):
        return 0
    found = attempts(now, target, min(unit.marines, LARGEST_PARTY))
    return max([0, *(each.gain for each in found)])


def danger(now: Situation, ship: Unit, guards: int, but_for: str = "") -> float:
    """What boarders may cost it, in this round or the next, with so many marines at home."""
    if ship.destroyed:
        return 0
    worst, manned = 0.0, None
    for foe in now.foes:
        if foe.marines and foe.place and foe.id != but_for:
            gap = abs(where(foe) - where(ship))
            at_once = gap <= REACH and foe.activity == "waiting"
            if at_once or (now.rounds_left and gap <= foe.thrust + REACH):
                manned = manned or ship.but(marines=guards)
                worst = max(worst, prospect(now, foe, manned) * (at_once or COMES_ALONGSIDE))
    return worst * min(1, now.fear)


def _on_guard(now: Situation, ship: Unit) -> bool:
    """Marines stay with an objective that the game hangs on."""
    return not ship.destroyed and any(map(now.stake_in, ship.objectives))


def _sizes(most: int) -> range:
    return range(most, 0, -(1 + most // (MOST_SIZES + 1)))


def _parties(now: Situation, unit: Unit, target: Unit) -> Iterator[tuple[float, Attempt, Board]]:
    allies = [a for a in parties.could_join(now.battle, unit, target) if a.place]
    allies = [ally for ally in allies if not _on_guard(now, ally)]
    allies = [ally for ally in allies if ally.seat == unit.seat][: parties.MOST_JOINING]
    most = min(unit.free_marines, LARGEST_PARTY)

    def exposure(ship: Unit, sent: int, attempt: Attempt, party: int) -> float:
        lost = min(sent, round(attempt.losses * sent / party))
        taken = danger(now, ship, ship.marines - sent, target.id) if attempt.away else 0
        after = attempt.away * taken + (1 - attempt.away) * danger(now, ship, ship.marines - lost)
        return after - danger(now, ship, ship.marines)

    tried = [[(unit, marines)] for marines in _sizes(most)]
    if allies:
        joining = [(ally, min(ally.free_marines, LARGEST_PARTY)) for ally in allies]
        tried += [[(unit, marines), *joining] for marines in _sizes(most)]
    for sent in tried:
        party = sum(marines for _, marines in sent)
        joined = tuple(Contingent(unit=ship.id, marines=marines) for ship, marines in sent[1:])
        # Those who join give up a try of their own.
        forgone = sum(prospect(now, ship, target) for ship, _ in sent[1:]) / 2
        for attempt in (each for each in attempts(now, target, party) if each.gain > 0):
            risk = sum(exposure(ship, marines, attempt, party) for ship, marines in sent)
            board = Board(
                unit=unit.id,
                target=target.id,
                marines=sent[0][1],
                mission=attempt.mission,
                objective=attempt.objective,
                joined_by=joined,
            )
            yield attempt.gain - risk - forgone - party / 1000, attempt, board


def _why(attempt: Attempt, target: Unit, party: int) -> str:
    odds = f"A party of {party} has {a_chance(attempt.chance)}"
    if attempt.objective:
        return f"{odds} of carrying off {attempt.objective}."
    if attempt.mission == "sabotage":
        return f"{odds} of sabotaging {target}."
    if attempt.mission == "raid" or not attempt.chance:
        return f"A party of {party} should wear down the defenders of {target}."
    return f"{odds} of taking {target}."


def board(now: Situation, unit: Unit) -> Decision | None:
    if _on_guard(now, unit):
        return None
    near = (foe for foe in now.foes if foe.place and abs(where(foe) - where(unit)) < REACH + 0.01)
    targets = [foe for foe in near if "board" in reach.ways_to_attack(now.battle, unit, foe)]
    found = [each for target in targets for each in _parties(now, unit, target)]
    if not (best := max(found, key=lambda each: each[0], default=None)) or best[0] < WORTH_A_TRY:
        return None
    _, attempt, command = best
    return Decision(command, _why(attempt, now.battle.unit(command.target), command.party))


def reinforce(now: Situation, unit: Unit) -> Decision | None:
    """Marines go to a friend who needs them more."""
    best, most = None, float(WORTH_A_TRY)
    for friend in (each for each in transfers.friends_of(now.battle, unit) if each.place):
        before = danger(now, friend, friend.marines) + danger(now, unit, unit.marines)
        for sent in reversed(_sizes(min(unit.free_marines, LARGEST_PARTY))) if before else ():
            after = danger(now, friend, friend.marines + sent)
            saved = before - after - danger(now, unit, unit.marines - sent)
            if (saved := saved - sent * now.nerve.price_of_a_marine) > most:
                reason = f"{friend} may be boarded, and needs {counted(sent, 'more marine')}."
                best, most = Decision(transfers.transfer(unit, friend, sent), reason), saved
    return best
