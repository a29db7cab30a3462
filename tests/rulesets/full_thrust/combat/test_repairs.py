import pytest

from tests.rulesets.full_thrust.story import duel, part, ship

rule = pytest.mark.rule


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


@pytest.mark.parametrize("store", [part("magazine", loads=2), part("rack")])
def test_a_magazine_or_a_rack_is_beyond_repair(store):
    game = duel(ship(store=store)).knock_out("Heron", "store", "firecon").to("repairs")
    game.refused("cannot be repaired at all", "repair", unit="Heron", parties={"store": 1})
