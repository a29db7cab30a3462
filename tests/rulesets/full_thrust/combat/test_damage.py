import pytest

from tests.rulesets.full_thrust.story import PDS, beam, duel, part, ship

rule = pytest.mark.rule

HAMMER = ship(gun=part("manual_weapon", label="Hammer"))


def struck(target, damage, *answers, **settings):
    return duel(HAMMER, target, **settings).to("fire").fire("Heron", "Kite", str(damage), *answers)


def again(game, damage, *answers):
    return game.to("fire").fire("Heron", "Kite", str(damage), *answers)


@rule("ft.hull")
@pytest.mark.parametrize(
    ("hull", "rows", "boxes"),
    [
        (27, 4, (7, 7, 7, 6)),
        (12, 4, (3, 3, 3, 3)),
        (10, 3, (4, 3, 3)),
        (8, 6, (2, 2, 1, 1, 1, 1)),
        (2, 4, (1, 1)),
    ],
)
def test_spare_boxes_go_in_the_upper_rows(hull, rows, boxes):
    assert duel(ship(hull=hull, rows=rows))["Heron"].hull_rows == boxes


def test_damage_overruns_the_armour_into_the_hull():
    kite = struck(ship(armour=3), 5, "armour")["Kite"]
    assert (kite.armour_left, kite.hull_left) == (0, 38)


def test_damage_that_overruns_the_ship_destroys_it_with_no_check():
    game = struck(ship(hull=12, armour=2, crew=3, marines=2), 99, "armour")
    assert (game["Kite"].hull_lost, game["Kite"].aboard, game.actions) == (12, (), ())
    assert sum(fact.amounts.get("bfs_lost", 0) for fact in game.facts) == 5


@rule("ft.threshold")
def test_the_worked_checks_on_twelve_boxes():
    game = struck(ship(hull=12, a=PDS, b=PDS), 7, core_systems=False)
    assert (game.question.needs, game.trials) == (4, ["drive", "firecon", "a", "b"])
    game.answer([3, 3, 4, 1]).do("repair", unit="Kite", parties={})
    assert (again(game, 3).question.needs, game.trials) == (4, ["drive", "firecon", "b"])


@pytest.mark.parametrize(("row", "needs"), [(1, 6), (2, 5), (3, 4), (4, 3), (5, 2)])
def test_each_row_is_one_worse_than_the_last(row, needs):
    game = duel(HAMMER, ship(hull=12, rows=6)).fix("Kite", hull_left=13 - 2 * row)
    assert again(game, 1).question.needs == needs


def test_a_row_that_is_not_finished_makes_no_check():
    assert struck(ship(hull=12), 2).actions == ()


def test_the_drive_is_halved_and_then_stopped():
    game = struck(ship(hull=12, thrust=5), 3, {"drive"}).do("repair", unit="Kite", parties={})
    assert game["Kite"].thrust == 2
    assert again(game, 3, {"drive"})["Kite"].thrust == 0


def test_a_magazine_is_one_system_and_a_spent_weapon_is_none():
    target = ship(hull=4, magazine=part("magazine", loads=5), pack=part("submunition"))
    game = duel(HAMMER, target).do("correct_system", unit="Kite", system="pack", spent=True)
    assert again(game, 1).trials == ["drive", "firecon", "magazine"]


def test_damage_marked_by_hand_can_be_followed_by_its_check():
    game = duel(theirs=ship(hull=12)).fix("Kite", hull_left=9).do("threshold", [1, 6], unit="Kite")
    assert game.out("Kite") == {"firecon"}


@rule("ft.core")
def test_core_systems_take_one_off_the_die():
    game = duel(HAMMER, ship(hull=12)).fix("Kite", hull_left=7)
    assert again(game, 1).trials == ["drive", "firecon", "bridge", "life_support", "power_core"]
    assert game.answer([1, 5, 5, 5, 6]).out("Kite") == {"firecon", "power_core"}


def losing(system, *answers, **parts):
    """Kite loses it in turn 1, and has nobody to repair it."""
    game = duel(HAMMER, ship(hull=12, marines=1, **parts)).put("Kite", "red", marines=1)
    return again(game, 6, {system}, *answers)


def test_a_lost_bridge_stops_orders_and_fire_for_that_many_turns():
    game = losing("bridge", 2, gun=beam(1))
    for turn in (2, 3):
        assert game.state.round == turn
        game.refused("lost its bridge", "order", unit="Kite", order="+1")
        game.to("fire").refused("lost its bridge", "fire", unit="Kite", target="Heron", range=1)
        game.next_turn()
    assert (game.state.round, game["Kite"].activity) == (4, "waiting")


def test_a_bridge_lost_on_a_six_is_beyond_repair_but_point_defence_works():
    game = losing("bridge", 6, pds=PDS).put("Kite", "red", crew=1).fix("Heron", speed=4)
    game.put("Heron", "blue", marines=1).to("allocate").do(
        "cross", unit="Heron", target="Kite", marines=1
    )
    game.next_turn(4)
    assert (game.state.round, game.out("Kite"), game.people("Kite", "blue")) == (
        3,
        {"bridge"},
        (0, 0),
    )


def test_when_life_support_runs_out_the_ship_is_a_hulk():
    game = losing("life_support", 1)
    assert (game.state.round, game["Kite"].hulk) == (2, False)
    game.next_turn()
    assert (game["Kite"].hulk, game["Kite"].aboard, game.state.result.winners) == (
        True,
        (),
        ("blue",),
    )


def test_a_lost_power_core_is_rolled_for_at_the_end_of_every_turn():
    game = losing("power_core", 4)
    assert (game.state.round, game["Kite"].destroyed) == (2, False)
    assert game.next_turn(5)["Kite"].destroyed


@rule("ft.crew")
@pytest.mark.parametrize(
    ("hull", "factors", "boxes"),
    [(27, 5, (6, 12, 18, 24, 27)), (5, 4, (2, 4, 5, 5)), (2, 3, (1, 2, 2))],
)
def test_where_the_crew_markers_stand(hull, factors, boxes):
    assert duel(ship(hull=hull, crew=factors))["Heron"].markers == boxes


@pytest.mark.parametrize(
    ("mass", "merchant", "factors"), [(20, False, 1), (81, False, 5), (101, True, 3)]
)
def test_crew_goes_by_mass(mass, merchant, factors):
    assert duel(ship().but(mass=mass, merchant=merchant)).people("Heron") == (0, factors)


def test_crossing_out_a_marker_loses_a_factor():
    game = struck(ship(hull=27, crew=5), 5)
    assert game.people("Kite") == (0, 5)
    assert again(game, 1).people("Kite") == (0, 4)
    assert game.fix("Kite", hull_left=22).people("Kite") == (0, 5)


@rule("ft.repair")
@pytest.mark.parametrize(("parties", "needs"), [(1, 6), (2, 5), (3, 4)])
def test_more_parties_need_less(parties, needs):
    for die in (needs - 1, needs):
        game = duel(ship(crew=3)).knock_out("Heron", "firecon").to("repairs")
        game.do("repair", die, unit="Heron", parties={"firecon": parties})
        assert game.out("Heron") == ({"firecon"} if die < needs else set())


def test_there_are_only_as_many_parties_as_crew_and_three_to_a_system():
    game = duel(ship(crew=4)).knock_out("Heron", "firecon", "drive").to("repairs")
    game.refused("3 or less", "repair", unit="Heron", parties={"firecon": 4})
    game.refused("4 parties", "repair", unit="Heron", parties={"firecon": 3, "drive": 2})


def test_a_repair_gives_a_drive_one_step_back():
    game = duel().do("correct_system", unit="Heron", system="drive", hits=2).to("repairs")
    assert game.do("repair", 6, unit="Heron")["Heron"].thrust == 2


def test_repairs_left_to_the_app_go_to_the_core_first_and_come_before_its_roll():
    game = duel(ship(crew=4)).knock_out("Heron", "firecon", "power_core").to("repairs").do("done")
    assert game.trials == ["power_core", "firecon"]
    game.answer([4, 5])
    assert (game.out("Heron"), game.state.round) == ({"firecon"}, 2)
