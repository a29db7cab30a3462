"""Open actions: questions, answers kept by key, and running again after each change."""

import pytest

from tests.rulesets.sword_of_terra.story import Story, duel, gun, ship


def pair():
    blue = {"Heron": ship(gun(count=2)), "Egret": ship(gun(damage=6))}
    return Story(blue=blue, red={"Kite": ship(), "Hawk": ship()}).to_attack()


def answer_last(game, *faces):
    for face in faces:
        action = game.actions[-1]
        game.do("answer", question=action.question_id(action.questions[0]), dice=[face])
    return game


def test_only_a_run_that_reaches_the_end_changes_the_position():
    game = duel(ship(gun(), gun()))
    before = game.state
    game.fire("Heron", "Kite", 5, 5)
    assert game.state is before
    assert [fact.kind for fact in game.actions[0].facts] == ["fire", "damage"]
    assert game.answer(1)["Kite"].hull_left == 5


def test_a_unit_has_one_open_action_and_the_phase_cannot_end_on_it():
    game = pair().fire("Heron", "Kite")
    game.refused("Finish this first", "fire", unit="Heron", target="Hawk")
    game.refused("middle of an action", "done")


def test_two_units_can_be_firing_at_once():
    game = pair().fire("Heron", "Kite", [5, 5]).fire("Egret", "Hawk")
    answer_last(game, 5, 5).answer([5, 1])
    assert (game["Kite"].hull_left, game["Hawk"].hull_left) == (5, 0)


def test_an_action_that_has_become_illegal_is_closed_and_its_dice_are_logged():
    game = answer_last(pair().fire("Heron", "Kite", [9, 2]).fire("Egret", "Kite"), 5, 5)
    closed = game.facts[-1]
    assert (closed.kind, game.actions, game["Heron"].used.shots) == ("called-off", (), {})
    assert [die.face for die in closed.rolls[0].dice] == [9, 2]


def test_a_die_keeps_its_face_when_a_correction_changes_the_roll():
    game = pair().fire("Heron", "Kite", [5, 4])
    assert game.question.count == 1
    assert game.do("correct_unit", unit="Kite", target_number=5).question.count == 2
    game.do("correct_weapon", unit="Heron", weapon="w1", count=3)
    assert [die.face for die in game.actions[0].questions[0].dice] == [5, 4]


def test_the_apps_dice_are_not_rolled_again_while_a_question_waits():
    game = duel().do("dice", dice="app")
    game.app_dice = [5, 7]
    game.fire("Heron", "Kite", facing=None).do("note", text="A pause").answer("fore")
    assert (game["Kite"].hull_left, game.app_dice) == (5, [])


def test_a_handful_can_be_begun_by_hand_and_finished_by_the_app():
    game = pair().fire("Heron", "Kite")
    game.do("answer", question=game.question_id, dice=[9], so_far=True)
    game.app_dice = [2]
    game.do("answer", question=game.question_id, roll=True).answer(1)
    assert str(game.facts[-1].rolls[0]) == (
        "Gun to hit: 9, 2 (Target Number 6 · Accuracy +1; table and app dice)"
    )


def test_just_the_outcome_will_do():
    game = pair().fire("Heron", "Kite")
    for score in (2, 1):
        game.do("answer", question=game.question_id, score=score)
    assert game["Kite"].hull_left == 5


def test_one_seat_can_keep_its_dice_while_the_app_rolls_for_the_rest():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship()}).do("dice", dice="app", seat="blue")
    game.app_dice = [8]
    assert game.do("initiative").question.seat == "red"
    assert game.answer(3).state.order == ("red", "blue")


def test_switching_to_the_apps_dice_rolls_what_is_open():
    game = duel().fire("Heron", "Kite", 5)
    game.app_dice = [5]
    assert game.do("dice", dice="app")["Kite"].hull_left == 5


def test_the_referee_can_call_an_action_off():
    game = duel().fire("Heron", "Kite", 9)
    game.do("cancel", action=game.actions[0].id)
    assert (game.actions, game["Heron"].activity) == ((), "waiting")


def test_a_free_roll_is_the_apps_and_changes_nothing():
    game = duel()
    before, game.app_dice = game.state, [6, 2]
    assert game.do("roll", count=2, sides=6).state == before
    assert "rolls 2d6: 8" in game.log


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ({"dice": [11, 1]}, "A d10 shows 1 to 10, not 11"),
        ({"dice": [-1, 1]}, "not -1"),
        ({"dice": [1]}, "takes 2 dice, not 1"),
        ({"dice": [1, 2, 3], "so_far": True}, "takes 2 dice, not 3"),
        ({"dice": [1.5, 1]}, "whole number"),
        ({"dice": [True, 1]}, "whole number"),
        ({"score": 3}, "0 to 2 hits, not 3"),
        ({"option": "fore"}, "answered with dice"),
        ({}, "exactly one"),
    ],
)
def test_an_impossible_answer_names_its_cause(answer, why):
    game = pair().fire("Heron", "Kite")
    game.refused(why, "answer", question=game.question_id, **answer)


def test_a_question_once_answered_is_gone():
    game = pair().fire("Heron", "Kite")
    asked = game.question_id
    game.answer([5, 5]).refused("no longer open", "answer", question=asked, dice=[5, 5])


def test_the_games_own_steps_cannot_be_commanded():
    duel().refused("no command of type “end_phase”", "end_phase")
