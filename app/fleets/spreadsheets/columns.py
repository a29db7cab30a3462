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
    "Marines": "marinepoints marine mp troops",
    "Craft": "crafts",
    "Points": "pts pointvalue pointsvalue pointcost pointscost pv cost value shippoints",
    "Weapon": "weaponname weapons",
    "Count": "weaponcount qty quantity number mounts",
    "Arcs": "arc firingarcs firingarc firearcs firearc arcsoffire arcoffire fieldoffire",
    "Range": "rng maxrange maximumrange",
    "Accuracy": "acc tohit",
    "Power": "pow pwr",
    "Damage": "dmg dam",
    "Missiles": "missile salvosize",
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

_FILLERS = re.compile(
    r"^(weapons?|number ?of|no\.? ?of|# ?of|max\.?)"
    r"|(per ?|/ ?)(hit|shot|salvo|round|turn)|(points?|pts?\.?|value|rating|bonus|mod(ifier)?)\W*$",
    re.IGNORECASE,
)
"""Words that leave a header's meaning as it is, as in “Damage per hit” and “Marine Pts”."""
_FIGURES = {*SHIP, *WEAPON} - {"Ship", "Weapon", "Kind", "Points"}
_LOOSELY = 100


def _column(header: str) -> tuple[str, int] | None:
    """With how far the header is from that column's own name."""
    if known := _KNOWN.get(_squeezed(header)):
        return known
    column, rank = _KNOWN.get(_squeezed(_FILLERS.sub("", header[:100].strip())), ("", 0))
    return (column, _LOOSELY + rank) if column in _FIGURES else None


class Header(NamedTuple):
    row: int
    columns: dict[str, int]
    """Where each column is. Of two that could be it, the one with the closer name is taken."""
    twice: list[str]


def header_in(cells: Sequence[str], row: int = 0) -> Header:
    found = [(*known, n) for n, cell in enumerate(cells) if cell and (known := _column(cell))]
    best = {column: (rank, n) for column, rank, n in sorted(found, reverse=True)}
    twice = [c for c, rank, n in found if best[c][0] == rank and best[c][1] != n]
    return Header(row, {column: n for column, (_, n) in best.items()}, twice)


def find_header(rows: Sequence[Sequence[str]]) -> Header | None:
    """The row near the top with most names of columns in it. Anything above it is a title."""
    filled = [(number, row) for number, row in enumerate(rows[:1000]) if any(row)][:50]
    headers = (header_in(row[:200], number) for number, row in filled)
    best = max(headers, key=lambda header: len(header.columns), default=None)
    return best if best and len(best.columns) >= 3 else None
