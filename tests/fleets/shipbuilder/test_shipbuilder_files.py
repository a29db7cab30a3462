import json
from collections import Counter

import pytest

from tests.fleets.ship_files import built, read, refusal, sample, ships


def one(*weapons, **fields):
    (ship,) = ships(built(*weapons, **fields))
    return ship


def parts(ship, kind):
    return [part for part in ship["parts"] if part["kind"] == kind]


def warned(ship, words):
    return any(words in warning for warning in ship["warnings"])


def test_a_plain_ship():
    ship = one({"name": "beam", "class": 2, "leftArc": "AP", "numArcs": 3}, points=110)
    assert (ship["name"], ship["points"], ship["mass"]) == ("Sparrow", 110, 50)
    assert (ship["hull_rows"], ship["crew_factors"]) == ((4, 4, 4, 3), 3)
    assert (ship["crew_boxes"], ship["manual"], ship["warnings"]) == ((5, 10, 15), [], [])
    assert parts(ship, "beam")[0]["arcs"] == ("F", "AP", "FP")


def test_a_ship_a_fleet_and_lists_of_either_are_all_taken():
    ship, fleet = built(), {"name": "Flock", "ships": [built(), built()], "unknown": 1}
    forms = (ship, fleet, [ship, ship, ship], [fleet, fleet], [fleet, ship])
    assert [len(ships(form)) for form in forms] == [1, 2, 3, 4, 3]
    assert [document.name for document in read([fleet, ship]).documents] == ["Flock", "My fleet"]


def test_a_merchant_has_a_crew_factor_for_each_50_mass():
    assert one(civilian=True)["crew_boxes"] == (15,)


def test_racks_and_launchers_face_forward_and_draw_on_the_magazine_that_they_name():
    magazines = [
        {"name": "magazine", "id": "a", "capacity": 2},
        {"name": "magazine", "id": "b", "capacity": 3, "modifier": "er"},
    ]
    ordnance = [{"name": "salvo", "modifier": "er"}, {"name": "salvoLauncher", "magazine": "b"}]
    design = read(built(systems=magazines, ordnance=ordnance)).ships[0][0].design
    rack, launcher = list(design.parts.values())[:2]
    assert (rack.kind, rack.extended, rack.arcs, launcher.arcs[:]) == (
        "rack",
        True,
        *[("F", "FS", "FP")] * 2,
    )
    assert (design.parts[launcher.magazine].loads, design.parts[launcher.magazine].extended) == (
        3,
        True,
    )
    assert one(systems=magazines, ordnance=ordnance)["points"] == 104 + 3 * (4 + 9 + 5 + 3)


def test_each_screen_is_a_generator_unless_it_is_level_2_and_each_marines_is_one_bf():
    two = one(systems=[{"name": "screen"}] * 2 + [{"name": "marines"}] * 3)
    assert (len(parts(two, "screen")), two["marines"]) == (2, 3)
    assert len(parts(one(systems=[{"name": "screen", "level": 2}]), "screen")) == 2


def test_boarding_gear_becomes_ohlsons_with_a_note():
    ship = one(
        {"name": "transporter", "class": 2, "leftArc": "F", "numArcs": 3},
        {"name": "boardingTorpedoLauncher", "leftArc": "FP", "numArcs": 3, "magazine": "m"},
        systems=[
            {"name": "boardingTorpedoMagazine", "id": "m", "capacity": 2},
            {"name": "hangar", "id": "h"},
        ],
        fighters=[{"type": "assault", "hangar": "h"}],
    )
    assert (ship["manual"], ship["points"]) == ([], 104 + 12 + 9 + 12 + 27 + 18)
    assert parts(ship, "hangar")[0]["craft"] == {"role": "shuttle"}
    assert sum("rules and prices differ" in warning for warning in ship["warnings"]) == 3


def test_armour_is_added_up_and_beta_orientation_is_warned_of():
    ship = one(armour=[[3, 1], [2, 0]], orientation="beta")
    assert (ship["armour"], warned(ship, "2 layers"), warned(ship, "30°")) == (6, True, True)
    assert one(armour=[[3, 0]])["warnings"] == []


def test_points_are_our_own_and_a_difference_is_reported():
    carrier = {"systems": [{"name": "hangar", "id": "h"}], "fighters": [{"type": "standard"}]}
    assert one(**carrier, points=149)["warnings"] == []
    older = one(**carrier, points=131)
    assert (older["points"], warned(older, "says 131. The file leaves out its fighters")) == (
        149,
        True,
    )


@pytest.mark.parametrize(
    ("fields", "manual"),
    [
        ({"weapons": [{"name": "quantumLance", "leftArc": "A"}]}, ["Quantum lance"]),
        ({"weapons": [{"name": "graser", "class": 2, "heavy": True}]}, ["Heavy graser 2"]),
        ({"weapons": [{"name": "torpedoPulse", "modifier": "long"}]}, ["Long pulse torpedo"]),
        ({"weapons": [{"name": "needle", "class": 2}]}, ["Needle 2"]),
        ({"weapons": [{}]}, ["Unnamed part"]),
        ({"ordnance": [{"name": "missile", "modifier": "er"}]}, ["Extended missile"]),
        ({"systems": [{"name": "ecm", "area": True}]}, ["Area ECM"]),
        ({"systems": [{"name": "bay", "type": "tender", "capacity": 8}]}, ["Tender bay of 8"]),
        ({"systems": [{"name": "ftl", "transferMass": 50}]}, ["Tug FTL"]),
        ({"extras": {"mascot": True}}, ["Mascot"]),
        ({"extras": {}}, []),
        ({"flawed": True}, ["Flawed design"]),
        (
            {"hull": {"points": 15, "stealth": "2", "streamlining": "full"}},
            ["Stealth hull 2", "Full streamlining"],
        ),
        ({"fighters": [{"type": "attack"}]}, ["Attack fighters with no hangar"]),
        (
            {"systems": [{"name": "hangar"}], "fighters": [{"type": "graser", "mods": ["robot"]}]},
            ["Robot graser fighters"],
        ),
        ({"gunboatSquadrons": [{"boats": [{"type": "beam"}] * 2}]}, ["2 gunboats: beam"]),
    ],
)
def test_what_has_no_rule_is_kept_as_a_manual_part_and_reported(fields, manual):
    ship = one(**fields)
    assert (ship["manual"], all(warned(ship, name) for name in manual)) == (manual, True)


def test_an_advanced_drive_is_listed_as_manual_and_still_moves_the_ship():
    (ship,) = ships(built() | {"systems": [{"name": "drive", "thrust": 6, "advanced": True}]})
    assert (ship["manual"], ship["thrust"]) == (["Advanced drive"], 6)


def test_a_file_that_strays_from_the_schema_is_still_read():
    loose = {"hull": {"points": "6"}, "armour": [2], "weapons": None, "name": 7, "notes": None}
    (ship,) = ships(loose | {"systems": [{"name": " Drive", "thrust": 4.0}]})
    assert (ship["name"], ship["armour"], ship["mass"], warned(ship, "no mass")) == (
        "7",
        2,
        10,
        True,
    )


def test_notes_stay_text_and_the_silhouette_is_not_kept():
    notes = "# Old\n\n<script>alert(1)</script>"
    design = read(built(notes=notes, silhouette="<symbol onload='x'/>")).ships[0][0].design
    assert (design.notes, "onload" in design.model_dump_json()) == (notes, False)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"mass": "heavy"}, "Ship 2 (Sparrow): Mass must be a whole number, not “heavy”."),
        (
            {"hull": {"points": 10**9}},
            "Ship 2 (Sparrow): Hull points must be 999 or less, not 1000000000.",
        ),
        ({"hull": None}, "Ship 2 (Sparrow): Hull is missing."),
        (
            {"weapons": [{"name": "pds"}, {"name": "beam", "class": "big"}]},
            "Ship 2 (Sparrow), weapon 2 (beam): Class must be a whole number, not “big”.",
        ),
        ({"weapons": "lots"}, "Ship 2 (Sparrow): “weapons” needs a list where it has “lots”."),
    ],
)
def test_a_fault_is_named_with_its_place(fields, message):
    assert refusal([built(), built(**fields)]) == message


@pytest.mark.parametrize("fleet", ["nac", "merchants"])
def test_our_arithmetic_gives_the_human_fleets_stored_mass_and_points(fleet):
    stored = json.loads(data := sample(f"ftlibship/{fleet}.json"))["ships"]
    ours = [(s["mass"], s["mass_used"], s["points"], s["warnings"]) for s in ships(data)]
    assert ours == [(s["mass"], s["mass"], s["points"], []) for s in stored]


@pytest.mark.parametrize("fleet", ["nac", "merchants", "kravak"])
def test_no_part_of_a_real_fleet_is_dropped(fleet):
    stored = json.loads(data := sample(f"ftlibship/{fleet}.json"))["ships"]
    for theirs, ours in zip(stored, ships(data), strict=True):
        listed = [*theirs["systems"], *theirs["weapons"], *theirs["ordnance"]]
        assert len(ours["parts"]) == len(listed)
        assert sum("craft" in part for part in ours["parts"]) == len(theirs["fighters"])
        alien = (
            p for p in listed if p["name"] in ("kgun", "mkp", "scatterGun") or p.get("advanced")
        )
        words = (name.lower().removeprefix("advanced ").split()[0] for name in ours["manual"])
        assert Counter(words) == Counter(part["name"].lower() for part in alien)


def test_every_name_in_the_schema_is_read_and_kept():
    lists = json.loads(sample("ftlibship/ship.schema.json"))["properties"]
    for where in ("systems", "ordnance", "weapons"):
        items = lists[where]["items"]
        for shape in items.get("anyOf") or items["oneOf"]:
            for name in shape["properties"]["name"]["enum"]:
                (ship,) = ships({"mass": 50, "hull": {"points": 9}, where: [{"name": name}]})
                assert (name, len(ship["parts"]) + ship["marines"]) == (name, 1)
