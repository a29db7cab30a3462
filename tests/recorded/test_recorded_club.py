"""A recorded campaign and shipyard open whole, from their database and from their files."""

import json
from contextlib import closing
from io import BytesIO

import pytest

from app.fleets.files import read_by_game
from app.games.campaigns import keeping, next_battle
from app.games.campaigns.files import import_file
from app.games.store import GameStore
from app.storage import campaigns
from app.storage.database import FILE_NAME, Database
from app.storage.formats import FORMAT
from tests.recorded.record import BROWSER, GAMES, club_outline, recorded, shipyard_outline


@pytest.mark.parametrize("number", range(2, FORMAT + 1))
def test_recorded_campaigns_play_on_and_a_recorded_shipyard_opens(tmp_path, number):
    (tmp_path / FILE_NAME).write_bytes(recorded(number, "club.sqlite3"))
    seen = json.loads(recorded(number, "club.json"))
    with closing(Database(tmp_path)) as database:
        store = GameStore(database)
        for ruleset in GAMES:
            file = BytesIO(recorded(number, f"{ruleset}.starboard-campaign"))
            import_file(store, file, BROWSER)
        with database.reading() as db:
            held = campaigns.of_browser(db, BROWSER)
        assert len(held) == 2 * len(GAMES)
        for row in held:
            outline = club_outline(store, row.id)
            with keeping.changing(store, row.id) as campaign:
                assert outline == seen[campaign.ruleset]
                third = next_battle.start(store, campaign, campaign, next_battle.Wish(2))
            units = store.open(third).state.units
            assert "Newcomer" in [unit.name for unit in units.values()]
            assert units["u1"].hull_left == 3
        for parsed in read_by_game(recorded(number, "shipyard.json")):
            store.library.add("another", parsed.with_shipyard)
        for browser in (BROWSER, "another"):
            assert shipyard_outline(store, browser) == seen["shipyard"]
