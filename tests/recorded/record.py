"""Records today's format: python -m tests.recorded.record

Once a format is released its folder is kept for good, and this writes the next one's beside it.
Ship files have their own version, whose fields are recorded only if their file is not there.
"""

import gzip
import json
import tempfile
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random

from app.engine.core.position import REFEREE
from app.engine.core.words import plain
from app.engine.shipyard.json_format import VERSION
from app.fleets.exports import mixed_json
from app.fleets.library import built_in
from app.fleets.sheets import fleet_from
from app.games.archives.writing import write_archive
from app.games.campaigns import commands, keeping, next_battle
from app.games.campaigns.files import write_file
from app.games.campaigns.next_battle import Wish
from app.games.campaigns.roles import AS_REFEREE
from app.games.campaigns.views import see
from app.games.review.annotating import annotate
from app.games.review.viewing import Review
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.storage import unlisted
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, Database
from app.storage.formats import FORMAT
from tests.recorded.fields import of_games, of_ship_files
from tests.support.random_play import Sitting, pick

HERE = Path(__file__).parent
BROWSER = "recorded"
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


def keep(folder, name, data):
    (folder / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))


def record(folder):
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch))) as database:
        store, seen = GameStore(database), {}
        for ruleset, game in GAMES.items():
            review = play(store, *game)
            seen[ruleset] = outline(review)
            keep(folder, f"{ruleset}.starboard.json", write_archive(database, review.game))
        back_up(database.path, copy := Path(scratch) / "copy")
        keep(folder, FILE_NAME, copy.read_bytes())
        keep(folder, "seen.json", json.dumps(seen).encode())


def club_outline(store, campaign_id):
    """What a campaign came to, in terms that no later format need change."""
    view = see(keeping.opened(store, campaign_id), AS_REFEREE)
    return {
        "standings": [[row.name, row.wins, row.draws, row.points] for row in view.standings],
        "battles": [[battle.status, battle.id is not None] for battle in view.battles],
        "ships": [[s.name, s.hull_left, s.tally] for fleet in view.fleets for s in fleet.ships],
        "refits": [
            fleet.refit and [fleet.refit.budget, fleet.refit.spent] for fleet in view.fleets
        ],
    }


def shipyard_outline(store, browser):
    items = (each.document for each in store.library.everything(browser))
    return sorted([each.kind, each.name, [ship.name for ship in each.ships]] for each in items)


def play_campaign(store, scenario):
    """Its first game is deleted, its second is over, and one of three sides has an open refit."""
    first = play(store, scenario, {}, 1).game
    campaign_id = keeping.begin(store, first, BROWSER)
    one, other = first.state.sides

    def order(**command):
        with keeping.changing(store, campaign_id) as campaign:
            sender, key = (AS_REFEREE, BROWSER), repr(command)
            commands.carry_out(store, campaign, campaign, sender, key, commands.read(command))

    order(type="add_side", name="Latecomers", fleet=f"{scenario}/1")
    order(type="spend", side=one)
    with keeping.changing(store, campaign_id) as campaign:
        second = next_battle.start(store, campaign, campaign, Wish(1, options={"seed": 1}))
    Sitting.of(store, second).do("correct_unit", unit="u1", hull_left=2).do("end_game", winners=[])
    flagship = keeping.opened(store, campaign_id).battles[1].entries[0].ships["u1"].key
    order(type="mend", side=one, ship=flagship, loss="hull", count=1)
    order(type="overrule", side=other, granted=100)
    order(type="buy", side=other, design="corvette", name="Newcomer")
    store.access.move(first.id, "bin")
    unlisted.erase(store.database, first.id)
    return keeping.opened(store, campaign_id)


def record_club(folder):
    """A second database, with a campaign of each game and a shipyard, and their exports."""
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch))) as database:
        store, seen = GameStore(database), {}
        for ruleset, (scenario, *_) in GAMES.items():
            campaign = play_campaign(store, scenario)
            seen[ruleset] = club_outline(store, campaign.id)
            write_file(store, campaign, file := BytesIO())
            keep(folder, f"{ruleset}.starboard-campaign", file.getvalue())
            _, shipyard, document, _ = built_in()[scenario]
            state = store.open(campaign.battles[-1].game).state
            fleet = fleet_from(shipyard, state, ["u1", "u2"], "Survivors")
            store.library.add(BROWSER, [(shipyard, document), (shipyard, fleet)])
        seen["shipyard"] = shipyard_outline(store, BROWSER)
        items = store.library.everything(BROWSER)
        keep(folder, "shipyard.json", mixed_json((each.shipyard, each.document) for each in items))
        back_up(database.path, copy := Path(scratch) / "copy")
        keep(folder, "club.sqlite3", copy.read_bytes())
        keep(folder, "club.json", json.dumps(seen).encode())


def record_fields(name, fields_of):
    fields = {key: fields_of(ruleset) for key, ruleset in RULESETS.items()}
    (HERE / "fields" / f"{name}.json").write_text(json.dumps(fields, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    record(HERE / f"format-{FORMAT}")
    record_club(HERE / f"format-{FORMAT}")
    record_fields(f"games-{FORMAT}", of_games)
    record_fields(f"ship-files-{VERSION}", of_ship_files)
