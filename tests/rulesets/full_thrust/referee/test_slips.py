"""Slips that are put right later, and corrections that stand for an event."""

from tests.rulesets.full_thrust.story import Story, beam, duel, hangar, part, ship


def pair(theirs):
    """Red has a second ship, so that the game outlasts Kite."""
    return Story(blue={"Heron": ship()}, red={"Kite": theirs, "Hawk": ship()})


def test_a_wreck_that_is_mended_has_its_people_and_its_fighters_back():
    game = pair(ship(crew=4, marines=3, bay=hangar())).fix("Kite", hull_left=0).next_turn()
    assert (game.people("Kite"), game["Kitea"].craft) == ((0, 0), 0)
    game.fix("Kite", hull_left=25)  # Of the markers in boxes 10, 20, 30 and 40, one is crossed.
    assert (game.people("Kite"), game["Kite"].crew_lost, game["Kitea"].craft) == ((3, 3), 1, 6)


def test_life_support_knocked_out_by_hand_rolls_its_die_and_runs_out():
    game = pair(ship(marines=2)).put("Kite", "red", marines=2).knock_out("Kite", "life_support")
    assert game.question.title == "Life support of Kite"
    assert not game.answer(1).next_turn()["Kite"].hulk
    assert (game.next_turn()["Kite"].hulk, game.people("Kite")) == (True, (0, 0))
    assert game.fix("Kite", hulk=False).people("Kite") == (2, 0)


def test_a_bridge_knocked_out_by_hand_comes_back():
    game = pair(ship()).put("Kite", "red").knock_out("Kite", "bridge").answer(2)
    assert game.next_turn().out("Kite") == {"bridge"}
    assert game.next_turn().out("Kite") == set()


def test_no_die_is_asked_for_once_it_is_mended_or_if_the_turns_are_given():
    game, bridge = duel().knock_out("Kite", "bridge"), {"unit": "Kite", "system": "bridge"}
    assert not game.do("correct_system", **bridge, hits=0).actions
    assert not game.do("correct_system", **bridge, hits=1, turns_left=2).actions


def test_a_ship_given_to_another_side_is_no_prize_and_takes_its_own_with_it():
    game = pair(ship(marines=2, bay=hangar())).fix("Kite", points=90)
    game.launch("Kite").to("move").fix("Kite", seat="blue")
    assert (game["Kite"].prize, game.people("Kite"), game["Kitea"].side) == (False, (2, 1), "blue")
    assert game.state.sides["blue"].score == 0


def test_a_prize_is_taken_by_hand_and_given_back():
    game = pair(ship(marines=2)).fix("Kite", points=90).fix("Kite", captor="blue").next_turn()
    assert (game["Kite"].side, game["Kite"].aboard) == ("blue", ())
    assert game.state.sides["blue"].score == 180
    game.fix("Kite", captor="")
    assert (game["Kite"].side, game.people("Kite"), game["Kite"].crew_lost) == ("red", (2, 1), 0)
    assert game.state.sides["blue"].score == 0


def test_calling_off_the_second_weapon_leaves_the_firsts_damage():
    game = duel(ship(gun=beam(1), tube=part("torpedo")), ship(gun=beam(1))).to("fire")
    game.fire("Heron", "Kite", [4])
    game.do("cancel", action=game.actions[0].id)
    assert (game["Kite"].hull_left, game["Heron"].used.systems) == (39, ("gun",))


def test_back_from_the_tape_a_ship_keeps_the_course_that_it_has_since_taken():
    game = duel().plot(Heron=(5, 5, 90), Kite=(30, 5, 90))
    game.do("settings", settings={"table": "tape"}).do("order", unit="Heron", order="P2").to("move")
    game.do("settings", settings={"table": "plotted"}).do("place", unit="Heron", x=8, y=7)
    assert (game.where("Heron"), game.state.to_place) == ((8, 7, 30), ("Kite",))


def test_calling_off_a_threshold_check_leaves_the_damage():
    game = duel(ship(gun=beam(1)), ship(hull=4, gun=beam(1))).to("fire").fire("Heron", "Kite", 4)
    game.do("cancel", action=game.actions[0].id)
    assert (game["Kite"].hull_left, game["Heron"].used.systems, game.actions) == (3, ("gun",), ())
    assert "The damage so far stands, without its threshold check." in game.log


def test_the_die_for_a_bridge_knocked_out_by_hand_does_not_end_the_step():
    game = duel().do("done", side="blue").knock_out("Kite", "bridge").answer(2)
    assert (game.state.step, game.do("play_on").state.step) == ("orders", "initiative")


def test_a_turn_given_back_cancels_the_order():
    game = duel().do("order", unit="Heron", order="S1+1").do("act_again", unit="Heron").to("move")
    assert (game["Heron"].course, game["Heron"].speed) == (3, 4)
