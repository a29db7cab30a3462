"""Rolling an attack from its record, or asking the players what one without a record did."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from app.engine.actions.dice import Roll, Rolled
from app.engine.actions.questions import Choice, Option
from app.engine.core.words import counted
from app.rulesets.full_thrust.state.armour import Blow, DamageKind, Harm
from app.rulesets.full_thrust.state.battle import BattleTable, use
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.attack import Armour, Attack, Throw
from app.rulesets.full_thrust.systems.beam_dice import D6, Cover, ScoringDie, d6

MOST_MANUAL_DAMAGE = 999

KINDS: dict[Armour, DamageKind] = {
    "first": "ordinary",
    "half_of_each": "half_piercing",
    "half_of_all": "half_piercing",
    "piercing": "piercing",
    "ignored": "direct",
}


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
    dust: bool = False,
) -> Outcome:
    """`dice` says whose they are and how many. An aimed attack has one of `aims` for each."""
    cover = target.cover._replace(dust=dust)
    throw = attack.against(cover, distance, table.state.settings.rerolls)
    picking = attack.picks_out(distance, cover.stealth)
    hits, faces, destroyed = [dice.count], [], []
    if throw.hits:
        rolled = table.throw(_first_roll(attack, throw, dice, cover, picking))
        hits, faces = _by_depth(rolled), [die.face for die in rolled.dice]
    if picking and attack.aimed:
        hits, needed = [sum(throw.hits[face - 1] for face in faces)], attack.aimed.destroys_on
        destroyed = [aim for aim, face in zip(aims, faces, strict=True) if face >= needed]
    if attack.disrupts and dice.seat and any(hits):
        so_far = table.state.unit(target.id).used.disrupted
        use(table, target.id, disrupted=so_far | {dice.seat: so_far.get(dice.seat, 0) + sum(hits)})
        return Outcome(Harm(), f", but {counted(sum(hits), 'hit')} to be tested at the turn’s end")
    if throw.one_hit_a_die and faces:
        blow = Blow(hits=tuple(throw.hits[face - 1] for face in faces), again=tuple(hits[1:]))
    elif throw.damage == (1,) and throw.damage_dice == 1:
        blow = Blow(hits=(hits[0],), again=tuple(hits[1:]))
    else:
        blow = _damage(table, attack, throw, dice, cover, hits)
    if not throw.hit_by_hit:
        blow = blow.but(hits=(sum(blow.hits),))
    plain = attack.scores_damage or attack.aimed or not any(hits)
    note = "" if plain else f" from {counted(sum(hits), 'hit')}"
    if penetrating := sum(blow.again):
        note += f", {penetrating} of it penetrating"
    return Outcome(Harm.of([blow.but(kind=KINDS[throw.armour])], destroyed), note)


def _first_roll(attack: Attack, throw: Throw, dice: Roll, cover: Cover, picking: bool) -> Roll:
    if picking and attack.aimed:  # Each die is at a system of its own, so their sum will not do.
        words = ["a hit" if hits else "a miss" for hits in throw.hits]
        for face in range(attack.aimed.destroys_on, 7):
            words[face - 1] = "a hit, and the system is destroyed"
        return dice.but(meanings=tuple(words))
    if not isinstance(attack.die, ScoringDie):
        return dice.but(target=throw.needs, success="hit")
    roll = _scored(attack.die.scoring(dice, attack.die.level(cover)), throw.hits, throw.again)
    return roll if attack.scores_damage else roll.but(success="hit", plural="")


def _scored(roll: Roll, scores: tuple[int, ...], again: tuple[int, ...]) -> Roll:
    extra = "penetrating" if again else ""
    return roll.but(scores=scores, again=again, extra=extra, success="damage", plural="damage")


def _by_depth(rolled: Rolled) -> list[int]:
    """What the first throw scored, then its re-rolls, then theirs.

    Re-rolls that were given as just their result count as one throw.
    """
    scores, last, rest = [rolled.score - rolled.extra], rolled.dice, iter(rolled.again)
    while last := tuple(islice(rest, sum(die.face == rolled.roll.sides for die in last))):
        scores.append(sum(rolled.roll.again[die.face - 1] for die in last))
    unseen = rolled.score - sum(scores)
    return [*scores, unseen] if unseen else scores


def _damage(
    table: BattleTable, attack: Attack, throw: Throw, dice: Roll, cover: Cover, hits: list[int]
) -> Blow:
    """`hits` are by depth, and their dice are rolled in that order."""
    count = sum(hits) * throw.damage_dice
    amounts = [throw.damage[0]] * count
    if throw.damage[1:] and count:
        roll = d6(dice.rule, dice.unit, dice.seat, "damage", attack.damage_title, count)
        if isinstance(attack.damage, ScoringDie):
            roll = roll.but(note=attack.damage.scoring(roll, attack.damage.level(cover)).note)
        if throw.damage != D6 and not throw.damage_again:
            roll = roll.but(meanings=tuple(f"{amount} damage" for amount in throw.damage))
        if not any(hits[1:]) and (hits[0] == 1 or not throw.hit_by_hit):  # The total will do.
            first, *again = _by_depth(table.throw(_scored(roll, throw.damage, throw.damage_again)))
            return Blow(hits=(first,), again=tuple(again))
        amounts = [throw.damage[die.face - 1] for die in table.throw(roll).dice]
    each = iter(amounts)
    first_hits = tuple(sum(islice(each, throw.damage_dice)) for _ in range(hits[0]))
    deeper = tuple(sum(islice(each, number * throw.damage_dice)) for number in hits[1:])
    return Blow(hits=first_hits, again=deeper)


_WAYS: dict[str, tuple[str, DamageKind, str]] = {
    "armour": ("Armour first", "ordinary", ""),
    "hull": ("Ignores armour", "direct", ", past armour"),
    "half": ("Half on armour", "half_piercing", ", half-piercing"),
    "piercing": ("One box of each layer", "piercing", ", piercing"),
}


def by_hand(table: BattleTable, ship: Ship, target: Ship, key: str, names: str) -> Outcome:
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
    damage = int(table.measure(asking))
    ways = tuple(Option(id=way, label=label) for way, (label, _, _) in _WAYS.items())
    text = "How does it meet armour?"
    where = asking.but(purpose="armour", text=text, hint="", most=0, options=ways)
    matters = damage and (target.armour_left or table.state.sheets == "closed")
    _, kind, note = _WAYS[table.measure(where) if matters else "armour"]
    return Outcome(Harm.of([Blow(kind=kind, hits=(damage,))]), note)
