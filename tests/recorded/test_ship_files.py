"""`ship-files-1` has a fleet as ftShipBuilder writes it, and as version 1 imported and kept it."""

import json

import pytest

from app.fleets.library import Library
from app.storage import library
from tests.fleets.ship_files import read
from tests.recorded.record import HERE

AS_BUILT, AS_EXPORTED = (
    (HERE / "ship-files-1" / f"{name}.json").read_text("utf-8")
    for name in ("as-built", "as-exported")
)
HEADING = {"format": "starboard-design", "version": 1, "ruleset": "full-thrust"}


def outline(ship):
    """Without the keys of its parts, which the two importers give differently."""
    return ship.design.but(parts={}), sorted(map(repr, ship.design.parts.values()))


def design_with(*parts, version=1):
    keyed = {f"s{n}": part for n, part in enumerate(parts)}
    design = {"design": "Old", "mass": 50, "hull": 9, "parts": keyed}
    return read(HEADING | {"version": version, "design": design}).documents[0].design


def test_ships_kept_by_version_1_become_what_importing_them_afresh_gives():
    for old, new in zip(
        *(read(f).documents[0].ships for f in (AS_EXPORTED, AS_BUILT)), strict=True
    ):
        assert outline(old) == outline(new)


def test_a_shipyards_scenario_gains_its_rules_and_its_damage_stays_on_the_same_parts(database):
    fleet = json.loads(AS_EXPORTED)
    flint, limpet, *_ = fleet.pop("ships")
    flint["damage"] = {"systems": {"s6": {"spent": True}}}
    sides = [{"name": s["name"], "seats": [{"name": "S", "ships": [s]}]} for s in (flint, limpet)]
    old = json.dumps(fleet | {"format": "starboard-scenario", "sides": sides})
    with database.writing() as db:
        library.put_document(db, "mine", library.DocumentRow("old", "full-thrust", "scenario", old))
    ship = Library(database).find("mine", "old").document.ships[0]
    assert (ship.design.parts["s6"].kind, ship.damage.systems["s6"].spent) == ("scattergun", True)


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("K-gun 3", "K-gun 3"),
        ("Class 2 K-Gun", "K-gun 2"),
        ("SCATTER GUN", "Scattergun"),
        ("Vapor shroud", "Vapour shroud"),
    ],
)
def test_a_part_that_was_named_by_hand_gains_its_rule(label, name):
    part = design_with({"kind": "manual_weapon", "label": label, "points": 7}).parts["s0"]
    assert (part.name, part.label, part.points) == (name, "", 0)


@pytest.mark.parametrize(
    "part",
    [
        {"kind": "manual_weapon", "label": "Kgun 8"},
        {"kind": "manual_weapon", "label": "Phaser"},
        {"kind": "manual", "label": "Holofield", "points": 40},
        {"kind": "ftl", "label": "Tug FTL"},
        {"kind": "beam", "rating": 1, "label": "Pulser"},
    ],
)
def test_a_part_that_does_not_say_enough_or_has_its_owners_price_is_left_alone(part):
    design = design_with(part)
    assert design.parts["s0"].model_dump(exclude_defaults=True) == part
    assert design.edition == "fleet-book"


def test_a_type_of_fighter_is_not_guessed_between_groups_that_differ():
    hangars = [{"kind": "hangar", "craft": craft} for craft in ({"fast": True}, {})]
    design = design_with(*hangars, {"kind": "manual", "label": "Graser fighters"})
    assert [part.name for part in design.parts.values()] == ["Hangar", "Hangar", "Graser fighters"]


def test_a_label_in_version_2_is_only_a_label():
    part = design_with({"kind": "manual_weapon", "label": "Pulser"}, version=2).parts["s0"]
    assert part.kind == "manual_weapon"
