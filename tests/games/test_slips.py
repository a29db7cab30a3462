"""Random play, with a referee who keeps correcting things."""

from collections import Counter
from random import Random

import pytest

from app.engine.core.position import SPECTATOR, Viewer
from app.games.views import see_with_offers
from tests.support.random_play import Sitting, pick, play_out
from tests.support.slips import meddle, slip, tried
from tests.support.thorough import seeds

GAMES = [
    ("terra-skirmish", {"dice": "real", "table": "plotted"}),
    ("terra-boarding", {"turns": "unit"}),
    ("ft-skirmish", {"table": "plotted"}),
    ("ft-boarding", {"dice": "real"}),
]


def standing(sitting):
    """The scores are part of the position."""
    return sitting.position, sitting.view.offers, sitting.view.result


@pytest.mark.parametrize("seed", seeds(1, 12))
@pytest.mark.parametrize(("scenario", "options"), GAMES)
def test_a_correction_and_its_opposite_change_nothing(store, scenario, options, seed):
    sitting, random, made = Sitting(store, scenario, seed=seed, **options), Random(seed), 0
    for _ in range(70):
        before, (wrong, right) = standing(sitting), slip(sitting.game, random)
        if tried(sitting, wrong):
            made += 1
            assert standing(sitting.send(right)) == before, wrong
        if sitting.view.finished:
            break
        sitting.send(pick(sitting.view, random)[1])
    assert made > 15


@pytest.mark.parametrize("seed", seeds(1, 12))
@pytest.mark.parametrize("scenarios", [GAMES[:2], GAMES[2:]], ids=["terra", "ft"])
def test_games_end_and_undo_whole_with_corrections_voids_hiding_and_switches_of_table(
    store, scenarios, seed
):
    random, done = Random(seed), Counter()
    for scenario, options in scenarios:
        sitting = Sitting(store, scenario, seed=seed, **options)
        first, version = sitting.position, sitting.game.version

        def interfere(sitting=sitting):
            if random.random() < 0.4:
                done[meddle(sitting, random)] += 1
                seats = (Viewer(role="seat", seat=seat) for seat in sitting.game.state.seats)
                for viewer in (SPECTATOR, *seats):
                    seen = see_with_offers(sitting.game, viewer).state
                    assert all(u.side == viewer.seat for u in seen.units if u.hidden)

        play_out(sitting, seed, interfere)
        for _ in range(sitting.game.version - version):
            sitting.do("undo")
        assert sitting.position == first
    assert {"correction", "void", "hide", "table"} <= done.keys()
