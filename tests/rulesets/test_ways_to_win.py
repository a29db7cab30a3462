"""Each way to win, won and just missed, and reinforcements, in both games."""

import json
from random import Random

import pytest

from app.engine.battle.setup_warnings import warnings_of
from app.engine.core.position import REFEREE, SPECTATOR, Viewer
from app.engine.core.refusals import Malformed
from app.engine.shipyard.json_format import checked, read_document, write_document
from app.engine.shipyard.staging import scenario_of, stage
from app.engine.space import edges
from app.engine.space.geometry import Field, Place
from app.games.scenarios import SCENARIOS
from app.rulesets import RULESETS
from tests.support.stories import Telling

pytestmark = [pytest.mark.rule("ft.ways"), pytest.mark.rule("terra.ways")]

CONVOY = {"goal": "escape", "ships": ["Oat", "Rye", "Yam"], "count": 2, "edge": "east"}
SINK_TWO = {"goal": "defeat", "ships": ["Oat", "Rye", "Yam"], "count": 2}
RELAY = {"goal": "zone", "zone": "relay", "round": 2}
LAST, OTHERWISE = {"goal": "last_side"}, {"goal": "otherwise"}
BLUE, RED = (Viewer(role="seat", seat=name) for name in ("blue", "red"))


def written(blue=(), red=(), ships=None, **more):
    """Three ships in the west against two in the east, all alike and at rest, for four rounds."""

    def side(name, wins, x, *names):
        fleet = [
            {"name": n, "id": n, "design": "frigate", "place": {"x": x, "y": 10 + 10 * row}}
            | (ships or {}).get(n, {})
            for row, n in enumerate(names)
        ]
        return {"name": name, "wins": list(wins), "seats": [{"name": name, "ships": fleet}]}

    relay = {"id": "relay", "kind": "marker", "name": "Relay", "x": 36, "y": 24, "radius": 5}
    sides = [side("blue", blue, 10, "Oat", "Rye", "Yam"), side("red", red, 60, "Kite", "Owl")]
    heading = {"format": "starboard-scenario", "version": 2, "name": "Test", "last_round": 4}
    return heading | {"terrain": [relay], "sides": sides} | more


class Game(Telling):
    """Ships go by their names."""

    def __init__(self, ruleset, position):
        self.ids = {unit.name: unit.id for unit in position.units.values()}
        self.ft = ruleset.id == "full-thrust"
        super().__init__(ruleset, position)

    def __getitem__(self, name):
        return self.state.units[self.ids[name]]

    def do(self, kind, /, *answers, **fields):
        named = {key: self.ids.get(fields[key], "") for key in ("unit", "after") if key in fields}
        return super().do(kind, *answers, **fields | named)

    def _app_die(self, sides):
        return self.app_dice.pop(0) if self.app_dice else 1

    def step(self):
        if self.state.on_sheets:
            return self.do("end_turn")
        if self.state.step == "initiative":
            return self.do("order_of_play", order=list(self.state.sides))
        return self.do("done")

    def to_move(self):
        while self.state.step != "move":
            self.step()
        return self

    def end(self, rounds=1):
        until = self.state.round + rounds
        while self.state.round < until and not (self.state.result or self.actions):
            self.step()
        return self

    def sink(self, *names):
        for name in names:
            self.do("correct_unit", unit=name, hull_left=0)
        return self

    def gone(self, *names, by="east"):
        for name in names:
            self.do("correct_unit", unit=name, fate="left", left_by=by)
        return self

    def seen(self, viewer=SPECTATOR):
        return self.ruleset.view(self.state, frozenset(), viewer)

    def progress(self, side, viewer=SPECTATOR):
        ways = next(each for each in self.seen(viewer).sides if each.id == side).conditions
        return [way.progress for way in ways if way.progress]

    @property
    def winners(self):
        return self.state.result and self.state.result.winners

    @property
    def warnings(self):
        return [warning.text for warning in warnings_of(self.state)]


@pytest.fixture(params=RULESETS)
def ruleset(request):
    return RULESETS[request.param]


def staged(ruleset, file):
    return stage(ruleset.shipyard, read_document(ruleset.shipyard, file), "test").position


@pytest.fixture
def begin(ruleset):
    def begin(blue=(), red=(), *, table="tape", play="guided", **more):
        position = staged(ruleset, written(blue, red, settings={"table": table}, **more))
        return Game(ruleset, position.but(play=play))

    return begin


PLAYS = pytest.mark.parametrize("play", ["guided", "sheets"])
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


@pytest.mark.rule("ft.reinforcements")
@pytest.mark.rule("terra.reinforcements")
@PLAYS
@pytest.mark.parametrize("table", ["tape", "plotted"])
def test_a_side_waits_for_a_ship_that_is_due_and_it_comes_by_itself(begin, table, play):
    due = {"due": {"round": 3, "edge": "north"}, "place": None}
    game = begin([LAST], table=table, play=play, ships={"Owl": due}).sink("Kite").end()
    assert "Owl" not in game.seen(BLUE).model_dump_json()
    assert game.seen(RED).due[0].text.endswith(" 3, by the north edge")
    assert not list(game.ruleset.actions(game.state, frozenset(), game["Owl"].id))
    assert (game.end().winners, game["Owl"].tag, game["Owl"].hidden) == (None, "R2", False)
    assert game["Owl"].place == (Place(x=36, y=48, heading=180) if table == "plotted" else None)
    assert "Owl (R2) arrives by the north edge to reinforce red." in game.log


@pytest.mark.parametrize("due", [{"round": 5}, {"after": "Oat"}])
def test_a_ship_that_is_not_on_its_way_keeps_nobody_in_the_game(begin, due):
    assert begin([LAST], ships={"Owl": {"due": due}}).sink("Kite").end().winners == ("blue",)


def test_a_ship_comes_at_its_place_so_many_rounds_after_a_loss(begin):
    game = begin([LAST], ships={"Owl": {"due": {"after": "Kite", "delay": 2}}}).end().sink("Kite")
    assert game.end()["Owl"].due
    assert (game.end().state.round, game["Owl"].due) == (4, None)
    assert "Put it 60 in from the west edge and 20 from the south" in game.log


def test_a_loss_that_was_a_slip_calls_nobody(begin):
    game = begin(ships={"Owl": {"due": {"after": "Kite"}}})
    game.do("correct_unit", unit="Kite", fate="surrendered")
    assert game.do("correct_unit", unit="Kite", fate="in_play").end(2)["Owl"].due


def test_a_game_begins_and_goes_on_with_nothing_yet_on_the_table(begin):
    late = {name: {"due": {"round": 2, "edge": "east"}} for name in ("Kite", "Owl")}
    late |= {name: {"due": {"round": 2}} for name in ("Oat", "Rye", "Yam")}
    game = begin([LAST], [LAST], ships=late)
    while game.state.round == 1:
        game.do("initiative")
    assert (game.winners, game.state.contenders()) == (None, ["blue", "red"])


def test_the_referee_holds_a_hidden_ship_back_and_brings_it_on(begin):
    game = begin(table="plotted")
    game.refused("Hide it first", "set_due", unit="Owl", in_round=3)
    game.do("hide", unit="Owl").do("set_due", unit="Owl", in_round=3, edge="south")
    game.refused("its own loss", "set_due", unit="Owl", after="Owl")
    assert all(fact.audience == ("red",) for fact in game.facts[-2:])
    assert game.do("hide", unit="Owl", hidden=False)["Owl"].place == Place(x=60, y=0)


def test_a_ship_can_arrive_still_hidden(begin):
    game = begin(ships={"Owl": {"hidden": True, "due": {"round": 2}}}).end()
    assert (game["Owl"].due, game["Owl"].hidden) == (None, True)
    assert {fact.audience for fact in game.facts if "Owl" in fact.text} == {("red",)}


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ({"blue": [CONVOY | {"count": 4}]}, "only 3 ships can get away like that."),
        ({"blue": [RELAY | {"round": 5}]}, "the game ends with"),
        ({"blue": [{"goal": "hold", "objective": "Gold"}]}, "no ship has Gold aboard."),
        ({"blue": [OTHERWISE], "last_round": None}, "the game has no last"),
        ({"ships": {"Oat": {"place": {"x": 73, "y": 1}}}}, "Oat is off the table."),
        ({"ships": {"Oat": {"due": {"round": 5}}}}, "Oat will not arrive"),
        (
            {"ships": {"Oat": {"due": {"after": "Rye"}}, "Rye": {"due": {"after": "Oat"}}}},
            "Oat will",
        ),
    ],
)
def test_set_up_warns(ruleset, more, warning):
    assert warning in warnings_of(staged(ruleset, written(**more)))[0].text


def test_set_up_warns_of_a_way_that_play_has_closed(begin):
    game = begin([CONVOY]).sink("Oat")
    assert game.warnings == []
    task = "get 2 of Oat, Rye and Yam off the east edge"
    why = "only 1 ship can get away like that"
    assert game.gone("Rye", by="south").warnings == [f"blue cannot {task}: {why}."]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_built_in_scenario_has_a_warning_and_its_briefing_names_its_rounds(scenario):
    battle = SCENARIOS[scenario][1].position
    assert warnings_of(battle) == []
    rounds = {way.round for side in battle.sides.values() for way in side.conditions} - {1}
    assert all(f"{battle.terms.round} {number}" in battle.briefing for number in rounds)


def test_a_patrol_that_keeps_the_envoy_wins():
    ruleset, scenario = SCENARIOS["terra-boarding"]
    game = Game(ruleset, scenario.position)
    assert game.state.settings.boarding == "missions"
    assert game.end(5).winners == ("patrol",)


def test_all_of_it_is_saved_as_a_scenario(ruleset):
    ways = [CONVOY | {"ftl": True}, RELAY | {"points": 5}, {"goal": "break", "share": 30}]
    due = {"hidden": True, "due": {"round": 3, "after": "Kite", "delay": 2, "edge": "west"}}
    before = staged(ruleset, written(ways, [SINK_TWO, OTHERWISE], {"Owl": due}, plays_on=True))
    saved = checked(ruleset.shipyard, "scenario", scenario_of(ruleset.shipyard, before, "Test"))
    file = json.loads(json.dumps(write_document(ruleset.shipyard, saved)))
    assert staged(ruleset, file) == before


def test_a_game_saved_half_way_needs_only_what_is_left(begin):
    game = begin([CONVOY], ships={"Owl": {"due": {"after": "Kite"}}}).gone("Oat").sink("Kite")
    shipyard = game.ruleset.shipyard
    saved = checked(shipyard, "scenario", scenario_of(shipyard, game.state, "Test"))
    way = saved.sides[0].wins[0]
    assert (len(way.ships), way.count, saved.ships[-1].due.round) == (2, 1, 2)


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ({"blue": [CONVOY | {"ships": ["Oat", "Fig"]}]}, "names no ship"),
        ({"blue": [CONVOY | {"edge": "up"}]}, "Edge must be"),
        ({"blue": [RELAY | {"zone": "moon"}]}, "names no piece"),
        ({"blue": [LAST | {"points": 5}]}, "has points"),
        ({"ships": {"Owl": {"due": {"after": "Owl"}}}}, "no other ship’s id"),
    ],
)
def test_a_bad_file_is_told_why(ruleset, more, fault):
    with pytest.raises(Malformed, match=fault):
        staged(ruleset, written(**more))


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


def test_by_tape_the_log_says_where_on_its_edge_a_reinforcement_was_to_come(begin):
    due = {"due": {"round": 2, "edge": "south"}}
    for place, told in (({"x": 30, "y": 0}, True), ({"x": 30, "y": 20}, False)):
        game = begin(ships={"Owl": due | {"place": place}}).end()
        (arrival,) = (fact for fact in game.facts if fact.kind == "reveal")
        assert ("30 in from the west edge" in arrival.detail) == told


def test_a_ship_or_a_whole_zone_inside_a_planet_is_warned_of(begin):
    game = begin([RELAY], table="plotted").do("place", unit="Oat", x=41, y=24)
    game.do("add_terrain", kind="planet", x=36, y=24, radius=4.9)
    assert game.warnings == []
    game.do("correct_terrain", terrain=list(game.state.terrain)[-1], radius=5.1)
    ship, zone = game.warnings
    assert (ship, zone.endswith("Relay is all inside Planet.")) == ("Oat is inside Planet.", True)
