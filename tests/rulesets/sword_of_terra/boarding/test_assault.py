from tests.rulesets.sword_of_terra.story import Story, duel, gun, ship, wing

PARTY = {"unit": "Heron", "target": "Kite", "marines": 2}


def taken(**others):
    """Heron sends 10 of its 12 marines against Kite's 2, rolls a 6, and takes it with 9."""
    blue = {"Heron": ship(marines=12), "Egret": ship(marines=4)}
    red = {"Kite": ship(marines=2, objectives=("the Envoy",)), "Hawk": ship(marines=50)}
    game = Story(blue=blue, red=red, **others).do("correct_unit", unit="Kite", hull_left=4)
    return game.to_attack().board("Heron", "Kite", 10, 6)


def test_the_boarder_must_be_within_an_inch():
    game = duel(ship(marines=4))
    game.refused("within 1″", "board", range=1.1, **PARTY)
    game.do("board", "no", **PARTY)
    assert (game["Heron"].used.boarded, game.actions) == (False, ())
    assert game.do("board", "yes", **PARTY).question.rule == "terra.ratio"


def test_a_party_is_at_least_one_marine_and_at_most_those_aboard():
    game = duel(ship(marines=4))
    game.refused("1 or more, not 0", "board", **PARTY | {"marines": 0})
    game.refused("only 4 marines", "board", **PARTY | {"marines": 5})


def test_a_ship_boards_once_a_round_besides_its_weapons_and_survivors_go_home():
    game = duel(ship(marines=8), ship(marines=5)).board("Heron", "Kite", 5, 4)
    assert game["Heron"].marines == 5
    game.refused("already boarded", "board", **PARTY)
    assert game.fire("Heron", "Kite", 5, 5)["Kite"].hull_left == 5


def test_boarding_belongs_to_the_attack_phase():
    game = Story(blue={"Heron": ship(marines=2)}, red={"Kite": ship()}).to_movement()
    game.refused("Attack Phase", "board", **PARTY)


def test_a_wing_cannot_be_boarded_but_a_station_can():
    duel(ship(marines=2), wing(3)).refused("cannot be boarded", "board", **PARTY)
    game = duel(ship(marines=2), ship(kind="station", thrust=0)).board("Heron", "Kite", 2, 3)
    assert game["Kite"].captor == "blue"


def test_marine_losses_count_at_once():
    game = duel(ship(marines=10), ship(marines=5)).board("Heron", "Kite", 10, 5)
    game.do("done", side="blue")
    game.refused("only 2 marines", "board", unit="Kite", target="Heron", marines=3)


def test_a_prize_changes_sides_in_the_end_phase_with_its_damage_and_objectives():
    game = taken()
    assert (game["Heron"].marines, game["Kite"].marines, game["Kite"].side) == (2, 9, "red")
    kite = game.end_round()["Kite"]
    assert (kite.side, kite.seat, kite.hull_left) == ("blue", "blue", 4)
    assert kite.objectives == ("the Envoy",)


def test_until_then_it_fires_for_its_old_side_but_neither_boards_nor_is_boarded():
    game = taken(green={"Tern": ship(marines=9)}).do("done", side="blue")
    game.refused("cannot board", "board", unit="Kite", target="Heron", marines=1)
    assert game.fire("Kite", "Heron", 5, 5)["Heron"].hull_left == 5
    game.do("done", side="red")
    game.refused("cannot be boarded", "board", unit="Tern", target="Kite", marines=1)


def test_a_prize_can_be_taken_back_from_the_next_round():
    game = taken().end_round().to_attack().do("done", side="blue").board("Hawk", "Kite", 50, 3)
    assert game.end_round()["Kite"].side == "red"
    assert game.state.sides["red"].score == game.state.sides["blue"].score == 0


def test_the_prize_crew_dies_if_the_prize_is_destroyed():
    game = taken(green={"Tern": ship(gun(damage=4))}).do("done", side="blue").do("done", side="red")
    kite = game.fire("Tern", "Kite", 5, 5)["Kite"]
    assert (kite.fate, kite.side, kite.marines, kite.objectives) == ("wrecked", "red", 0, ())
    assert game["Heron"].marines == 2


def test_a_destroyed_ship_still_boards_and_only_its_prize_crew_outlives_it():
    blue = {"Heron": ship(gun(damage=6)), "Egret": ship()}
    game = Story(blue=blue, red={"Kite": ship(marines=12)}).to_attack()
    game.fire("Heron", "Kite", 5, 5).board("Kite", "Heron", 10, 3).end_round()
    assert (game["Kite"].marines, game["Heron"].marines, game["Heron"].side) == (0, 9, "red")
    assert game.state.result is None
