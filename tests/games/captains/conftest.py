from dataclasses import replace

import pytest

from app.rulesets import RULESETS
from tests.games.captains.playing import Played


class SameProcess:
    """Stands in for the captains' process, so that a test can choose the captain."""

    def ask(self, function, question, seconds=None):
        return function(question)

    def stop(self):
        pass


@pytest.fixture
def use_captain(monkeypatch):
    """With no argument, the plain one, which is quick and does not change."""

    def use(captain=None):
        for key, ruleset in RULESETS.items():
            captains = replace(ruleset.captains, best=captain or ruleset.captains.plain)
            monkeypatch.setitem(RULESETS, key, replace(ruleset, captains=captains))

    use()
    return use


@pytest.fixture
def runner(app, use_captain):
    runner = app.state.captains
    runner.pace, runner.worker = 0, SameProcess()
    app.state.suggestions._worker = app.state.fairness._worker = runner.worker
    yield runner
    runner.stop()


@pytest.fixture
def new(app, runner):
    return lambda scenario, **options: Played(app, scenario, **options)
