"""Each way to win, won and just missed, in both games."""

from random import Random

import pytest

from app.engine.core.position import REFEREE
from app.engine.space import edges
from app.engine.space.geometry import Field, Place
from app.games.scenarios import SCENARIOS
from tests.rulesets.scenarios.convoy import (
    BLUE,
    CONVOY,
    LAST,
    OTHERWISE,
    PLAYS,
    RED,
    RELAY,
    SINK_TWO,
    Game,
)

pytestmark = [pytest.mark.rule("ft.ways"), pytest.mark.rule("terra.ways")]
ONLY_FULL_THRUST = pytest.mark.parametrize("ruleset", ["full-thrust"], indirect=True)


@pytest.mark.parametrize(("second", "winners"), [("east", ("blue",)), ("north", None)])
def test_two_of_three_must_leave_by_the_named_edge(begin, second, winners):
    game = begin([CONVOY]).to_move().do("leave", "east", unit="Oat")
    assert game.progress("blue") == ["1 of 2 away by the east edge"]
    game.do("leave", unit="Rye")
    assert (game.question.text.count("Which edge"), game.question.seat) == (1, "blue")
    assert game.answer(second).end().winners == winners


def test_the_edge_is_asked_only_where_a_way_names_the_ship_and_an_edge(begin):
    game = begin([CONVOY | {"ships": ["Oat", "Rye"]}, {"goal": "escape", "ships": ["Yam"]}])
    game.to_move().do("leave", unit="Yam").do("leave", unit="Oat", edge="east")
    assert (game.actions, game["Yam"].escaped, game["Oat"].left_by) == ((), True, "east")


@PLAYS
def test_a_ship_that_is_marked_as_gone_is_asked_for_its_edge_each_time(begin, play):
    game = begin([CONVOY], play=play).gone("Oat")
    game.do("correct_unit", "west", unit="Rye", fate="left")
    assert game.progress("blue") == ["1 of 2 away by the east edge; 1 cannot be"]
    game.do("correct_unit", unit="Rye", fate="in_play")
    assert game.do("correct_unit", "east", unit="Rye", fate="left").end().winners == ("blue",)


@pytest.mark.parametrize(("y", "winners"), [(44, ("blue",)), (47.5, None)])
def test_the_map_knows_which_edge_was_crossed_first(begin, y, winners):
    """From x = 70, 5 on a heading of 60° passes x = 72 having gone 1.15 north."""
    game = begin([CONVOY], table="plotted").gone("Oat")
    game.do("place", unit="Rye", x=70, y=y, heading=60)
    if game.ft:
        game.do("correct_unit", unit="Rye", speed=5)
    else:
        game.to_move().do("move", unit="Rye", legs="5")
    assert (game.end().winners, game.actions, game["Rye"].escaped) == (winners, (), True)


def test_a_path_leaves_by_an_edge_that_it_ends_beyond_however_the_table_is_turned():
    field, random, order = Field(width=40, depth=40), Random(1), list(edges.EDGES)
    for _ in range(200):
        start = Place(x=random.randint(0, 40), y=random.randint(0, 40))
        end = Place(x=random.randint(-20, 60), y=random.randint(-20, 60))
        crossed = edges.crossed(field, [start, end])
        assert bool(crossed) != field.holds(end)
        assert all(edges.gap(field, end, edge) < 0 for edge in crossed)
        turned = edges.crossed(field, [Place(x=p.y, y=40 - p.x) for p in (start, end)])
        assert set(turned) == {order[(order.index(edge) + 1) % 4] for edge in crossed}
    assert edges.crossed(field, [Place(x=39, y=39), Place(x=41, y=41)]) == ("north", "east")


@ONLY_FULL_THRUST
@pytest.mark.parametrize(
    ("way", "winners"),
    [
        ({"ships": ["Oat"], "edge": "east"}, None),
        ({"ships": ["Oat"]}, None),
        ({"ships": ["Oat"], "edge": "east", "ftl": True}, ("blue",)),
        ({"ship": "Oat"}, ("blue",)),
    ],
)
def test_a_jump_counts_only_if_the_way_says_so_or_names_a_lone_ship(begin, way, winners):
    game = begin([{"goal": "escape"} | way]).to_move().do("leave", unit="Oat", ftl=True)
    assert (game["Oat"].fate, game.end().winners) == ("jumped", winners)


def test_a_convoy_that_all_gets_away_does_not_draw_with_those_left_behind(begin):
    assert begin([CONVOY], [LAST]).gone("Oat", "Rye", "Yam").end().winners == ("blue",)
    assert begin([CONVOY], [LAST]).gone("Oat", "Rye", "Yam", by="west").end().winners == ("red",)


def test_a_hidden_ship_is_revealed_by_its_escape(begin):
    game = begin([CONVOY], ships={"Rye": {"hidden": True}})
    assert "Rye" not in game.seen().model_dump_json()
    assert game.gone("Oat", "Rye").end().winners == ("blue",)


def test_two_of_three_must_be_destroyed_or_taken(begin):
    game = begin(red=[SINK_TWO]).sink("Oat").gone("Yam").end()
    assert (game.winners, game.progress("red")) == (
        None,
        ["1 of 2 destroyed or taken; 1 cannot be"],
    )
    assert game.do("correct_unit", unit="Rye", captor="red").end().winners == ("red",)


@PLAYS
@pytest.mark.parametrize(
    ("held", "winners"), [("blue", ("blue",)), ("red", None), ("no-one", None)]
)
def test_by_tape_the_referee_says_who_holds_the_zone_when_its_round_ends(
    begin, play, held, winners
):
    game = begin([RELAY], play=play).end(3)
    assert (game.state.round, game.question.seat) == (2, None)
    assert game.answer(held).end().winners == winners
    assert not game.actions


@pytest.mark.parametrize(
    ("ours", "theirs", "winners"), [(31.1, 41, ("blue",)), (31, 41, None), (31.1, 40.9, None)]
)
def test_on_the_map_a_zone_is_held_by_the_only_side_inside_its_rim(begin, ours, theirs, winners):
    game = begin([RELAY], table="plotted").do("place", unit="Oat", x=ours, y=24)
    assert game.do("place", unit="Kite", x=theirs, y=24).end().winners is None
    assert game.end().winners == winners


def test_a_zone_that_was_missed_cannot_be_won_later(begin):
    game = begin([RELAY], table="plotted").end(2).do("place", unit="Oat", x=36, y=24).end()
    assert (game.winners, game.progress("blue")) == (None, ["Relay went to nobody"])
    assert game.warnings[0].endswith("2 is over.")


@pytest.mark.parametrize(("share", "winners"), [(50, ("blue",)), (51, None)])
def test_one_of_two_equal_ships_is_half_the_enemys_points(begin, share, winners):
    assert begin([{"goal": "break", "share": share}]).sink("Owl").end().winners == winners


def test_progress_toward_breaking_tells_nothing_of_hidden_ships_or_closed_sheets(begin):
    game = begin([{"goal": "break"}], ships={"Owl": {"due": {"round": 3}}})
    game.do("correct_unit", unit="Kite", points=40).do("correct_unit", unit="Owl", points=61)
    assert game.progress("blue", BLUE) == ["0 of 20 points to break the enemy"]
    assert game.progress("blue", REFEREE) == ["0 of 51 points to break the enemy"]
    game.do("permit", sheets="closed").sink("Kite").end()
    assert (game.winners, game.progress("blue", BLUE)) == (None, ["40 points lost by the enemy"])


def test_otherwise_comes_before_points_and_after_any_other_way(begin):
    game = begin([CONVOY], [OTHERWISE]).sink("Owl").gone("Oat").end(3)
    assert game.winners is None
    assert game.end().winners == ("red",)
    assert game.gone("Rye").winners == ("blue",)


def test_a_way_that_is_met_in_the_last_round_comes_before_points(begin):
    assert begin([CONVOY]).sink("Yam").end(3).gone("Oat", "Rye").end().winners == ("blue",)


def test_objectives_escapes_and_zones_can_score_instead_of_winning(begin):
    gold = {"goal": "hold", "objective": "Gold", "points": 1}
    ways = [gold, CONVOY | {"count": 0, "points": 10}, RELAY | {"points": 100}]
    game = begin(ways, ships={"Yam": {"objectives": ["Gold"]}}).gone("Oat", "Rye")
    game.end(2).answer("blue")
    assert (game.winners, game.state.sides["blue"].score) == (None, 121)
    game.do("correct_zone", zone="relay", in_round=2, side="red").end(2)
    assert game.state.result.reason.endswith("21 to 0.")


@PLAYS
def test_play_can_go_on_until_the_loser_has_withdrawn(begin, play):
    game = begin([CONVOY], [LAST], plays_on=True, play=play).gone("Oat", "Rye").end()
    assert (game.winners, game.state.round, game.seen().decided.winners) == (None, 2, ("blue",))
    assert game.sink("Yam").end().state.result.reason == "Oat and Rye have got away."


def test_a_slip_that_decided_the_game_can_be_put_right(begin):
    game = begin(red=[SINK_TWO], plays_on=True).gone("Yam").gone("Yam", by="west")
    game.do("correct_unit", unit="Yam", fate="surrendered").do(
        "correct_unit", unit="Oat", hull_left=0
    )
    assert game.end().state.decided.winners == ("red",)
    assert game.do("correct_unit", unit="Yam", fate="in_play").state.decided is None


def test_reopening_sets_aside_the_way_that_won(begin):
    game = begin([CONVOY], plays_on=True).gone("Oat", "Rye").end(4)
    assert game.winners == ("blue",)
    assert game.do("reopen").end().winners is None


def test_a_patrol_that_keeps_the_envoy_wins():
    ruleset, scenario = SCENARIOS["terra-boarding"]
    game = Game(ruleset, scenario.position)
    assert game.state.settings.boarding == "missions"
    assert game.end(5).winners == ("patrol",)


def test_ways_follow_the_ships_and_terrain_that_are_removed(begin):
    game = begin([CONVOY, RELAY], ships={"Owl": {"due": {"after": "Yam"}}})
    game.do("remove_unit", unit="Yam").do("remove_terrain", terrain="relay")
    assert "is now: get Oat (B1) and Rye (B2) off the east edge." in game.log
    assert "No longer a way to win for blue: be the only side in Relay" in game.log
    assert game.seen(RED).due[0].text == "on the referee’s word"
    way = {"side": "blue", "goal": "escape", "units": ["u1"], "count": 2}
    game.refused("names 1 ship, so it cannot need 2", "add_condition", **way)


@pytest.mark.parametrize(
    "way", [{"goal": "hold", "objective": "Gold", "round": 4}, {"goal": "defeat", "ship": "Owl"}]
)
def test_a_basic_way_draws_with_points_unless_a_side_wins_when_time_runs_out(begin, way):
    for red, winners in (([], ("blue", "red")), ([OTHERWISE], ("blue",))):
        game = begin([way], red, ships={"Yam": {"objectives": ["Gold"]}}).end(3)
        assert game.sink("Oat", "Rye", "Owl").end().winners == winners
