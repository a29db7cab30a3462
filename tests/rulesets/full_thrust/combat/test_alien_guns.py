"""K-guns, MKP packs, scatterguns and pulsers, with the armoury's worked examples."""

import pytest

from tests.rulesets.full_thrust.story import SCREEN, Story, beam, duel, part, shelled, ship

rule = pytest.mark.rule
ADVANCED = part("screen", advanced=True)
GUN = [{"weapon": "gun"}]


def shot(gun, target, distance, *answers, **settings):
    game = duel(ship(gun=gun), target, **settings).to("fire")
    return game.fire("Heron", "Kite", *answers, range=distance, shots=GUN)


def lost(game):
    """Each layer, outermost first, and then the hull."""
    kite = game["Kite"]
    return (*(layer.lost for layer in reversed(kite.armour_layers)), kite.hull_lost)


def kgun(rating, variant=""):
    return part("kgun", rating=rating, variant=variant)


@rule("ft.kgun")
@pytest.mark.parametrize(
    ("rating", "second", "boxes"),
    [
        (3, 2, (1, 1, 4)),
        (3, 4, (1, 1, 1)),
        (6, 5, (1, 1, 10)),
        (6, 6, (1, 1, 4)),
        (1, 2, (1, 0, 0)),
    ],
)
def test_a_k_gun_doubles_on_its_class_or_less_but_never_on_a_six(rating, second, boxes):
    assert lost(shot(kgun(rating), shelled(hull=80, s=SCREEN), 14, 5, second)) == boxes


@pytest.mark.parametrize("kind", ["kgun", "torpedo"])
@pytest.mark.parametrize(
    ("variant", "edges"),
    [("", (6, 12, 18, 24, 30)), ("short", (4, 8, 12, 16, 20)), ("long", (9, 18, 27, 36, 45))],
)
def test_the_projectile_table(kind, variant, edges):
    gun = part(kind, rating=3, variant=variant)
    assert [shot(gun, None, far).question.needs for far in edges] == [2, 3, 4, 5, 6]
    assert shot(gun, None, edges[0] + 0.1).question.needs == 3
    aim = {"unit": "Heron", "target": "Kite", "arc": "F", "range": edges[-1] + 0.1, "shots": GUN}
    duel(ship(gun=gun)).to("fire").refused(f"reaches only {edges[-1]} MU", "fire", **aim)


def test_each_k_gun_hit_pierces_by_itself():
    game = duel(ship(a=kgun(3), b=kgun(3), c=kgun(3)), shelled(hull=80)).to("fire")
    assert lost(game.fire("Heron", "Kite", [2, 1, 6], [3, 4])) == (2, 2, 5)


def test_one_k_gun_hit_can_be_given_as_just_its_result():
    game = shot(kgun(3), shelled(), 14)
    game.do("answer", question=game.question_id, score=1)
    game.refused("cannot come to 4", "answer", question=game.question_id, score=4)
    assert lost(game.do("answer", question=game.question_id, score=6)) == (1, 1, 4)


@pytest.mark.parametrize(("second", "hull"), [(2, 6), (3, 3)])
def test_advanced_screens_come_off_a_k_guns_class_for_doubling(second, hull):
    assert lost(shot(kgun(3), ship(s=ADVANCED), 6, 2, second)) == (hull,)


@rule("ft.mkp")
@pytest.mark.parametrize(
    ("target", "die", "boxes"),
    [
        (shelled(), 6, (2, 2, 4)),
        (ship(armour=1), 6, (1, 7)),
        (ship(a=ADVANCED, b=ADVANCED), 4, (4,)),
        (ship(), 3, (0,)),
    ],
)
def test_an_mkp_pack_does_four_piercing_a_hit_and_is_spent(target, die, boxes):
    game = shot(part("mkp"), target, 10, die)
    assert (lost(game), game["Heron"].systems["gun"].spent) == (boxes, True)


@rule("ft.scattergun")
@pytest.mark.parametrize(
    ("edition", "dice", "boxes"), [("fleet-book", [6], (2, 0)), ("continuum", [6, 4], (2, 1))]
)
def test_a_scattergun_at_a_ship_rolls_again_only_in_continuum(edition, dice, boxes):
    target = ship(armour=4, a=SCREEN, b=SCREEN)
    game = shot(part("scattergun"), target, 6, *dice, edition=edition).to("orders")
    assert (lost(game), game["Heron"].systems["gun"].spent) == (boxes, True)


def test_a_scattergun_needs_no_fire_control():
    heron = ship(gun=part("scattergun"), a=beam(1), b=beam(1))
    game = Story(blue={"Heron": heron}, red={"X": ship(), "Y": ship()}).to("fire")
    game.fire("Heron", "X", 1, shots=[{"weapon": "a"}])
    aim = {"unit": "Heron", "target": "Y", "range": 6, "arc": "F"}
    game.refused("no fire control free", "fire", **aim, shots=[*GUN, {"weapon": "b"}])
    assert game.do("fire", 4, **aim, shots=GUN)["Y"].hull_lost == 1


@pytest.mark.parametrize("kind", ["scattergun", "mkp", "submunition", "manual_weapon"])
def test_what_runs_out_or_goes_by_hand_never_joins_fire_all(kind):
    game = duel(ship(gun=part(kind), a=beam(1))).to("fire").fire("Heron", "Kite", 4, shots=[])
    assert (lost(game), game.actions, game["Heron"].systems["gun"].spent) == ((1,), (), False)
    alone = duel(ship(gun=part(kind))).to("fire")
    alone.refused("fires unasked", "fire", unit="Heron", target="Kite", range=6, arc="F")


@rule("ft.pulser")
def test_the_worked_close_pulser():
    gun, target = part("pulser", variant="short"), ship(armour=6, s=SCREEN)
    assert lost(shot(gun, target, 9, [1, 3, 4, 5, 6, 6], [5, 2])) == (5, 1)


@pytest.mark.parametrize(
    ("setting", "edition", "dice", "reach"),
    [
        ("short", "fleet-book", 6, 12),
        ("medium", "continuum", 2, 24),
        ("long", "fleet-book", 1, 36),
        ("long", "continuum", 1, 48),
    ],
)
def test_a_pulser_loses_no_dice_with_range(setting, edition, dice, reach):
    gun = part("pulser", variant=setting)
    for distance in (1, reach):
        game = shot(gun, None, distance, edition=edition)
        assert (game.question.count, game["Heron"].systems["gun"].reach) == (dice, reach)


def test_pulsers_of_every_setting_are_one_handful():
    guns = {name: part("pulser", variant=name) for name in ("short", "medium", "long")}
    assert duel(ship(**guns)).to("fire").fire("Heron", "Kite").question.count == 9


@pytest.mark.parametrize(
    ("dice", "boxes"), [(([4, 6], 6, 5), (3, 2, 1)), (([6, 6], [6, 4], 6, 5), (4, 3, 3))]
)
def test_each_round_of_rerolls_lands_a_layer_further_in(dice, boxes):
    assert lost(shot(beam(2), shelled(), 6, *dice)) == boxes


@pytest.mark.parametrize(("shroud", "boxes"), [(True, (2, 1, 0)), (False, (4, 1, 0))])
def test_the_worked_volley_at_a_shroud(shroud, boxes):
    game = duel(ship(gun=beam(3)), shelled(veil=part("shroud")))
    game.do("order", unit="Kite", shroud=shroud).to("fire")
    assert lost(game.fire("Heron", "Kite", [4, 5, 6], 4)) == boxes


def test_the_log_keeps_apart_names_that_have_commas():
    pulsers = {key: part("pulser", variant=key) for key in ("long", "medium", "short")}
    game = duel(ship(**pulsers)).to("fire").fire("Heron", "Kite", [1] * 9)
    assert "fires Pulser, long; Pulser, medium; and Pulser, close at" in game.log
