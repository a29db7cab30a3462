"""What a long game costs: on the disk, and in the time of a command.

The young game begins from the old one's position, so that they differ only in their histories.
"""

from statistics import mean

from app.games import scenarios
from benchmarks.audience import WARM_UP, Audience, in_turns
from benchmarks.figures import TIMES, Figure
from benchmarks.hall import Hall, at_random, grown
from tests.support.random_play import Sitting

YOUNG, WEIGHED, OLD = 50, 2000, 5000
TAPS = 200


def afresh(old):
    game = old.game
    made = old.store._add(game.ruleset, "", game.name, scenarios.seed_from({"seed": 1}), game.state)
    return Sitting.of(old.store, made)


def measure(setting):
    with Hall() as hall:
        old = grown(hall.game(setting), WEIGHED)
        hall.database.close()  # This empties the write-ahead log into the file.
        size = hall.database.path.stat().st_size / 1e6
        young = grown(afresh(grown(old, OLD - YOUNG)), YOUNG)
        grown(old, OLD)
        scripts = hall.rehearse([young, old], at_random, WARM_UP + TAPS)
        server = hall.serve()
        early, late = in_turns([Audience(server, each, seats=0) for each in (young, old)], scripts)
    yield Figure("A command at entry 50, mean", mean(early), "{:.1f} ms")
    yield Figure("At entry 5,000, against that", mean(late) / mean(early), TIMES, 1.2)
    yield Figure("2,000 entries on disk", size, "{:.1f} MB", 10)
