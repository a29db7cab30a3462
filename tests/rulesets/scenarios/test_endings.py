"""The result follows from the position, in both games (terra.victory, ft.victory)."""

import pytest

from app.engine.core.position import Result
from app.engine.shipyard.saving import ship_of
from tests.rulesets.full_thrust import story as ft
from tests.rulesets.sword_of_terra import story as terra
from tests.support.stories import scores

ON_POINTS = {"goal": "points", "round": 1}


def terra_on_points(**fleets):
    ships = {side: {n: terra.ship(points=p) for n, p in f.items()} for side, f in fleets.items()}
    return terra.Story(wins={side: [ON_POINTS] for side in fleets}, **ships).to_attack()


def sink(story, *names):
    for name in names:
        story.do("correct_unit", unit=name, hull_left=0)
    return story


def kept(story, name):
    return ship_of(story.ruleset.shipyard, story.state, story[name])["damage"] or {}


@pytest.mark.parametrize("third", [{}, {"Gull": 10}], ids=["no ships", "wiped out"])
def test_a_side_with_nothing_left_cannot_win_on_points(third):
    story = terra_on_points(blue={"Heron": 1, "Tern": 60}, red={"Kite": 1, "Owl": 90}, green=third)
    sink(story, "Tern", "Owl", *third).end_round()
    assert scores(story)["green"] == 150
    assert story.state.result.winners == ("blue",)
    assert story.state.result.reason.endswith("green has 150, but is out of the game.")


def test_nor_can_it_in_full_thrust():
    pair = [ft.ship(), ft.ship()]
    blue, red = (dict(zip(names, pair, strict=True)) for names in ("AB", "CD"))
    story = ft.Story(blue=blue, red=red, green={}).do("add_condition", side="red", goal="points")
    sink(story.fix("B", points=60).fix("D", points=90), "B", "D").next_turn()
    assert story.state.result.winners == ("blue",)


def test_a_side_whose_ships_are_safely_away_can_win_on_points():
    story = terra_on_points(blue={"Heron": 1}, red={"Kite": 1, "Owl": 90})
    sink(story.do("correct_unit", unit="Heron", fate="left"), "Owl").end_round()
    assert story.state.result.winners == ("blue",)


def test_the_last_ship_on_the_table_wins_by_escaping():
    wins = {"blue": [{"goal": "escape", "unit": "Heron"}]}
    story = terra.Story(wins=wins, blue={"Heron": terra.ship()}, red={"Kite": terra.ship()})
    sink(story.to_attack(), "Kite").do("correct_unit", unit="Heron", fate="left").end_round()
    assert story.state.result.winners == ("blue",)


def sixty_to_nothing():
    story = terra_on_points(blue={"Heron": 1, "Tern": 140}, red={"Kite": 1, "Owl": 60})
    return sink(story, "Owl").end_round()


def test_a_forgotten_loss_changes_the_rules_result():
    story = sixty_to_nothing()
    assert story.state.result == Result(
        winners=("blue",), reason="On points after round 1, 60 to 0."
    )
    sink(story, "Tern")
    assert story.state.result.winners == ("red",)
    assert "Victory to red. On points after round 1, 140 to 60. The result is worked" in story.log


def test_a_declared_result_stands():
    story = sink(sixty_to_nothing().do("end_game", winners=["blue"]), "Tern")
    assert story.state.result == Result(winners=("blue",), reason="Declared by the referee.")
    assert scores(story) == {"blue": 60, "red": 140}


def test_play_goes_on_when_the_last_loss_was_a_slip():
    story = sink(ft.duel(), "Kite").next_turn()
    assert story.state.result.winners == ("blue",)
    story.fix("Kite", hull_left=1).do("play_on")
    assert (story.state.result, story.state.round) == (None, 2)


def test_a_concession_outlasts_corrections_but_its_own():
    story = terra_on_points(blue={"Heron": 1, "Tern": 60}, red={"Kite": 1})
    sink(story.do("concede", side="red"), "Tern")
    assert story.state.result == Result(winners=("blue",), reason="red conceded.")
    assert story.do("correct_side", side="red", conceded=False).state.result is None


def test_a_result_from_older_rules_stands_until_the_position_says_otherwise():
    story = sixty_to_nothing()
    story.state = story.state.but(result=Result(winners=("red",), reason="On points."))
    story.do("note", text="Good game").do("correct_unit", unit="Heron", name="Egret")
    assert story.state.result.winners == ("red",)


ENDINGS = [("concede", {"side": "red"}), ("end_game", {"winners": ["blue"]})]


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_a_capture_takes_effect_however_the_game_ends(ending, fields):
    story = terra.duel(terra.ship(marines=14), terra.ship(marines=2))
    story.board("Heron", "Kite", 13, 6).do(ending, **fields)  # Major Victory: a tenth are lost.
    assert (story["Kite"].side, story["Kite"].marines, story["Heron"].marines) == ("blue", 12, 1)
    assert scores(story) == {"blue": 200, "red": 0}
    assert story.facts[-1].kind == "result"


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_a_ship_with_only_boarders_aboard_is_taken_however_the_game_ends(ending, fields):
    story = ft.duel().put("Kite", "blue", marines=2).put("Kite", "red").do(ending, **fields)
    assert story["Kite"].side == "blue"
    assert scores(story) == {"blue": 2 * story["Kite"].points, "red": 0}


def test_pending_damage_is_marked_and_the_app_rolls_its_checks():
    story = ft.duel(ft.ship(gun=ft.beam(1)), ft.ship(hull=4), free_fire=True, core_systems=False)
    story.fix("Heron", speed=0).do("correct_system", unit="Kite", kind="beam", rating=1)
    story.to("fire").fire("Heron", "Kite", 4)
    assert story["Kite"].hull_left == 4
    story.app_dice = [6, 1, 1]
    story.do("concede", side="red")
    assert (story["Kite"].hull_left, story["Kite"].pending.total) == (3, 0)
    assert (story.out("Kite"), story.actions) == ({"drive"}, ())


@pytest.mark.parametrize(("loser", "lost"), [("red", 0), ("blue", 3)])
def test_boarders_still_fighting_go_home_only_if_their_side_won(loser, lost):
    story = ft.duel(ft.ship(marines=4)).to("allocate")
    story.do("cross", unit="Heron", target="Kite", marines=3, range=1).to("fights")
    assert kept(story.do("concede", side=loser), "Heron").get("marines_lost", 0) == lost


def test_boarders_still_in_space_turn_back():
    story = ft.duel(ft.ship(marines=4), ft.ship(marines=1)).to("allocate")
    story.do("cross", unit="Heron", target="Kite", marines=3, range=1)
    assert story.people("Heron") == (1, 1)
    assert kept(story.do("concede", side="blue"), "Heron") == {}


@pytest.mark.parametrize("loss", [{"hulk": True}, {"hull_left": 0}, {"fate": "surrendered"}])
def test_a_prize_that_is_then_lost_scores_once(loss):
    story = ft.Story(blue={"Heron": ft.ship()}, red={"Kite": ft.ship(), "Owl": ft.ship()})
    story.fix("Kite", points=70).put("Kite", "blue", marines=2).put("Kite", "red").next_turn()
    assert scores(story) == {"blue": 140, "red": 0}
    assert scores(story.fix("Kite", **loss)) == {"blue": 70, "red": 0}


def test_most_points_is_removed_for_everybody_as_it_is_added():
    story = terra_on_points(blue={"Heron": 1}, red={"Kite": 1})
    story.do("remove_condition", side="red", condition=ON_POINTS)
    assert [side.conditions for side in story.state.sides.values()] == [(), ()]
    assert "No longer a way to win for every side" in story.log


def test_the_last_round_ends_the_game_though_the_leader_cannot_win_on_points():
    ships = {"blue": {"Heron": terra.ship()}, "red": {"Kite": terra.ship(), "Owl": terra.ship()}}
    story = terra.Story(wins={"blue": [], "red": [ON_POINTS]}, **ships).to_attack()
    assert sink(story, "Owl").end_round().state.result.winners == ()
    assert story.do("reopen").to_attack().end_round().state.round == 3


def test_an_objective_is_held_whatever_its_capitals():
    story = terra.duel(terra.ship(objectives=("The Envoy",)))
    story.do("add_condition", side="blue", goal="hold", objective="the envoy").end_round()
    assert story.state.result.winners == ("blue",)


@pytest.mark.parametrize(
    ("reason", "winner"), [("Declared by the referee.", "blue"), ("On points.", "red")]
)
def test_a_result_as_format_1_stored_it_is_told_apart(reason, winner):
    story = sixty_to_nothing()
    stored = story.state.model_dump() | {"result": {"winners": ["blue"], "reason": reason}}
    story.state = story.ruleset.state.model_validate(stored)
    assert sink(story, "Tern").state.result.winners == (winner,)


@pytest.mark.parametrize("game", ["terra", "ft"])
def test_the_loss_that_ended_a_game_is_moved_to_the_right_ship(game):
    if game == "ft":
        story = sink(ft.duel(), "Kite").next_turn()
    else:
        story = sink(terra.duel(), "Kite").end_round()
    assert story.do("correct_unit", unit="Kite", hull_left=1).state.result is None
    assert (sink(story, "Heron").state.result.winners, story.state.round) == (("red",), 1)


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_an_ending_leaves_the_finished_weapons_of_an_open_attack(ending, fields):
    story = terra.duel(terra.ship(terra.gun(), terra.gun(name="Lance")))
    story.fire("Heron", "Kite", 5, 5).do(ending, **fields)
    assert (story["Kite"].hull_left, story.actions, story.facts[-1].kind) == (5, (), "result")


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_an_ending_during_a_threshold_check_leaves_the_damage(ending, fields):
    story = ft.duel(ft.ship(gun=ft.beam(1)), ft.ship(hull=4), core_systems=False)
    story.to("fire").fire("Heron", "Kite", 4).app_dice = [6, 1]
    story.do(ending, **fields)
    assert (story["Kite"].hull_left, story.out("Kite"), story.actions) == (3, {"drive"}, ())
