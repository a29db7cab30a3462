"""Every scenario on the map, by its offers alone."""

import pytest

from app.engine.core.refusals import Forbidden
from app.games.access import seat_viewer
from app.games.scenarios import SCENARIOS
from tests.support.random_play import Sitting, play_out
from tests.support.thorough import further

BOARDERS_ABOARD = [name for name in SCENARIOS if name not in ("ft-skirmish", "ft-first-contact")]
SEEDS = {"ft-convoy": 3}
"""Where the first does not do. Random play boards the convoy in about two games of three."""


def kinds_in(sitting):
    kinds, after, more = set(), -1, True
    while more:
        lines, more = sitting.store.logs.page(sitting.game, sitting.link.viewer, after)
        kinds, after = kinds | {line.fact.kind for line in lines}, lines[-1].version
    return kinds


@pytest.mark.parametrize("scenario", [further(s) if "fleet" in s else s for s in SCENARIOS])
def test_the_offered_moves_bring_about_fire_salvos_and_boarding(store, scenario):
    seed = SEEDS.get(scenario, 1)
    sitting = Sitting(store, scenario, seed=seed, table="plotted")
    asked = set()
    play_out(
        sitting,
        seed,
        lambda: asked.update(
            q.asked.rule for a in sitting.game.actions for q in a.questions if q.kind == "measure"
        ),
    )
    assert asked <= {"ft.salvo"}  # Only to pick between ships that are equally near.
    wanted = {"fire", "launch"} | ({"board"} if scenario in BOARDERS_ABOARD else set())
    assert wanted | ({"strike"} if "fleet" in scenario else set()) <= kinds_in(sitting)


def test_a_player_deploys_their_own_ships_but_cannot_nudge_or_overrule_the_map(store):
    game_id = store.set_up("terra-boarding", "browser", "tap")
    links = store.access.room(game_id)
    referee, patrol, keys = links.links[0], links.link_for(seat_viewer("patrol")), iter(range(99))

    def give(link, kind, **fields):
        return store.command(link, str(next(keys)), {"type": kind, **fields}).state

    give(referee, "settings", settings={"table": "plotted"})
    assert give(patrol, "place", unit="u1", x=18, y=21).units["u1"].place.y == 21
    assert give(referee, "size_table", depth=20).units["u1"].place.y == 20
    with pytest.raises(Forbidden):
        give(patrol, "place", unit="u5", x=1, y=1)
    give(referee, "start")
    give(referee, "order_of_play", order=["corsairs"])
    give(referee, "done")
    with pytest.raises(Forbidden):
        give(patrol, "place", unit="u1", x=1, y=1)
    with pytest.raises(Forbidden, match="The map does the measuring"):
        give(patrol, "fire", unit="u1", target="u5", facing="aft")
