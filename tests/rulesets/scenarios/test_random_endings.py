"""However a random game ends, its result and its survivors follow from the position."""

from collections import Counter
from copy import copy
from random import Random

import pytest

from app.engine.core.position import REFEREE
from app.engine.history.command_run import CommandRun, owners
from app.engine.shipyard.saving import ship_of
from app.games.review.fleets import fleets_of
from app.games.scenarios import SCENARIOS
from tests.support.stories import scores


class RandomGame:
    def __init__(self, scenario, seed, **settings):
        self.ruleset, self.random = SCENARIOS[scenario][0], Random(seed)
        self.state, self.actions, self.facts = SCENARIOS[scenario][1].position, (), []
        self.do(type="settings", settings=settings)
        self.do(
            type="add_condition", side=next(iter(self.state.sides)), goal="points", from_round=2
        )
        self.do(type="start")

    def do(self, **command):
        def cup(sides):
            return self.random.randint(1, sides)

        run = CommandRun(self.ruleset, self.state, self.actions, len(self.facts), cup)
        run.command(self.ruleset.read(command), "referee")
        self.state, self.actions = run.state, tuple(run.actions.values())
        self.facts += [fact for finished in run.finished for fact in finished.facts]

    def play_one(self):
        if self.actions:
            action, question = self.actions[0], self.actions[0].questions[0]
            option = self.random.choice(question.choice.options).id
            answer = {"picked": []} if question.choice.budget else {"option": option}
            return self.do(type="answer", question=action.question_id(question), **answer)
        offers = list(self.ruleset.offers(self.state, owners(self.actions)))
        weights = [{"done": 0.2, "board": 9}.get(offer.kind, 1) for offer in offers]
        return self.do(**self.random.choices(offers, weights)[0].command.as_json())


def check_result(game):
    state, units = game.state, game.state.units.values()
    due = Counter()
    for unit in units:
        for side in state.sides.keys() - {unit.first_side}:
            due[side] += unit.points * (1 if unit.lost else 2 if unit.side == side else 0)
    assert scores(game) == dict.fromkeys(state.sides, 0) | due
    if state.result.reason.startswith("On points"):
        assert {due[side] for side in state.result.winners} == {max(due.values())}
        assert " to ".join(map(str, sorted(due.values(), reverse=True))) in state.result.reason
    if conceded := {side.id for side in state.sides.values() if side.conceded}:
        assert set(state.result.winners) == state.sides.keys() - conceded


def survivors(game, side):
    """The ships that "Keep the survivors" keeps, as it writes them."""
    view = game.ruleset.view(game.state, frozenset(), REFEREE)
    ships = (u for u in view.units if u.side == side and game.ruleset.panels.survives(u))
    return {u.id: ship_of(game.ruleset.shipyard, game.state, game.state.units[u.id]) for u in ships}


def check_ships(game, start):
    views = [game.ruleset.view(each, frozenset(), REFEREE) for each in (start, game.state)]
    fleets = fleets_of(game.ruleset.report_stats, views, [])
    lost = [r.unit.unit for fleet in fleets for r in fleet.lost if r.status.lost]
    assert sorted(
        [*lost, *(key for side in start.sides for key in survivors(game, side))]
    ) == sorted(start.units)


def check_terra_marines(game, before):
    """`before` is the position before a concession or a declaration, in which nobody dies."""
    alive = Counter()
    for unit in (each for each in before.units.values() if not each.lost):
        alive[before.captor_side(unit) or unit.side] += unit.marines
    for side in before.sides:
        ships = survivors(game, side).values()
        assert sum((s["design"] | (s["damage"] or {}))["marines"] for s in ships) == alive[side]


def check_full_thrust_people(game, start):
    state = game.state
    holders = [*state.units.values(), *state.groups.values()]
    holders += [*state.salvos.values(), *state.parties.values()]
    people = [(bf, holder) for holder in holders for bf in holder.aboard]
    dead = sum(fact.amounts.get("bfs_lost", 0) for fact in game.facts)
    assert len({bf.id for bf, _ in people}) == len(people)
    assert len(people) + dead == sum(len(ship.aboard) for ship in start.units.values())
    for side in state.sides:
        ships, won = survivors(game, side), state.result.winners == (side,)
        saved = [
            bf
            for bf, holder in people
            if (bf.side, bf.trade) == (side, "marine") and ships
            if holder.id in ships or holder.id not in state.units or (won and holder.side != side)
        ]
        lost = sum((ship["damage"] or {}).get("marines_lost", 0) for ship in ships.values())
        assert sum(ship["design"]["marines"] for ship in ships.values()) - lost == len(saved)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_however_a_game_ends_the_result_and_the_survivors_follow(scenario, seed):
    in_full_thrust = scenario.startswith("ft")
    settings = {"free_fire": seed == 1} if in_full_thrust else {}
    game = RandomGame(scenario, seed, **settings)
    start, sides = game.state, list(game.state.sides)

    def check(ended, before):
        check_result(ended)
        check_ships(ended, start)
        if in_full_thrust:
            check_full_thrust_people(ended, start)
        else:
            check_terra_marines(ended, before)

    while not game.state.result:
        ended, side = copy(game), game.random.choice(sides)
        ended.facts = list(game.facts)
        concede, declare = (
            {"type": "concede", "side": side},
            {"type": "end_game", "winners": [side]},
        )
        ended.do(**game.random.choice([concede, declare]))
        check(ended, game.state)
        game.play_one()
    check(game, game.state)
    forgotten = game.random.choice([u.id for u in game.state.units.values() if not u.lost])
    game.do(type="correct_unit", unit=forgotten, hull_left=0)
    check(game, game.state)
