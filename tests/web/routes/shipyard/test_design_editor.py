"""The Full Thrust design editor, worked as a browser would work it."""

from typing import get_args

import pytest

from app.fleets.drafts.own_weapons import WeaponRow
from app.fleets.drafts.part_rows import BY_NAME
from app.rulesets.full_thrust.state.designs import Craft, Design, Part
from app.rulesets.full_thrust.systems.own_weapon import OwnWeapon
from app.rulesets.full_thrust.systems.registry import FITTED
from tests.fleets.ship_files import built
from tests.recorded.test_ship_files import AS_BUILT
from tests.support.api_game import ApiGame

NEW = "/shipyard/new?ruleset=full-thrust&kind=design"
LANCE = {
    "name": "Lance",
    "bands": ({"range": 9, "dice": 3}, {"range": 20, "dice": 1}),
    "faces": (0, 0, 0, 0, 1, 3),
    "damage": "2d3",
    "rerolls": True,
    "screens": "ignored",
    "armour": "piercing",
    "shots": 3,
    "defence": "pds",
}
EVERYTHING = {
    "design": "Everything",
    "edition": "continuum",
    "mass": 200,
    "hull": 40,
    "rows": 5,
    "layers": [{"boxes": 4, "regrowing": 1}, {"boxes": 0}, {"boxes": 3, "regrowing": 3}],
    "orientation": "beta",
    "stealth": 2,
    "merchant": True,
    "marines": 2,
    "notes": "One\nTwo",
    "file_points": 777,
    "parts": {
        "s1": {"kind": "own_weapon", "weapon": LANCE, "mass": 3, "points": 11, "turret": "s4"},
        "s2": {"kind": "own_weapon", "weapon": LANCE | {"name": "Pike"}, "arcs": ["A"]},
        "s3": {"kind": "turret"},
        "s4": {"kind": "turret"},
        "s5": {"kind": "own_weapon", "weapon": LANCE, "arcs": ["F"]},
        "s6": {"kind": "pulser", "variant": "short", "label": "Old Faithful"},
        "s7": {"kind": "drive", "rating": 4, "advanced": True},
        "s8": {"kind": "manual", "entry": "minelayer", "rating": 5},
        "s9": {"kind": "magazine", "loads": 3, "extended": True, "boarding": True},
        "s10": {"kind": "launcher", "magazine": "s9", "boarding": True},
        "s11": {
            "kind": "hangar",
            "craft": dict.fromkeys(Craft.model_fields, True) | {"role": "mkp"},
        },
    },
}


def opened(visitor, design):
    heading = {"format": "starboard-design", "version": 2, "ruleset": "full-thrust"}
    return visitor.keep(heading | {"design": design})


def saved(visitor, page, **typed):
    page = visitor.tap(page, "save", **typed)
    assert "Not saved" not in page.text
    return visitor.document(page).design


def test_every_field_of_a_design_comes_through_its_form(visitor):
    assert {*EVERYTHING, "armour"} == set(Design.model_fields)
    assert {name for part in EVERYTHING["parts"].values() for name in part} == {*Part.model_fields}
    assert set(LANCE) == set(OwnWeapon.model_fields)
    assert saved(visitor, opened(visitor, EVERYTHING)) == Design.model_validate(EVERYTHING)


def test_imported_ships_come_through_the_form_unchanged(visitor):
    visitor.keep(AS_BUILT)
    for design in (each.design for each in visitor.holdings() if each.kind == "design"):
        page = opened(visitor, design.model_dump(mode="json"))
        assert saved(visitor, page) == design


def test_every_kind_and_every_choice_is_offered_and_can_be_saved(visitor):
    page = visitor.open(NEW)
    adding = [action for action in page.actions if action.startswith("add parts")]
    parts = saved(visitor, visitor.tap(page, adding)).parts.values()
    assert {part.kind for part in parts} == set(FITTED)
    assert len(parts) == 3 + len(BY_NAME)
    for name, menu in WeaponRow.menus.items():
        assert tuple(menu) == get_args(OwnWeapon.model_fields[name].annotation)


def test_a_files_points_last_until_more_than_a_name_notes_or_a_setting_changes(visitor):
    visitor.keep(built({"name": "pulser"}, points=150))
    (design,) = (each.design for each in visitor.holdings() if each.kind == "design")
    page = opened(visitor, design.model_dump(mode="json"))
    free = {"f__design": "Wren", "f__notes": "Mine", "f__parts__0__variant": "long"}
    assert saved(visitor, page, **free).file_points == 150
    assert saved(visitor, page, f__hull="16").file_points == 0
    assert saved(visitor, visitor.tap(page, "add parts FTL")).file_points == 0


def test_layers_are_added_outward_and_a_slip_names_its_layer(visitor):
    page = visitor.tap(visitor.open(NEW), ["add layers", "add layers"], f__armour="6")
    slip = visitor.tap(page, "save", f__layers__1__regrowing="4")
    assert "Armour, layer 3: It has 1 boxes, so 4 cannot be regrowing." in slip.text
    design = saved(visitor, visitor.tap(slip, "remove layers.1"), f__layers__0__boxes="2")
    assert ([layer.boxes for layer in design.layers], design.armour) == ([6, 2], 8)


def test_a_weapon_goes_back_on_the_hull_when_its_turret_is_removed(visitor):
    page = visitor.tap(opened(visitor, EVERYTHING), "remove parts.2")
    assert saved(visitor, page).parts["s1"].turret == "s3"
    assert saved(visitor, visitor.tap(page, "remove parts.2")).parts["s1"].turret == ""


def lance_form(visitor):
    page = visitor.tap(visitor.open(NEW), "add parts Your own weapon")
    page = visitor.tap(page, "add weapons.0.bands")
    assert page.fields["f.weapons.0.bands.1.range"] == ["24"]
    typed = {"name": "Lance", "damage": "2 D3", "shots": "3", "rerolls": "true", "defence": "pds"}
    typed |= {"screens": "ignored", "armour": "piercing", "faces.3": "", "faces.5": "3"}
    typed |= {"bands.0.range": '9"', "bands.0.dice": "3", "bands.1.range": "20"}
    typed = {f"f.weapons.0.{name}": value for name, value in typed.items()}
    return visitor.tap(page, "", **typed, f__parts__3__mass="3", f__parts__3__points="11")


def test_your_own_weapon_is_made_reused_and_brought_to_a_game(visitor):
    page = visitor.tap(lance_form(visitor), "save")
    lance = visitor.document(page).design.parts["s4"]
    assert (lance.weapon.model_dump(), lance.mass, lance.points) == (LANCE, 3, 11)

    other = visitor.open(NEW)
    (reuse,) = (a for a in other.actions if a.startswith("add parts") and a[10:] not in BY_NAME)
    other = visitor.tap(visitor.tap(other, [reuse, reuse]), "save")
    assert list(visitor.document(other).design.parts.values())[3:] == [lance, lance]

    game = ApiGame(visitor, "ft-skirmish")
    file = visitor.get(f"/shipyard/papers/{other.fields['paper'][0]}/file").content
    url = f"{game.url}/fleet?seat={next(iter(game.made['tokens']['seats']))}"
    units = visitor.post(url, content=file, headers=game.headers()).json()["state"]["units"]
    (ship,) = (unit for unit in units if unit["name"] == "New design")
    assert OwnWeapon(**ship["systems"]["s5"]["weapon"]) == lance.weapon
    assert ship["points"] == 40 + 24 + 16 + 8 + 4 + 2 * 11


def test_mounts_of_one_weapon_share_its_form_which_outlasts_the_first(visitor):
    page = visitor.tap(lance_form(visitor), "copy parts.3")
    page = visitor.tap(page, "remove parts.3", f__weapons__0__name="Pike")
    assert [part.name for part in saved(visitor, page).parts.values()][3:] == ["Pike"]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("bands.1.dice", "lots", "Lance, band 2: Dice must be a whole number, not “lots”."),
        ("bands.1.range", "", "Lance, band 2: Range is missing."),
        ("bands.1.range", "6", "must reach ever farther, but 6 follows 9."),
        ("damage", "d20", "Lance: Damage must be a number from 1 to 12, or up to three dice"),
        ("faces.4", "-1", "Lance: Faces must be 0 or more, not -1."),
        ("name", " ", "Your own weapon: Name cannot be empty."),
    ],
)
def test_a_refused_weapon_says_why_and_keeps_all_that_was_typed(visitor, field, typed, message):
    page, name = lance_form(visitor), f"f.weapons.0.{field}"
    refused = visitor.tap(page, "save", **{name: typed})
    assert message in refused.text
    assert (refused.fields, visitor.holdings()) == (page.fields | {name: [typed]}, [])
