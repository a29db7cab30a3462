import pytest
from pydantic import ValidationError

from app.rulesets.full_thrust.shipyard.documents import FleetShip, launch, record
from app.rulesets.full_thrust.state.designs import Design
from tests.rulesets.full_thrust.combat.test_alien_guns import ADVANCED, GUN, lost, shot
from tests.rulesets.full_thrust.story import SCREEN, duel, part, shelled, ship

rule = pytest.mark.rule


def own(**rules):
    bands = [{"range": 5, "dice": 3}, {"range": 20, "dice": 1}]
    return part("own_weapon", weapon={"name": "Rail lance", "bands": bands} | rules)


@rule("ft.own-weapon")
@pytest.mark.parametrize(("distance", "dice"), [(5, 3), (5.1, 1), (20, 1)])
def test_its_bands_need_not_be_alike(distance, dice):
    question = shot(own(), None, distance).question
    assert (question.title, question.count) == ("Rail lance", dice)


@pytest.mark.parametrize(
    ("screens", "screen", "hull"),
    [
        ("as_beams", SCREEN, 5),
        ("off_the_die", SCREEN, 3),
        ("off_the_damage", SCREEN, 3),
        ("advanced", SCREEN, 6),
        ("advanced", ADVANCED, 5),
        ("ignored", ADVANCED, 6),
    ],
)
def test_how_screens_count(screens, screen, hull):
    gun = own(faces=[0, 0, 0, 1, 2, 3], screens=screens)
    assert lost(shot(gun, ship(s=screen), 5, [4, 5, 6])) == (hull,)


@pytest.mark.parametrize(
    ("armour", "boxes"),
    [("first", (4, 6, 0)), ("half", (4, 6, 0)), ("piercing", (2, 2, 6)), ("ignored", (0, 0, 10))],
)
def test_how_armour_counts(armour, boxes):
    gun = own(damage="2D6", armour=armour)
    assert lost(shot(gun, shelled(hull=80), 20, 6, [1, 2, 3, 4])) == boxes


def test_its_sixes_may_roll_again():
    assert lost(shot(own(rerolls=True, damage=3), ship(armour=9), 20, 6, 4)) == (6, 3)


def test_it_is_spent_with_its_last_shot():
    game = duel(ship(gun=own(shots=2)))
    for left in (1, 0):
        game.to("fire").fire("Heron", "Kite", 1, shots=GUN)
        assert game["Heron"].systems["gun"].shots_left == left
    assert game["Heron"].systems["gun"].condition == "spent"


def test_it_travels_with_its_design():
    design = ship(gun=own(damage="d3", shots=4, defence="pds"))
    assert Design.model_validate_json(design.model_dump_json(exclude_defaults=True)) == design


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"bands": [{"range": 9, "dice": 1}] * 2}, "9 follows 9"),
        ({"faces": [0] * 6}, "cannot all score 0"),
        ({"damage": "d8"}, "such as d3 or 2d6"),
    ],
)
def test_what_cannot_be_played_is_refused(rules, why):
    with pytest.raises(ValidationError, match=why):
        own(**rules)


def test_a_survivor_has_only_the_shots_that_it_had_left():
    game = duel(ship(gun=own(shots=3))).to("fire")
    game.fire("Heron", "Kite", 1, shots=[{"weapon": "gun"}])
    kept = FleetShip.model_validate({"name": "Again"} | record(game.state, "Heron"))
    again = launch(game.state, kept, game.state.seats["blue"], "again")
    assert again.unit("again").systems["gun"].shots_left == 2
