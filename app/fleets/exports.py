"""Documents as files: our own JSON, and a Sword of Terra fleet as CSV."""

import csv
import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from app.engine.core.refusals import Malformed
from app.engine.shipyard.documents import AnyShip, Document
from app.engine.shipyard.json_format import write_document
from app.engine.shipyard.record import AnyShipyard
from app.fleets.files import MOST_BYTES, read_file
from app.fleets.spreadsheets import cells, columns
from app.fleets.spreadsheets.columns import DAMAGE, SHIP, UNIT, WEAPON, WEAR
from app.rulesets.sword_of_terra.shipyard.documents import SHIPYARD, Damage, Wear
from app.rulesets.sword_of_terra.state.units import ARCS, Design, Weapon

_ALWAYS = (*SHIP, *(column for column in WEAPON if column not in ("Salvo Target", "Battery")))
_NOT_A_WING_S = ("Armor Side", "Armor Aft", "Threshold", "Turning Cost", "Turning Distance")
Cells = dict[str, object]


def as_json(shipyard: AnyShipyard, documents: Sequence[Document], indent: int | None = 2) -> bytes:
    return mixed_json([(shipyard, document) for document in documents], indent)


def mixed_json(
    documents: Iterable[tuple[AnyShipyard, Document]], indent: int | None = None
) -> bytes:
    """One document, or a list of them. It is indented only if it can then still be imported."""
    written = [write_document(shipyard, document) for shipyard, document in documents]
    whole = written if written[1:] else written[0]
    data = f"{json.dumps(whole, ensure_ascii=False, indent=indent)}\n".encode()
    if indent and len(data) > MOST_BYTES:
        return f"{json.dumps(whole, ensure_ascii=False)}\n".encode()
    return data


def _own(ship: AnyShip, design: Design, damage: Damage) -> Cells:
    own: Cells = {column: getattr(design, name, None) for column, name in SHIP.items()}
    if design.kind == "wing":
        own |= {column: own[column] or None for column in (*_NOT_A_WING_S, "Marines")}
        own |= {"Craft": design.hull_points, "Hull Points": None}
    changed = damage.model_dump(exclude_defaults=True)
    return own | {
        "Ship": ship.name,
        "Design": design.design if design.design != ship.name else None,
        "Tag": ship.tag,
        "Squadron": ship.squadron,
        **{column: changed.get(name) for column, name in DAMAGE.items()},
    }


def _weapon(weapon: Weapon, wear: Wear) -> Cells:
    given = weapon.model_dump(exclude_defaults=True)
    usual = ("count", "power", "damage", *(() if weapon.is_launcher else ("range", "accuracy")))
    row: Cells = {
        column: getattr(weapon, name) if name in (*given, *usual) else None
        for column, name in WEAPON.items()
    }
    row["Arcs"] = "all" if weapon.arcs == ARCS else " ".join(weapon.arcs)
    return row | {column: getattr(wear, name) or None for column, name in WEAR.items()}


def _rows(ship: AnyShip, number: int | None) -> Iterator[Cells]:
    design, damage = ship.design, ship.damage or Damage()
    assert isinstance(design, Design)
    assert isinstance(damage, Damage)
    lists: list[Iterable[Cells]] = [
        [_own(ship, design, damage) | {UNIT: number}],
        [_weapon(gun, damage.weapons.get(key, Wear())) for key, gun in design.weapons.items()],
        [
            {"System": system.name, "System Destroyed": key in damage.systems or None}
            for key, system in design.systems.items()
        ],
        [{"Objective": each} for each in design.objectives],
        [{"Carrying": each} for each in ship.objectives],
        [{"Reminder": each} for each in damage.reminders],
    ]
    for pieces in zip_longest(*lists, fillvalue=Cells()):
        yield {
            c: value for piece in pieces for c, value in piece.items() if value not in (None, "")
        }


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return cells.guarded(value)
    return "" if value is None else repr(value).removesuffix(".0")


def fits_a_spreadsheet(shipyard: AnyShipyard) -> bool:
    return shipyard.ruleset == SHIPYARD.ruleset


def as_csv(ships: Sequence[AnyShip]) -> bytes:
    """It has the usual columns, and any others that these ships need."""
    namesakes = max(Counter(ship.name for ship in ships).values(), default=0) > 1
    rows = [r for n, ship in enumerate(ships, 1) for r in _rows(ship, n if namesakes else None)]
    used = [c for c in columns.ALL if c in _ALWAYS or any(c in row for row in rows)]
    writer = csv.writer(text := io.StringIO())
    writer.writerows([used, *([_cell(row.get(column)) for column in used] for row in rows)])
    data = text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads accents.
    try:
        read_file(data)
    except Malformed as fault:
        raise Malformed(f"As CSV it could not be imported, so export JSON. {fault}") from None
    return data
