"""ftShipBuilder's ships and fleets, as ours. Unknown keys are passed over."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from app.engine.core.input_types import MOST_NOTES, NUMBER, quoted
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted, listed
from app.engine.shipyard.documents import MOST_SHIPS
from app.engine.shipyard.json_format import checked, fault_in
from app.fleets.parsed import ParsedDocument, ParsedFile, clipped
from app.fleets.shipbuilder.fitting import Fitting
from app.fleets.shipbuilder.games import fleets_in, is_game
from app.fleets.shipbuilder.items import ENTRIES, Item, LenientModel, Text, Wing
from app.fleets.shipbuilder.prices import with_file_points
from app.fleets.shipyards import SHIPYARDS
from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.shipyard.documents import SHIPYARD
from app.rulesets.full_thrust.state.designs import MOST_PARTS, Boxes, Design
from app.rulesets.full_thrust.systems.by_hand import FLAWED, GUNBOATS

MOST_SHIPS_IN_A_FILE = 1000
MOST_PARTS_IN_A_FILE = 20_000
NO_SHIPS = "That JSON holds no ships. A ship has a “hull”, and a fleet has “ships”."

FEW = Field(max_length=MOST_PARTS)
STEALTH = {"0": 0, "0.0": 0, "none": 0, "1": 1, "1.0": 1, "2": 2, "2.0": 2}


def _layer(written: object) -> object:
    """Older files have a bare number, with no regenerating armour."""
    return written if isinstance(written, list) else [written]


def _extras(written: object) -> object:
    if isinstance(written, dict):
        return [{"name": name} for name, fitted in written.items() if fitted]
    items = written if isinstance(written, list) else []
    return [item if isinstance(item, dict) else {"name": str(item)} for item in items]


class Hull(LenientModel):
    hull_boxes: Annotated[int, Field(ge=1, le=999, alias="points"), NUMBER]
    rows: Annotated[int, Field(ge=1, le=12), NUMBER] = 4
    stealth: Text = "0"
    streamlining: Text = "none"


class Boat(LenientModel):
    type: Text = "gunboat"


class Squadron(LenientModel):
    boats: Annotated[list[Boat], FEW] = []
    mods: Annotated[list[Text], FEW] = []
    protection: Text = "none"
    ecm: Annotated[int, Field(ge=0, le=9), NUMBER] = 0

    @property
    def points(self) -> int:
        protection = 0 if self.protection == "none" else 12
        ftl = 6 if "ftl" in self.mods else 0
        extras = protection + ftl + 3 * self.ecm
        return sum(GUNBOATS.get(boat.type, 0) for boat in self.boats) + extras


class Ship(LenientModel):
    name: Text = ""
    class_: Annotated[Text, Field(alias="class")] = ""
    hull: Hull
    mass: Annotated[int, Field(ge=0, le=9999), NUMBER] = 0
    points: Annotated[float, Field(ge=0, le=1e9), NUMBER] | None = None
    civilian: bool = False
    flawed: bool = False
    orientation: Text = "alpha"
    armour: Annotated[
        list[Annotated[list[Boxes], Field(max_length=2), BeforeValidator(_layer)]], FEW
    ] = []
    systems: Annotated[list[Item], FEW] = []
    ordnance: Annotated[list[Item], FEW] = []
    weapons: Annotated[list[Item], FEW] = []
    extras: Annotated[list[Item], FEW, BeforeValidator(_extras)] = []
    fighters: Annotated[list[Wing], FEW] = []
    gunboat_squadrons: Annotated[list[Squadron], FEW] = []
    notes: Text = ""


def _fit(ship: Ship) -> Fitting:
    fitting = Fitting()
    for item in (*ship.weapons, *ship.ordnance):
        fitting.add(item, fires=True)
    for item in (*ship.systems, *ship.extras):
        fitting.add(item, fires=False)
    fitting.link_magazines()
    fitting.embark(ship.fighters)
    fitting.mount_turrets()
    for squadron in ship.gunboat_squadrons:
        types = listed(dict.fromkeys(boat.type for boat in squadron.boats))
        label = f"{counted(len(squadron.boats), 'gunboat')}: {types}"
        fitting.manual(label, fires=True, points=squadron.points)
    if ship.hull.stealth not in STEALTH:
        fitting.manual(f"Stealth hull {ship.hull.stealth}")
    if entry := ENTRIES.get(f"streamlining {(sleek := ship.hull.streamlining.strip().lower())}"):
        fitting.listed(entry)
    elif sleek not in ("", "none"):
        fitting.manual(f"{sleek} streamlining")
    if ship.flawed:
        fitting.listed(FLAWED)
    return fitting


def _layers(ship: Ship) -> list[dict[str, int]]:
    """An empty one within is kept, since it puts up the price of those outside it."""
    layers = [{"boxes": sum(layer), "regrowing": sum(layer[1:])} for layer in ship.armour]
    while layers and not layers[-1]["boxes"]:
        layers.pop()
    return layers if layers[1:] or any(layer["regrowing"] for layer in layers) else []


def _differences(ship: Ship, design: Design) -> Iterator[str]:
    if not ship.mass:
        yield f"The file gives no mass, so it has {design.mass}, the least that holds its parts."
    if len(ship.notes) > MOST_NOTES:
        yield f"Its notes are cut to {MOST_NOTES:,} characters."


def _least_mass(design: Design) -> int:
    """Drives and screens grow with the ship, so each guess shows what the next must be."""
    mass = 1
    while mass < 9999 and (used := costs.mass_used(design.but(mass=mass))) > mass:
        mass = min(9999, max(used, mass + mass // 100))
    return mass


def _read_ship(written: object, where: str, number: int) -> tuple[dict[str, object], list[str]]:
    called = written.get("name") if isinstance(written, dict) else None
    where = f"{where}ship {number}" + (f" ({quoted(called).strip('“”')})" if called else "")
    try:
        ship = Ship.model_validate(written)
    except ValidationError as error:
        fault = fault_in(written, error, "ship", where).sentence
        hull = error.errors()[0]["loc"] == ("hull", "points")
        raise Malformed(fault.replace(": Points", ": Hull points") if hull else fault) from None
    name, sort = clipped(ship.name), clipped(ship.class_)
    fitting = _fit(ship)
    fields = {
        "design": clipped(f"{name} ({sort})" if name and sort else name or sort or "Ship"),
        "edition": "continuum",
        "mass": ship.mass or 1,
        "hull": ship.hull.hull_boxes,
        "rows": ship.hull.rows,
        "armour": sum(map(sum, ship.armour)),
        "layers": _layers(ship),
        "orientation": "beta" if ship.orientation.strip().lower() == "beta" else "alpha",
        "stealth": STEALTH.get(ship.hull.stealth, 0),
        "merchant": ship.civilian,
        "marines": fitting.marines,
        "parts": fitting.parts,
        "notes": ship.notes[:MOST_NOTES],
    }
    design = checked(SHIPYARD, "design", {"design": fields}, where).ships[0].design
    assert isinstance(design, Design)
    design = design if ship.mass else design.but(mass=_least_mass(design))
    design, of_points = with_file_points(design, round(ship.points or 0), fitting.repriced)
    notes = [*fitting.warnings(design), *_differences(ship, design), *of_points]
    return {"name": name or sort or f"Ship {number}", "design": design}, notes


def _read_fleet(name: str, ships: list[object], where: str = "") -> ParsedDocument:
    if len(ships) > MOST_SHIPS:
        raise Malformed(f"{name} has {len(ships):,} ships, and a fleet’s most is {MOST_SHIPS}.")
    read = [_read_ship(ship, where, number) for number, ship in enumerate(ships, 1)]
    fleet = checked(SHIPYARD, "fleet", {"name": name, "ships": [ship for ship, _ in read]})
    return ParsedDocument(fleet, [notes for _, notes in read])


def _part_count(ship: object) -> int:
    lists = ship.values() if isinstance(ship, dict) else ()
    return sum(len(each) for each in lists if isinstance(each, list))


def _is_fleet(written: object) -> bool:
    return isinstance(written, dict) and "ships" in written and "hull" not in written


def read_fleets(items: list[Any], file_name: str) -> ParsedFile:
    """Each item is a ship or a fleet. The loose ships make a fleet named after the file."""
    items = [each for item in items for each in (fleets_in(item) if is_game(item) else [item])]
    fleets, loose = [i for i in items if _is_fleet(i)], [i for i in items if not _is_fleet(i)]
    signs = ("hull", "systems", "weapons", "mass")
    if not fleets and not any(isinstance(i, dict) and i.keys() & signs for i in loose):
        raise Malformed(NO_SHIPS)
    for number, fleet in enumerate(fleets, 1):
        if not isinstance(fleet["ships"], list):
            raise Malformed(
                f"Fleet {number}: “ships” must be a list, not {quoted(fleet['ships'])}."
            )
    if not (count := len(loose) + sum(len(fleet["ships"]) for fleet in fleets)):
        raise Malformed("That fleet has no ships in it.")
    if count > MOST_SHIPS_IN_A_FILE:
        raise Malformed(f"That file has {count:,} ships, and the most is {MOST_SHIPS_IN_A_FILE:,}.")
    every = (*loose, *(ship for fleet in fleets for ship in fleet["ships"]))
    if (parts := sum(map(_part_count, every))) > MOST_PARTS_IN_A_FILE:
        raise Malformed(f"That file has {parts:,} parts, and the most is {MOST_PARTS_IN_A_FILE:,}.")
    found = []
    for number, fleet in enumerate(fleets, 1):
        name = clipped(fleet["name"]) if isinstance(fleet.get("name"), str) else ""
        where = f"fleet {number}, " if items[1:] else ""
        if fleet["ships"]:
            found.append(_read_fleet(name or file_name, fleet["ships"], where))
    if loose:
        found.append(_read_fleet(file_name, loose))
    return ParsedFile(SHIPYARDS[SHIPYARD.ruleset], found)
