import pytest

from tests.rulesets.sword_of_terra.story import Story, duel, gun, rack, ship, wing


def launched(ours=None, theirs=None):
    """Heron has launched 3 missiles of Power 2 at Kite. Each side has a second ship."""
    blue = {"Heron": ours or ship(rack()), "Egret": ship(gun(damage=6), marines=10)}
    red = {"Kite": theirs or ship(), "Hawk": ship(gun(damage=6), marines=10)}
    return Story(blue=blue, red=red).to_attack().launch("Heron", "Kite")


def test_launching_is_the_weapons_attack_and_uses_a_salvo():
    game = launched(ship(rack(), gun()))
    assert game["Heron"].weapons["w1"].salvos == 1
    game.refused("already launched", "launch", unit="Heron", target="Kite", weapon="w1")
    game.end_round().to_attack("no").launch("Heron", "Kite").end_round().to_attack("no", "no")
    game.refused("no salvos left", "launch", unit="Heron", target="Kite", weapon="w1")


def test_a_salvo_needs_a_ship_in_arc():
    launch = {"unit": "Heron", "target": "Kite", "weapon": "w1"}
    duel(ship(rack(arcs=("fore",)))).refused("bears only fore", "launch", arc="port", **launch)
    game = Story(blue={"Heron": ship(rack())}, red={"Kite": wing(3), "Hawk": ship()}).to_attack()
    game.refused("is a wing", "launch", **launch)


def test_a_salvo_cannot_be_shot_at_until_it_has_moved():
    game = launched().do("done", side="blue")
    game.refused("until it has moved", "fire", unit="Kite", target="m1")


def test_a_salvo_moves_only_after_every_unit_has():
    game = launched().end_round().to_movement().do("done", side="blue")
    assert game.actions == ()
    assert game.do("done", side="red").question.rule == "terra.salvo-move"


def test_a_salvo_burns_out_after_three_moves():
    game = launched().end_round().to_attack("no").end_round().to_attack("no")
    assert game.state.salvos["m1"].moves == 2
    assert game.end_round().to_attack("no").state.salvos == {}
    assert "burns out" in game.log


def test_a_salvo_can_arrive_on_its_third_move():
    game = launched().end_round().to_attack("no").end_round().to_attack("no")
    assert game.end_round().to_attack("aft").end_round([2, 2, 2])["Kite"].hull_left == 3


@pytest.mark.parametrize(
    ("arc", "hull_left"), [("fore", 5), ("port", 4), ("starboard", 4), ("aft", 3)]
)
def test_missiles_need_no_roll_to_hit_and_strike_the_facing_that_they_came_in_on(arc, hull_left):
    game = launched().end_round().to_attack(arc)
    assert game["Kite"].hull_left == 6
    assert game.end_round([2, 4, 6])["Kite"].hull_left == hull_left
    assert game.state.salvos == {}


def test_each_hit_on_a_salvo_removes_a_missile_with_no_power_roll():
    game = launched(theirs=ship(gun(count=3, damage=2))).end_round().to_attack("port")
    game.do("done", side="blue").fire("Kite", "m1", [7, 6, 9])
    assert (game.state.salvos["m1"].missiles, game.actions) == (1, ())
    assert game.end_round(4)["Kite"].hull_left == 5


def test_a_salvo_with_no_missiles_left_is_gone():
    game = launched(theirs=ship(gun(count=4))).end_round().to_attack("no").do("done", side="blue")
    assert game.fire("Kite", "m1", [7, 7, 7, 7]).state.salvos == {}


def test_a_salvo_that_has_arrived_is_at_range_0_in_the_arc_that_it_will_strike():
    guns = gun(name="Bow", arcs=("fore",)), gun(name="Tail", arcs=("aft",), range=1)
    game = launched(theirs=ship(*guns)).end_round().to_attack("aft").do("done", side="blue")
    assert game.do("fire", unit="Kite", target="m1").question.title == "Tail to hit"


def test_missile_hits_bring_damage_effects():
    game = launched(theirs=ship(threshold=1)).end_round().to_attack("aft").end_round([9, 9, 1], 6)
    assert (game["Kite"].hull_left, game["Kite"].thrust) == (4, 7)


def test_a_salvo_is_removed_when_its_target_is_destroyed():
    assert launched().fire("Egret", "Kite", 5, 5).state.salvos == {}


def test_a_salvo_is_removed_when_its_target_leaves():
    game = launched().end_round().to_movement().do("done", side="blue").do("leave", unit="Kite")
    assert game.state.salvos == {}


def test_a_salvo_is_removed_when_its_own_side_takes_the_target():
    assert launched().board("Egret", "Kite", 10, 6).state.salvos == {}


def test_a_second_salvo_does_not_strike_a_wreck():
    game = launched(ship(rack(count=2, damage=2))).launch("Heron", "Kite").end_round()
    game.to_attack("aft", "aft").end_round([9, 9, 9])
    assert (game["Kite"].destroyed, game.state.salvos, game.state.round) == (True, {}, 3)


def test_a_salvo_keeps_its_side_whatever_befalls_its_ship():
    game = launched().do("done", side="blue").board("Hawk", "Heron", 10, 6).end_round()
    assert (game["Heron"].side, game.state.salvos["m1"].side) == ("red", "blue")
    assert game.to_attack("aft").end_round([9, 9, 9])["Kite"].hull_left == 3


def test_each_bomber_launches_or_fires_until_the_wings_salvos_run_out():
    bombers = wing(3, rack(salvos=3, arcs=("aft",)), gun())
    game = Story(blue={"Wasps": bombers, "Heron": ship()}, red={"Kite": ship()}).to_attack()
    game.launch("Wasps", "Kite").launch("Wasps", "Kite").fire("Wasps", "Kite")
    assert game.question.count == 1
    game.answer(1).refused("already", "launch", unit="Wasps", weapon="w1", target="Kite")
    game.end_round().to_attack("no", "no").launch("Wasps", "Kite")
    game.refused("no salvos left", "launch", unit="Wasps", weapon="w1", target="Kite")
    assert [salvo.missiles for salvo in game.state.salvos.values()] == [3, 3, 3]
