"""Rolling an attack from its record, or asking the players what one without a record did."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from app.engine.actions.dice import Roll
from app.engine.actions.questions import Choice, Option
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.state.battle import BattleTable
from app.rulesets.full_thrust.state.ships import Harm, Ship
from app.rulesets.full_thrust.systems.attack import Attack
from app.rulesets.full_thrust.systems.beam_dice import D6, d6

MOST_MANUAL_DAMAGE = 999


class Outcome(NamedTuple):
    harm: Harm
    note: str
    """What the log says after the amount of damage."""


def roll_attack(
    table: BattleTable,
    attack: Attack,
    dice: Roll,
    target: Ship,
    distance: float = 0,
    aims: Sequence[str] = (),
) -> Outcome:
    """`dice` says whose they are and how many. An aimed attack has one of `aims` for each."""
    rolled = table.throw(attack.first_roll(dice, target.screens, distance))
    hits, destroyed = rolled.score, []
    if attack.aimed:
        faces, scores = [die.face for die in rolled.dice], attack.hits(target.screens, distance)
        hits, needed = sum(scores[face - 1] for face in faces), attack.aimed.destroys_on
        destroyed = [aim for aim, face in zip(aims, faces, strict=True) if face >= needed]
    damage = _damage(table, attack, dice, hits)
    first = damage[: hits - rolled.extra]
    on_armour = sum(
        map(attack.on_armour, first if attack.armour == "half_of_each" else [sum(first)])
    )
    harm = Harm(on_armour=on_armour, on_hull=sum(damage) - on_armour, needled=tuple(destroyed))
    note = "" if attack.scores_damage or attack.aimed else f" from {counted(hits, 'hit')}"
    if penetrating := sum(damage) - sum(first):
        note += f", {penetrating} of it penetrating"
    return Outcome(harm, note)


def _damage(table: BattleTable, attack: Attack, dice: Roll, hits: int) -> list[int]:
    """What each hit does. Those from dice that were rolled again come last."""
    if len(attack.damage) == 1 or not hits:
        return [attack.damage[0]] * hits
    roll = d6(dice.rule, dice.unit, dice.seat, "damage", attack.damage_title, hits)
    if attack.damage != D6:
        roll = roll.but(meanings=tuple(f"{amount} damage" for amount in attack.damage))
    return [attack.damage[die.face - 1] for die in table.throw(roll).dice]


def fire_together(
    table: BattleTable, ship: Ship, target: Ship, aims: dict[str, str], distance: float
) -> Harm:
    """Weapons of one kind, each by its id with what it is aimed at, if anything."""
    weapons = [ship.systems[key] for key in aims]
    record, counts = weapons[0].record, Counter(weapon.name for weapon in weapons)
    names = listed(f"{name} ×{count}" if count > 1 else name for name, count in counts.items())
    if attack := record.attack:
        each = [attack.dice_at(weapon.rating, distance) for weapon in weapons]
        marks = [aim for aim, count in zip(aims.values(), each, strict=True) for _ in range(count)]
        purpose = "fire" if attack.scores_damage else "hit"
        dice = d6(record.rule, ship.id, ship.seat, purpose, attack.title, sum(each))
        harm, note = roll_attack(table, attack, dice, target, distance, marks)
    else:
        harm, note = _by_hand(table, ship, target, next(iter(aims)), names)
    what = counted(len(weapons), record.name.lower()) if record.aimed else names
    outcome = f"{harm.total} damage{note}" if harm.total else "no damage"
    text = f"{ship} fires {what} at {target}: {outcome}."
    table.say(
        "fire",
        text,
        *([] if attack else [record.rule]),
        actor=ship,
        target=target,
        damage=harm.total,
    )
    return harm


def _by_hand(table: BattleTable, ship: Ship, target: Ship, key: str, names: str) -> Outcome:
    """ft.manual: weapons of one name, whose rule the players know and the app does not."""
    asking = Choice(
        rule="ft.manual",
        unit=ship.id,
        purpose=f"damage-{key}",
        seat=ship.seat,
        text=f"How much damage from {names}?",
        hint="Roll it by its own rule.",
        options=tuple(Option(id=str(damage), label=str(damage)) for damage in range(10)),
        most=MOST_MANUAL_DAMAGE,
    )
    damage = int(table.choose(asking))
    ways = (Option(id="armour", label="Armour first"), Option(id="hull", label="Ignores armour"))
    where = asking.but(
        purpose="armour", text="Does it ignore armour?", hint="", most=0, options=ways
    )
    matters = damage and (target.armour_left or table.state.sheets == "closed")
    if matters and table.choose(where) == "hull":
        return Outcome(Harm(on_hull=damage), ", past armour")
    return Outcome(Harm(on_armour=damage), "")
