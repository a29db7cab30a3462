"""Sword of Terra units from a spreadsheet: a row for each weapon, under its ship's first row."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from app.engine.core.input_types import complaint, quoted
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed
from app.engine.shipyard.documents import MOST_SHIPS, Written
from app.engine.shipyard.json_format import checked
from app.fleets.parsed import MOST_SHIPS_LISTED, ParsedDocument, ParsedFile, clipped
from app.fleets.shipyards import SHIPYARDS
from app.fleets.spreadsheets import cells, columns
from app.fleets.spreadsheets.columns import DAMAGE, NAMES, OWN, SHIP, UNIT, WEAPON, WEAR, Header
from app.fleets.spreadsheets.grids import NOT_WORKED_OUT, Grid
from app.rulesets.sword_of_terra.shipyard.documents import SHIPYARD, FleetShip, WrittenWeapon
from app.rulesets.sword_of_terra.state.units import MOST_PARTS

TEXTS = ("Ship", "Weapon", *NAMES, UNIT, "System", "Objective", "Carrying", "Reminder")
READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(TEXTS, cells.text),
    **dict.fromkeys(("Battery", "System Destroyed"), cells.yes_or_no),
    "Kind": cells.kind,
    "Arcs": cells.arcs,
    "Points": lambda cell: cells.number(cell, may_be_thousands=True),
}
NO_HEADER = (
    "That is not a list of ships: no row names the columns, such as Ship, Target Number and Hull "
    "Points. Give JSON from ftShipBuilder or Starboard, or a spreadsheet as CSV or XLSX."
)
FIGURES_OF = {
    "ship": ("Threshold", "Thrust", "Turning Cost", "Turning Distance", "Marines", "Points"),
    "station": ("Threshold", "Marines", "Points"),
    "wing": ("Thrust", "Points"),
}
"""What each kind of unit should have, but can be read without."""
MOST_REMARKS = 20
Path = tuple[str | int, ...]


class GridRow(NamedTuple):
    place: str
    values: dict[str, object]
    """By column, for those that are filled in."""

    def fault(self, column: str, sentence: str) -> Malformed:
        return Malformed(f"{self.place}, column {column}: {sentence}")


@dataclass
class UnitRows:
    """A ship of a fleet, as its rows fill it in."""

    first: GridRow
    own: dict[str, tuple[object, GridRow]] = field(default_factory=dict)
    rows: list[GridRow] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    written: Written = field(default_factory=dict)
    sources: dict[Path, tuple[GridRow, str]] = field(default_factory=dict)

    def take(self, row: GridRow) -> None:
        for column in filter(row.values.__contains__, OWN):
            value, source = self.own.setdefault(column, (row.values[column], row))
            if value != row.values[column]:
                earlier = f"{source.place.lower()} has {quoted(value)} for {self.own['Ship'][0]}"
                advice = "If this is another ship, give it a name of its own."
                raise row.fault(column, f"{quoted(row.values[column])}, but {earlier}. {advice}")
        if self.rows and self.first.values == row.values:
            self.notes.append("Its first row comes twice. For two ships, give each its own name.")
        if len(self.rows) > 2 * MOST_PARTS:
            raise Malformed(f"{row.place}: a unit has at most {MOST_PARTS} weapons.")
        self.rows.append(row)

    def within(self, path: Path) -> Written:
        holder = self.written
        for step in path:
            inner = holder.setdefault(str(step), {})
            assert isinstance(inner, dict)
            holder = inner
        return holder

    def put(self, path: Path, row: GridRow, column: str, value: object = None) -> None:
        self.within(path[:-1])[str(path[-1])] = row.values[column] if value is None else value
        self.sources[path] = row, column

    def put_own(self, path: Path, column: str) -> bool:
        if column in self.own:
            self.put(path, self.own[column][1], column)
        return column in self.own


def _read_row(cells_: list[str], header: Header, place: str) -> GridRow:
    row = GridRow(place, {})
    for column, at in header.columns.items():
        cell = cells_[at] if at < len(cells_) else ""
        if cell == NOT_WORKED_OUT:
            raise row.fault(column, "its formula has no result. Open the workbook and save it.")
        if cell and (cells.text(cell) if column in TEXTS else not cells.is_blank(cell)):
            try:
                row.values[column] = READERS.get(column, cells.number)(cell[:1000])
            except ValueError as error:
                raise row.fault(column, f"{quoted(cell)} {error}.") from None
    return row


def _rows(grid: Grid, header: Header, remarks: list[str]) -> Iterator[GridRow]:
    titles = grid.rows[header.row]
    sheet = f"Sheet {quoted(grid.sheet)}, row" if grid.sheet else "Row"
    for number, written in enumerate(grid.rows[header.row + 1 :], header.row + 2):
        filled = [cell for cell in written if cell.strip()]
        if not filled or list(map(cells.text, written)) == list(map(cells.text, titles)):
            continue
        place = f"{sheet} {number}"
        if not grid.sheet and any(cell.strip() for cell in written[len(titles) :]):
            beyond = f"{quoted(filled[-1])} is beyond the last column"
            raise Malformed(f"{place}: {beyond}. A cell with a separator in it needs quotes.")
        if aside := _aside(written, header):
            remarks.append(f"{place} was passed over, as {aside}.")
        elif (row := _read_row(written, header, place)).values:
            yield row


def _aside(written: list[str], header: Header) -> str:
    """What the row is, if it is a comment or a line of totals. Those name no kind and no part."""
    filled = {at: cell for at, cell in enumerate(written) if cell.strip()}
    if any(at in filled for c, at in header.columns.items() if c in (*TEXTS[1:], "Kind")):
        return ""
    label = cells.text(filled[min(filled)]).lower().rstrip(":")
    if label.startswith("#") and len(filled) == 1:
        return "a comment"
    return "a total" if label in ("total", "totals", "sum", "grand total") else ""


def _gather(rows: Iterator[GridRow]) -> list[UnitRows]:
    """Rows of one name are one unit's, even in a sheet that has been sorted by weapon."""
    units: dict[tuple[object, object], UnitRows] = {}
    unit = None
    for row in rows:
        name, number = row.values.get("Ship"), row.values.get(UNIT, "")
        if name and not (unit and not number and name == unit.first.values["Ship"]):
            unit = units.setdefault((name, number), UnitRows(row))
        if unit is None:
            raise row.fault("Ship", "it is empty, and there is no ship above it.")
        if len(units) > MOST_SHIPS:
            raise Malformed(f"{row.place}: a fleet has at most {MOST_SHIPS} units.")
        unit.take(row)
    return list(units.values())


def _fill_figures(unit: UnitRows, header: Header) -> None:
    unit.put_own(("name",), "Ship")
    unit.put_own(("design", "design"), "Design" if "Design" in unit.own else "Ship")
    for column in SHIP.keys() - {"Ship", "Craft"}:
        unit.put_own(("design", SHIP[column]), column)
    for column in NAMES.keys() - {"Design"}:
        unit.put_own((NAMES[column],), column)
    for column, name in DAMAGE.items():
        unit.put_own(("damage", name), column)
    design, craft = unit.within(("design",)), unit.own.get("Craft", (0,))[0]
    wing = design.setdefault("kind", "wing" if craft else "ship") == "wing"
    if wing and craft:
        unit.put_own(("design", "hull_points"), "Craft")
    elif craft:
        unit.notes.append(f"Only a wing has Craft, so its {craft} are left out.")
    for column in ("Target Number", "Armor Fore", "Craft" if wing else "Hull Points"):
        if SHIP[column].replace("craft", "hull_points") not in design:
            lack = "it is empty" if column in header.columns else "there is no such column"
            raise unit.first.fault(column, f"{lack}, and {unit.written['name']} needs one.")
    for column, like in (("Armor Side", "Armor Fore"), ("Armor Aft", "Armor Side")):
        if not wing and column not in unit.own:
            design[SHIP[column]] = design[SHIP[like]]
            unit.notes.append(f"It has no {column}, and takes its {like}.")
    if wing and (marines := design.pop("marines", 0)):
        unit.notes.append(f"A wing has no Marines, so its {marines} are left out.")
    if "Kind" not in unit.own and not wing:
        unit.notes.append("It has no Kind, and is taken for a ship.")
    for column in FIGURES_OF[str(design["kind"])]:
        if column not in unit.own:
            unit.notes.append(f"It has no {column}, and takes 0.")


def _defaults_taken(unit: UnitRows, row: GridRow) -> Iterator[str]:
    columns = ["Count", "Power", "Damage"]
    if not row.values.get("Missiles"):
        columns.append("Accuracy")
    if unit.within(("design",))["kind"] != "wing":
        columns.append("Arcs")
    for column in columns:
        if column not in row.values:
            default = WrittenWeapon.model_fields[WEAPON[column]].default
            taken = "fires all round" if column == "Arcs" else f"takes {default}"
            yield f"{row.values['Weapon']} has no {column}, and {taken}."


def _fill_lists(unit: UnitRows) -> None:
    armed = [row for row in unit.rows if row.values.keys() & (WEAPON.keys() - {"Battery"})]
    armed = [row for row in armed if not _says_unarmed(row)]
    for number, row in enumerate(armed, 1):
        if "Weapon" not in row.values:
            raise row.fault("Weapon", "there is no name for the weapon that this row describes.")
        unit.notes += _defaults_taken(unit, row)
        for column in row.values.keys() & WEAPON:
            unit.put(("design", "weapons", f"w{number}", WEAPON[column]), row, column)
        for column in row.values.keys() & WEAR:
            unit.put(("damage", "weapons", f"w{number}", WEAR[column]), row, column)
    systems = [row for row in unit.rows if "System" in row.values]
    for number, row in enumerate(systems, 1):
        unit.put(("design", "systems", f"s{number}", "name"), row, "System")
    if lost := [f"s{n}" for n, row in enumerate(systems, 1) if row.values.get("System Destroyed")]:
        unit.within(("damage",))["systems"] = lost
    for column, path in (
        ("Objective", ("design", "objectives")),
        ("Carrying", ("objectives",)),
        ("Reminder", ("damage", "reminders")),
    ):
        if rows := [row for row in unit.rows if column in row.values]:
            unit.put(path, rows[0], column, [row.values[column] for row in rows])
            unit.sources |= {(*path, n): (row, column) for n, row in enumerate(rows)}


def _says_unarmed(row: GridRow) -> bool:
    return row.values.keys() & WEAPON == {"Weapon"} and cells.is_blank(str(row.values["Weapon"]))


def _ship(unit: UnitRows, header: Header) -> FleetShip:
    _fill_figures(unit, header)
    _fill_lists(unit)
    try:
        return FleetShip.model_validate(unit.written)
    except ValidationError as error:
        first = error.errors()[0]
        places = (first["loc"][:length] for length in range(len(first["loc"]), 0, -1))
        if source := next((unit.sources[p] for p in places if p in unit.sources), None):
            row, column = source
            raise row.fault(
                column, complaint([first | {"loc": ("it",)}]).replace("It", "it", 1)
            ) from None
        raise Malformed(f"{unit.first.place}: {complaint(error)}") from None


def _a_few(items: list[str], rest: str = "{} more") -> list[str]:
    more = len(items) - MOST_REMARKS
    return [*items[:MOST_REMARKS], rest.format(more)] if more > 0 else items


def _read_fleet(grid: Grid, header: Header, name: str, remarks: list[str]) -> ParsedDocument:
    where = f"Sheet {quoted(grid.sheet)}, row" if grid.sheet else "Row"
    if header.twice:
        raise Malformed(f"{where} {header.row + 1}: there are two {header.twice[0]} columns.")
    if "Ship" not in header.columns:
        raise Malformed(f"{where} {header.row + 1}: there is no Ship column, for the names.")
    titles = enumerate(grid.rows[header.row])
    if extra := [quoted(c) for n, c in titles if c.strip() and n not in header.columns.values()]:
        remarks.append(f"These columns were passed over: {listed(_a_few(extra))}.")
    units = _gather(_rows(grid, header, remarks))
    fleet = checked(SHIPYARD, "fleet", {"name": name, "ships": [_ship(u, header) for u in units]})
    return ParsedDocument(fleet, [unit.notes for unit in units])


def read_fleets(grids: list[Grid], file_name: str) -> ParsedFile:
    """Each sheet that has the columns is a fleet."""
    headed = [(grid, header) for grid in grids if (header := columns.find_header(grid.rows))]
    headed = [each for each in headed if "Ship" in each[1].columns] or headed[:1]
    if not headed:
        raise Malformed(NO_HEADER)
    read = {grid.sheet for grid, _ in headed}
    remarks = [
        f"Sheet {quoted(grid.sheet)} was passed over, as "
        + ("it is hidden." if grid.hidden else "it has no header with a Ship column.")
        for grid in grids
        if grid.sheet not in read and (grid.hidden or any(map(any, grid.rows)))
    ]
    found: list[ParsedDocument] = []
    for grid, header in headed:
        name = (headed[1:] and clipped(grid.sheet)) or file_name
        found.append(_read_fleet(grid, header, name, remarks))
        if sum(len(each.document.ships) for each in found) > MOST_SHIPS_LISTED:
            raise Malformed(f"A file can hold {MOST_SHIPS_LISTED:,} ships at most.")
    if not (found := [each for each in found if each.document.ships]):
        raise Malformed(f"There are no ships below the header in row {headed[0][1].row + 1}.")
    return ParsedFile(
        SHIPYARDS[SHIPYARD.ruleset], found, _a_few(remarks, "And {} more like those.")
    )
