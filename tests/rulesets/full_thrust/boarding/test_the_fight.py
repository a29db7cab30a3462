import pytest

from tests.rulesets.full_thrust.story import (
    NOTHING,
    PDS,
    SCREEN,
    Story,
    beam,
    duel,
    hangar,
    part,
    ship,
)

rule = pytest.mark.rule

FITTED = {"a": PDS, "b": PDS, "c": PDS}


def boarded(defender, marines, crew=0, **settings):
    """Blue's people aboard Kite. Hawk keeps Red in the game."""
    game = Story(settings, blue={"Heron": ship()}, red={"Kite": defender, "Hawk": ship()})
    return game.fix("Kite", speed=9).put("Kite", "blue", marines, crew).to("fights")


def fight(game, *answers, **fields):
    return game.do("fight", *answers, unit="Kite", **fields)


@rule("board.casualties")
@pytest.mark.parametrize(
    ("given_up", "then"), [({"a", "b"}, []), ({"power_core"}, [1]), (NOTHING, [])]
)
def test_the_first_worked_round(given_up, then):
    game = fight(boarded(ship(crew=2, **FITTED), 4), [2, 5], [1, 4, 3, 6], 4)
    assert (game.question.budget, game.question.samples) == (2, ((),))  # It is never suggested.
    game.refused("too many", "answer", question=game.question_id, picked=["a", "b", "c"])
    game.answer(given_up, *then)
    assert (game.people("Kite", "blue"), game.people("Kite", "red")) == ((3, 0), (0, 0))
    assert game.out("Kite") == given_up


def test_the_second_worked_round():
    game = fight(boarded(ship(crew=2, marines=2, **FITTED), 3), [4, 1, 1, 6], 2, [5, 5, 5])
    assert game.question.budget == 2
    game.answer({"a", "b"})
    assert (game.people("Kite", "blue"), game.people("Kite")) == ((0, 0), (1, 2))


def test_defender_gives_up_a_core_system_to_save_two_marines():
    game = fight(boarded(ship(marines=4), 4), [1] * 5, [4] * 4, {"bridge"}, 3)
    assert (game.people("Kite"), game["Kite"].systems["bridge"].turns_left) == ((2, 1), 2)


def test_a_core_system_covers_only_one_if_only_one_may_be_replaced():
    game = fight(boarded(ship(marines=4), 2), [1] * 5, [4, 4], {"life_support"}, 6)
    assert game.people("Kite") == (3, 1)


def test_marines_fall_before_crew_on_both_sides():
    game = fight(boarded(ship(crew=2, marines=1), 1, crew=2), [4, 4, 1], [4, 4, 1], NOTHING)
    assert (game.people("Kite", "blue"), game.people("Kite")) == ((0, 1), (0, 1))


def test_what_can_be_given_up():
    parts = {"empty": part("magazine"), "full": part("magazine", loads=1), "hold": part("hold")}
    parts |= {"berths": part("troops"), "pack": part("submunition"), "pds": PDS}
    game = boarded(ship(marines=3, **parts), 4, core_systems=False).knock_out("Kite", "pds")
    fight(game.do("correct_system", unit="Kite", system="pack", spent=True), [1] * 4, [4] * 4)
    assert game.options == ["drive", "drive/again", "firecon", "full"]
    assert game.answer({"drive", "drive/again"})["Kite"].thrust == 0


def test_a_system_given_up_can_be_repaired_only_from_the_next_turn():
    game = boarded(ship(crew=2, **FITTED), 1).knock_out("Kite", "a")
    fight(game, 4, 4, {"b"}, repairs=1)
    game.refused("until next turn", "repair", unit="Kite", parties={"b": 1})
    game.do("repair", 1, unit="Kite").to("repairs").do("repair", 6, unit="Kite", parties={"b": 1})
    assert game.out("Kite") == {"a"}


@rule("board.fight")
def test_a_fight_lasts_as_many_turns_as_it_takes_and_screens_do_not_count():
    game = fight(boarded(ship(crew=2, screen=SCREEN), 2), [1, 1], [4, 1], NOTHING)
    assert (game.state.round, game.people("Kite")) == (2, (0, 1))
    game.to("fights").refused("yet to be fought", "done")
    assert fight(game, 6, 1, [1, 1]).people("Kite", "blue") == (0, 0)


def test_visiting_friends_defend():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(), "Hawk": ship(marines=2)})
    game.put("Kite", "blue", 1).to("allocate").do("cross", unit="Hawk", target="Kite", marines=2)
    assert fight(game.to("fights")).question.count == 3


@rule("board.crew")
def test_crew_fight_or_repair_and_those_on_repairs_fall_last():
    def round_with(repairs):
        game = boarded(ship(crew=3, **FITTED), 2).knock_out("Kite", "a")
        return fight(game, [1] * (3 - repairs), [4, 4], NOTHING, repairs=repairs)

    assert round_with(0).state.round == 2
    game = round_with(2)
    game.refused("1 party", "repair", unit="Kite", parties={"a": 2})
    assert game.do("repair", 6, unit="Kite").out("Kite") == set()


@rule("board.marines")
def test_marines_visitors_and_all_boarders_take_the_hosts_threshold_checks():
    red = {"Kite": ship(hull=4, marines=1), "Hawk": ship()}
    game = Story(blue={"Heron": ship(gun=beam(1), marines=1)}, red=red).put("Kite", "blue", 1, 1)
    game.to("allocate").do("cross", unit="Hawk", target="Kite", crew=1).to("fire").fire(
        "Heron", "Kite", 4
    )
    labels = [trial.label for trial in game.question.trials[2:]]
    assert labels == ["Marine", "Marine of Heron", "Crew of Heron", "Crew of Hawk"]
    game.answer([1, 1, 6, 5, 6, 6])
    assert (game.people("Kite"), game.people("Kite", "blue")) == ((0, 1), (1, 0))
    assert (game.people("Heron"), game["Hawk"].crew_lost) == ((1, 1), 1)


def test_boarders_die_with_their_host():
    game = (
        duel(ship(gun=beam(1)), ship(hull=1))
        .put("Kite", "blue", 3)
        .to("fire")
        .fire("Heron", "Kite", 4)
    )
    assert "Lost with it: 3 marines and 1 crew" in game.log


@rule("board.capture")
def test_a_ship_with_only_boarders_left_is_taken_and_drifts():
    game = fight(boarded(ship(gun=beam(1), pds=PDS), 2), 1, [4, 4], NOTHING)
    assert (game["Kite"].side, game.people("Kite"), game["Kite"].markers) == ("blue", (2, 0), ())
    game.refused("drifting prize", "order", unit="Kite", order="+1")
    assert (game.next_turn()["Kite"].speed, game.state.round) == (9, 3)


def test_a_prize_can_fight_for_its_captor_from_the_next_turn():
    game = fight(boarded(ship(gun=beam(1)), 2, prizes="fight"), 1, [4, 4], NOTHING)
    assert (
        game.do("order", unit="Kite", order="+1")
        .to("fire")
        .fire("Kite", "Hawk", 4)["Hawk"]
        .hull_lost
        == 1
    )


def test_if_both_sides_die_the_owner_keeps_an_empty_ship_that_one_bf_can_take():
    game = fight(boarded(ship(), 1), 4, 4, NOTHING)
    assert (game["Kite"].side, game["Kite"].aboard) == ("red", ())
    assert game.put("Kite", "blue", crew=1).next_turn()["Kite"].side == "blue"


def test_the_captors_crew_repair_and_take_checks_in_place_of_markers():
    game = Story(
        blue={"Heron": ship()}, red={"Kite": ship(hull=4, crew=4), "Hawk": ship(gun=beam(1))}
    )
    game.put("Kite", "red").put("Kite", "blue", crew=1).knock_out("Kite", "firecon").to("repairs")
    game.do("repair", 6, unit="Kite").to("fire").fire("Hawk", "Kite", 4)
    assert [trial.label for trial in game.question.trials][1:] == ["Fire control", "Crew of Heron"]
    assert game.answer(NOTHING).people("Kite") == (0, 1)


def test_people_and_craft_that_were_elsewhere_stay_loyal_and_can_retake_the_ship():
    kite = ship(marines=2, up=hangar(), down=hangar())
    game = (
        Story(blue={"Heron": ship()}, red={"Kite": kite, "Hawk": ship()}).launch("Kite").to("move")
    )
    game.do("cross", unit="Kite", target="Hawk", marines=2).put("Kite", "red").put(
        "Kite", "blue", 1
    )
    game.next_turn()
    assert [game[name].side for name in ("Kite", "Kitea", "Kiteb")] == ["blue", "red", "blue"]
    game.to("allocate").do("cross", unit="Hawk", target="Kite", marines=2).to("fights")
    fight(game, 1, [4, 4], NOTHING)
    assert (game["Kite"].side, game["Kite"].activity, game.state.sides["blue"].score) == (
        "red",
        "waiting",
        0,
    )


@rule("board.three-sides")
def test_each_of_three_sides_divides_what_it_scores_and_only_the_owner_gives_up_systems():
    game = Story(blue={"Heron": ship()}, red={"Kite": ship(marines=1)}, green={"Owl": ship()})
    game.put("Kite", "blue", 3).put("Kite", "green", 2).to("fights")
    fight(game, [1, 1], [4, 4, 4], [1, 5])
    assert (game.question.seat, game.options) == ("blue", ["0", "1", "2", "3"])
    game.answer("2", "0", {"firecon"})
    assert [game.people("Kite", side) for side in ("red", "blue", "green")] == [
        (0, 1),
        (2, 0),
        (1, 0),
    ]


def test_a_ship_is_not_taken_while_two_other_sides_fight_over_it():
    game = Story(
        blue={"Heron": ship()}, red={"Kite": ship(), "Hawk": ship()}, green={"Owl": ship()}
    )
    game.put("Kite", "red").put("Kite", "blue", 1).put("Kite", "green", 1).to("fights")
    assert fight(game, 1, 1)["Kite"].side == "red"
    assert fight(game.to("fights"), 1, 4)["Kite"].side == "green"


@rule("board.morale")
@pytest.mark.parametrize(
    ("marines", "crew", "die", "left"), [(2, 0, 2, 0), (2, 0, 3, 1), (1, 1, 3, 0), (1, 1, 4, 1)]
)
def test_a_bloodied_side_outnumbered_two_to_one_may_give_up(marines, crew, die, left):
    game = fight(boarded(ship(crew=2), marines, crew, morale=True), [4, 1], [1, 1], die)
    assert sum(game.people("Kite", "blue")) == left


@pytest.mark.parametrize(
    ("morale", "boarders", "dice"), [(False, 2, [4, 1]), (True, 1, [1, 1]), (True, 3, [4, 1])]
)
def test_no_morale_roll_without_the_setting_the_losses_and_the_odds(morale, boarders, dice):
    assert (
        fight(boarded(ship(crew=2), boarders, morale=morale), dice, [1] * boarders).state.round == 2
    )
