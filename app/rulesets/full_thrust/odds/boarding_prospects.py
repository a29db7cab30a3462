"""A fight's odds as a game's page shows them: before it, on the way to it, and in mid-round."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from app.engine.actions.facts import Fact
from app.engine.actions.questions import Choice
from app.engine.core.position import Viewer
from app.engine.odds import exact
from app.engine.odds.exact import Chances
from app.engine.odds.live import MOST_DICE, may_read
from app.rulesets.full_thrust.boarding.crossing import Cross
from app.rulesets.full_thrust.boarding.sacrifice import expendable
from app.rulesets.full_thrust.combat.defence_plan import rolls_against_only
from app.rulesets.full_thrust.odds import crossing_odds, fight_odds
from app.rulesets.full_thrust.odds.fight_odds import Verdict
from app.rulesets.full_thrust.state.battle import Battle
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.state.ships import Ship

MOST_STEPS = 500_000
"""Screens wait for these sums. A larger fight is left to the lab, which has its own process."""


class Fight(NamedTuple):
    attackers: int
    defenders: int
    systems: int | None
    """Ordinary ones that could be given up. None if its sheet is closed, or on paper."""
    rerolls: bool = True

    @property
    def numbers(self) -> tuple[int, int, int]:
        return self.attackers, self.defenders, self.systems or 0

    @property
    def possible(self) -> bool:
        return max(self.numbers) <= fight_odds.MOST_A_SIDE

    @property
    def quick(self) -> bool:
        return self.possible and fight_odds.steps(*self.numbers) <= MOST_STEPS


class Outlook(NamedTuple):
    fight: Fight
    verdict: Verdict | None
    """None for a fight that is too large."""
    choices: dict[int, Verdict] = {}
    """By the size of the party, or by the casualties that systems stand for."""
    aboard: float = 0.0
    """How many of a party get past point defence, on average."""


def _verdict(fight: Fight) -> Verdict:
    return fight_odds.verdicts(*fight.numbers, fight.rerolls)[-1]


def _spare_systems(battle: Battle, ship: Ship) -> int:
    return sum(each.weight == 1 for each in expendable(battle, ship))


def _aboard(battle: Battle, viewer: Viewer, ship: Ship, side: str | None = None) -> Fight | None:
    """Only between two sides. Those who are aboard a closed sheet's ship can count heads."""
    boarders = {*battle.sides_aboard(ship), side or ship.side} - {ship.side}
    reads = may_read(battle, viewer, ship.side, ship.hidden)
    present = not ship.hidden and ship.people(battle.side_of(viewer) or "")
    if len(boarders) != 1 or not (reads or present):
        return None
    systems = _spare_systems(battle, ship) if reads and not ship.paper else None
    attackers, defenders = len(ship.people(boarders.pop())), len(ship.people(ship.side))
    return Fight(attackers, defenders, systems, battle.settings.rerolls)


def fight(battle: Battle, viewer: Viewer, ship_id: str, repairs: int) -> Outlook | None:
    now = _aboard(battle, viewer, battle.unit(ship_id))
    return now and Outlook(now, _before_a_round(now, repairs) if now.quick else None)


@lru_cache(maxsize=1024)
def _before_a_round(now: Fight, repairs: int) -> Verdict:
    if repairs:
        return fight_odds.with_crew_on_repairs(*now.numbers, repairs, now.rerolls)
    return _verdict(now)


def crossing(battle: Battle, viewer: Viewer, command: Cross, most: int) -> Outlook | None:
    """With all the target's point defence firing at the party, and nobody else arriving."""
    side, target = battle.unit(command.unit).side, battle.unit(command.target)
    now, going = _aboard(battle, viewer, target, side), command.marines + command.crew
    if now is None or now.systems is None or target.side == side or going > most:
        return None
    marine = Factor(id="", trade="marine", side=side, home=command.unit)
    party = crossing_odds.stand_in("own").but(target=target.id, aboard=(marine,) * max(1, going))
    rolls = rolls_against_only(battle, target, party)
    if sum(roll.count for roll in rolls) > MOST_DICE:
        return None
    return _crossing(now, going, most, tuple(map(exact.scores, rolls)))


@lru_cache(maxsize=1024)
def _crossing(now: Fight, going: int, most: int, defence: tuple[Chances, ...]) -> Outlook:
    def landing(party: int) -> Chances:
        return crossing_odds.left_after(exact.certainly(party), defence)

    sent, aboard = now._replace(attackers=now.attackers + going), exact.mean(landing(going))
    if not (largest := now._replace(attackers=now.attackers + most)).quick:
        return Outlook(sent, None, aboard=aboard)
    verdicts = fight_odds.verdicts(*largest.numbers, now.rerolls)
    endings = list(zip(*verdicts[now.attackers :], strict=True))
    landings = map(landing, range(most + 1))
    by_size = [Verdict(*(sum(map(mul, landed, each)) for each in endings)) for landed in landings]
    return Outlook(sent, by_size[going], dict(list(enumerate(by_size))[1:]), aboard)


def teleporting(
    battle: Battle, viewer: Viewer, choice: Choice, chosen: Collection[str], facts: Sequence[Fact]
) -> Outlook | None:
    """For the choice of who travels. Its last fact is of the link between the two ships."""
    ships = [battle.units.get(m.unit) for f in facts[-1:] for m in (f.actor, f.target) if m]
    ship, target = ships if len(ships) == 2 else (None, None)
    if not (ship and target and choice.options) or ship.side == target.side:
        return None
    if (now := _aboard(battle, viewer, target, ship.side)) is None:
        return None
    going, leaving = (sum(bf.id in chosen for bf in each.aboard) for each in (ship, target))
    then = now._replace(attackers=now.attackers + going - leaving)
    return Outlook(then, _verdict(then) if then.quick else None)


def sacrifice(
    battle: Battle, viewer: Viewer, choice: Choice, chosen: Collection[str], facts: Sequence[Fact]
) -> Outlook | None:
    """For the defender's choice. The position is as it was before the dice, which `facts` hold."""
    ship = battle.unit(choice.unit)
    now = _aboard(battle, viewer, ship)
    rolls = [each for fact in facts for each in fact.rolls if each.roll.rule == "board.fight"]
    if now is None or now.systems is None or not (rolls and all(r.roll.scores for r in rolls)):
        return None
    inflicted = sum(each.score for each in rolls if each.roll.purpose == f"fight-{ship.side}")
    casualties, systems = sum(each.score for each in rolls) - inflicted, now.systems

    def leaving(covered: int, used: int) -> Fight:
        defenders = max(0, now.defenders - casualties + covered)
        return Fight(max(0, now.attackers - inflicted), defenders, systems - used, now.rerolls)

    ordinary = sum(each.weight == 1 and each.id in chosen for each in choice.options)
    then = leaving(choice.used_by(chosen), ordinary)
    if not leaving(choice.budget, 0).quick:
        return Outlook(then, None)
    choices = {n: _verdict(leaving(n, n)) for n in range(min(choice.budget, systems) + 1)}
    return Outlook(then, _verdict(then), choices)
