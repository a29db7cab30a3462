"""Records today's format: python -m tests.recorded.record

Once a format is released its folder is kept for good, and this writes the next one's beside it.
Ship files have their own version, whose fields are recorded only if their file is not there.
"""

import gzip
import json
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from app.engine.core.position import REFEREE
from app.engine.core.words import plain
from app.engine.shipyard.json_format import VERSION
from app.games.archives.writing import write_archive
from app.games.review.annotating import annotate
from app.games.review.viewing import Review
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, Database
from app.storage.formats import FORMAT
from tests.recorded.fields import of_games, of_ship_files
from tests.support.random_play import Sitting, pick

HERE = Path(__file__).parent
GAMES = {
    "sword-of-terra": ("terra-boarding", {"dice": "real", "boarding": "ratio"}, 2),
    "full-thrust": ("ft-boarding", {"table": "plotted"}, 1),
}
"""Each one's scenario, its options, and how many rounds are played."""


def recorded(number, name):
    return gzip.decompress((HERE / f"format-{number}" / f"{name}.gz").read_bytes())


def outline(review):
    """What was seen, in terms that no later format need change."""
    views = map(review.view_at, range(review.game.version + 1))
    return {
        "moments": [
            [view.round, view.phase, {unit.id: unit.hull_left for unit in view.state.units}]
            for view in views
        ],
        "log": [[line.undone, plain(line.fact.text)] for line in review.lines()],
    }


def play(store, scenario, options, rounds):
    sitting, random = Sitting(store, scenario, seed=1, **options), Random(1)
    sitting.do("note", text="Taken back.").do("undo").do("note", text="A recorded game.")
    while (view := sitting.view).round <= rounds and not view.finished:
        sitting.send(pick(view, random)[1])
    if not view.finished:
        sitting.do("concede", side="patrol")
    review = Review(store, sitting.game, REFEREE)
    annotate(review, next(line for line in review.lines() if line.stands).address, "Kept.", "")
    return review


def record(folder):
    def keep(name, data):
        (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))

    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch))) as database:
        store, seen = GameStore(database), {}
        for ruleset, game in GAMES.items():
            review = play(store, *game)
            seen[ruleset] = outline(review)
            keep(f"{ruleset}.starboard.json", write_archive(database, review.game))
        back_up(database.path, copy := Path(scratch) / "copy")
        keep(FILE_NAME, copy.read_bytes())
        keep("seen.json", json.dumps(seen).encode())


def record_fields(name, fields_of):
    fields = {key: fields_of(ruleset) for key, ruleset in RULESETS.items()}
    (HERE / "fields" / f"{name}.json").write_text(json.dumps(fields, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    record(HERE / f"format-{FORMAT}")
    record_fields(f"games-{FORMAT}", of_games)
    record_fields(f"ship-files-{VERSION}", of_ship_files)
