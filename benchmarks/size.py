"""400 ships against 40. Both fleets start within range, and play two rounds step by step."""

import json
from collections import Counter
from random import Random
from statistics import median

from app.engine.shipyard.json_format import read_document
from app.engine.shipyard.staging import stage
from app.games.scenarios import SCENARIOS
from benchmarks.audience import Audience, in_turns, slow
from benchmarks.figures import MS, TIMES, Figure
from benchmarks.hall import Hall, any_command

ROUNDS = 2
TAPS_IN_A_STEP = 20


def multiplied(scenario, times):
    """Makes a scenario with that many of each ship, in two blocks that face each other."""
    ruleset, random = SCENARIOS[scenario][0], Random(1)
    plan = read_document(ruleset.shipyard, json.loads(ruleset.shipyard.scenario_files[scenario]))

    def copy(ship, number, toward):
        x = plan.field.width * random.uniform(0.2, 0.8)
        y = plan.field.depth / 2 + toward * random.uniform(6, 12)
        named = {"id": "", "name": f"{ship.name} {number}"} if number else {}
        return ship.but(place=ship.place.but(x=round(x, 1), y=round(y, 1)), **named)

    def fleet(seat, toward):
        return seat.but(ships=[copy(ship, n, toward) for n in range(times) for ship in seat.ships])

    sides = [
        side.but(seats=[fleet(seat, toward) for seat in side.seats])
        for side, toward in zip(plan.sides, (-1, 1), strict=True)
    ]
    name = f"{scenario}-by-{times}"
    SCENARIOS[name] = ruleset, stage(ruleset.shipyard, plan.but(sides=sides), name)
    return name


def briskly(sitting):
    """A few taps in each step and then "done" for the rest, so both sizes see the same steps."""
    random, taps = Random(1), Counter()
    while not (game := sitting.game).state.result and game.state.round <= ROUNDS:
        moment = game.state.round, game.state.step
        taps[moment] += not game.actions
        command = any_command(game, random)
        if taps[moment] > TAPS_IN_A_STEP and not game.actions:
            ends = (o.command for o in sitting.view.offers if o.kind == "done" and not o.unit)
            command = next(ends, command)
        sitting.send(command)
        yield command


def measure(setting):
    with Hall() as hall:
        sizes = (setting._replace(scenario=multiplied(setting.scenario, n)) for n in (1, 10))
        games = [hall.game(each) for each in sizes]
        scripts = hall.rehearse(games, briskly)
        server = hall.serve()
        audiences = [Audience(server, game) for game in games]
        small, large = in_turns(audiences, scripts)
    yield Figure("40 ships: tap to last of 9 screens, median", median(small), MS)
    yield Figure("An update to one screen, median", median(audiences[0].sizes) / 1000, "{:.1f} kB")
    yield Figure("400 ships: tap to last of 9 screens, median", median(large), MS)
    yield Figure("That against 40 ships", median(large) / median(small), TIMES, 12)
    yield Figure("The same, by 95th percentiles", slow(large) / slow(small), TIMES, 12)
