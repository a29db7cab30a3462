"""Heavy and antimatter missiles, and rockets."""

import pytest

from tests.rulesets.full_thrust.story import PDS, SCREEN, Story, beam, duel, part, ship

rule = pytest.mark.rule

HEAVY, ANTIMATTER = part("heavy_missile"), part("antimatter_missile")
POD = part("rocket_pod", arcs=("FP", "F", "FS"))


def launched(weapon, kite, *answers, **fields):
    game = duel(ship(it=weapon), kite).to("salvos")
    return game.do("launch", *answers, unit="Heron", weapon="it", **fields)


def lost(game, name="Kite"):
    return game[name].armour_lost, game[name].hull_lost


@rule("ft.heavy-missile")
def test_a_heavy_missile_needs_no_lock_and_does_three_dice_halved_together():
    game = launched(HEAVY, ship(armour=9, a=PDS, s=SCREEN)).next_turn("Kite", 4, [1, 3, 3])
    assert lost(game) == (4, 3)
    assert game["Heron"].systems["it"].spent


@pytest.mark.parametrize(
    ("defence", "dice", "damage"),
    [(PDS, [5], 0), (PDS, [6], 0), (beam(1), [6], 0), (beam(1), [5, [1, 1, 1]], 3)],
)
def test_a_pds_stops_it_on_five_and_a_beam_on_six(defence, dice, damage):
    game = launched(HEAVY, ship(a=defence)).next_turn("Kite", *dice)
    assert (lost(game), game.state.round) == ((0, damage), 2)


@pytest.mark.parametrize(
    ("weapon", "reach"), [(HEAVY, 24), (HEAVY.but(extended=True), 36), (ANTIMATTER, 18)]
)
def test_how_far_a_missile_is_aimed(weapon, reach):
    game = duel(ship(it=weapon)).to("salvos")
    game.refused(f"within {reach} MU", "launch", unit="Heron", weapon="it", range=reach + 1)
    assert game.do("launch", unit="Heron", weapon="it", range=reach).state.salvos


def squadron(**parts):
    red = {"Kite": ship(hull=80, **parts), "Hawk": ship(), "Owl": ship()}
    return Story(blue={"Heron": ship(it=ANTIMATTER)}, red=red)


def hulls(game):
    return [game[name].hull_lost for name in ("Kite", "Hawk", "Owl")]


def plotted(game, **fields):
    game.plot(Heron=(16, 20, 90), Kite=(26, 20, 90), Hawk=(26, 22, 90), Owl=(26, 17.5, 90))
    return game.to("salvos").do(
        "launch", unit="Heron", weapon="it", aim={"x": 30, "y": 20.5}, **fields
    )


@rule("ft.antimatter")
def test_antimatter_does_a_die_fewer_for_each_mu_and_screens_come_off_each():
    game = plotted(squadron(s=SCREEN)).next_turn([1, 4, 6], [2, 3], 6)
    assert hulls(game) == [8, 5, 6]


def test_each_hit_on_it_takes_a_die_and_an_mu_and_three_end_it():
    assert hulls(plotted(squadron(a=PDS)).next_turn(5, [2, 2], 3)) == [4, 3, 0]
    game = plotted(squadron(a=PDS, b=PDS, c=PDS)).next_turn([5, 5, 6])
    assert (hulls(game), game.state.round) == ([0, 0, 0], 2)


def test_by_tape_it_asks_who_is_near_and_how_near():
    game = squadron().to("salvos").do("launch", unit="Heron", weapon="it")
    assert hulls(game.next_turn("Kite", {"Owl"}, "2", [1, 2, 3], 4)) == [6, 0, 4]


def test_it_can_burst_at_its_mark():
    game = plotted(squadron(), at_mark=True).next_turn([1, 1, 1], [2, 2], 5)
    assert hulls(game) == [3, 4, 5]


def test_one_that_fails_a_threshold_check_explodes():
    game = duel(ship(gun=beam(1)), ship(armour=0, rows=4, it=ANTIMATTER), core_systems=False)
    game.fix("Kite", hull_left=31).to("fire").fire("Heron", "Kite", 4)
    game.answer([6 if key == "it" else 1 for key in game.trials], {"Heron"}, 4, 2)
    assert (lost(game), lost(game, "Heron")) == ((0, 14), (0, 2))
    assert game["Kite"].systems["it"].spent


@rule("ft.rocket")
@pytest.mark.parametrize(("distance", "needs"), [(6, 2), (12, 3), (18, 4)])
def test_rockets_roll_to_hit_at_launch_and_do_a_d3_each(distance, needs):
    game = launched(POD, ship(armour=4), [needs, needs - 1], target="Kite", range=distance)
    assert lost(game.next_turn(5)) == (2, 1)


def test_rockets_ask_for_their_range_and_meet_point_defence():
    game = launched(POD, ship(a=PDS), "12", [3, 6]).next_turn(4, 3)
    assert (lost(game), game["Heron"].systems["it"].spent) == ((0, 2), True)


def test_rockets_that_miss_leave_nothing_on_the_table():
    game = launched(POD, ship(), [1, 1], target="Kite", range=3)
    assert (game.state.salvos, game["Heron"].systems["it"].spent) == ({}, True)


def test_rockets_need_an_enemy_in_arc_and_reach():
    game = duel(ship(it=POD)).to("salvos")
    pod = {"unit": "Heron", "weapon": "it"}
    game.refused("only within 18", "launch", **pod, target="Kite", range=19)
    game.refused("bears only", "launch", **pod, target="Kite", range=9, arc="AS")
    game.refused("its own target", "launch", **pod, target="Heron", range=9)
    game.refused("not at a point", "launch", **pod, aim={"x": 1, "y": 1})


@pytest.mark.parametrize(("arcs", "dice"), [(("AP", "A", "AS"), [[4, 4]]), (("F",), [[1, 1]])])
def test_rockets_come_in_on_the_arc_that_they_were_fired_into(arcs, dice):
    """Heron fires from astern, and has flown past Kite by the time that they arrive."""
    game = duel(ship(it=POD), ship(ads=part("ads", arcs=arcs))).fix("Heron", speed=20)
    game.plot(Heron=(10, 20, 90), Kite=(15, 20, 90)).to("salvos")
    game.do("launch", [2, 2], unit="Heron", weapon="it", target="Kite").next_turn(*dice)
    assert lost(game) == (0, 2 * (arcs == ("F",)))
