"""Games that are made and rehearsed in this process, and then played on a real server."""

import itertools
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from app.engine.actions.answers import ready_answers
from app.engine.core.position import REFEREE
from app.games.store import GameStore
from app.games.views import see
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, Database
from tests.support.random_play import Sitting
from tests.support.server import Server


class Setting(NamedTuple):
    heading: str
    scenario: str
    table: str


SETTINGS = {
    "terra": Setting("Sword of Terra", "terra-fleet-action", "plotted"),
    "ft": Setting("Full Thrust", "ft-fleet-action", "plotted"),
    "terra-tape": Setting("Sword of Terra, by tape", "terra-fleet-action", "tape"),
    "ft-tape": Setting("Full Thrust, by tape", "ft-fleet-action", "tape"),
}


class Hall(ExitStack):
    def __init__(self):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.database = self.enter_context(closing(Database(self.folder)))
        self.store = GameStore(self.database)

    def game(self, setting, seed=1):
        return Sitting(self.store, setting.scenario, table=setting.table, seed=seed)

    @contextmanager
    def copy(self):
        with tempfile.TemporaryDirectory() as folder:
            back_up(self.database.path, Path(folder) / FILE_NAME)
            with closing(Database(Path(folder))) as database:
                yield GameStore(database)

    def rehearse(self, sittings, player, taps=None):
        """The commands that will play each game on, found on a copy, which rolls the same dice."""
        with self.copy() as store:
            stand_ins = (Sitting.of(store, sitting.id) for sitting in sittings)
            return [list(itertools.islice(player(each), taps)) for each in stand_ins]

    def serve(self):
        self.database.close()
        return self.enter_context(Server(self.folder))


def any_command(game, random):
    """An answer to an open question, or else an offer of the next two units, seldom to pass.

    Listing every unit's offers for each command would take longer than all the measuring.
    """
    for action in game.actions:
        for question in action.questions:
            answers = list(itertools.islice(ready_answers(action, question), 12))
            return random.choice(answers)[1].as_json()
    by_unit = itertools.groupby(game.ruleset.offers(game.state, frozenset()), lambda o: o.unit)
    offers = [offer for _, own in itertools.islice(by_unit, 2) for offer in own]
    weights = [0.05 if offer.kind == "done" else 1 for offer in offers]
    return random.choices(offers, weights)[0].command.as_json()


def at_random(sitting):
    random = Random(1)
    while not sitting.game.state.result:
        sitting.send(command := any_command(sitting.game, random))
        yield command


def grown(sitting, entries):
    """With no way to win, and its fleets mended each round, a game goes on and on."""
    random, mended, start = Random(1), 0, sitting.view.state
    for side in start.sides:
        while ways := sitting.game.state.sides[side.id].conditions:
            sitting.do("remove_condition", side=side.id, condition=ways[0].model_dump())
    whole = {unit.id: unit for unit in start.units if unit.kind != "group"}
    while sitting.game.current.row.entries < entries or sitting.game.actions:
        if sitting.game.state.round > mended and not sitting.game.actions:
            now = see(sitting.game, REFEREE).state
            mended = now.round
            for unit in (unit for unit in now.units if unit.id in whole):
                _mend(sitting, unit, whole[unit.id])
        sitting.send(any_command(sitting.game, random))
    return sitting


def _mend(sitting, unit, at_first):
    if unit.hull_left < at_first.hull_left:
        sitting.do("correct_unit", unit=unit.id, hull_left=at_first.hull_left)
    if unit.fate != "in_play":
        sitting.do("correct_unit", unit=unit.id, fate="in_play")
