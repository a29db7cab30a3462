import json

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


def test_layers_are_kept_apart_and_beta_arcs_are_turned():
    ship = one(armour=[[3, 1], [2, 0], [0, 0]], orientation="beta")
    assert ship["layers"] == [{"boxes": 4, "regrowing": 1}, {"boxes": 2, "regrowing": 0}]
    assert (ship["armour"], ship["orientation"], ship["warnings"]) == (6, "beta", [])
    assert ship["points"] == 104 + 3 * 2 + 1 * 4 + 2 * 4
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
        ({"weapons": [{"name": "beam", "class": 2, "modifier": "hot"}]}, ["Hot beam 2"]),
        ({"weapons": [{"name": "kgun", "class": 8}]}, ["Kgun 8"]),
        ({"weapons": [{}]}, ["Unnamed part"]),
        ({"ordnance": [{"name": "missile", "modifier": "twostage"}]}, ["Two-stage missile"]),
        ({"systems": [{"name": "ecm", "area": True}]}, ["Area ECM"]),
        ({"systems": [{"name": "bay", "type": "tender", "capacity": 8}]}, ["Tender bay of 8"]),
        ({"systems": [{"name": "ftl", "transferMass": 50}]}, ["Tug FTL"]),
        ({"extras": {"mascot": True}}, ["Mascot"]),
        ({"extras": {}}, []),
        ({"flawed": True}, ["Flawed design"]),
        (
            {"hull": {"points": 15, "stealth": "2", "streamlining": "full"}},
            ["Full streamlining"],
        ),
        ({"fighters": [{"type": "attack"}]}, ["Attack fighters with no hangar"]),
        (
            {"systems": [{"name": "hangar"}], "fighters": [{"type": "graser", "skill": "ace"}]},
            ["Ace fighters"],
        ),
        ({"gunboatSquadrons": [{"boats": [{"type": "beam"}] * 2}]}, ["2 gunboats: beam"]),
    ],
)
def test_what_has_no_rule_is_kept_as_a_manual_part_and_reported(fields, manual):
    ship = one(**fields)
    assert (ship["manual"], all(warned(ship, name) for name in manual)) == (manual, True)


@pytest.mark.parametrize(
    ("item", "name"),
    [
        ({"name": "drive", "thrust": 6, "advanced": True}, "Drive, advanced"),
        ({"name": "graser", "class": 2, "heavy": False}, "Graser 2"),
        ({"name": "graser", "class": 2, "heavy": True}, "Heavy graser 2"),
        (
            {"name": "graser", "heavy": True, "highIntensity": True},
            "Heavy graser 1, high-intensity",
        ),
        ({"name": "torpedoPulse", "modifier": "long"}, "Pulse torpedo, long"),
        ({"name": "kgun", "class": 3, "modifier": "none"}, "K-gun 3"),
        ({"name": "needle", "class": 2}, "Needle beam 2"),
        ({"name": "missile", "modifier": "er"}, "Heavy missile, extended"),
        ({"name": "pulser", "range": "short"}, "Pulser, close"),
        ({"name": "pulser", "range": "undefined"}, "Pulser"),
        ({"name": "pulser"}, "Pulser"),
        ({"name": "fusion", "mode": "flare"}, "Fusion array, flare"),
        ({"name": "fusion", "mode": "undefined"}, "Fusion array"),
        ({"name": "particle"}, "Twin particle array"),
        ({"name": "mkp", "arc": "F"}, "MKP pack"),
        ({"name": "MKP", "arc": "F"}, "MKP pack"),
        ({"name": "K-Gun", "class": 2, "modifier": "Long"}, "K-gun 2, long"),
    ],
)
def test_a_version_or_a_setting_becomes_our_own(item, name):
    part = one(item)["parts"][0]
    assert (part["name"], part.get("label"), part.get("entry")) == (name, None, None)


def test_a_turret_has_the_guns_that_it_lists():
    guns = [{"name": "beam", "class": 3, "leftArc": "F", "numArcs": 1, "id": n} for n in "abc"]
    turret = {"name": "turret", "leftArc": "FP", "numArcs": 3, "weapons": ["a", "c"]}
    design = read(built(*guns, systems=[turret])).ships[0][0].design
    assert [part.turret for part in design.parts.values()][:3] == ["s6", "", "s6"]
    assert one(*guns, systems=[turret])["points"] == 104 + 3 * 12 + 2 * 3
    assert warned(one(systems=[turret]), "A turret names a weapon that the ship does not have.")


@pytest.mark.parametrize(("rows", "points"), [(3, 119), (4, 104), (5, 97), (6, 89)])
def test_a_hull_is_priced_by_its_rows(rows, points):
    ship = one(hull={"points": 15, "rows": rows}, points=points)
    assert (ship["points"], ship["warnings"]) == (points, [])


def test_fighters_have_their_type_their_modifications_and_continuums_prices():
    wings = [{"type": "graser", "mods": ["heavy", "robot"]}, {"type": "light", "number": 8}]
    ship = one(systems=[{"name": "hangar"}] * 2, fighters=wings)
    assert (ship["points"], ship["warnings"]) == (104 + 2 * 27 + 42 + 18 - 6 + 18, [])


def test_screens_that_the_builder_rounds_one_by_one_do_not_make_a_ship_overweight():
    def screened(hull):  # Of mass 68: drive 14, fire control 1, and screens 3 + 3 there, or 7 here.
        return one(mass=68, hull={"points": hull}, systems=[{"name": "screen"}] * 2)

    assert (screened(47)["warnings"], warned(screened(48), "overweight")) == ([], True)


def test_a_ship_that_is_built_to_continuums_tables_is_not_illegal():
    ship = one(
        {"name": "needle", "class": 1, "leftArc": "F", "numArcs": 2},
        {"name": "beam", "class": 2, "leftArc": "FS", "numArcs": 2},
        systems=[
            *[{"name": "marines"}] * 3,
            *({"name": "hangar", "id": key} for key in "ab"),
            {"name": "launchTube"},
        ],
        hull={"points": 21, "stealth": "1"},
    )
    assert (ship["mass_used"], ship["stealth"]) == (21 + 10 + 1 + 2 + 1 + 12 + 3, 1)
    assert ship["points"] == 50 + 42 + 42 + 20 + 4 + 6 + 3 + 15 + 36 + 9
    assert ship["warnings"] == ["No rule here, so played by hand: Launch tube."]


@pytest.mark.parametrize(
    ("item", "mass", "points"),
    [
        ({"name": "spinalBeam", "range": "medium"}, 16, 64),
        ({"name": "spinalSingularity"}, 8, 40),
        ({"name": "spinalNova"}, 20, 60),
        ({"name": "spinalWave"}, 12, 36),
        ({"name": "missile", "modifier": "twostage"}, 4, 12),
        ({"name": "salvo", "modifier": "twostage"}, 6, 18),
        ({"name": "magazine", "modifier": "twostage", "capacity": 3}, 12, 36),
        ({"name": "mineLayer", "capacity": 4}, 6, 14),
        ({"name": "mineSweeper"}, 5, 15),
        ({"name": "hangar", "isRack": True}, 6, 18),
        ({"name": "launchTube", "catapult": True}, 3, 10),
        ({"name": "gunboatRack"}, 18, 0),
        ({"name": "screen", "area": True}, 10, 35),
        ({"name": "screen", "area": True, "advanced": True}, 15, 53),
        ({"name": "holofield"}, 5, 25),
        ({"name": "reflex"}, 5, 30),
        ({"name": "cloakDevice"}, 1, 25),
        ({"name": "cloakField"}, 1, 50),
        ({"name": "ecm"}, 1, 3),
        ({"name": "ecm", "area": True}, 2, 6),
        ({"name": "sensors"}, 2, 8),
        ({"name": "sensors", "advanced": True}, 4, 16),
        ({"name": "decoy", "type": "capital"}, 4, 16),
        ({"name": "suicide"}, 1, 5),
        ({"name": "ortillery"}, 3, 9),
        ({"name": "damageControl"}, 0, 5),
        ({"name": "ftl", "transferMass": 50}, 15, 30),
        ({"name": "bay", "type": "tender", "capacity": 8}, 12, 36),
    ],
)
def test_the_rest_of_the_catalogue_is_manual_but_has_its_mass_and_price(item, mass, points):
    ship = one(systems=[item])
    assert (ship["mass_used"] - 26, ship["points"] - 104, len(ship["manual"])) == (mass, points, 1)


def test_gunboats_streamlining_and_a_flawed_design_are_priced():
    boats = {"boats": [{"type": "beam"}, {"type": "mkp"}], "protection": "heavy", "ecm": 2}
    assert one(gunboatSquadrons=[boats])["points"] == 104 + 9 + 15 + 12 + 6
    assert one(hull={"points": 15, "streamlining": "full"})["mass_used"] == 26 + 5
    assert one(mass=60, flawed=True)["points"] == 95  # Four fifths of 118, rounded up.


def test_a_ship_keeps_its_files_points_and_is_told_why_ours_differ():
    ship = one({"name": "transporter", "class": 1}, points=107)
    assert (ship["points"], ship["own_points"]) == (107, 116)
    assert ship["warnings"][-1] == (
        "It comes to 116 points here, and the file says 107. Its boarding gear has Ohlson’s "
        "prices here. It keeps the file’s figure until it is edited."
    )
    assert warned(one({"name": "quantumLance"}, points=130), "parts with no price")
    assert [one(points=said)["points"] for said in (99, 0, 10**6)] == [99, 104, 104]


def test_the_ships_of_a_game_are_taken_out_as_a_fleet_for_each_player():
    def placed(key, owner, ship):
        return {"name": "placeShip", "id": key, "owner": owner, "object": ship, "svg": "<symbol/>"}

    commands = [
        placed("a", "Red", built(name="One")),
        {"name": "moveShip", "id": "a"},
        placed("b", "Blue", json.dumps(built(name="Two"))),
        placed("c", "Red", built(name="Three")),
        placed("c", "Red", None),
    ]
    fleets = read({"name": "Skirmish", "turn": 2, "commands": commands}).documents
    assert [(each.name, [ship.name for ship in each.ships]) for each in fleets] == [
        ("Red", ["One", "Three"]),
        ("Blue", ["Two"]),
    ]
    begun = {"initialState": {"objects": [{"id": "d", "object": built()}, {"id": "rock"}]}}
    assert len(ships(begun | {"commands": commands})) == 4
    assert "no ship has been placed" in refusal({"name": "Skirmish", "commands": []})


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


@pytest.mark.parametrize("fleet", ["nac", "merchants", "kravak"])
def test_our_arithmetic_gives_the_real_fleets_stored_mass_and_points(fleet):
    stored = json.loads(data := sample(f"ftlibship/{fleet}.json"))["ships"]
    ours = [(s["mass"], s["mass_used"], s["own_points"]) for s in ships(data)]
    assert ours == [(s["mass"], s["mass"], s["points"]) for s in stored]


@pytest.mark.parametrize("fleet", ["nac", "merchants", "kravak"])
def test_no_part_of_a_real_fleet_is_dropped(fleet):
    stored = json.loads(data := sample(f"ftlibship/{fleet}.json"))["ships"]
    for theirs, ours in zip(stored, ships(data), strict=True):
        listed = [*theirs["systems"], *theirs["weapons"], *theirs["ordnance"]]
        assert len(ours["parts"]) == len(listed)
        assert sum("craft" in part for part in ours["parts"]) == len(theirs["fighters"])


def test_every_name_in_the_schema_is_read_and_kept():
    lists = json.loads(sample("ftlibship/ship.schema.json"))["properties"]
    for where in ("systems", "ordnance", "weapons"):
        items = lists[where]["items"]
        for shape in items.get("anyOf") or items["oneOf"]:
            for name in shape["properties"]["name"]["enum"]:
                (ship,) = ships({"mass": 50, "hull": {"points": 9}, where: [{"name": name}]})
                assert (name, len(ship["parts"]) + ship["marines"]) == (name, 1)
                assert (name, [part for part in ship["parts"] if "label" in part]) == (name, [])
