import pytest

from tests.rulesets.sword_of_terra.story import duel, ship


def mission(name, attackers, defenders, *dice, aim=None, settings=None, **target):
    hull_lost = target.pop("hull_lost", 0)
    theirs = ship(marines=defenders, **target)
    game = duel(ship(marines=attackers), theirs, boarding="missions", **settings or {})
    game.do("correct_unit", unit="Kite", hull_left=theirs.hull_points - hull_lost)
    return game.board("Heron", "Kite", attackers, *dice, mission=name, objective=aim)


def marines(game):
    return game["Heron"].marines, game["Kite"].marines


def percent(*args, **kwargs):
    """Tries every face, unless the game finds that no roll is needed."""
    unrolled = mission(*args, **kwargs)
    if not unrolled.actions:
        return 100 * ("succeeds" in unrolled.log)
    games = (mission(*args, face, **kwargs) for face in range(1, 11))
    return 10 * sum("fails" not in game.log for game in games)


@pytest.mark.parametrize(
    ("name", "attackers", "defenders", "hull_lost", "chance"),
    [
        ("raid", 2, 8, 0, 30),
        ("sabotage", 2, 8, 0, 10),
        ("capture", 2, 8, 0, 0),
        ("capture", 2, 8, 2, 0),
        ("capture", 2, 8, 3, 10),
        ("raid", 6, 4, 0, 80),
        ("sabotage", 6, 4, 0, 60),
        ("capture", 6, 4, 0, 40),
    ],
)
def test_worked_examples(name, attackers, defenders, hull_lost, chance):
    assert percent(name, attackers, defenders, threshold=2, hull_lost=hull_lost) == chance


@pytest.mark.parametrize(
    ("name", "hull_lost", "difficulty"),
    [("raid", 0, 5), ("sabotage", 0, 7), ("capture", 2, 9), ("capture", 3, 7)],
)
def test_difficulties(name, hull_lost, difficulty):
    assert mission(name, 4, 4, threshold=2, hull_lost=hull_lost).question.needs == difficulty


@pytest.mark.parametrize(
    ("attackers", "defenders", "edge"), [(9, 1, 3), (5, 3, 2), (3, 4, -1), (1, 9, -3), (1, 0, 3)]
)
def test_the_edge(attackers, defenders, edge):
    assert mission("sabotage", attackers, defenders).question.bonus == edge


def test_a_raid_kills_half_the_size_of_its_party_rounded_up():
    assert marines(mission("raid", 5, 5, 5)) == (5, 2)
    assert marines(mission("raid", 9, 2, 5)) == (9, 0)


def test_a_raid_can_carry_off_one_objective_instead():
    game = mission("raid", 5, 5, 5, aim="the gold", objectives=("the Envoy", "the gold"))
    assert (game["Heron"].objectives, game["Kite"].objectives) == (("the gold",), ("the Envoy",))
    assert marines(game) == (5, 5)


@pytest.mark.parametrize(
    ("name", "die", "left"), [("raid", 4, 2), ("sabotage", 6, 2), ("capture", 8, 0)]
)
def test_failure_costs_half_the_party_rounded_up_or_all_of_it(name, die, left):
    game = mission(name, 5, 5, die)
    assert (marines(game), game["Kite"].hull_left, game["Kite"].captor) == ((left, 5), 6, None)


@pytest.mark.parametrize("threshold", [0, 6])
def test_sabotage_costs_a_hull_point_and_one_effect_whatever_the_threshold(threshold):
    game = mission("sabotage", 5, 5, 7, 8, threshold=threshold)
    assert (game["Kite"].hull_left, game["Kite"].armor_side, game.actions) == (5, 5, ())


def test_a_capture_kills_every_defender_and_takes_the_ship():
    game = mission("capture", 4, 6, 10, threshold=0, hull_lost=1)
    assert (marines(game), game["Kite"].captor) == ((0, 4), "blue")


def test_a_capture_needs_a_quarter_of_the_defenders_rounded_up():
    game = duel(ship(marines=3), ship(marines=9), boarding="missions")
    party = {"unit": "Heron", "target": "Kite", "mission": "capture", "range": 1}
    game.refused("at least 3", "board", marines=2, **party)
    assert "3 against 9" in game.do("board", marines=3, **party).log


def test_every_number_is_a_setting():
    def with_(name, *dice, **settings):
        return mission(name, 8, 4, *dice, settings=settings, threshold=0, hull_lost=len(dice) == 0)

    assert with_("raid", raid_difficulty=10, edge_limit=1).question.needs == 9
    assert with_("sabotage", sabotage_difficulty=12).question.needs == 9
    assert with_("capture", damaged_capture_difficulty=11).question.needs == 8
    assert with_("capture", 2, capture_difficulty=5)["Kite"].captor == "blue"
    assert marines(with_("raid", 9, raid_kill_percent=25)) == (8, 2)
    assert marines(with_("raid", 1, failure_loss_percent=75)) == (2, 4)
    assert marines(with_("capture", 1, capture_loss_percent=50)) == (4, 4)
    kite = with_("sabotage", 9, 6, 6, sabotage_hull_points=3, sabotage_effects=2)["Kite"]
    assert (kite.hull_left, kite.thrust) == (3, 6)
    game = duel(ship(marines=3), ship(marines=4), boarding="missions", capture_party_percent=100)
    game.refused("at least 4", "board", unit="Heron", target="Kite", marines=3, mission="capture")
