"""Whom to board, with how many, and by which way, from the exact odds of the fight."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.captain.decisions import Decision
from app.engine.captain.wording import a_chance
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import crossing, people, teleporters
from app.rulesets.full_thrust.boarding.arithmetic import BFS_IN_A_SALVO
from app.rulesets.full_thrust.boarding.sacrifice import expendable
from app.rulesets.full_thrust.captain import armament
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.odds import fight_odds
from app.rulesets.full_thrust.odds.boarding_prospects import Fight
from app.rulesets.full_thrust.state.craft import Salvo
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.state.ships import Ship

IN_TIME = (0.4, 0.7, 0.9)
"""Roughly the share of fights that end in time, by the turns that are left after this one."""
CALL = 24
"""In MU, how far off a friend's marines may be, to be counted on."""
ARRIVING = 0.6
"""The share of those who are counted on that gets aboard."""
PRICE_OF_CREW = 3
"""In marines."""
AS_GOOD_AS_TAKEN = 0.6
LOCKING_ON = 0.7
"""The share of a load of boarding torpedoes that locks on."""
ADRIFT = 0.4
"""What damage counts for, to a ship that cannot fight back."""
FRAIL = 10
"""The boxes at which more fire might destroy a prize."""
PRIZE_CREW = 2


class Party(NamedTuple):
    gain: float
    """In points, less the price of those who go."""
    marines: int = 0
    crew: int = 0
    chance: float = 0
    """That its side then has the ship."""


def capture_chance(now: Situation, ship: Ship, attackers: float, defenders: float) -> float:
    """A fight that is too large to work out at once is judged by one of half its size."""
    systems = sum(each.weight == 1 for each in expendable(now.battle, ship))
    while not Fight(int(attackers) + 1, round(defenders), systems).quick:
        attackers, defenders, systems = attackers / 2, defenders / 2, systems // 2
    whole, part = int(attackers), attackers % 1
    verdicts = fight_odds.verdicts(whole + 1, round(defenders), systems, now.battle.rolls_again)
    return (1 - part) * verdicts[whole].capture + part * verdicts[whole + 1].capture


def _committed(now: Situation, ship: Ship) -> tuple[float, float]:
    """Ours and theirs, aboard or bound for it."""
    friends = enemies = 0.0
    attackers = now.battle.attackers(ship.id)
    for each in (a for a in attackers if a.aboard):
        size = len(each.aboard) * (LOCKING_ON if isinstance(each, Salvo) else 1)
        lost = armament.shot_down(ship, "craft") / len(attackers) if each.side != ship.side else 0
        landing = max(size / 5, size - lost)
        if each.side == now.side:
            friends += landing
        else:
            enemies += landing
    ours = len(ship.people(now.side))
    return ours + friends, len(ship.aboard) - ours + enemies


def holding_chance(now: Situation, ship: Ship, more: float = 0) -> float:
    """That this side ends up with the ship, if so many more get aboard."""
    ours, theirs = _committed(now, ship)
    if ship.side == now.side:
        return 1 - capture_chance(now, ship, theirs, ours + more) if theirs else 1
    if not ours + more:
        return 0
    left = now.goals.rounds_left
    in_time = IN_TIME[left] if left is not None and left < len(IN_TIME) and theirs else 1
    return in_time * capture_chance(now, ship, ours + more, theirs)


def _could_send(now: Situation, ship: Ship, target: Ship) -> float:
    """In the next two turns, by ways other than coming alongside."""
    marines = len(ship.people(ship.side, "marine"))
    if not (marines and within(ship.place, target.place, CALL) and now.battle.in_command(ship)):
        return 0
    room = 0.0 if target.screens else 2.0 * len(ship.working("teleporter"))
    for store in (each for each in ship.systems.values() if each.boarding and each.working):
        room += BFS_IN_A_SALVO * min(2, store.loads or store.record.one_shot)
    room += sum(group.craft for group in now.battle.docked(ship.id) if group.is_shuttle)
    return min(marines, room)


def on_call(now: Situation, target: Ship, ours: bool = True) -> float:
    """How many more this side, or else its enemies, could hope to put aboard."""
    if not now.battle.settings.boarding:
        return 0
    ships = (ship for ship in (now.friends if ours else now.foes) if ship.id != target.id)
    loose = (g for g in now.battle.groups.values() if (g.side == now.side) == ours and not g.target)
    flying = sum(len(g.aboard) for g in loose if g.aboard and within(g.place, target.place, CALL))
    return ARRIVING * (flying + sum(_could_send(now, ship, target) for ship in ships))


def prospect(now: Situation, target: Ship) -> float:
    """The chance of taking it, with all who are on call."""
    return holding_chance(now, target, on_call(now, target))


def spared(now: Situation, foe: Ship) -> float:
    """What damage to an enemy counts for: little or nothing, if it would be better taken whole."""
    if foe.id in now.goals.wanted_whole:
        return 0
    chance = holding_chance(now, foe)
    if chance >= AS_GOOD_AS_TAKEN:
        return 0
    frail = foe.hull_left + foe.armour_left <= FRAIL or not armament.is_armed(foe)
    if frail and not now.last_turn and prospect(now, foe) >= AS_GOOD_AS_TAKEN:
        return 0
    if now.is_lost_prize(foe):
        return (1 - chance) * min(ADRIFT, _denied(now, foe) / now.worth(foe))
    return (1 - chance) * (ADRIFT if now.battle.adrift(foe) else 1)


def _denied(now: Situation, prize: Ship) -> float:
    """What its captor would lose with it: the second half of a double score, and its cargo."""
    ways = now.battle.sides[prize.side].conditions
    doubled = prize.points if any(way.goal == "points" for way in ways) else 0
    held = (way.objective for way in ways if way.goal == "hold" and prize.carries(way.objective))
    return doubled + sum(now.goals.objectives[name.casefold()] for name in held)


def _risks_at_home(now: Situation, source: Ship, most: int) -> list[float]:
    """In points, what it adds to the danger to their own ship, for each number that leaves."""
    ours, theirs = _committed(now, source)
    theirs += on_call(now, source, ours=False) / 2
    if source.side != now.side or not theirs:
        return [0] * (most + 1)
    risks = [capture_chance(now, source, theirs, ours - gone) for gone in range(most + 1)]
    return [2 * now.worth(source) * (risk - risks[0]) for risk in risks]


def best_party(
    now: Situation, source: Ship, target: Ship, room: int, through: float = 1, lost: float = 0
) -> Party:
    """`through` is the share of them that arrives, and point defence then kills `lost`."""
    free = people.volunteers(now.battle, source, now.side, target.side != now.side)
    if not free.everyone:
        return Party(0)
    stake, before = 2 * now.worth(target), holding_chance(now, target)
    others = on_call(now, target)
    together = (holding_chance(now, target, others) - before) / max(1, others)
    best, price = Party(0), now.nerve.price_of_a_marine
    most = min(room, len(free.everyone), len(source.people(now.side)) - 1)
    risks = _risks_at_home(now, source, most)
    for size in range(1, most + 1):
        marines = min(size, len(free.marines))
        aboard = max(0.1 * size, through * size - lost)
        chance = holding_chance(now, target, aboard)
        gain = max(chance - before, together * min(aboard, others) if size == marines else 0.0)
        gain -= price * (marines + PRICE_OF_CREW * (size - marines))
        best = max(best, Party(gain * stake - risks[size], marines, size - marines, chance))
    return best


def why(target: Ship, party: Party, side: str) -> str:
    if target.side == side:
        return f"{target.name} needs help against boarders."
    if party.chance < 0.3:
        return f"{target.name} can be taken if others follow, and a prize counts double."
    return f"That gives {a_chance(party.chance)} of taking {target.name}."


def cross(now: Situation, ship: Ship) -> Decision | None:
    options = []
    for source, target in crossing.routes(now.battle, ship, only_pressing=True):
        lost = armament.shot_down(target, "craft") if target.side != now.side else 0
        lost /= 1 + len(now.battle.attackers(target.id))
        party = best_party(now, source, target, len(source.aboard), lost=lost)
        if source.side != now.side and target.side == now.side:
            if holding_chance(now, source) < 0.05:
                free = people.volunteers(now.battle, source, now.side, False)
                back = Party(1, len(free.marines), len(free.crew))
                options.append((back, source, target, f"The fight for {source.name} is lost."))
        elif party.gain > 0 and source.side == now.side:
            options.append((party, source, target, why(target, party, now.side)))
    for party, source, target, reason in sorted(options, key=lambda each: -each[0].gain):
        command = crossing.Cross(
            unit=ship.id, source=source.id, target=target.id, marines=party.marines, crew=party.crew
        )
        if not now.known.objection(command):
            return Decision(command, reason)
    return None


def idle_aboard(now: Situation, prize: Ship) -> list[Factor]:
    """The marines that a prize can do without."""
    if prize.side != now.side or not prize.prize or now.battle.fighting_aboard(prize):
        return []
    return people.volunteers(now.battle, prize, now.side, False).marines[PRIZE_CREW:]


def links(now: Situation, ship: Ship) -> Iterator[Decision]:
    """The best first."""
    linked, ready = [*teleporters.links(now.battle, ship)], len(ship.ready("teleporter"))
    room = min(ready, len(ship.people(now.side, "marine")))
    parties = [(best_party(now, ship, each, room), each) for each in linked if room]
    found = [(p.gain, each, why(each, p, now.side)) for p, each in parties if p.gain > 0]
    found += [
        (0, s, f"It fetches its marines from {s.name}.") for s in linked if idle_aboard(now, s)
    ]
    for _, target, reason in sorted(found, key=lambda each: -each[0]):
        yield Decision(teleporters.Teleport(unit=ship.id, target=target.id, finish=True), reason)
