import pytest

from tests.rulesets.full_thrust.story import PDS, SCREEN, Story, beam, duel, hangar, part, ship

rule = pytest.mark.rule

SCREENS = [{}, {"s": SCREEN}, {"s": SCREEN, "t": SCREEN}]


def launcher(rating=4):
    return part("bolt_launcher", rating=rating, arcs=("FP", "F", "FS"))


def launched(target, rating=4, **settings):
    game = duel(ship(bolt=launcher(rating)), target, **settings).to("salvos")
    return game.do("launch", unit="Heron", weapon="bolt")


@rule("ft.bolt")
@pytest.mark.parametrize(
    ("edition", "level", "damage"),
    [
        *[("fleet-book", level, damage) for level, damage in enumerate([14, 8, 3])],
        *[("continuum", level, damage) for level, damage in enumerate([14, 11, 8])],
    ],
)
def test_the_worked_bolt(edition, level, damage):
    game = launched(ship(hull=80, armour=2, a=PDS, b=PDS, **SCREENS[level]), edition=edition)
    game.next_turn({"Kite"}, [6, 3], [6, 5, 3])
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost) == (2, damage - 2)
    assert "strength 3 of 4 left" in game.log
    assert not game.state.salvos


def test_it_strikes_friends_too_with_fresh_dice_and_a_hit_on_it_counts_for_all():
    game = launched(ship(a=PDS), rating=2).next_turn({"Heron", "Kite"}, 6, 2, 5)
    assert (game["Heron"].hull_lost, game["Kite"].hull_lost) == (2, 5)


def test_at_no_strength_it_is_gone_and_with_nothing_near_it_is_wasted():
    game = launched(ship(a=PDS), rating=1).next_turn({"Kite"}, 6)
    assert (game["Kite"].hull_lost, game.state.salvos, game.state.round) == (0, {}, 2)
    game = launched(ship(a=PDS)).next_turn(set())
    assert "wasted" in game.log
    assert (game.state.salvos, game.state.round) == ({}, 2)


def test_a_launcher_rests_for_a_turn():
    game = launched(ship()).next_turn(set()).to("initiative").do("initiative", 1, 2)
    assert game.state.step == "move"
    game.next_turn().to("salvos").do("launch", unit="Heron", weapon="bolt")
    assert (game.state.round, len(game.state.salvos)) == (3, 1)


@pytest.mark.parametrize(("edition", "step"), [("fleet-book", "move"), ("continuum", "salvos")])
def test_only_the_fleet_book_asks_for_a_fire_control(edition, step):
    game = duel(ship(bolt=launcher(), firecon=None), edition=edition).to("initiative")
    assert game.do("initiative", 1, 2).state.step == step


def test_it_reaches_30_and_a_class_one_beam_cannot_fire_at_it():
    game = duel(ship(bolt=launcher()), ship(a=PDS, gun=beam(1))).to("salvos")
    game.refused("within 30 MU", "launch", unit="Heron", weapon="bolt", range=31)
    game.refused("cannot be set", "launch", unit="Heron", weapon="bolt", at_mark=True)
    game.do("launch", unit="Heron", weapon="bolt", range=30).to("defence", {"Kite"})
    game.refused("Beam 1 cannot fire at", "assign", unit="Kite", guard={"m1": {"beams": 1}})


def on_the_map(**settings):
    """The bolt will be 5 MU from Kite, and 9 from Hawk."""
    red = {"Kite": ship(), "Hawk": ship(a=PDS, adfc=part("adfc"))}
    game = Story(settings, blue={"Heron": ship(bolt=launcher(2))}, red=red)
    game.plot(Heron=(10, 20, 90), Kite=(26, 25, 90), Hawk=(26, 29, 90)).to("salvos")
    return game.do("launch", unit="Heron", weapon="bolt", aim={"x": 30, "y": 20})


def test_the_map_says_who_is_in_it_and_an_adfc_outside_it_may_fire():
    game = on_the_map().next_turn(6, 4)
    assert [game[name].hull_lost for name in ("Heron", "Kite", "Hawk")] == [0, 4, 0]


@pytest.mark.parametrize(("edition", "damage"), [("fleet-book", 0), ("continuum", 4)])
def test_the_fleet_books_burst_is_4_mu_under_vector_movement(edition, damage):
    game = on_the_map(edition=edition, movement="vector").next_turn(*[6, 4] if damage else [])
    assert (game["Kite"].hull_lost, game.state.round) == (damage, 2)


def with_fighters(edition):
    game = duel(ship(bolt=launcher(2), rack=part("rack")), ship(bay=hangar()), edition=edition)
    game.launch("Kite").to("salvos").do("launch", unit="Heron", weapon="bolt")
    return game.do("launch", unit="Heron", weapon="rack")


def test_it_kills_craft_and_missiles():
    game = with_fighters("fleet-book").next_turn("Kite", {"Kitea", "m2"}, 6, [1, 3])
    assert (game["Kitea"].craft, game["Kite"].hull_lost, game.state.round) == (2, 0, 2)


def test_in_continuum_the_fighters_in_it_fire_at_it():
    game = with_fighters("continuum").next_turn("none", {"Kitea"}, [6, 5, 5, 4, 1, 1], 3)
    assert (game["Kitea"].craft, game.state.round) == (3, 2)


def test_the_referee_puts_its_burst_and_its_strength_right():
    game = launched(ship(a=PDS)).to("defence", {"Heron", "Kite"})
    game.do("correct_salvo", salvo="m1", spared="Heron", strength=1)
    game.refused("has no target", "correct_salvo", salvo="m1", target="Kite")
    game.next_turn(1, 5)
    assert (game["Heron"].hull_lost, game["Kite"].hull_lost) == (0, 5)


def test_just_the_result_for_one_ship_leaves_the_dice_to_the_other():
    game = launched(ship(a=PDS), rating=1).to("defence", {"Heron", "Kite"})
    game.do("damage", unit="m1", target="Heron", amount=3).next_turn(1, 5)
    assert (game["Heron"].hull_lost, game["Kite"].hull_lost, game.state.salvos) == (3, 5, {})
