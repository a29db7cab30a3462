import pytest

from tests.rulesets.full_thrust.story import (
    NOTHING,
    PDS,
    SCREEN,
    TELEPORTER,
    Story,
    beam,
    duel,
    hangar,
    part,
    ship,
)

rule = pytest.mark.rule

TORPEDOES = part("rack", boarding=True)


def alongside(ours, theirs=None):
    return duel(ours, theirs).to("allocate")


def cross(game, *answers, unit="Heron", target="Kite", **party):
    return game.do("cross", unit=unit, target=target, **party).to("fights", *answers)


@rule("board.crew-limit")
@pytest.mark.parametrize(
    ("original", "lost", "away", "may_send"),
    [(1, 0, 0, 0), (5, 0, 0, 2), (5, 2, 1, 1), (5, 3, 0, 0), (4, 2, 0, 0)],
)
def test_the_worked_crew_limits(original, lost, away, may_send):
    game = Story(
        blue={"Heron": ship(crew=original, marines=1)}, red={"Kite": ship(), "Hawk": ship()}
    )
    game.put("Heron", "blue", 1, original - lost).to("allocate")
    if away:
        game.do("cross", unit="Heron", target="Hawk", crew=away)
    game.refused(
        "may send|must use marines", "cross", unit="Heron", target="Kite", crew=may_send + 1
    )
    assert cross(game, marines=1, crew=may_send).people("Kite", "blue") == (1, may_send)


def test_crew_who_died_against_an_enemy_still_use_up_the_limit():
    game = cross(alongside(ship(crew=5, marines=1), ship(pds=PDS)), 4, crew=2)
    assert (game["Heron"].crew_lost, game["Heron"].crew_sent) == (1, 2)
    game.do("fight", 1, 1, unit="Kite").to("allocate")
    game.refused("may send 0 more", "cross", unit="Heron", target="Kite", crew=1)


def test_crew_who_come_home_can_be_sent_again():
    game = cross(alongside(ship(crew=4)), crew=2).do("fight", 1, [1, 1], unit="Kite").to("allocate")
    game.do("cross", unit="Heron", source="Kite", target="Heron", crew=2).next_turn()
    assert (game.people("Heron"), game["Heron"].crew_sent) == ((0, 4), 0)


def test_the_limit_never_applies_to_friends():
    game = Story(blue={"Heron": ship(crew=3), "Egret": ship()}, red={"Kite": ship()}).to("move")
    game.do("cross", unit="Heron", target="Egret", crew=3).next_turn()
    assert (game.people("Heron"), game.people("Egret")) == ((0, 0), (0, 4))


def test_a_crossed_marker_kills_only_the_ships_own_crew_who_are_aboard():
    game = Story(blue={"Heron": ship(hull=4, crew=2), "Egret": ship()}, red={"Kite": ship()})
    game.to("move").do("cross", unit="Heron", target="Egret", crew=2)
    game.do("cross", unit="Egret", target="Heron", crew=1).next_turn().fix("Heron", hull_left=2)
    assert (game.people("Heron"), game.people("Egret"), game["Heron"].crew_lost) == (
        (0, 1),
        (0, 2),
        0,
    )


@rule("board.individual")
def test_each_point_defence_hit_kills_one_who_crosses_and_marines_fall_first():
    game = cross(alongside(ship(crew=4, marines=3), ship(pds=PDS)), 6, 1, marines=3, crew=2)
    assert (game.people("Kite", "blue"), game.people("Heron")) == ((1, 2), (0, 2))


@pytest.mark.parametrize(
    ("order", "why"), [("+2", "Speeds must be within 1"), ("P2", "more than one point")]
)
def test_ships_must_match_speed_and_course_and_be_close(order, why):
    party = {"unit": "Heron", "target": "Kite", "marines": 1}
    duel(ship(marines=1)).do("order", unit="Kite", order=order).to("move").refused(
        why, "cross", **party
    )
    game = duel(ship(marines=1)).do("order", unit="Kite", order="P1+1").to("allocate")
    game.refused("within 6 MU", "cross", **party, range=6.5)
    assert cross(game, marines=1, range=6).people("Kite", "blue") == (1, 0)


def test_courses_twelve_and_one_are_one_point_apart():
    game = duel(ship(marines=1)).fix("Heron", course=12).fix("Kite", course=1).to("allocate")
    assert cross(game, marines=1).people("Kite", "blue") == (1, 0)


def torpedoes(target, *answers, marines=4):
    game = duel(ship(marines=7, rack=TORPEDOES), target).fix("Kite", speed=9).to("salvos")
    return game.do("launch", unit="Heron", weapon="rack", marines=marines).to("fights", *answers)


@rule("board.torpedo")
@pytest.mark.parametrize(("lock_on", "defence", "delivered"), [(6, 1, 4), (3, 4, 2), (5, 5, 4)])
def test_torpedoes_deliver_the_smaller_of_load_and_missiles(lock_on, defence, delivered):
    game = torpedoes(ship(pds=PDS), "Kite", lock_on, defence)
    assert (game.people("Kite", "blue"), game["Kite"].hull_lost) == ((delivered, 0), 0)
    assert game.people("Heron") == (3, 1)


def test_torpedoes_carry_one_to_six_and_all_are_lost_with_no_target():
    game = duel(ship(marines=7, rack=TORPEDOES)).fix("Kite", speed=9).to("salvos")
    game.refused("6 BFs at most", "launch", unit="Heron", weapon="rack", marines=7)
    game.refused("Nobody is going", "launch", unit="Heron", weapon="rack")
    game.do("launch", unit="Heron", weapon="rack", marines=6).next_turn("none")
    assert "Lost in empty space: 6 marines" in game.log


def test_torpedoes_seek_a_friend_only_if_that_was_declared():
    for friendly, sought in ((False, "Kite"), (True, "Egret")):
        blue = {"Heron": ship(marines=2, rack=TORPEDOES), "Egret": ship()}
        game = Story(blue=blue, red={"Kite": ship()}).to("salvos")
        game.do("launch", unit="Heron", weapon="rack", marines=2, friendly=friendly).to("allocate")
        assert game.options == [sought, "none"]


def test_those_bound_for_a_ship_just_destroyed_are_lost():
    heron = ship(marines=2, boats=TORPEDOES, missiles=part("rack"))
    game = Story(blue={"Heron": heron}, red={"Kite": ship(hull=3), "Hawk": ship()}).to("salvos")
    game.do("launch", unit="Heron", weapon="boats", marines=2).do(
        "launch", unit="Heron", weapon="missiles"
    )
    game.next_turn("Kite", "Kite", 6, 1, 3)
    assert (game["Kite"].destroyed, game.people("Heron")) == (True, (0, 1))
    assert "no ship to land on: 2 marines" in game.log


def test_boarders_land_after_the_damage_and_miss_its_check():
    game = duel(ship(marines=2, boats=TORPEDOES, missiles=part("rack")), ship(hull=12)).to("salvos")
    game.do("launch", unit="Heron", weapon="boats", marines=2).do(
        "launch", unit="Heron", weapon="missiles"
    )
    assert game.to("fights", "Kite", "Kite", 6, 1, 3).trials == ["drive", "firecon"]
    assert game.answer(NOTHING).people("Kite", "blue") == (2, 0)


def shuttling(target, *answers, marines=4):
    game = duel(ship(marines=8, bay=hangar("shuttle")), target).launch("Heron", marines=marines)
    return game.to("allocate").do("engage", unit="Herona", target="Kite").to("fights", *answers)


@rule("board.shuttle")
def test_empty_shuttles_are_shot_down_first_and_each_other_delivers_one():
    game = shuttling(ship(pds=PDS), 6, 4)
    assert (game["Herona"].craft, game.people("Kite", "blue"), game["Kite"].hull_lost) == (
        3,
        (3, 0),
        0,
    )
    assert (game["Herona"].aboard, game["Herona"].endurance) == ((), 5)


def test_shuttles_take_one_each_and_go_back_for_more():
    launch = [{"group": "Herona", "marines": 7}]
    duel(ship(marines=8, bay=hangar("shuttle"))).refused(
        "room for 6", "order", unit="Heron", launch=launch
    )
    game = shuttling(ship(marines=9)).put("Kite", "blue").to("orders")
    game.do("order", unit="Heron", recover=True).next_turn({"Herona"}).next_turn()
    assert game.launch("Heron", marines=4).to("fighters").people("Herona") == (4, 0)


def test_shuttles_that_a_dogfight_ties_up_keep_their_people():
    game = duel(ship(marines=6, bay=hangar("shuttle")), ship(bay=hangar()))
    game.launch("Heron", marines=6).launch("Kite").to("allocate")
    game.do("correct_group", unit="Kitea", craft=2).do("engage", unit="Kitea", target="Herona")
    game.do("engage", unit="Herona", target="Kite").to("fights", [4, 1], [1] * 6)
    assert (game.people("Kite", "blue"), game.people("Herona")) == ((3, 0), (2, 0))


def linked(*dice, theirs=None):
    game = duel(ship(crew=4, marines=3, pad=TELEPORTER, firecon=None), theirs).fix("Kite", speed=9)
    return game.to("fire").do("teleport", *dice, unit="Heron", target="Kite")


@rule("board.teleporter")
def test_a_beam_die_says_how_many_may_travel_and_point_defence_cannot_stop_them():
    game = linked(6, 4, theirs=ship(pds=PDS))
    assert (game.question.budget, len(game.options)) == (3, 3 + 2)
    game.refused("too many", "answer", question=game.question_id, picked=game.options[:4])
    assert game.answer(set(game.options[1:4])).people("Kite", "blue") == (2, 1)


def test_a_poor_die_moves_nobody_and_uses_the_teleporter_up():
    game = linked(3)
    assert (game.people("Heron"), game.state.round) == ((3, 4), 2)


def test_only_a_working_screen_or_the_range_stops_a_teleporter():
    game = duel(ship(marines=1, pad=TELEPORTER, gun=beam(1)), ship(screen=SCREEN)).to("fire")
    game.refused("working screen", "teleport", unit="Heron", target="Kite")
    game.knock_out("Kite", "screen").refused(
        "reaches 12", "teleport", unit="Heron", target="Kite", range=13
    )
    game.do("teleport", 4, {"Heron.1"}, unit="Heron", target="Kite", range=12)
    assert game.people("Kite", "blue") == (1, 0)
    assert game["Heron"].ready("beam") == ["gun"]
    assert game.state.step == "fights"  # Its fire came first, so it has lost the chance.


def test_both_directions_count_together_and_enemies_are_never_moved():
    game = duel(ship(marines=2, pad=TELEPORTER), ship(marines=2)).put("Kite", "blue", 2).to("fire")
    game.do("teleport", 6, 1, unit="Heron", target="Kite")
    out, _, back, _ = game.options
    game.answer({out, back})
    assert (game.people("Heron"), game.people("Kite", "blue"), game.people("Kite")) == (
        (2, 1),
        (2, 0),
        (2, 1),
    )


def test_a_ship_that_may_not_fire_may_not_teleport():
    game = duel(ship(marines=1, pad=TELEPORTER), ship(gun=beam(1))).knock_out("Heron", "bridge")
    game.answer(3).to("fire").refused("lost its bridge", "teleport", unit="Heron", target="Kite")


def test_a_setting_raises_the_price_of_a_teleporter():
    game = duel(ship(a=TELEPORTER, b=TELEPORTER))
    before = game["Heron"].points
    assert game.do("settings", settings={"teleporter_points": 18})["Heron"].points == before + 12


@rule("board.limits")
def test_nobody_moves_to_two_new_ships_in_a_turn():
    blue = {"Heron": ship(marines=2), "Egret": ship(pad=TELEPORTER, screen=SCREEN, gun=beam(1))}
    game = Story(blue=blue, red={"Kite": ship()}).to("allocate")
    game.do("cross", unit="Heron", target="Egret", marines=2).to("fire")
    game.refused("Nobody is free", "teleport", unit="Egret", target="Kite")
    game.next_turn().to("fire").do("teleport", 4, {"Heron.1"}, unit="Egret", target="Kite")
    assert game.people("Kite", "blue") == (1, 0)


def test_a_friends_point_defence_need_not_fire_but_may():
    for guard, answers, arrive in ((0, [], 2), (1, [4], 1)):
        game = Story(blue={"Heron": ship(marines=2), "Egret": ship(pds=PDS)}, red={"Kite": ship()})
        game.to("allocate").do("cross", unit="Heron", target="Egret", marines=2).to("defence")
        if guard:
            game.do("assign", unit="Egret", guard={key: {"pds": 1} for key in game.state.parties})
        assert game.next_turn(*answers).people("Egret") == (arrive, 1)


def test_small_craft_cannot_be_boarded():
    game = duel(ship(marines=1), ship(bay=hangar())).launch("Kite").to("allocate")
    game.refused("no ship", "cross", unit="Heron", target="Kitea", marines=1)
