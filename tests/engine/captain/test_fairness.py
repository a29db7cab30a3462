"""Twin games that differ only in a secret tell a captain the same, and get the same from it."""

import pytest

from app.engine.autoplay.briefing import brief
from app.engine.autoplay.deciding import decide, seats_to_act
from app.engine.autoplay.playing import Match
from app.engine.battle.conditions import Due
from app.games.scenarios import SCENARIOS, deployed

BOTH = ["ft-skirmish", "terra-skirmish"]


def match(scenario_id, seed=0, **options):
    ruleset, scenario = SCENARIOS[scenario_id]
    state = deployed(ruleset, scenario, {"table": "plotted", **options})
    return Match(ruleset, state, dict.fromkeys(state.sides, ruleset.captains.plain), seed)


def give(game, **command):
    game.give(game.ruleset.read(command))


def cast(game):
    """The first seat, and a ship of the other side."""
    seat = next(iter(game.state.seats.values()))
    return seat.id, next(u.id for u in game.state.units.values() if u.side != seat.side)


def until_turn_of(game, seat):
    while seat not in seats_to_act(game.ruleset, game.state, game.actions):
        game.step()


def assert_alike(one, other, seat):
    assert one.state != other.state
    told = [brief(g.ruleset, g.state, g.actions, seat) for g in (one, other)]
    for name in ("battle", "guessed", "free", "open", "busy"):
        assert getattr(told[0], name) == getattr(told[1], name)
    first, second = (decide(one.ruleset.captains.best, known) for known in told)
    assert first is not None
    assert first == second


def test_a_secret_order_changes_nothing():
    twins = match("ft-skirmish"), match("ft-skirmish")
    seat, enemy = cast(twins[0])
    give(twins[0], type="order", unit=enemy, order="P1+1")
    give(twins[1], type="done", unit=enemy)
    assert_alike(*twins, seat)


@pytest.mark.parametrize("scenario", BOTH)
def test_a_hidden_ship_changes_nothing(scenario):
    twins = match(scenario), match(scenario)
    seat, enemy = cast(twins[0])
    for game in twins:
        until_turn_of(game, seat)
    theirs = twins[0].state.units[enemy].seat
    give(twins[0], type="add_unit", seat=theirs, design="battleship", hidden=True)
    give(twins[0], type="place", unit=list(twins[0].state.units)[-1], x=15, y=15)
    assert_alike(*twins, seat)


@pytest.mark.parametrize("scenario", BOTH)
def test_a_ship_that_is_still_due_changes_nothing(scenario):
    twins = match(scenario), match(scenario)
    seat, enemy = cast(twins[0])
    for game, round_due in zip(twins, (3, 5), strict=True):
        until_turn_of(game, seat)
        ship = game.state.units[enemy].but(hidden=True, due=Due(round=round_due), activity="idle")
        game.state = game.state.with_unit(ship)
    assert_alike(*twins, seat)


@pytest.mark.parametrize("scenario", BOTH)
def test_a_closed_sheet_changes_nothing(scenario):
    twins = match(scenario, sheets="closed"), match(scenario, sheets="closed")
    seat, enemy = cast(twins[0])
    for game in twins:
        until_turn_of(game, seat)
    give(twins[0], type="correct_unit", unit=enemy, hull_left=1)
    assert_alike(*twins, seat)
    assert enemy in brief(twins[0].ruleset, twins[0].state, (), seat).guessed


@pytest.mark.parametrize("sheets", ["open", "closed"])
@pytest.mark.parametrize("scenario", BOTH)
def test_plain_captains_finish_a_game_with_nothing_refused(scenario, sheets):
    game = match(scenario, sheets=sheets, dice="real").play()
    assert game.state.result
    assert game.faults == []
    assert any(unit.hull_lost for unit in game.state.units.values())
