"""A ship's shots at one target, sorted into handfuls of dice. The rule and the odds share them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.engine.core.input_types import Id
from app.engine.core.model import Frozen
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.combat import attacks
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.state.battle import BattleTable
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import Cover, d6


class Shot(Frozen):
    weapon: Id
    system: Id = ""
    """What an aimed weapon aims at: a system's or a BF's id, or a kind such as `drive`."""


class Handful(NamedTuple):
    attack: Attack | None
    """None for weapons that go by a rule of the players' own."""
    shots: tuple[Shot, ...] = ()
    aims: tuple[str, ...] = ()
    """One for each die, blank if it is not aimed."""


def attack_of(gun: System, shot: Shot) -> Attack | None:
    attack = gun.attack
    return attack.when_aimed if attack and attack.when_aimed and shot.system else attack


def handfuls(ship: Ship, shots: Iterable[Shot], cover: Cover, distance: float) -> list[Handful]:
    """In the order of their first weapons. Dice that are read alike are rolled together."""
    found: dict[object, Handful] = {}
    for shot in shots:
        gun = ship.systems[shot.weapon]
        attack = attack_of(gun, shot)
        sort = (attack.title, attack.against(cover, distance)) if attack else gun.name
        dice = attack.dice_at(gun.rating, distance, cover.stealth) if attack else 0
        was = found.get((gun.kind, sort), Handful(attack))
        aims = (*was.aims, *[shot.system] * dice)
        found[gun.kind, sort] = was._replace(shots=(*was.shots, shot), aims=aims)
    return [*found.values()]


def shoot(
    table: BattleTable,
    ship: Ship,
    target: Ship,
    shots: Sequence[Shot],
    distance: float,
    dust: bool = False,
) -> tuple[Harm, tuple[Shot, ...]]:
    """With the shots that were fired, which are fewer if the rest were called off."""
    harm, fired = Harm(), set[Shot]()
    cover = target.cover._replace(dust=dust)
    for number, handful in enumerate(handfuls(ship, shots, cover, distance)):
        if number and not table.goes_on(str(number)):
            break
        harm += _roll(table, ship, target, handful, distance, dust)
        fired.update(handful.shots)
    table.stopping_point = None  # What follows comes of all the weapons together.
    return harm, tuple(shot for shot in shots if shot in fired)


def _roll(
    table: BattleTable, ship: Ship, target: Ship, handful: Handful, distance: float, dust: bool
) -> Harm:
    attack, shots, aims = handful
    weapons = [ship.systems[shot.weapon] for shot in shots]
    record, counts = weapons[0].record, Counter(weapon.name for weapon in weapons)
    names = listed(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())
    if attack:
        purpose = "fire" if attack.scores_damage else "hit"
        dice = d6(record.rule, ship.id, ship.seat, purpose, attack.title, len(aims))
        harm, note = attacks.roll_attack(table, attack, dice, target, distance, aims, dust)
    else:
        harm, note = attacks.by_hand(table, ship, target, shots[0].weapon, names)
    what = counted(len(weapons), record.name.lower()) if attack and attack.aimed else names
    text = f"{ship} fires {what} at {target}: {harm.total or 'no'} damage{note}."
    rules = [] if attack else [record.rule]
    table.say("fire", text, *rules, actor=ship, target=target, damage=harm.total)
    return harm
