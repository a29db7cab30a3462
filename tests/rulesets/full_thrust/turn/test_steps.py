import pytest

from tests.rulesets.full_thrust.story import FIRECON, Story, beam, duel, part, ship

rule = pytest.mark.rule

GUNBOAT = ship(gun=beam(1))


def firing_order(game):
    order = []
    while game.state.step == "fire":
        side = game.state.turn
        ship_id = next(
            s.id for s in game.state.units.values() if (s.side, s.activity) == (side, "waiting")
        )
        target = next(s.id for s in game.state.units.values() if s.side != side)
        game.fire(ship_id, target, 1)
        order.append(ship_id)
    return order


@rule("ft.turn")
def test_a_step_with_nothing_in_it_is_skipped():
    game, steps = duel(GUNBOAT), []
    while game.state.round == 1:
        steps.append(game.state.step)
        game.do("initiative", 2, 1) if game.state.step == "initiative" else game.do("done")
    assert steps == ["orders", "initiative", "move", "fire"]


def test_the_highest_die_wins_the_initiative_and_ties_roll_again():
    game = Story(blue={"A": ship()}, red={"B": ship()}, green={"C": ship()}).to("initiative")
    game.do("initiative", 5, 2, 5, 1, 3)
    assert game.state.order == ("red", "blue", "green")


def test_three_lopsided_sides_alternate_and_a_side_with_none_left_is_skipped():
    game = Story(
        blue=dict.fromkeys(["B1", "B2"], GUNBOAT),
        red=dict.fromkeys(["R1", "R2", "R3", "R4"], GUNBOAT),
        green={"G1": GUNBOAT},
    )
    game.to("initiative").do("initiative", 4, 2, 6).to("fire")
    game.refused("turn of green", "fire", unit="R1", target="B1", range=1)
    assert firing_order(game) == ["G1", "B1", "R1", "B2", "R2", "R3", "R4"]


def test_the_loser_launches_first():
    rack = ship(rack=part("rack"))
    game = duel(rack, rack).to("salvos")
    game.refused("turn of red", "launch", unit="Heron", weapon="rack")
    assert game.do("launch", unit="Kite", weapon="rack").state.turn == "blue"


def test_a_ship_can_die_before_it_fires():
    game = duel(GUNBOAT, ship(hull=1, gun=beam(1))).to("fire").fire("Heron", "Kite", 4)
    assert (game["Heron"].hull_lost, game.state.result.winners) == (0, ("blue",))


def test_a_ship_that_has_begun_to_fire_finishes_before_another_starts():
    two = ship(a=beam(1), b=beam(1), second=FIRECON)
    game = Story(blue={"A": two, "B": GUNBOAT}, red={"X": GUNBOAT, "Y": ship()}).to("fire")
    game.fire("A", "X", 1, shots=[{"weapon": "a"}])
    game.refused("A .* must finish", "fire", unit="B", target="X", range=1)
    assert game.fire("A", "Y", 1).state.turn == "red"


@rule("ft.free-fire")
def test_in_free_fire_a_doomed_ship_still_fires_and_thresholds_wait():
    game = duel(ship(hull=8, gun=beam(2)), ship(hull=2, gun=beam(2)), free_fire=True).to("fire")
    game.fire("Heron", "Kite", [4, 5])
    assert (game["Kite"].hull_left, game["Kite"].pending.total) == (2, 2)
    game.fire("Kite", "Heron", [5, 5])
    assert game.trials == ["drive", "firecon", "gun"]
    game.answer([1, 1, 6])
    assert (game["Kite"].destroyed, game["Heron"].hull_left, game.out("Heron")) == (
        True,
        6,
        {"gun"},
    )


def test_in_free_fire_all_that_is_pending_makes_one_check():
    game = Story({"free_fire": True}, blue={"A": GUNBOAT, "B": GUNBOAT}, red={"Kite": ship(hull=4)})
    game.to("fire").fire("A", "Kite", 4).fire("B", "Kite", 5)
    assert game.question.needs == 4  # The second row, and one extra.


@rule("ft.victory")
def test_points_come_from_ships_destroyed_and_twice_from_prizes():
    red = {"Kite": ship(hull=1), "Hawk": ship(), "Owl": ship()}
    game = Story(blue={"Heron": GUNBOAT}, red=red).fix("Kite", points=30).fix("Hawk", points=100)
    game.put("Hawk", "red").put("Hawk", "blue", 1).do("add_condition", side="red", goal="points")
    game.to("fire").fire("Heron", "Kite", 4, finish=True).to("end")
    assert (game.state.sides["blue"].score, game.state.result.winners) == (230, ("blue",))


@pytest.mark.parametrize(("prizes", "over"), [("drift", True), ("fight", False)])
def test_a_drifting_prize_does_not_keep_its_captor_in_the_game(prizes, over):
    game = Story({"prizes": prizes}, blue={"Heron": ship()}, red={"Kite": ship(), "Hawk": ship()})
    game.put("Kite", "red").put("Kite", "blue", 1).fix("Heron", hull_left=0).next_turn()
    assert bool(game.state.result) == over
