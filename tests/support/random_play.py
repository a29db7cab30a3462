"""Playing a stored game by its offers, without HTTP, and checking what must always hold."""

import itertools
from collections import Counter
from random import Random

from app.engine.core.position import REFEREE
from app.games.scenarios import SCENARIOS
from app.games.views import see, see_with_offers

MOST_COMMANDS = 50_000
MAY_BE_NEGATIVE = {"accuracy", "power", "command_rating", "x", "y"}


class Sitting:
    """The referee of one stored game."""

    def __init__(self, store, scenario="terra-skirmish", **options):
        self.last_round = SCENARIOS[scenario][1].last_round
        self._sit(store, store.create(scenario, "", options))

    @classmethod
    def of(cls, store, game_id):
        """A game that is already on the shelf."""
        sitting = cls.__new__(cls)
        sitting._sit(store, game_id)
        return sitting

    def _sit(self, store, game_id):
        self.store, self.id = store, game_id
        self.link = store.access.room(game_id).link_for(REFEREE)
        self._keys = itertools.count(self.game.version)

    @property
    def game(self):
        return self.store.open(self.id)

    @property
    def view(self):
        return see_with_offers(self.game, REFEREE)

    @property
    def position(self):
        """Everything that an undo must give back."""
        view = see(self.game, REFEREE)
        return self.game.state.model_dump_json(), view.state, view.questions

    @property
    def log(self):
        return self.store.logs.page(self.game, REFEREE)[0]

    def send(self, command):
        self.store.command(self.link, str(next(self._keys)), command)
        return self

    def do(self, kind, /, **fields):
        return self.send({"type": kind, **fields})

    def answer(self, *answers):
        for given in answers:
            field = "option" if isinstance(given, str) else "dice"
            self.do("answer", question=self.view.questions[0].id, **{field: given})
        return self


def longest(options):
    return max(len(option.values) for option in options.values())


def nth_values(options, n):
    """Over 0 to `longest` - 1, every value of every setting comes up, in shuffled company."""
    picked, most = {}, longest(options)
    for name, option in options.items():
        values = [*option.values, "Fire aboard"] if option.free_text else list(option.values)
        picked[name] = Random(name).sample((values * most)[:most], most)[n % most]
    return picked


def negative_counts(value, name=""):
    if isinstance(value, dict):
        return [bad for key, item in value.items() for bad in negative_counts(item, key)]
    if isinstance(value, list | tuple):
        return [bad for item in value for bad in negative_counts(item, name)]
    return (
        [name]
        if isinstance(value, int | float) and value < 0 and name not in MAY_BE_NEGATIVE
        else []
    )


def newly_negative(before, state):
    """A unit that is the very one that it was has been looked at already."""
    known = set(map(id, before.units))
    changed = tuple(unit for unit in state.units if id(unit) not in known)
    return negative_counts(state.but(units=changed).model_dump())


def pick(view, random):
    """Any offer, but mostly not "done", or little would ever happen. Half the dice are typed."""
    rolls = [question for question in view.questions if question.kind == "dice"]
    if rolls and random.random() < 0.5:
        question = random.choice(rolls)
        dice = [random.randint(1, question.sides) for _ in range(question.count)]
        return "answer", {"type": "answer", "question": question.id, "dice": dice}
    weights = [0.15 if offer.kind == "done" else 1 for offer in view.offers]
    offer = random.choices(view.offers, weights)[0]
    return offer.kind, offer.command


def play_out(sitting, seed, after_each=None):
    """Play to the end. Gives how many commands there were of each kind."""
    random, kinds = Random(seed), Counter()
    while not (view := sitting.view).finished:
        assert view.offers, f"Stuck in round {view.round}, {view.phase}"
        assert view.round <= sitting.last_round
        assert kinds.total() < MOST_COMMANDS
        per_unit = Counter(offer.unit for offer in view.offers if offer.unit)
        assert max(per_unit.values(), default=0) <= 12
        kind, command = pick(view, random)
        kinds[kind] += 1
        sitting.send(command)
        assert not newly_negative(view.state, see(sitting.game, REFEREE).state)
        if after_each:
            after_each()
    assert not view.offers
    return kinds


def play_undo_and_redo(sitting, seed):
    first = sitting.position
    kinds = play_out(sitting, seed)
    last = sitting.position
    for direction, expected in (("undo", first), ("redo", last)):
        for _ in range(kinds.total()):
            sitting.do(direction)
        assert sitting.position == expected
        assert getattr(sitting.view, direction) is None
    return kinds
