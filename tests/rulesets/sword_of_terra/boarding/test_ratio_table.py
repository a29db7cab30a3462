import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.rulesets.sword_of_terra.boarding.ratio_table import outcome
from tests.rulesets.sword_of_terra.story import duel, ship

WORKED_EXAMPLES = [
    (10, 3, 6, "Major Victory", 1, 3),
    (10, 5, 6, "Victory", 2, 4),
    (10, 10, 6, "Minor Victory", 2, 3),
    (9, 2, 2, "Draw", 4, 2),
    (5, 5, 4, "Minor Defeat", 3, 2),
    (2, 3, 6, "Minor Defeat", 1, 1),
    (3, 12, 6, "Massacre", 3, 0),
    (4, 0, 1, "Minor Victory", 1, 0),
    (2, 1, 5, "Minor Victory", 0, 1),
]


def boarding(attackers, defenders, **target):
    game = duel(ship(marines=attackers), ship(marines=defenders, **target))
    return game.board("Heron", "Kite", attackers)


@pytest.mark.parametrize(
    ("attackers", "defenders", "die", "result", "lost", "killed"), WORKED_EXAMPLES
)
def test_worked_examples(attackers, defenders, die, result, lost, killed):
    assert outcome(attackers, defenders, die)[:3] == (result, lost, killed)
    game = boarding(attackers, defenders).answer(die)
    assert f": {result}." in game.log
    after = (
        (0, attackers - lost)
        if result == "Major Victory"
        else (attackers - lost, defenders - killed)
    )
    assert (game["Heron"].marines, game["Kite"].marines) == after


@pytest.mark.parametrize(
    ("attackers", "defenders", "modifier"),
    [
        *[(60, 2, +4), (10, 2, +4), (8, 2, +2), (6, 2, +1), (4, 2, 0)],
        *[(2, 2, -1), (2, 4, -3), (2, 6, -5), (2, 8, -7), (2, 60, -7)],
        # Between two columns, and against nobody.
        *[(5, 3, -1), (2, 3, -3), (9, 2, +2), (7, 2, +1), (5, 2, 0), (2, 5, -5), (2, 7, -7)],
        (1, 0, +4),
    ],
)
def test_every_column(attackers, defenders, modifier):
    roll = boarding(attackers, defenders).question
    assert (roll.sides, roll.bonus) == (6, modifier)


@pytest.mark.parametrize(
    ("defenders", "die", "row"),
    [
        (400, 1, ("Massacre", 100, 10, 0, False)),
        (100, 1, ("Massacre", 100, 10, 0, False)),
        (50, 1, ("Total Defeat", 80, 16, 0, False)),
        (50, 2, ("Defeat", 60, 24, 0, False)),
        (50, 3, ("Minor Defeat", 50, 38, 0, False)),
        (50, 4, ("Draw", 40, 40, 0, False)),
        (50, 5, ("Minor Victory", 20, 30, 0, False)),
        (50, 6, ("Victory", 20, 40, 1, False)),
        (33, 6, ("Major Victory", 10, 33, 0, True)),
        (20, 6, ("Major Victory", 10, 20, 0, True)),
    ],
)
def test_every_row_with_100_attackers(defenders, die, row):
    assert outcome(100, defenders, die) == row


def test_a_tiny_partys_victory_still_kills_one():
    assert outcome(2, 1, 6)[:3] == ("Victory", 0, 1)


def test_the_hull_point_of_a_victory_can_bring_an_effect_against_side_armor():
    kite = boarding(10, 5, threshold=0).answer(6, 8)["Kite"]
    assert (kite.hull_left, kite.armor_side) == (5, 5)


@given(st.integers(1, 99), st.integers(0, 99), st.integers(1, 6))
def test_losses_stay_within_those_there_and_a_prize_has_a_crew(attackers, defenders, die):
    _, lost, killed, _, captured = outcome(attackers, defenders, die)
    assert 0 <= lost <= attackers - captured
    assert 0 <= killed <= defenders
    assert outcome(attackers, defenders, 6).attacker_losses <= lost
