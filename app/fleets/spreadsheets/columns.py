"""The columns of a Sword of Terra spreadsheet, and the other names that people give them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

SHIP = {
    "Ship": "name",
    "Kind": "kind",
    "Target Number": "target_number",
    "Armor Fore": "armor_fore",
    "Armor Side": "armor_side",
    "Armor Aft": "armor_aft",
    "Hull Points": "hull_points",
    "Threshold": "threshold",
    "Thrust": "thrust",
    "Turning Cost": "turning_cost",
    "Turning Distance": "turning_distance",
    "Marines": "marines",
    "Craft": "craft",
    "Points": "points",
}
WEAPON = {
    "Weapon": "name",
    "Count": "count",
    "Arcs": "arcs",
    "Range": "range",
    "Accuracy": "accuracy",
    "Power": "power",
    "Damage": "damage",
    "Missiles": "missiles",
    "Speed": "speed",
    "Salvos": "salvos",
    "Salvo Target": "salvo_target",
    "Battery": "battery",
}
NAMES = {"Design": "design", "Tag": "tag", "Squadron": "squadron"}
UNIT = "Unit Number"
"""It tells apart ships that have one name."""
DAMAGE = {
    "Hull Lost": "hull_lost",
    "Accuracy Change": "accuracy",
    "Thrust Now": "thrust",
    "Turning Cost Now": "turning_cost",
    "Armor Fore Now": "armor_fore",
    "Armor Side Now": "armor_side",
    "Armor Aft Now": "armor_aft",
    "Marines Now": "marines",
}
WEAR = {"Weapons Lost": "lost", "Salvos Used": "salvos_used"}
LISTS = ("System", "System Destroyed", "Objective", "Carrying", "Reminder")
"""Like weapons, these have one to a row."""

OWN = (*SHIP, *NAMES, UNIT, *DAMAGE)
"""A ship's own columns, which its later rows leave empty or repeat."""
ALL = (*SHIP, *WEAPON, *NAMES, UNIT, *LISTS, *DAMAGE, *WEAR)

_FACINGS = {"Fore": "front forward f", "Side": "sides flank s", "Aft": "rear back a"}
_ALIASES = {
    "Ship": "shipname unitname ships vessel unit name",
    "Kind": "unitkind unittype type",
    "Target Number": "tn targetno targetnum target",
    **{
        f"Armor {facing}": " ".join(
            f"armor{word} {word}armor" for word in (facing.lower(), *others.split())
        )
        + f" {facing.lower()} a{facing[0].lower()}"
        + (" armor" if facing == "Fore" else "")
        for facing, others in _FACINGS.items()
    },
    "Hull Points": "hp hullpts hitpoints hull",
    "Threshold": "thresh damagethreshold thr",
    "Turning Cost": "turncost tc",
    "Turning Distance": "turndistance turningdist turndist td",
    "Marines": "marinepoints marine mp",
    "Craft": "crafts",
    "Points": "pts pointvalue pointsvalue pointcost pointscost pv cost value",
    "Weapon": "weaponname weapons",
    "Count": "weaponcount qty quantity number",
    "Arcs": "arc firingarcs firingarc",
    "Range": "rng",
    "Accuracy": "acc",
    "Power": "pow pwr",
    "Damage": "dmg dam",
    "Missiles": "missile",
    "Speed": "salvospeed missilespeed",
    "Salvos": "salvoes salvo",
    "Salvo Target": "salvotargetnumber salvotn",
    "System": "systems specialsystem specialsystems",
    "Objective": "objectives",
}


def _squeezed(header: str) -> str:
    """Without its case, its spacing, or a unit in brackets."""
    text = unicodedata.normalize("NFKC", header[:100]).casefold().replace("armour", "armor")
    return re.sub(r'[(\[](in|inch|inches|"|′′)\.?[)\]]|[\W_]', "", text)


_KNOWN = {
    alias: (column, rank)
    for column in ALL
    for rank, alias in enumerate([_squeezed(column), *_ALIASES.get(column, "").split()])
}


class Header(NamedTuple):
    row: int
    columns: dict[str, int]
    """Where each column is. Of two that could be it, the one with the closer name is taken."""
    twice: list[str]


def header_in(cells: Sequence[str], row: int = 0) -> Header:
    found = [
        (*_KNOWN[key], n) for n, c in enumerate(cells) if c and (key := _squeezed(c)) in _KNOWN
    ]
    best = {column: (rank, n) for column, rank, n in sorted(found, reverse=True)}
    twice = [c for c, rank, n in found if best[c][0] == rank and best[c][1] != n]
    return Header(row, {column: n for column, (_, n) in best.items()}, twice)


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """The row near the top with most names of columns in it. Anything above it is a title."""
    filled = [(number, row) for number, row in enumerate(rows[:1000]) if any(row)][:50]
    headers = (header_in(row[:200], number) for number, row in filled)
    best = max(headers, key=lambda header: len(header.columns), default=None)
    return best if best and len(best.columns) >= 3 else None
