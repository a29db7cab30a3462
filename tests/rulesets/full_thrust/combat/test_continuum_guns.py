"""The later catalogue's weapons, its fire controls, and its defences as they tell on the dice."""

import pytest

from tests.rulesets.full_thrust.combat.test_alien_guns import ADVANCED, GUN, lost, shot
from tests.rulesets.full_thrust.story import SCREEN, Story, beam, duel, part, shelled, ship

rule = pytest.mark.rule
ADVANCED_FIRECON = part("firecon", advanced=True)


def test_the_worked_beam_torpedo_and_submunition():
    assert lost(shot(beam(3), ship(armour=9, s=SCREEN), 20, [4, 6], 5)) == (2, 1)
    assert lost(shot(part("torpedo"), ship(armour=9), 14, 4, 5)) == (3, 2)
    assert lost(shot(part("torpedo"), shelled(), 14, 4, 5)) == (3, 2, 0)
    screened = ship(armour=9, a=SCREEN, b=SCREEN)
    assert lost(shot(part("submunition"), screened, 8, [4, 6], 5)) == (3, 1)


@rule("ft.graser")
def test_each_graser_hit_is_a_d3_halved_and_a_rerolled_one_goes_past_armour():
    """The 4 is screened out. The 5 and the 6 are hits of 3, 2 and 1, and the re-roll one of 3."""
    gun, target = part("graser", rating=3), ship(armour=9, s=SCREEN)
    assert lost(shot(gun, target, 12, [4, 5, 6], 4, [6, 3, 1, 5])) == (4, 5)


@pytest.mark.parametrize(
    ("variant", "dice", "boxes"),
    [("", ([6], [5, 6]), (6, 5)), ("high-intensity", ([6], 5, [5, 6, 4]), (6, 9))],
)
def test_a_heavy_graser_has_wider_bands_and_does_a_d6(variant, dice, boxes):
    gun = part("heavy_graser", rating=2, variant=variant)
    assert shot(gun, None, 18).question.count == 2
    assert lost(shot(gun, ship(armour=9), 36, *dice)) == boxes


@rule("ft.phaser")
def test_a_phaser_is_a_graser_or_with_an_advanced_fire_control_a_needle():
    gun, aimed = part("phaser", rating=2), [{"weapon": "gun", "system": "s"}]
    target = ship(armour=9, s=SCREEN)
    assert lost(shot(gun, target, 13, 5, 6)) == (2, 1)
    game = duel(ship(gun=gun), target).to("fire")
    game.refused(
        "advanced fire", "fire", unit="Heron", target="Kite", range=6, arc="F", shots=aimed
    )
    game = duel(ship(gun=gun, firecon=ADVANCED_FIRECON), target).to("fire")
    game.fire("Heron", "Kite", [4, 6], shots=aimed)
    assert (lost(game), game.out("Kite")) == ((0, 2), {"s"})


@rule("ft.gatling")
@pytest.mark.parametrize(
    ("kind", "dice", "reach"),
    [("gatling", 6, 12), ("particle_array", 2, 24), ("meson_projector", 1, 48)],
)
def test_guns_with_one_band(kind, dice, reach):
    game = shot(part(kind), ship(s=SCREEN), reach, [5] + [4] * (dice - 1))
    assert (lost(game), game["Heron"].systems["gun"].reach) == ((1,), reach)


@rule("ft.gravitic")
@pytest.mark.parametrize(("speed", "each"), [(5, 0), (6, 1), (17, 2), (18, 3), (40, 4)])
def test_a_gravitic_hit_goes_by_the_targets_speed(speed, each):
    game = duel(ship(gun=part("gravitic_gun", rating=2)), ship(hull=80)).fix("Kite", speed=speed)
    assert lost(game.to("fire").fire("Heron", "Kite", [4, 6])) == (3 * each,)


@rule("ft.plasma-cannon")
def test_a_plasma_die_loses_two_and_the_screens_but_its_reroll_only_two():
    gun, target = part("plasma_cannon", rating=3), ship(armour=9, s=SCREEN)
    assert lost(shot(gun, target, 12, [3, 5, 6], 5)) == (5, 3)


@rule("ft.fusion")
@pytest.mark.parametrize(
    ("mode", "distance", "dice", "boxes"),
    [
        ("flare", 6, ([4],), (1, 0)),
        ("flare", 18, (3, [4, 1, 6], 5), (3, 1)),
        ("flare", 18, (2,), (0, 0)),
        ("torpedo", 6, (6, [4] * 6), (6, 0)),
        ("torpedo", 36, ([5],), (1, 0)),
    ],
)
def test_a_fusion_hit_rolls_as_many_dice_as_it_needed(mode, distance, dice, boxes):
    game = shot(part("fusion_array", variant=mode), ship(armour=9, s=SCREEN), distance, *dice)
    assert (lost(game), game.actions) == (boxes, ())


@rule("ft.emp")
def test_an_emp_projector_does_no_damage():
    game = shot(part("emp", rating=2), ship(s=SCREEN), 12, [4, 6], 1)
    assert (lost(game), "3 hits" in game.log) == ((0,), True)


@pytest.mark.parametrize(
    ("rating", "edition", "distance", "dice", "hull", "out"),
    [
        (1, "fleet-book", 12, [4], 0, set()),
        (1, "continuum", 12, [4], 1, set()),
        (2, "continuum", 12, [4, 6], 2, {"s"}),
        (2, "continuum", 13, [6], 1, set()),
    ],
)
def test_needles_by_edition_and_class(rating, edition, distance, dice, hull, out):
    game = duel(ship(gun=part("needle", rating=rating)), ship(armour=4, s=SCREEN), edition=edition)
    aimed = [{"weapon": "gun", "system": "s"}]
    game.to("fire").fire("Heron", "Kite", dice, range=distance, shots=aimed).to("orders")
    assert (lost(game), game.out("Kite")) == ((0, hull), out)


def test_an_advanced_fire_control_is_two():
    heron = ship(a=beam(1), b=beam(1), c=beam(1), firecon=ADVANCED_FIRECON)
    red = {"X": ship(gun=beam(1)), "Y": ship(), "Z": ship()}
    game = Story(blue={"Heron": heron}, red=red).to("fire")
    game.fire("Heron", "X", 1, shots=[{"weapon": "a"}])
    assert game.state.turn == "blue"
    assert game.fire("Heron", "Y", 1, shots=[{"weapon": "b"}]).state.turn == "red"


@pytest.mark.parametrize(
    ("gun", "dice", "hull"),
    [
        (beam(2), ([4, 5],), 1),
        (part("submunition"), ([4, 5, 4],), 1),
        (part("torpedo"), (6, 5), 3),
        (part("torpedo"), (6, 1), 0),
    ],
)
def test_advanced_screens_count_against_what_ignores_standard_ones(gun, dice, hull):
    assert lost(shot(gun, ship(a=ADVANCED, b=ADVANCED), 6, *dice)) == (hull,)


@pytest.mark.parametrize(("level", "band"), [(1, 10), (2, 8)])
def test_stealth_shrinks_an_enemys_bands(level, band):
    target = ship().but(stealth=level)
    counts = [shot(beam(2), target, far).question.count for far in (band, band + 0.1, 2 * band)]
    assert counts == [2, 1, 1]
    assert shot(part("torpedo"), target, band).question.needs == 3
    game = duel(ship(gun=beam(2)), target).to("fire")
    aim = {"unit": "Heron", "target": "Kite", "arc": "F", "shots": GUN}
    game.refused(f"only {2 * band} MU against", "fire", range=2 * band + 0.1, **aim)
    assert game.do("fire", **aim).options == [str(band), str(2 * band), "999"]


@pytest.mark.parametrize("kind", ["beam", "graser", "plasma_cannon"])
def test_with_rerolls_off_a_six_is_the_end_of_it(kind):
    assert shot(part(kind, rating=1), None, 6, rerolls=False).question.again == ()


@pytest.mark.parametrize(
    ("kind", "distance", "dice", "hull"),
    [("pds", 6, [6], 1), ("pds", 6, [5], 0), ("ads", 6, [6, 6], 2), ("ads", 12, [6], 1)],
)
def test_point_defence_at_a_bare_ship_does_one_on_a_six(kind, distance, dice, hull):
    game = duel(ship(gun=part(kind), firecon=None), edition="continuum", free_fire=False).to("fire")
    game.refused("fires unasked|no fire control", "fire", unit="Heron", target="Kite", range=6)
    assert lost(game.fire("Heron", "Kite", dice, range=distance, shots=GUN)) == (hull,)


@pytest.mark.parametrize(
    ("edition", "target"),
    [
        ("fleet-book", ship()),
        ("continuum", ship(armour=1)),
        ("continuum", ship(s=SCREEN)),
        ("continuum", ship(s=part("stealth_field"))),
    ],
)
def test_otherwise_a_ship_with_only_a_pds_is_not_waited_for(edition, target):
    game = duel(ship(gun=part("pds"), firecon=None), target, edition=edition)
    assert game.to("move").do("done").state.step == "orders"


def test_continuums_own_examples():
    game = duel(ship(a=beam(3), b=beam(2)), ship(armour=9)).to("fire")
    assert lost(game.fire("Heron", "Kite", [1, 5, 6], 4, range=18)) == (3, 1)
    walled = ship(armour=9, a=SCREEN, b=SCREEN)
    assert lost(shot(beam(6), walled, 12, [2, 3, 3, 4, 6, 6], [4, 6], 3)) == (2, 3)
    assert lost(shot(beam(3), shelled(s=SCREEN), 12, [4, 5, 6], 6, 6, 4)) == (3, 2, 3)
    assert lost(shot(part("kgun", rating=5), shelled(hull=80), 6, 2, 1)) == (1, 1, 8)
    graser = part("heavy_graser", rating=2)
    game = duel(ship(a=graser, b=graser), ship(s=SCREEN)).to("fire")
    assert lost(game.fire("Heron", "Kite", [4, 6], [4, 3], range=24)) == (7,)


@pytest.mark.parametrize(("rating", "second", "hull"), [(4, 2, 8), (4, 3, 4), (2, None, 2)])
def test_continuums_k_guns_on_level_two_advanced_screens(rating, second, hull):
    game = shot(part("kgun", rating=rating), ship(a=ADVANCED, b=ADVANCED), 6, 2)
    assert lost(game.answer(second) if second else game) == (hull,)


def test_continuums_missile_of_seven_on_two_layers():
    game = duel(ship(gun=part("heavy_missile")), shelled(), edition="continuum").to("salvos")
    game.do("launch", unit="Heron", weapon="gun").to("orders", "Kite", [1, 2, 4])
    assert lost(game) == (4, 3, 0)


@pytest.mark.parametrize(("level", "reach"), [(1, 30), (2, 24)])
def test_continuums_class_three_beam_at_a_stealthy_ship(level, reach):
    game = duel(ship(gun=beam(3)), ship().but(stealth=level)).to("fire")
    game.refused("Nothing on", "fire", unit="Heron", target="Kite", range=reach + 0.1)
    assert game.fire("Heron", "Kite", range=reach).question.count == 1
