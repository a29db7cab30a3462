"""A wider sweep of random games than the tests play: python3 run.py sweep [GAMES] [FIRST_SEED]

Each game has random options, is played to its end by its offers, and is then undone and redone.
"""

import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from app.games.scenarios import SCENARIOS, options_of
from app.games.store import GameStore
from app.storage.database import Database
from tests.support.random_play import Sitting, play_undo_and_redo

LARGE = 20
"""A scenario with more units than this is played in one game of ten."""


def sweep(store, games, first_seed):
    for scenario_id, (ruleset, scenario) in SCENARIOS.items():
        results, commands = Counter(), 0
        large = len(scenario.position.units) > LARGE
        for seed in range(first_seed, first_seed + games, 10 if large else 1):
            random = Random(seed)
            options = {
                name: random.choice(each.values) for name, each in options_of(ruleset).items()
            }
            sitting = Sitting(store, scenario_id, seed=seed, **options)
            try:
                commands += play_undo_and_redo(sitting, seed).total()
            except Exception:
                print(f"{scenario_id} failed with seed {seed} and {options}", file=sys.stderr)
                raise
            winners = sitting.view.result.winners
            results[winners[0] if len(winners) == 1 else "draw"] += 1
        print(
            f"{scenario_id}: {results.total()} games, {commands} commands, {dict(results)}",
            flush=True,
        )


if __name__ == "__main__":
    given = [int(argument) for argument in sys.argv[1:3]]
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        sweep(GameStore(database), *given, *[100, 0][len(given) :])
