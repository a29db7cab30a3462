"""Whole games, and twins that differ only in a secret."""

from collections import Counter
from random import Random

import pytest

from app.engine.autoplay.playing import Match
from app.engine.captain.decisions import TEMPERS
from app.engine.space.terrain import KINDS, Drift, Terrain
from app.games.captains.simulating import on_the_map
from app.rulesets.sword_of_terra import SWORD_OF_TERRA
from tests.rulesets.sword_of_terra.captain.positions import (
    NORTH,
    SOUTH,
    decision,
    table,
    to_attack,
    to_move,
)
from tests.rulesets.sword_of_terra.story import gun, rack, ship
from tests.support.thorough import seeds


def start(scenario):
    return on_the_map(SWORD_OF_TERRA, SWORD_OF_TERRA.scenarios[scenario])


def played(position, seed=0, captains=None, **more):
    kinds = Counter()

    def watch(seat, decided, facts):
        kinds.update(fact.kind for fact in facts)
        assert decided.reason or decided.command.type == "answer"

    game = Match(SWORD_OF_TERRA, position, captains or {}, seed, watch=watch, **more).play()
    assert game.faults == []
    assert game.state.result
    return game, kinds


@pytest.mark.parametrize("scenario", SWORD_OF_TERRA.scenarios)
def test_captains_finish_every_scenario_with_nothing_refused(scenario):
    assert played(start(scenario))[1]["damage"]


def test_corsairs_board_and_carry_off_the_envoy():
    kinds = sum((played(start("terra-boarding"), seed)[1] for seed in range(4)), Counter())
    assert kinds["objective"] >= 2


def test_a_convoy_that_nobody_stops_gets_away():
    position = start("terra-convoy")
    unarmed = {k: u.but(weapons={}, marines=0) for k, u in position.units.items()}
    assert played(position.but(units=unarmed))[0].winner == "convoy"


def test_it_beats_the_plain_captain_from_either_side():
    position, plain = start("terra-skirmish"), SWORD_OF_TERRA.captains.plain
    games = [(side, seed) for side in position.sides for seed in range(3)]
    assert sum(played(position, n, {side: plain})[0].winner != side for side, n in games) >= 4


@pytest.mark.parametrize("seed", seeds(6, 40))
def test_no_setting_terrain_or_secret_gets_a_command_refused(seed):
    random = Random(seed)
    position = start(random.choice(["terra-skirmish", "terra-boarding", "terra-convoy"]))
    settings = position.settings.but(
        turns=random.choice(["fleet", "unit"]),
        boarding=random.choice(["ratio", "missions"]),
        batteries=random.random() < 0.7,
    )
    position = position.but(settings=settings, sheets=random.choice(["open", "open", "closed"]))
    for kind in random.sample([*KINDS], 4):
        x, y, drift = random.uniform(3, 33), random.uniform(8, 28), Drift(x=random.choice([0, 1.5]))
        piece = Terrain(id=kind, kind=kind, name=kind, x=x, y=y, radius=3, drift=drift)
        position = position.with_terrain(piece)
    position = position.with_unit(random.choice([*position.units.values()]).but(hidden=True))
    played(position, seed, tempers={side: random.choice(TEMPERS) for side in position.sides})


@pytest.mark.parametrize("step", [to_move, to_attack])
@pytest.mark.parametrize("secret", ["hidden", "closed"])
def test_twins_that_differ_in_a_secret_get_the_same_choice(secret, step):
    def twin(owl, kept):
        red = {"Kite": (ship(), (27, 19, SOUTH)), "Owl": (owl, (33, 19, SOUTH))}
        game = table({"Heron": (ship(), (30, 10, NORTH))}, red)
        if kept and secret == "hidden":
            game.state = game.state.with_unit(game["Owl"].but(hidden=True))
        elif kept:
            game.state = game.state.but(sheets="closed")
        return decision(step(game))

    frail = ship(rack(), hull_points=1, threshold=1, armor_fore=2)
    stout = ship(gun(count=6, power=5), armor_fore=12)
    assert twin(frail, kept=True) == twin(stout, kept=True)
    assert twin(frail, kept=False) != twin(stout, kept=False)
