"""Whom to board, with how many, and by which way, from the exact odds of the fight."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.captain.decisions import Decision
from app.engine.space.geometry import within
from app.rulesets.full_thrust.boarding import crossing, people, teleporters
from app.rulesets.full_thrust.boarding.sacrifice import expendable
from app.rulesets.full_thrust.captain import armament
from app.rulesets.full_thrust.captain.situation import Situation
from app.rulesets.full_thrust.odds import fight_odds
from app.rulesets.full_thrust.odds.boarding_prospects import Fight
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
    ours: float = len(ship.people(now.side))
    theirs = len(ship.aboard) - ours
    for attacker in now.battle.attackers(ship.id):
        coming = ARRIVING * len(attacker.aboard)
        ours, theirs = (
            (ours + coming, theirs) if attacker.side == now.side else (ours, theirs + coming)
        )
    return ours, theirs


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


def can_deliver(now: Situation, ship: Ship, target: Ship) -> bool:
    """It has a way to send people other than coming alongside."""
    if ship.working("teleporter") and not target.screens:
        return True
    loads = (
        s for s in ship.systems.values() if s.boarding and s.working and "holds" in s.record.salvos
    )
    shuttles = (group for group in now.battle.docked(ship.id) if group.is_shuttle)
    return any(each.loads or each.record.one_shot for each in loads) or any(shuttles)


def on_call(now: Situation, target: Ship) -> float:
    """How many more this side could hope to put aboard."""
    if not now.battle.settings.boarding:
        return 0
    able = (
        ship
        for ship in now.friends
        if ship.marines and ship.id != target.id and within(ship.place, target.place, CALL)
        if can_deliver(now, ship, target)
    )
    flying = (g for g in now.battle.groups.values() if g.side == now.side and not g.target)
    afloat = sum(len(g.aboard) for g in flying if within(g.place, target.place, CALL))
    return ARRIVING * (afloat + sum(len(ship.people(now.side, "marine")) for ship in able))


def prospect(now: Situation, target: Ship) -> float:
    """The chance of taking it, with all who are on call."""
    return holding_chance(now, target, on_call(now, target))


def spared(now: Situation, foe: Ship) -> float:
    """What damage to an enemy counts for: little or nothing, if it would be better taken whole."""
    if foe.id in now.goals.wanted_whole:
        return 0
    if _committed(now, foe)[0]:
        chance = holding_chance(now, foe)
        return 0 if chance >= AS_GOOD_AS_TAKEN else 1 - max(chance, prospect(now, foe) / 2)
    return 0.4 if now.battle.adrift(foe) else 1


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
    if source.side == now.side and _committed(now, source)[1]:
        price += (1 - holding_chance(now, source)) / 2 + 0.05
    keep = 1 if source.side == now.side or holding_chance(now, source) > 0.3 else 0
    for size in range(1, min(room, len(free.everyone), len(source.people(now.side)) - keep) + 1):
        marines = min(size, len(free.marines))
        aboard = max(0.1 * size, through * size - lost)
        chance = holding_chance(now, target, aboard)
        gain = max(chance - before, together * min(aboard, others) * (size == marines))
        gain -= price * (marines + PRICE_OF_CREW * (size - marines))
        best = max(best, Party(gain * stake, marines, size - marines, chance))
    return best


def why(target: Ship, party: Party, side: str) -> str:
    if target.side == side:
        return f"{target.name} needs help against boarders."
    if party.chance < 0.3:
        return f"{target.name} can be taken if others follow, and a prize counts double."
    return f"That gives about a {party.chance:.0%} chance of taking {target.name}."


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


def links(now: Situation, ship: Ship) -> Iterator[Decision]:
    """The best first."""
    if not (ship.people(now.side, "marine") and (ready := len(ship.ready("teleporter")))):
        return
    parties = [(best_party(now, ship, s, ready), s) for s in teleporters.links(now.battle, ship)]
    for party, target in sorted(parties, key=lambda each: -each[0].gain):
        if party.gain > 0:
            command = teleporters.Teleport(unit=ship.id, target=target.id, finish=True)
            yield Decision(command, why(target, party, now.side))
