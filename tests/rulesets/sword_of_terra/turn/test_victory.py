from tests.rulesets.sword_of_terra.story import Story, duel, gun, ship, wing

KILLER = ship(gun(damage=6), marines=10)


def contest(blue_wins, red_wins=(), **kite):
    red = {"Kite": KILLER.but(marines=0, **kite), "Hawk": KILLER}
    wins = {"blue": blue_wins, "red": red_wins}
    return Story(wins=wins, blue={"Heron": KILLER, "Egret": KILLER}, red=red)


def winners(game):
    return game.state.result and game.state.result.winners


def test_the_last_side_with_a_ship_wins_in_the_end_phase_and_wings_do_not_count():
    game = Story(blue={"Heron": KILLER}, red={"Kite": ship(), "Gnats": wing(3)}).to_attack()
    assert winners(game.fire("Heron", "Kite", 5, 5)) is None
    assert winners(game.end_round()) == ("blue",)
    game.refused("game is over", "initiative")


def test_a_station_keeps_its_side_in_the_game():
    red = {"Kite": ship(), "Keep": ship(kind="station", thrust=0)}
    game = Story(blue={"Heron": KILLER}, red=red).to_attack().fire("Heron", "Kite", 5, 5)
    assert winners(game.end_round()) is None


def test_prizes_change_hands_before_victory_is_checked():
    assert winners(duel(KILLER).board("Heron", "Kite", 10, 3).end_round()) == ("blue",)


def test_all_draw_when_no_side_has_a_ship_left():
    game = duel(KILLER, KILLER).fire("Heron", "Kite", 5, 5).fire("Kite", "Heron", 5, 5)
    assert winners(game) == ("blue", "red")


def test_destroying_or_capturing_a_named_ship():
    goal = [{"goal": "defeat", "unit": "Kite"}]
    assert winners(contest(goal).to_attack().fire("Heron", "Hawk", 5, 5).end_round()) is None
    assert winners(contest(goal).to_attack().fire("Heron", "Kite", 5, 5).end_round()) == ("blue",)
    assert winners(contest(goal).to_attack().board("Heron", "Kite", 9, 3).end_round()) == ("blue",)


def test_holding_a_named_objective_from_a_given_round():
    goal = [{"goal": "hold", "objective": "the Envoy", "round": 2}]
    game = contest(goal, objectives=("the Envoy",)).to_attack().board("Heron", "Kite", 9, 3)
    assert winners(game.end_round()) is None
    assert winners(game.to_attack().end_round()) == ("blue",)


def test_an_objective_goes_down_with_its_ship():
    goal = [{"goal": "hold", "objective": "the Envoy"}]
    game = contest([], goal, objectives=("the Envoy",)).to_attack().fire("Heron", "Kite", 5, 5)
    assert winners(game.end_round()) is None


def test_getting_a_named_ship_off_the_table():
    goal = [{"goal": "escape", "unit": "Heron"}]
    for way, result in (("leave", ("blue",)), ("surrender", None)):
        game = contest(goal).to_movement().do(way, unit="Heron").do("done")
        assert winners(game.end_round()) == result


def test_a_kill_scores_its_value_and_a_prize_twice_its_value():
    goal = [{"goal": "points", "round": 2}]
    game = contest(goal, goal, points=60).to_attack().board("Heron", "Kite", 9, 3)
    game.do("done", side="blue").fire("Hawk", "Egret", 5, 5).end_round()
    assert [side.score for side in game.state.sides.values()] == [120, 100]
    assert winners(game) is None
    assert winners(game.to_attack().end_round()) == ("blue",)


def test_sides_that_win_at_once_draw():
    game = contest([{"goal": "defeat", "unit": "Kite"}], [{"goal": "defeat", "unit": "Heron"}])
    game.to_attack().fire("Heron", "Kite", 5, 5).do("done", side="blue").fire("Hawk", "Heron", 5, 5)
    assert winners(game.end_round()) == ("blue", "red")


def test_equal_points_are_a_draw():
    goal = [{"goal": "points"}]
    assert winners(contest(goal, goal).to_attack().end_round()) == ("blue", "red")


def test_a_side_may_concede_and_the_others_play_on():
    game = Story(A={"a": ship()}, B={"b": ship()}, C={"c": ship()}).to_movement()
    assert (winners(game.do("concede", side="A")), game.state.turn) == (None, "B")
    assert winners(game.do("concede", side="C")) == ("B",)


def test_the_referee_may_declare_a_result_in_the_middle_of_a_roll_and_reopen():
    game = duel().fire("Heron", "Kite", 9).do("end_game", winners=["red"])
    assert (winners(game), game.actions) == (("red",), ())
    assert game.do("reopen").fire("Heron", "Kite", 5, 5)["Kite"].hull_left == 5


def test_a_game_reopened_after_its_last_round_plays_on():
    goal = [{"goal": "points"}, {"goal": "last_side"}]
    game = contest(goal, goal).to_attack().fire("Heron", "Kite", 5, 5).end_round().do("reopen")
    assert (game.state.round, game.state.step) == (2, "initiative")
    assert winners(game.to_attack().end_round()) is None
    assert winners(game.to_attack().fire("Heron", "Hawk", 5, 5).end_round()) == ("blue",)


def test_a_game_reopened_after_a_concession_has_both_sides_again():
    game = duel().do("concede", side="blue").do("reopen")
    assert (winners(game), game.state.turn) == (None, "blue")
