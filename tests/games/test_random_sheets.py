"""Random play with just the sheets, and across switches to guided play and back."""

from collections import Counter
from random import Random

import pytest

from app.engine.core.position import Viewer
from app.engine.core.refusals import Refusal
from app.engine.history.command_run import is_held
from app.games.views import see_with_offers
from tests.support.random_play import Sitting, negative_counts, pick
from tests.support.thorough import further

SMALL = ("terra-skirmish", "terra-boarding", "ft-skirmish", "ft-boarding")


def unoffered(game, seat, random):
    """A mark, a slip or a tool. The rules may refuse it."""
    units = list(game.state.units.values())
    own = random.choice([each for each in units if each.seat == seat] or units)
    other, salvo = random.choice(units), random.choice([*game.state.salvos, "m1"])
    ft = game.ruleset.id == "full-thrust"
    aim = {"unit": own.id, "target": other.id}
    weapon = random.choice([*(own.systems if ft else own.weapons), "none"])
    return random.choice(
        [
            {"type": "correct_unit", "unit": own.id, "hull_left": own.hull_left // 2 + 1},
            {"type": "take_back"},
            {"type": "skip_checks", "unit": own.id},
            {"type": "damage", **aim, "amount": random.randrange(4)},
            {"type": "launch", "unit": own.id, "weapon": weapon} | ({} if ft else aim),
            {"type": "send_boarders" if ft else "board", **aim, "marines": 1},
            {"type": "salvo_strike", "salvos": [salvo], "target": other.id},
            {"type": "order", "unit": own.id, "order": "+1"},
        ]
    )


@pytest.mark.parametrize(
    ("scenario", "seed"),
    [
        (scenario, seed) if seed == place else further(scenario, seed)
        for place, scenario in enumerate(SMALL)
        for seed in range(12)
    ]
    + [further("ft-first-contact", seed) for seed in range(4)],
)
def test_players_alone_finish_a_game_that_can_then_be_undone(store, scenario, seed):
    options = {"dice": ("app", "real")[seed % 2], "sheets": ("open", "closed")[seed % 3 == 2]}
    options |= {"table": "plotted"} if seed % 5 == 4 else {}
    sitting = Sitting(store, scenario, play="sheets", seed=seed, **options)
    random, first, ways = Random(seed), sitting.position, Counter()
    room = store.access.room(sitting.id)
    for key in range(5000):
        game = sitting.game
        if game.state.result:
            break
        ways[game.state.play] += 1
        assert not is_held(game.ruleset, game.state, game.actions)
        if not game.state.next_play and game.state.round % 3 == (2 if game.state.on_sheets else 0):
            sitting.do("play", play="guided" if game.state.on_sheets else "sheets")
        viewer = Viewer(role="seat", seat=random.choice(list(game.state.seats)))
        view = see_with_offers(sitting.game, viewer)
        view = view.but(questions=tuple(q for q in view.questions if q.seat == viewer.seat))
        if game.state.on_sheets and random.random() < 0.4:
            try:
                command = unoffered(game, viewer.seat, random)
                store.command(room.link_for(viewer), f"seat{key}", command)
            except Refusal:
                continue
        elif view.offers:
            store.command(room.link_for(viewer), f"seat{key}", pick(view, random)[1])
    assert sitting.view.finished
    assert not negative_counts(sitting.view.state.model_dump())
    assert ways["guided"] or sitting.game.state.round < 3
    while sitting.view.undo:
        sitting.do("undo")
    assert sitting.position == first
