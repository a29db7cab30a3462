"""A small scenario for either game, with any ways to win, and a game of it."""

import pytest

from app.engine.battle.setup_warnings import warnings_of
from app.engine.core.position import SPECTATOR, Viewer
from app.engine.shipyard.json_format import read_document
from app.engine.shipyard.staging import stage
from tests.support.stories import Telling

CONVOY = {"goal": "escape", "ships": ["Oat", "Rye", "Yam"], "count": 2, "edge": "east"}
SINK_TWO = {"goal": "defeat", "ships": ["Oat", "Rye", "Yam"], "count": 2}
RELAY = {"goal": "zone", "zone": "relay", "round": 2}
LAST, OTHERWISE = {"goal": "last_side"}, {"goal": "otherwise"}
BLUE, RED = (Viewer(role="seat", seat=name) for name in ("blue", "red"))


def written(blue=(), red=(), ships=None, **more):
    """Three ships in the west against two in the east, all alike and at rest, for four rounds."""

    def side(name, wins, x, *names):
        fleet = [
            {"name": n, "id": n, "design": "frigate", "place": {"x": x, "y": 10 + 10 * row}}
            | (ships or {}).get(n, {})
            for row, n in enumerate(names)
        ]
        return {"name": name, "wins": list(wins), "seats": [{"name": name, "ships": fleet}]}

    relay = {"id": "relay", "kind": "marker", "name": "Relay", "x": 36, "y": 24, "radius": 5}
    sides = [side("blue", blue, 10, "Oat", "Rye", "Yam"), side("red", red, 60, "Kite", "Owl")]
    heading = {"format": "starboard-scenario", "version": 2, "name": "Test", "last_round": 4}
    return heading | {"terrain": [relay], "sides": sides} | more


class Game(Telling):
    """Ships go by their names."""

    def __init__(self, ruleset, position):
        self.ids = {unit.name: unit.id for unit in position.units.values()}
        self.ft = ruleset.id == "full-thrust"
        super().__init__(ruleset, position)

    def __getitem__(self, name):
        return self.state.units[self.ids[name]]

    def do(self, kind, /, *answers, **fields):
        named = {key: self.ids.get(fields[key], "") for key in ("unit", "after") if key in fields}
        return super().do(kind, *answers, **fields | named)

    def _app_die(self, sides):
        return self.app_dice.pop(0) if self.app_dice else 1

    def step(self):
        if self.state.on_sheets:
            return self.do("end_turn")
        if self.state.step == "initiative":
            return self.do("order_of_play", order=list(self.state.sides))
        return self.do("done")

    def to_move(self):
        while self.state.step != "move":
            self.step()
        return self

    def end(self, rounds=1):
        until = self.state.round + rounds
        while self.state.round < until and not (self.state.result or self.actions):
            self.step()
        return self

    def sink(self, *names):
        for name in names:
            self.do("correct_unit", unit=name, hull_left=0)
        return self

    def gone(self, *names, by="east"):
        for name in names:
            self.do("correct_unit", unit=name, fate="left", left_by=by)
        return self

    def seen(self, viewer=SPECTATOR):
        return self.ruleset.view(self.state, frozenset(), viewer)

    def progress(self, side, viewer=SPECTATOR):
        ways = next(each for each in self.seen(viewer).sides if each.id == side).conditions
        return [way.progress for way in ways if way.progress]

    @property
    def winners(self):
        return self.state.result and self.state.result.winners

    @property
    def warnings(self):
        return [warning.text for warning in warnings_of(self.state)]


def staged(ruleset, file):
    return stage(ruleset.shipyard, read_document(ruleset.shipyard, file), "test").position


PLAYS = pytest.mark.parametrize("play", ["guided", "sheets"])
