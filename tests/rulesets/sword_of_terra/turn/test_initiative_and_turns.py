from hypothesis import given
from hypothesis import strategies as st

from tests.rulesets.sword_of_terra.story import Story, gun, ship


def sides(*names, **ratings):
    return Story(ratings=ratings, **{name: {f"{name}1": ship()} for name in names})


def fleets(settings=None, **sizes):
    made = {side: {f"{side}{n}": ship() for n in range(size)} for side, size in sizes.items()}
    return Story(settings, **made)


def turns_taken(game):
    taken = []
    while game.state.step == "move":
        side = game.state.turn
        waiting = [u for u in game.state.units.values() if u.activity == "waiting"]
        game.do("done", unit=next(unit.id for unit in waiting if unit.side == side))
        taken.append(side)
    return "".join(taken)


def test_a_round_is_initiative_movement_attack_and_end():
    game = sides("A", "B")
    assert (game.state.round, game.state.phase) == (1, "initiative")
    assert game.do("initiative", 2, 9).state.phase == "movement"
    assert game.do("done").state.phase == "attack"
    game.do("done")
    assert (game.state.round, game.state.phase) == (2, "initiative")


def test_the_highest_total_acts_last():
    assert sides("A", "B", A=3).do("initiative", 5, 7).state.order == ("B", "A")


def test_a_die_that_shows_0_is_10():
    assert sides("A", "B").do("initiative", 0, 9).state.order == ("B", "A")


def test_a_tied_initiative_rolled_again_still_adds_command_rating():
    # 4+3 ties with 7+0. Then 4+3 beats 6+0, though the bare die is lower.
    game = sides("A", "B", A=3).do("initiative", 4, 7, 4, 6)
    assert game.state.order == ("B", "A")
    assert "tie on 7" in game.log


def test_only_tied_sides_roll_again_and_the_others_keep_their_places():
    game = sides("A", "B", "C", "D").do("initiative", 5, 9, 5, 2, 10, 1)
    assert game.state.order == ("D", "C", "A", "B")


def test_two_ties_are_settled_apart_and_a_tie_can_recur():
    game = sides("A", "B", "C", "D").do("initiative", 8, 3, 8, 3, 6, 6, 10, 9, 1, 2)
    assert game.state.order == ("D", "B", "A", "C")


def test_every_side_is_asked_for_its_die_at_once():
    game = sides("A", "B", "C").do("initiative")
    assert [question.asked.seat for question in game.actions[0].questions] == ["A", "B", "C"]


def test_whole_fleets_act_one_after_another():
    assert turns_taken(fleets(A=2, B=3).to_movement()) == "AABBB"


def test_unit_by_unit_with_4_4_and_1():
    game = fleets({"turns": "unit"}, A=4, B=4, C=1).to_movement()
    assert turns_taken(game) == "ABABABABC"


@given(st.integers(1, 6), st.integers(1, 6), st.integers(1, 6))
def test_unit_by_unit_everyone_acts_once_and_the_winner_has_the_last_unit(a, b, c):
    taken = turns_taken(fleets({"turns": "unit"}, A=a, B=b, C=c).to_movement())
    assert sorted(taken) == sorted("A" * a + "B" * b + "C" * c)
    assert taken[-1] == "C"


def test_unit_by_unit_a_ship_finishes_before_another_starts():
    blue = {"Heron": ship(gun(), gun()), "Egret": ship()}
    game = Story({"turns": "unit"}, blue=blue, red={"Kite": ship()}).to_attack()
    game.fire("Heron", "Kite", 1, shots=[{"weapon": "w1"}])
    game.refused("Heron .* must finish its turn", "fire", unit="Egret", target="Kite")
    game.refused("Heron .* must finish its turn", "done", unit="Egret")
    game.do("done", unit="Heron").fire("Egret", "Kite", 1)
    assert game.state.turn == "red"


def test_a_side_cannot_act_out_of_turn_unless_the_referee_overrules():
    game = fleets(A=1, B=1).to_movement()
    game.refused("turn of A", "move", unit="B0")
    game.do("move", unit="B0", overrule=True, reason="agreed at the table")
    assert game["B0"].activity == "done"
    assert "The referee overrules: It is the turn of A" in game.log
    assert "agreed at the table" in game.log


def test_a_squadron_is_marked_moved_in_one_go():
    game = fleets(A=3, B=1)
    for unit in ("A0", "A2"):
        game.do("correct_unit", unit=unit, squadron="Van")
    game.to_movement().do("done", side="A", squadron="Van")
    assert [game[f"A{n}"].activity for n in range(3)] == ["done", "waiting", "done"]


def test_a_round_goes_on_when_a_side_has_nothing_left_that_can_act():
    game = Story(blue={"Hulk": ship(thrust=0, weapons={})}, red={"Kite": ship()}).to_movement()
    assert game.state.turn == "red"
    assert game.do("done", side="red").state.turn == "red"
    assert game.do("done", side="red").state.round == 2


def test_a_round_goes_on_when_nobody_can_act():
    hulk = ship(thrust=0, weapons={})
    game = Story(blue={"Hulk": hulk}, red={"Shell": hulk}).do("initiative", 1, 2)
    assert (game.state.round, game.state.step) == (2, "initiative")


def test_the_referee_can_change_the_order_in_mid_phase():
    game = fleets(A=2, B=1).to_movement().do("done", unit="A0")
    assert game.do("order_of_play", order=["A"]).state.turn == "B"
