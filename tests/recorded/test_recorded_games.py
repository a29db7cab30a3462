"""Games recorded in each format open, replay and report with every rule made to raise."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient

from app.engine.actions.table import Rule, Table
from app.engine.core.position import REFEREE
from app.games.review.viewing import Review
from app.games.store import GameStore
from app.rulesets import RULESETS
from app.settings import Settings
from app.storage.database import FILE_NAME, Database
from app.storage.formats import FORMAT
from app.web.application import create_app
from tests.games.review.club import Club, Evening, words_of
from tests.recorded.record import outline, recorded


class RuleRan(Exception):
    pass


def no_rule(*_, **__):
    raise RuleRan


@pytest.fixture(autouse=True)
def _without_rules(monkeypatch):
    monkeypatch.setattr(Table, "__init__", no_rule)
    for key, ruleset in RULESETS.items():
        functions = {name for name, value in vars(ruleset).items() if callable(value)}
        broken = dict.fromkeys(functions - {"state", "view"}, no_rule)
        broken |= {
            name: {
                kind: Rule(rule.command, no_rule) for kind, rule in getattr(ruleset, name).items()
            }
            for name in ("rules", "automatic")
        }
        monkeypatch.setitem(RULESETS, key, replace(ruleset, **broken))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_recorded_game_needs_none_of_todays_rules(tmp_path, number, ruleset):
    (tmp_path / FILE_NAME).write_bytes(recorded(number, FILE_NAME))
    with closing(Database(tmp_path)) as database:
        app = create_app(store := GameStore(database), Settings(host="127.0.0.1"))
        club = Club(app, TestClient(app), store)
        (row,) = (row for row, _ in store.access.every_game() if row.ruleset == ruleset)
        imported = club.made_by(club.offer(recorded(number, f"{ruleset}.starboard.json")))
        for evening in (Evening(club, row.id), imported):
            seen = outline(Review(store, evening.game, REFEREE))
            assert seen == json.loads(recorded(number, "seen.json"))[ruleset]
            assert evening.api().json()["finished"]
            for version in range(0, evening.game.version, 15):
                assert "Hull: " in evening.page("/replay", "spectator", at=version, sheet="u1")
            assert evening.said(kind="Annotated") == ["Note: A recorded game. Referee: Kept."]
            report = words_of(evening.api("/report.html").text)
            assert all(
                part in report for part in ("Victory to", "The fight for", "Was it the dice")
            )
        with pytest.raises(RuleRan):
            imported.do("reopen")
