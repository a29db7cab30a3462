"""The odds against the figures in the rules, and against icepool, which works in fractions."""

from fractions import Fraction
from functools import cache

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from app.engine.actions.dice import Modifier, Roll, Trial
from app.engine.core.position import REFEREE
from app.engine.odds import exact
from app.lab import answers, heat_maps
from app.lab.questions import Assault, MapQuestion, Volley
from app.lab.wording import percent
from app.rulesets.full_thrust.odds import fight_odds
from app.rulesets.sword_of_terra.combat.fire import Fire
from app.rulesets.sword_of_terra.odds import live as terra_odds
from tests.rulesets.sword_of_terra import story as terra

EXACT = {"abs": 1e-9}
TOP_LINE = (0, 0, 0, 1, 1, 2)
LINES = (TOP_LINE, (0, 0, 0, 0, 1, 2), (0, 0, 0, 0, 1, 1))


@cache
def beam_die(screen=0, depth=14):
    again = beam_die(0, depth - 1) if depth else 0
    return icepool.Die([*LINES[screen][:5], LINES[screen][5] + again])


def assault(attackers, defenders, **conditions):
    return Assault(attackers=attackers, defenders=defenders, **conditions)


@pytest.mark.parametrize(
    ("numbers", "endings", "rounds"),
    [
        ((4, 3, 0), (0.623853, 0.185747, 0.190400), 1.4313),
        ((4, 3, 5), (0.323403, 0.587398, 0.089199), 2.1323),
        ((12, 12, 0), (0.432414, 0.432414, 0.135173), 1.6553),
    ],
)
def test_ohlsons_fight_has_the_odds_that_the_rules_give(numbers, endings, rounds):
    fight = answers.ohlson(assault(*numbers[:2], systems=numbers[2]))
    assert (fight.capture, fight.repelled, fight.both_lost) == approx(endings, abs=5e-7)
    assert fight.mean_rounds == approx(rounds, abs=5e-5)
    assert fight_odds.verdicts(*numbers)[-1] == approx(endings, abs=5e-7)


@pytest.mark.parametrize(("screen", "mean"), [(0, 4 / 5), (1, 19 / 30), (2, 7 / 15)])
def test_a_beam_die_averages_what_the_rules_say(screen, mean):
    assert answers.beams(Volley(dice=1, screen=screen)).mean == approx(mean, **EXACT)
    assert answers.beams(Volley(dice=200, screen=screen)).mean == approx(200 * mean, **EXACT)


@pytest.mark.parametrize(
    ("attackers", "defenders", "face", "result", "losses"),
    [
        (10, 3, 6, "Major Victory", (1, 3)),
        (10, 5, 6, "Victory", (2, 4)),
        (10, 10, 6, "Minor Victory", (2, 3)),
        (9, 2, 2, "Draw", (4, 2)),
        (5, 5, 4, "Minor Defeat", (3, 2)),
        (2, 3, 6, "Minor Defeat", (1, 1)),
        (3, 12, 6, "Massacre", (3, 0)),
        (4, 0, 1, "Minor Victory", (1, 0)),
        (2, 1, 5, "Minor Victory", (0, 1)),
    ],
)
def test_the_ratio_table_gives_the_rules_examples(attackers, defenders, face, result, losses):
    it = answers.ratio(assault(attackers, defenders)).outcomes[face - 1]
    assert (it.face, it.result, (it.attacker_losses, it.defender_losses)) == (face, result, losses)
    assert (it.captured, it.hull_damage) == (result == "Major Victory", result == "Victory")


def test_the_ratio_table_needs_two_to_one_to_harm_a_ship_and_three_to_take_it():
    tables = [answers.ratio(assault(attackers, 2)) for attackers in (3, 4, 6, 8, 10)]
    assert [6 * each.harm for each in tables] == approx([0, 1, 2, 3, 5])
    assert [6 * each.capture for each in tables] == approx([0, 0, 1, 2, 4])
    assert [6 * each.win for each in tables] == approx([1, 2, 3, 4, 6])


def test_one_marine_who_keeps_boarding_an_empty_ship_takes_it_in_the_end():
    again = answers.ratio(assault(1, 0)).persisting  # Nobody falls, and 3 or more takes it.
    assert (again.capture, again.mean_rounds) == approx((1, 6 / 4))


@pytest.mark.parametrize(
    ("asked", "chances"),
    [
        (assault(2, 8), (0.3, 0.1, 0)),
        (assault(2, 8, damaged=True), (0.3, 0.1, 0.1)),
        (assault(6, 4), (0.8, 0.6, 0.4)),
        (assault(1, 5, damaged=True), (0.3, 0.1, 0)),  # Under a quarter of the defenders.
        (assault(1, 0), (0.9, 0.7, 0.5)),
        (assault(6, 4, raid_difficulty=2, sabotage_difficulty=13, edge_limit=0), (0.9, 0, 0.2)),
    ],
)
def test_missions_have_the_odds_that_the_rules_give(asked, chances):
    it = answers.missions(asked)
    assert (it.raid, it.sabotage, it.capture) == approx(chances, **EXACT)


@pytest.mark.parametrize(("dice", "screen"), [(0, 0), (1, 0), (3, 1), (7, 2)])
def test_a_volley_agrees_with_icepool_until_under_the_bound_is_left(dice, screen):
    chances, die = answers.beams(Volley(dice=dice, screen=screen)).chances, dice @ beam_die(screen)
    assert chances == approx([float(die.probability(k)) for k in range(len(chances))], **EXACT)
    assert 1 - sum(chances) < 1e-9 <= 1 - sum(chances[:-1])


def test_a_fight_agrees_with_icepool():
    def fight_a_round(attackers, defenders, systems):
        def losses(by_attackers, by_defenders):
            spared = min(systems, (by_attackers + 1) // 2)
            held = max(0, defenders - by_attackers + spared)
            return max(0, attackers - by_defenders), held, systems - spared

        if not (attackers and defenders):
            return attackers, defenders, systems
        scores = ((n @ beam_die()).clip(0, 6) for n in (attackers, defenders))
        return icepool.map(losses, *scores)

    end = icepool.Die([(3, 2, 2)]).map(fight_a_round, star=True, repeat="inf")
    attackers, defenders, systems = (end.marginals[n] for n in range(3))
    fight = answers.ohlson(assault(3, 2, systems=2))
    assert fight.capture == approx(1 - attackers.probability(0), **EXACT)
    assert fight.repelled == approx(1 - defenders.probability(0), **EXACT)
    assert fight.losses.attackers == approx(3 - attackers.mean(), **EXACT)
    assert fight.losses.defenders == approx(2 - defenders.mean(), **EXACT)
    assert fight.systems_given_up == approx(2 - systems.mean(), **EXACT)


def test_the_four_ways_across_agree_with_icepool_and_the_rules_prices():
    def through(places, pds, load):
        return (places - pds @ beam_die()).clip(0, load)

    expected = {  # Seven BFs make two salvos or groups, of 4 and 3, facing 2 and 1 systems.
        "own": (through(7, 3, 7), 21),
        "torpedo": (through(icepool.d6, 2, 4) + through(icepool.d6, 1, 3), 21 + 2 * 12),
        "shuttle": (through(6, 2, 4) + through(6, 1, 3), 21 + 2 * (27 + 18)),
        "teleporter": ((5 @ beam_die()).clip(0, 7), 21 + 5 * 18),
    }
    found = answers.ways(assault(7, 4, pds=3, teleporters=5, teleporter_points=18)).ways
    assert [each.way for each in found] == list(expected)
    for each, (die, points) in zip(found, expected.values(), strict=True):
        assert (each.delivered, each.points) == approx((die.mean(), points), **EXACT)
        assert each.delivered_per_point == approx(die.mean() / points, **EXACT)


def test_each_die_of_a_threshold_check_has_its_own_number():
    trials = (Trial(id="beam", label=""), Trial(id="bridge", label="", bonus=-1))
    check = Roll(rule="", unit="", purpose="", seat=None, title="", sides=6, count=2)
    check = check.but(target=Modifier(amount=5, reason=""), trials=trials)
    assert exact.scores(check) == approx([Fraction(n, 36) for n in (4 * 5, 2 * 5 + 4, 2)])


@settings(max_examples=25)
@given(
    st.integers(1, 7),
    st.integers(1, 7),
    st.integers(0, 6),
    st.sampled_from(["aboard", "own", "torpedo", "shuttle", "teleporter"]),
    st.integers(0, 4),
)
def test_the_heat_map_and_the_single_fight_are_worked_apart_and_agree(a, d, systems, way, pds):
    conditions = {"systems": systems, "way": way, "pds": pds}
    fight = answers.ohlson(assault(a, d, **conditions))
    chances = heat_maps.heat_map(MapQuestion(rules="ohlson", size=max(a, d), **conditions)).chances
    assert fight.capture + fight.repelled + fight.both_lost == approx(1, **EXACT)
    for ending, rows in chances.items():
        assert rows[a - 1][d - 1] == approx(getattr(fight, ending), **EXACT)


def test_a_map_has_attackers_down_and_defenders_across():
    ratio, missions = (
        heat_maps.heat_map(MapQuestion(rules=r)).chances for r in ("ratio", "missions")
    )
    assert (ratio["capture"][19][3], ratio["capture"][3][19]) == approx((4 / 6, 0))
    assert (missions["raid"][1][7], missions["raid"][5][3]) == approx((0.3, 0.8))


def test_the_largest_even_fight_is_even_and_loses_nothing_that_matters():
    fight = answers.ohlson(assault(60, 60))
    assert fight.capture == approx(fight.repelled, **EXACT)
    assert fight.capture + fight.repelled + fight.both_lost == approx(1, abs=1e-11)


def test_only_what_is_certain_is_shown_as_certain():
    shown = [percent(chance) for chance in (0, 0.001, 0.125, 0.996, 1 - 1e-15)]
    assert shown == ["0%", "<1%", "13%", ">99%", "100%"]


def test_a_damage_effect_can_wear_the_armor_or_finish_the_ship():
    """Two guns that always hit, and damage half the time, against three Hull Points."""
    guns = [terra.gun(accuracy=9, power=0)] * 2
    battle = terra.duel(terra.ship(*guns), terra.ship(hull_points=3, threshold=0)).state
    shots = [{"weapon": "w1"}, {"weapon": "w2"}]
    command = Fire(unit="Heron", target="Kite", facing="side", shots=shots)
    # After a first hit, an 8 makes the second likelier, and a 10 after either is the third point.
    kill = 0.5 * (0.1 * 0.5 + 0.1 * 0.6 * 0.1 + 0.8 * 0.5 * 0.1)
    toll = terra_odds.volley(battle, REFEREE, command).by_facing["side"]
    assert (toll.damaged, toll.effect, toll.destroyed) == approx((0.75, 0.75, kill))
