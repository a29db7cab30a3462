"""What was declared in Sword of Terra is what happens."""

import pytest
from pydantic import ValidationError

from app.engine.core.position import REFEREE
from app.engine.core.refusals import AgainstTheRules
from app.engine.panels.base import Situation
from app.games import scenarios
from app.rulesets.sword_of_terra.movement.moving import Move
from tests.support.stories import Telling

THISTLE, HALBERD = "u7", "u2"


@pytest.fixture
def game():
    ruleset, scenario = scenarios.find_scenario("terra-skirmish")
    game = Telling(ruleset, scenario.position.but(dice="real"))
    return game.do("order_of_play", order=["league"])


def panel(game, **choices):
    nobody, choices = frozenset(), {"unit": THISTLE, "target": HALBERD, **choices}
    view = game.ruleset.view(game.state, nobody, REFEREE)
    now = Situation(game.state, view, nobody, REFEREE, choices, nobody, ())
    return game.ruleset.panels.play(now).panel


def tap(game, action, *answers, **choices):
    command = panel(game, **choices).command(action).as_json()
    return game.do(command.pop("type"), *answers, **command)


def to_attack(game):
    game.do("done")
    return game if game.state.turn == "league" else game.do("done", side="union")


def test_a_range_stays_as_it_was_said_after_fire_only(game):
    said, coilgun = {"range": "12", "arc": "fore"}, next(iter(game[THISTLE].weapons))
    tap(to_attack(game), f"only:{coilgun}", [1, 1], **said)
    measures = panel(game, **said).measures
    assert measures.bands[measures.band] == "5–12″"
    with pytest.raises(AgainstTheRules, match="No weapon of Thistle"):
        tap(game, "fire", **said)
    assert panel(game).measures.missing == "range"


def test_an_arc_does_not_follow_the_guns_that_are_left(game):
    thistle = to_attack(game)[THISTLE]
    (first, one), (second, other) = thistle.weapons.items()
    guns = {first: one.but(arcs=("fore",)), second: other.but(arcs=("aft",))}
    game.state = game.state.with_unit(thistle.but(weapons=guns))
    tap(game, f"only:{first}", [1, 1], range="5", arc="fore")
    assert panel(game, range="5").measures.missing == "arc"


def test_a_launch_goes_by_the_arc_that_was_picked(game):
    (launcher,) = panel(to_attack(game), unit="u5", tab="launch", arc="aft").launchers
    assert launcher.command.arc == "aft"


def test_a_turn_can_have_a_fraction(game):
    game.do("move", unit=THISTLE, legs="P22.5, 2", overrule=True)
    assert "moves: 22.5° port, 2″. 3 of 9 Thrust." in game.log


@pytest.mark.parametrize("legs", ["S22.5 2", "s 22.5, 2", "right 22.5° 2", "S22.50,2.0"])
def test_however_it_is_written(legs):
    assert [(leg.turn, leg.ahead) for leg in Move(unit="u", legs=legs).legs] == [(22.5, 0), (0, 2)]


@pytest.mark.parametrize("legs", ["1.5.5", "P22.5.5", "P22., 2"])
def test_a_stray_point_is_not_read_as_another_leg(legs):
    with pytest.raises(ValidationError, match="cannot be read"):
        Move(unit="u", legs=legs)
