from random import Random

import pytest

from app.engine.core.position import REFEREE, Viewer
from app.engine.core.refusals import Refusal
from app.engine.history.advancing import advance
from app.games.scenarios import SCENARIOS, options_of
from app.games.views import see, see_with_offers
from app.rulesets.sword_of_terra.combat import attacks
from tests.support.random_play import Sitting, longest, nth_values, play_out, play_undo_and_redo
from tests.support.thorough import further, seeds

OPTIONS = options_of(SCENARIOS["terra-skirmish"][0])
LONGEST = longest(OPTIONS)


def test_the_games_below_cover_each_value_of_each_setting():
    played = {pair for n in range(LONGEST) for pair in nth_values(OPTIONS, n).items()}
    assert played >= {(name, value) for name, each in OPTIONS.items() for value in each.values}


@pytest.mark.parametrize(
    ("scenario", "n"),
    [
        (scenario, n) if n % 4 == half else further(scenario, n)
        for half, scenario in enumerate(["terra-skirmish", "terra-boarding"])
        for n in range(LONGEST)
    ],
)
def test_a_small_scenario_finishes_and_can_be_undone_and_redone(store, scenario, n):
    kinds = play_undo_and_redo(Sitting(store, scenario, seed=n, **nth_values(OPTIONS, n)), seed=n)
    assert kinds["fire"] > 0


@pytest.mark.parametrize("n", seeds(2, LONGEST))
def test_each_mission_number_is_played_with_missions(store, n):
    options = nth_values(OPTIONS, n) | {"boarding": "missions", "play": "guided"}
    assert play_out(Sitting(store, "terra-boarding", seed=n, **options), seed=n)["board"] > 0


@pytest.mark.thorough
def test_the_fleet_action_finishes_and_can_be_undone_and_redone(store):
    kinds = play_undo_and_redo(Sitting(store, "terra-fleet-action", seed=1), seed=1)
    assert set(kinds) == {"initiative", "move", "fire", "launch", "board", "answer", "done"}


@pytest.mark.parametrize("end", [0, -1])
@pytest.mark.parametrize(
    "scenario", ["terra-skirmish", "terra-boarding", "ft-skirmish", "ft-boarding"]
)
def test_always_taking_the_first_or_the_last_offer_ends_the_game(store, scenario, end):
    sitting = Sitting(store, scenario, seed=1, dice="real")
    for _ in range(2000):
        if offers := sitting.view.offers:
            sitting.send(offers[end].command)
    assert sitting.view.finished
    assert sitting.view.round <= sitting.last_round


def times_allowed(state, offer):
    """Once, except that each craft of a Sword of Terra wing can launch a salvo of its own."""
    unit = state.units.get(offer.unit)
    if offer.kind == "launch" and getattr(unit, "is_wing", False):
        return attacks.ready(unit, offer.command["weapon"])
    return 1


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        further("terra-skirmish", {"dice": "real"}),
        further("terra-skirmish", {"turns": "unit", "dice": "real"}),
        ("terra-boarding", {"boarding": "missions"}),
        further("ft-skirmish", {"dice": "real", "aft_fire": "forbidden"}),
        further("ft-boarding", {"movement": "mixed", "free_fire": True}),
    ],
)
def test_every_offer_would_be_accepted_once_and_only_once(store, scenario, options):
    sitting = Sitting(store, scenario, seed=5, **options)

    def give(moment, offer):
        game = sitting.game
        return advance(
            game.ruleset, moment, None, game.seed, game.ruleset.read(offer.command), "referee"
        )

    def try_them_all():
        offers = sitting.view.offers
        for offer in offers:
            after = sitting.game.current
            for _ in range(times_allowed(sitting.game.state, offer)):
                after = give(after, offer).moment
            with pytest.raises(Refusal):
                give(after, offer)
        for seat in sitting.game.state.seats:
            own = see_with_offers(sitting.game, Viewer(role="seat", seat=seat)).offers
            assert all(offer in offers for offer in own)

    assert play_out(sitting, 5, try_them_all)["fire"] > 0


@pytest.mark.thorough
def test_every_version_reads_back_as_it_was_shown(store):
    sitting = Sitting(store, seed=4, dice="real")
    shown, random = {}, Random(2)

    def remember_and_sometimes_undo():
        shown[sitting.game.version] = see(sitting.game, REFEREE)
        if random.random() < 0.2:
            shown[sitting.game.version] = see(sitting.do("undo").game, REFEREE)

    play_out(sitting, 2, remember_and_sometimes_undo)
    assert sitting.game.current.row.depth > 100  # So snapshots, and branches off them, are read.
    for version, view in shown.items():
        assert see(store.at(sitting.game, version), REFEREE) == view


@pytest.mark.parametrize("seed", seeds(1, 6))
@pytest.mark.parametrize("table", ["tape", "plotted"])
@pytest.mark.parametrize("scenario", ["terra-convoy", "ft-convoy"])
def test_a_convoy_finishes_with_a_result_that_is_not_on_points(store, scenario, table, seed):
    sitting = Sitting(store, scenario, seed=seed, table=table)
    play_out(sitting, seed)
    assert "On points" not in sitting.game.state.result.reason
