import pytest

from app.rulesets import RULESETS
from tests.rulesets.scenarios.convoy import Game, staged, written


@pytest.fixture(params=RULESETS)
def ruleset(request):
    return RULESETS[request.param]


@pytest.fixture
def begin(ruleset):
    def begin(blue=(), red=(), *, table="tape", play="guided", **more):
        position = staged(ruleset, written(blue, red, settings={"table": table}, **more))
        return Game(ruleset, position.but(play=play))

    return begin
