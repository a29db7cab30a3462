import pytest

from tests.rulesets.sword_of_terra.story import Story, duel, gun, ship, wing


def two_targets(ours, **settings):
    return Story(settings, blue={"Heron": ours}, red={"Kite": ship(), "Hawk": ship()}).to_attack()


@pytest.mark.parametrize(("dice", "hull_left"), [((4,), 6), ((5, 4), 6), ((5, 5), 5)])
def test_accuracy_against_target_number_then_power_against_armor(dice, hull_left):
    game = duel().fire("Heron", "Kite", *dice)
    assert (game["Kite"].hull_left, game.actions) == (hull_left, ())


def test_a_damaging_hit_costs_the_weapons_damage():
    assert duel(ship(gun(damage=2))).fire("Heron", "Kite", 5, 5)["Kite"].hull_left == 4


def test_no_face_wins_by_itself():
    game = duel(theirs=ship(armor_side=12)).fire("Heron", "Kite", 10)
    assert (game["Kite"].hull_left, game.actions) == (6, ())


def test_no_face_loses_by_itself():
    assert duel(ship(gun(accuracy=5, power=5))).fire("Heron", "Kite")["Kite"].hull_left == 5


@pytest.mark.parametrize(
    ("facing", "needs"), [("fore", 7), ("side", 5), ("aft", 3), ("fore/side", 7), ("side/aft", 5)]
)
def test_the_facing_struck_gives_the_armor_and_a_boundary_the_stronger(facing, needs):
    assert duel().fire("Heron", "Kite", 5, facing=facing).question.needs == needs


def test_a_boundary_takes_the_stronger_armor_even_if_that_is_aft():
    game = duel(theirs=ship(armor_aft=9)).fire("Heron", "Kite", 5, facing="side/aft")
    assert game.question.needs == 8


def test_the_tape_is_asked_only_for_what_the_rule_needs():
    game = duel(ship(gun(arcs=("fore",)), gun(range=6))).do("fire", unit="Heron", target="Kite")
    assert [option.label for option in game.question.options] == ["Up to 6″", "6–12″", "Over 12″"]
    game.answer("6", "fore", 5, "aft", 3, 5, 3)
    assert (game["Kite"].hull_left, game.actions) == (4, ())
    missed = duel().do("fire", "12", 1, unit="Heron", target="Kite")
    assert missed.actions == ()


def test_fire_all_fires_what_bears_and_leaves_the_rest_ready():
    guns = gun(name="Long"), gun(name="Short", range=6), gun(name="Tail", arcs=("aft",))
    game = duel(ship(*guns)).fire("Heron", "Kite", 1, range=12)
    assert game["Heron"].used.shots == {"w1": 1}
    assert game["Heron"].activity == "waiting"


@pytest.mark.parametrize(
    ("aim", "why"), [({"range": 12.1}, "reaches only 12″"), ({"arc": "aft"}, "bears only fore")]
)
def test_a_weapon_keeps_to_its_range_and_arcs(aim, why):
    shot = {"unit": "Heron", "target": "Kite", "range": 1, "arc": "fore"} | aim
    game = duel(ship(gun(arcs=("fore",))))
    game.refused(why, "fire", shots=[{"weapon": "w1"}], **shot)
    game.refused("No weapon .* bears", "fire", **shot)


def test_each_weapon_fires_once_a_round_and_may_pick_its_own_target():
    game = two_targets(ship(gun(), gun())).fire("Heron", "Kite", 5, 5, shots=[{"weapon": "w1"}])
    again = {"unit": "Heron", "target": "Hawk", "range": 1, "shots": [{"weapon": "w1"}]}
    game.refused("already fired", "fire", **again)
    game.fire("Heron", "Hawk", 5, 5)
    assert (game["Kite"].hull_left, game["Hawk"].hull_left) == (5, 5)
    assert game.end_round().to_attack().fire("Heron", "Kite", 5, 5, 1)["Kite"].hull_left == 4


def test_a_weapon_named_twice_in_one_command_still_fires_once():
    game = duel(ship(gun(accuracy=5, power=5)))
    twice = [{"weapon": "w1"}] * 2
    game.refused(
        "already fired", "fire", unit="Heron", target="Kite", range=1, facing="aft", shots=twice
    )


def test_fire_all_stops_when_the_target_is_destroyed():
    game = two_targets(ship(gun(damage=6), gun())).fire("Heron", "Kite", 5, 5)
    assert game["Kite"].destroyed
    assert game.fire("Heron", "Hawk", 5, 5)["Hawk"].hull_left == 5


def test_a_friend_is_no_target():
    game = Story(blue={"Heron": ship(), "Egret": ship()}, red={"Kite": ship()}).to_attack()
    game.refused("same side", "fire", unit="Heron", target="Egret")


def test_a_battery_fired_weapon_by_weapon_is_one_handful():
    game = duel(ship(gun(count=3))).fire("Heron", "Kite", [5, 4, 9], [5, 4])
    assert game["Kite"].hull_left == 5


@pytest.mark.parametrize(("mode", "to_hit", "to_damage"), [("spread", 3, 5), ("focused", 5, 3)])
def test_a_battery_of_three_as_one_attack_adds_2(mode, to_hit, to_damage):
    game = duel(ship(gun(count=3))).fire("Heron", "Kite", shots=[{"weapon": "w1", "mode": mode}])
    assert (game.question.count, game.question.needs) == (1, to_hit)
    assert game.answer(to_hit).question.needs == to_damage
    assert game.answer(to_damage)["Kite"].hull_left == 5
    assert game["Heron"].activity == "done"


def test_all_that_a_battery_fires_goes_at_one_target():
    game = two_targets(ship(gun(count=3))).fire(
        "Heron", "Kite", 1, shots=[{"weapon": "w1", "count": 1}]
    )
    rest = {"unit": "Heron", "range": 1}
    game.refused("another target", "fire", target="Hawk", shots=[{"weapon": "w1"}], **rest)
    spread = [{"weapon": "w1", "mode": "spread"}]
    game.refused("whole battery", "fire", target="Kite", shots=spread, **rest)
    assert game.fire("Heron", "Kite").question.count == 2


@pytest.mark.parametrize(("built_as_one", "setting"), [(True, False), (False, True)])
def test_weapons_that_are_no_battery_split_their_fire_and_cannot_combine(built_as_one, setting):
    game = two_targets(ship(gun(count=2, battery=built_as_one)), batteries=setting)
    spread = [{"weapon": "w1", "mode": "spread"}]
    game.refused("not a battery", "fire", unit="Heron", target="Kite", range=1, shots=spread)
    game.fire("Heron", "Kite", 1, shots=[{"weapon": "w1", "count": 1}]).fire("Heron", "Hawk", 5, 5)
    assert game["Hawk"].hull_left == 5


def test_each_craft_of_a_wing_attacks_in_any_direction():
    game = duel(wing(4, gun(arcs=("fore",)))).fire("Heron", "Kite", [5, 5, 1, 1], [5, 5], arc="aft")
    assert game["Kite"].hull_left == 4


def test_a_craft_with_two_guns_fires_each_once():
    game = duel(wing(2, gun(), gun(name="Other")))
    game.fire("Heron", "Kite", [5, 1], 7, [5, 5], [7, 1])
    assert (game["Kite"].hull_lost, game["Heron"].used.shots) == (2, {"w1": 2, "w2": 2})


def test_a_damaging_hit_kills_one_craft_whatever_its_damage_and_brings_no_effect():
    flight = wing(3).but(threshold=0)
    game = duel(ship(gun(damage=3)), flight).fire("Heron", "Kite", 7, 2, facing=None)
    assert (game["Kite"].hull_left, game.actions) == (2, ())


def test_a_wing_attacks_with_the_craft_that_it_began_the_phase_with():
    red = {"Kite": wing(3), "Tender": ship(weapons={})}
    game = Story(blue={"Heron": ship()}, red=red).to_attack()
    game.fire("Heron", "Kite", 7, 2).fire("Kite", "Heron")
    assert game.question.count == 3
    game.answer([1, 1, 1]).to_attack().do("done", side="blue").fire("Kite", "Heron")
    assert game.question.count == 2


def test_a_destroyed_ship_still_fires_but_is_no_longer_a_target():
    blue = {"Heron": ship(gun(damage=6)), "Egret": ship()}
    game = Story(blue=blue, red={"Kite": ship(), "Hawk": ship()}).to_attack()
    game.fire("Heron", "Kite", 5, 5)
    assert (game["Kite"].destroyed, game["Kite"].pending.hull) == (True, 6)
    game.refused("is destroyed", "fire", unit="Egret", target="Kite")
    game.do("done", side="blue").fire("Kite", "Heron", 5, 5).end_round()
    assert (game["Heron"].hull_left, game["Kite"].fate) == (5, "wrecked")
    assert game.to_attack()["Kite"].activity == "idle"
