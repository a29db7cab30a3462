import pytest

from tests.rulesets.full_thrust.story import PDS, SCREEN, Story, beam, duel, part, ship

rule = pytest.mark.rule

RACK = part("rack", arcs=("FP", "F", "FS"))


def launched(target, launcher=None):
    game = duel(launcher or ship(rack=RACK), target).to("salvos")
    return game.do("launch", unit="Heron", weapon="rack").to("defence", "Kite")


@rule("ft.salvo")
def test_the_worked_salvo():
    game = launched(ship(armour=4, screen=SCREEN, a=PDS, b=PDS)).do("done", 5, [4, 5], [2, 3, 6])
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost, game.state.salvos) == (4, 7, {})


def test_a_launcher_spends_one_load_a_turn_and_leaves_the_fire_control_free():
    heron = ship(tube=part("launcher"), store=part("magazine", loads=2), gun=beam(1))
    game = duel(heron).to("salvos").do("launch", unit="Heron", weapon="tube").to("fire", "none")
    assert (game["Heron"].systems["store"].loads, game["Heron"].activity) == (1, "waiting")
    assert "wasted" in game.log


@pytest.mark.parametrize("system", ["firecon", "store", "tube"])
def test_a_launch_needs_fire_control_magazine_and_launcher(system):
    heron = ship(tube=part("launcher"), store=part("magazine", loads=2))
    assert (
        duel(heron).knock_out("Heron", system).to("initiative").do("initiative", 1, 2).state.step
        == "move"
    )


@pytest.mark.parametrize(("extended", "reach"), [(False, 24), (True, 36)])
def test_the_aim_point_is_in_arc_and_in_reach(extended, reach):
    game = duel(ship(rack=RACK.but(extended=extended))).to("salvos")
    game.refused(f"within {reach} MU", "launch", unit="Heron", weapon="rack", range=reach + 1)
    game.refused("bears only", "launch", unit="Heron", weapon="rack", arc="A")
    game.do("launch", unit="Heron", weapon="rack", range=reach, arc="FS")
    assert game["Heron"].systems["rack"].spent


def test_all_that_strikes_a_ship_is_one_attack():
    game = duel(ship(a=RACK, b=RACK), ship(hull=12)).to("salvos")
    game.do("launch", unit="Heron", weapon="a").do("launch", unit="Heron", weapon="b")
    game.to("fire", "Kite", "Kite", 1, 1, 3, 3)
    assert (game.question.needs, game.question.target.amount) == (4, 5)


@rule("ft.pds")
def test_spare_kills_are_lost_and_point_defence_is_spread_by_default():
    game = duel(ship(a=RACK, b=RACK), ship(a=PDS, b=PDS, firecon=None)).to("salvos")
    game.do("launch", unit="Heron", weapon="a").do("launch", unit="Heron", weapon="b")
    game.next_turn("Kite", "Kite", 1, 6, 5, 2, 1, [1, 1])
    assert game["Kite"].hull_lost == 2


def test_a_class_one_beam_can_defend_instead_of_firing():
    game = launched(ship(pds=PDS, gun=beam(1), big=beam(2)))
    (salvo,) = game.state.salvos
    game.refused("1 class 1 beam, not 2", "assign", unit="Kite", guard={salvo: {"beams": 2}})
    game.do("assign", unit="Kite", guard={salvo: {"beams": 1}})
    game.do("done", 4, 6, 6, 4, [1, 1])  # Each 6 kills one, and the 4 none.
    assert (game["Kite"].hull_lost, game["Kite"].ready("beam")) == (2, ["big"])


@pytest.mark.parametrize(
    ("near", "dice", "damage"), [("yes", [2, [4, 4]], 0), ("no", [2, [1, 2]], 3)]
)
def test_an_adfc_covers_a_friend_within_six(near, dice, damage):
    escort = ship(a=PDS, b=PDS, adfc=part("adfc"))
    game = Story(blue={"Heron": ship(rack=RACK)}, red={"Kite": ship(), "Hawk": escort}).to("salvos")
    game.do("launch", unit="Heron", weapon="rack").next_turn("Kite", near, *dice)
    assert game["Kite"].hull_lost == damage


def test_each_adfc_covers_only_one_friend():
    red = {
        "X": ship(),
        "Y": ship(),
        "Hawk": ship(a=PDS, b=PDS, adfc=part("adfc")),
        "Owl": ship(a=PDS),
    }
    game = Story(blue={"Heron": ship(a=RACK, b=RACK)}, red=red).to("salvos")
    game.do("launch", unit="Heron", weapon="a").do("launch", unit="Heron", weapon="b")
    first, second = game.to("defence", "X", "Y").state.salvos
    game.refused(
        "each covers one", "assign", unit="Hawk", guard={first: {"pds": 1}, second: {"pds": 1}}
    )
    game.refused("no attacker", "assign", unit="Owl", guard={first: {"pds": 1}})


@pytest.mark.parametrize(("edition", "lost"), [("fleet-book", (6, 6)), ("continuum", (7, 5))])
def test_continuum_halves_each_missile_and_the_fleet_book_the_total(edition, lost):
    game = duel(ship(rack=RACK), ship(armour=10, a=PDS), edition=edition).to("salvos")
    game.do("launch", unit="Heron", weapon="rack").next_turn("Kite", 4, 4, [3, 3, 6])
    assert (game["Kite"].armour_lost, game["Kite"].hull_lost) == lost


@pytest.mark.parametrize(
    ("movement", "off", "found"),
    [
        ("cinematic", 6, True),
        ("cinematic", 6.1, False),
        ("vector", 3, True),
        ("vector", 3.1, False),
    ],
)
def test_it_homes_within_six_or_within_three_of_a_ship_that_moves_by_vector(movement, off, found):
    game = duel(ship(rack=RACK), movement=movement).plot(Heron=(10, 20, 90), Kite=(26, 20, 90))
    game.to("salvos").do("launch", unit="Heron", weapon="rack", aim={"x": 30, "y": 20 + off})
    assert ("homing on Kite" in game.next_turn().log) == found


def test_by_tape_the_question_says_which_ships_have_to_be_nearer():
    game = duel(ship(rack=RACK), movement="vector").to("salvos")
    assert "within 3 MU" in game.do("launch", unit="Heron", weapon="rack").to("fire").question.text


def test_advanced_screens_come_off_each_missile():
    game = launched(ship(s=SCREEN.but(advanced=True), a=PDS)).do("done", 3, 1, [1, 2, 6])
    assert game["Kite"].hull_lost == 6


def test_stealth_shortens_its_homing():
    game = duel(ship(rack=RACK), ship().but(stealth=2)).to("salvos")
    assert "within 4 MU" in game.do("launch", unit="Heron", weapon="rack").to("fire").question.text
