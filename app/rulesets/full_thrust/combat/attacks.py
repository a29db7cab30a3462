"""What each weapon reaches, rolls and does."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from app.engine.actions.dice import Modifier, Roll
from app.engine.actions.questions import Choice, Option
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.combat.damage import halved
from app.rulesets.full_thrust.state.battle import BattleTable
from app.rulesets.full_thrust.state.designs import BEAM_BAND, Kind
from app.rulesets.full_thrust.state.ships import Harm, Ship, System
from app.rulesets.full_thrust.systems.beam_dice import as_beams, band, beam_dice, d6, for_damage

SHORT_BAND = 6
SUBMUNITION_DICE = 3
NEEDLE_DAMAGES, NEEDLE_DESTROYS = 5, 6
MOST_MANUAL_DAMAGE = 999


class Pool(NamedTuple):
    rule: str
    title: str
    screened: bool


BEAM_DICE_POOLS: dict[Kind, Pool] = {
    "beam": Pool("ft.beam", "Beams", screened=True),
    "submunition": Pool("ft.submunition", "Submunitions", screened=False),
}
"""The weapons that roll beam dice. All of one kind roll together."""


def reach(weapon: System) -> float:
    return inf if weapon.kind == "manual_weapon" else weapon.reach


def band_edges(weapon: System) -> range:
    """The distances at which what it rolls changes."""
    width = SHORT_BAND if weapon.kind in ("torpedo", "submunition") else BEAM_BAND
    return range(0) if reach(weapon) == inf else range(width, int(reach(weapon)) + 1, width)


def dice_of(weapon: System, distance: float) -> int:
    """Its beam dice, if it rolls any. Only an overruling fires one out of range, for one die."""
    if weapon.kind == "submunition":
        return max(1, SUBMUNITION_DICE - band(distance, SHORT_BAND))
    return max(1, beam_dice(weapon.rating, distance)) if weapon.kind == "beam" else 0


def beam_roll(ship: Ship, target: Ship, weapons: Sequence[System], distance: float) -> Roll:
    rule, title, screened = BEAM_DICE_POOLS[weapons[0].kind]
    count = sum(dice_of(weapon, distance) for weapon in weapons)
    roll = d6(rule, ship.id, ship.seat, "fire", title, count)
    return for_damage(as_beams(roll, target.screens if screened else 0))


def torpedo_roll(ship: Ship, count: int, distance: float) -> Roll:
    bands = min(band(distance, SHORT_BAND), 4)
    needed = Modifier(amount=2 + bands, reason=f"within {SHORT_BAND * (bands + 1)} MU:")
    roll = d6("ft.torpedo", ship.id, ship.seat, "hit", "Pulse torpedoes", count)
    return roll.but(target=needed, success="hit")


def needle_roll(ship: Ship, count: int) -> Roll:
    meanings = ("", "", "", "", "1 hull", "and the system")
    return d6("ft.needle", ship.id, ship.seat, "hit", "Needle beams", count).but(meanings=meanings)


def _names(weapons: Sequence[System]) -> str:
    names = [weapon.name for weapon in weapons]
    return listed(
        name + f" ×{names.count(name)}" * (names.count(name) > 1) for name in dict.fromkeys(names)
    )


def _tell(
    table: BattleTable, ship: Ship, target: Ship, what: str, harm: Harm, note: str, *rules: str
) -> Harm:
    damage = harm.on_armour + harm.on_hull
    outcome = f"{damage} damage{note}" if damage else "no damage"
    text = f"{ship} fires {what} at {target}: {outcome}."
    table.say("fire", text, *rules, damage=damage)
    return harm


def fire_beams(
    table: BattleTable, ship: Ship, target: Ship, weapons: Sequence[System], distance: float
) -> Harm:
    rolled = table.throw(beam_roll(ship, target, weapons, distance))
    harm = Harm(on_armour=rolled.score - rolled.extra, on_hull=rolled.extra)
    note = f", {rolled.extra} of it penetrating" * bool(rolled.extra)
    return _tell(table, ship, target, _names(weapons), harm, note)


def fire_torpedoes(
    table: BattleTable, ship: Ship, target: Ship, weapons: Sequence[System], distance: float
) -> Harm:
    hits = table.roll(torpedo_roll(ship, len(weapons), distance))
    roll = d6("ft.torpedo", ship.id, ship.seat, "damage", "Torpedo damage", hits)
    dice = table.throw(roll).dice if hits else ()
    harm = sum((halved(die.face) for die in dice), Harm())
    return _tell(table, ship, target, _names(weapons), harm, f" from {counted(hits, 'hit')}")


def fire_needles(table: BattleTable, ship: Ship, target: Ship, aims: Sequence[str]) -> Harm:
    faces = [die.face for die in table.throw(needle_roll(ship, len(aims))).dice]
    needled = tuple(aim for aim, face in zip(aims, faces, strict=True) if face >= NEEDLE_DESTROYS)
    harm = Harm(on_hull=sum(face >= NEEDLE_DAMAGES for face in faces), needled=needled)
    return _tell(table, ship, target, counted(len(aims), "needle beam"), harm, "")


def fire_by_hand(table: BattleTable, ship: Ship, target: Ship, weapons: Sequence[System]) -> Harm:
    """ft.manual: weapons of one name, whose rule the players know and the app does not."""
    names = _names(weapons)
    asking = Choice(
        rule="ft.manual",
        unit=ship.id,
        purpose=f"damage-{next(key for key, each in ship.systems.items() if each is weapons[0])}",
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
    pierces = matters and table.choose(where) == "hull"
    harm = Harm(on_hull=damage) if pierces else Harm(on_armour=damage)
    return _tell(table, ship, target, names, harm, ", past armour" * bool(pierces), "ft.manual")
