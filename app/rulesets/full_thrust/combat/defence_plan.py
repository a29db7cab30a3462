"""How the app shares out point defence, before the players change it (ft.pds)."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from app.engine.actions.dice import Roll
from app.rulesets.full_thrust.combat.batteries import (
    NO_GUARD,
    Battery,
    batteries_of,
    can_defend,
    defence_rolls,
    quarry_of,
)
from app.rulesets.full_thrust.combat.threats import Threat, guard_objections, hindrance, threats_to
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, use
from app.rulesets.full_thrust.state.craft import Attacker, Group, Salvo, victims
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.used import Guard
from app.rulesets.full_thrust.systems.beam_dice import Faces

BOARDER_THREAT = 3
TURNS_OF_ATTACK = 2
"""A craft that is not shot down comes again."""

Left = dict[int, float]
"""The chance of each number that is left of an attacker. Dice rolled again are not counted."""


def _at_first(attacker: Attacker) -> Left:
    if isinstance(attacker, Salvo) and attacker.strength is None:
        return _after(dict.fromkeys(range(1, 7), 1 / 6), (attacker.short,))
    if isinstance(attacker, Salvo):
        return {attacker.strength or 0: 1}
    return {attacker.free_craft if isinstance(attacker, Group) else len(attacker.aboard): 1}


def _harm_of_one(attacker: Attacker) -> float:
    if isinstance(attacker, Salvo):
        return attacker.record.threat * len(victims(attacker))
    if isinstance(attacker, Group):
        return TURNS_OF_ATTACK * attacker.threat
    return BOARDER_THREAT


def _after(left: Left, kills: Faces, dice: int = 1) -> Left:
    for _ in range(dice):
        before, left = left, defaultdict(float)
        for number, chance in before.items():
            for killed in kills:
                left[max(0, number - killed)] += chance / len(kills)
    return left


def _mean(left: Left) -> float:
    return sum(number * chance for number, chance in left.items())


def _cost(ship: Ship, battery: Battery, already: int) -> float:
    """Each further shot at one attacker has to do more good, so that something is kept back."""
    if not (battery.defence.one_shot or ship.working("firecon")):
        return 0
    return battery.defence.worth * max(1, battery.system.rating) * (1 + already)


def _shots(ship: Ship, batteries: Sequence[Battery], own: bool) -> Iterator[Battery]:
    """Only what costs nothing is put forward for a friend, and no fire control is taken up."""
    has_better = any(each.id == "pds" for each in batteries) and ship.working("firecon")
    for battery in batteries:
        if not battery.defence.worth:
            yield from [battery] * len(battery.shots)
        elif own and not (battery.id == "beams" and has_better):
            yield from [battery] * len(set(battery.shots))


def suggest(
    battle: Battle, ship: Ship, threats: Sequence[Threat], left: dict[str, Left]
) -> dict[str, Guard]:
    """Each shot goes where it prevents most harm. `left` is brought up to date with them."""
    guards: dict[str, Guard] = {}
    costly: dict[str, list[str]] = defaultdict(list)
    by_id = {threat.attacker.id: threat for threat in threats}
    left |= {key: _at_first(each.attacker) for key, each in by_id.items() if key not in left}
    batteries, own = batteries_of(battle, ship), any(each.own for each in threats)
    # One-shot weapons go before those that give up their fire, which then need do less.
    batteries.sort(key=lambda each: (bool(each.defence.worth), not each.defence.one_shot))
    for battery in _shots(ship, batteries, own):
        choices = []
        for key, threat in by_id.items():
            if not hindrance(battle, ship, battery, threat):
                kills = battery.kills.of(quarry_of(threat.attacker))
                after = _after(left[key], kills, battery.defence.dice)
                good = _harm_of_one(threat.attacker) * (_mean(left[key]) - _mean(after))
                cost = 0 if battery.defence.pool else _cost(ship, battery, len(costly[key]))
                choices += [(good - cost, key, after)] if good >= cost else []
        for _, key, after in sorted(choices, key=lambda choice: -choice[0]):
            more = battery.one_more(guards, key)
            if battery.defence.worth and not battery.defence.pool:
                fresh = next(k for k in battery.shots if all(k not in c for c in costly.values()))
                more[key] = more[key].but(systems=(*more[key].systems[:-1], fresh))
                costly[key].append(fresh)
            if own or not any(guard_objections(battle, ship, more, by_id)):
                guards, left[key] = more, after
                break
    return guards


def rolls_against_only(battle: Battle, ship: Ship, attacker: Attacker) -> list[Roll]:
    """What the app would fire at it, if nothing else were attacking the ship."""
    threats = [Threat(attacker, own=True)] if can_defend(battle, ship) else []
    guard = suggest(battle, ship, threats, {}).get(attacker.id, NO_GUARD)
    return defence_rolls(battle, ship, attacker, guard)


def _near(ship: Ship, threat: Threat) -> bool:
    """By tape, a friend is guessed to be near if it is of the ship's own squadron."""
    return bool(ship.place) or any(each.squadron == ship.squadron for each in threat.friends)


def assign_sensibly(table: BattleTable, spared: Collection[str] = ()) -> None:
    """Each ship looks to itself. One that is not attacked then covers a friend who is near."""
    battle = table.state
    foes = {
        ship.id: [
            each
            for key, each in threats_to(battle, ship).items()
            if each.attacker.side != ship.side and key not in spared
        ]
        for ship in battle.units.values()
    }
    own = {key: [each for each in found if each.own] for key, found in foes.items()}
    left: dict[str, Left] = {}
    for ship in sorted(battle.units.values(), key=lambda each: not own[each.id]):
        threats = own[ship.id] or [each for each in foes[ship.id] if _near(ship, each)]
        if threats and not ship.used.guard:
            use(table, ship.id, guard=suggest(battle, ship, threats, left))
