"""Seeded malformed requests: python -m tests.faults.malformed [REQUESTS] [FIRST_SEED] [SEEDS]

Each seed plays one game on a real server. Requests come from the OpenAPI description of every
route, from each command's model, from the offers, and from whatever the pages link and post to.
Seeds 0 to 3, one for each rule set and table, also put the worst values in every field in turn.
"""

import re
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.faults.asks import Ask, each_field
from tests.faults.pest import COMMANDS, DO, GAMES, PAGE, Pest
from tests.faults.routes import examples, operations
from tests.support.server import Server

BUSIEST = [*[PAGE, DO, COMMANDS] * 5, "POST /shipyard/draft"]
IN_EVERY_COMMAND = ("key", "command", "type", "overrule", "reason", "f.overrule", "f.reason")
MOMENTS_EXPLORED = 12


def spoil_everything_once(pest):
    for route in operations():
        pest.pester(route, pest.ask_for(route), spoils=1)
    for kind in pest.ruleset.commands:
        route = pest.random.choice([DO, COMMANDS])
        pest.pester(route, pest.commanded(route, kind), spoils=1)


def spoil_at_random(pest, requests):
    random = pest.random
    for _ in range(requests):
        route = random.choice(random.choice([BUSIEST, [*operations()]]))
        spoils = random.choice([0, 1, 1, 1, 2])
        pest.pester(route, pest.ask_for(route), spoils, learn=not spoils)
        if random.random() < 0.1:
            pest.play()
            pest.pester(PAGE, Ask("GET", f"/games/{pest.id}"), learn=True)


class Sweep:
    """The worst values, one by one, in each field of a request that is otherwise sound."""

    def __init__(self, pest):
        self.pest, self.swept = pest, set()

    def fields_of(self, route, ask, kind=""):
        for name, copies in each_field(ask):
            field = route, "" if name in IN_EVERY_COMMAND else kind, name
            if field not in self.swept:
                self.swept.add(field)
                for each in copies:
                    self.pest.pester(route, each)

    def routes(self):
        pest = self.pest
        for route in [route for route in operations() if route != COMMANDS] * 3:
            ask = pest.described(route)
            if route == "POST /api/v1/archives":  # It has thousands, and tests of its own.
                pest.pester(route, ask)
                continue
            for each in (*examples(route, ask.path), ask):
                pest.pester(route, each, learn=True)
                self.fields_of(route, each)

    def commands(self):
        for kind in [*self.pest.ruleset.commands] * 4:
            self.fields_of(COMMANDS, self.pest.commanded(COMMANDS, kind), kind)

    def pages(self):
        """Follows each kind of link and button that the pages have at this moment of the game."""
        pest, moment = self.pest, self.pest.view["phase"]
        pest.pester(PAGE, Ask("GET", f"/games/{pest.id}"), learn=True)
        while new := [
            (key, route, ask)
            for route, asks in pest.found.items()
            for shape, ask in asks.items()
            if route and (key := (shape, moment * (route == PAGE))) not in self.swept
        ]:
            for key, route, ask in new:
                self.swept.add(key)
                kind = re.findall(r'"type": ?"(\w+)"', dict(ask.form or ()).get("command", ""))
                self.fields_of(route, ask, str([kind, key[1]]))
                if route != DO:
                    pest.pester(route, ask, learn=True)


def sweep(pest):
    sweeping = Sweep(pest)
    for _ in range(MOMENTS_EXPLORED):
        sweeping.pages()
        for _ in range(8):
            pest.play()
    sweeping.routes()
    sweeping.commands()


def main(requests=2000, first_seed=0, seeds=8):
    statuses, faults = Counter(), 0
    for seed in range(first_seed, first_seed + seeds):
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder)) as server,
            closing(Pest(server, seed)) as pest,
        ):
            if seed < len(GAMES):
                sweep(pest)
            spoil_everything_once(pest)
            spoil_at_random(pest, requests)
        for fault in pest.faults:
            print(f"Seed {seed}:", *fault, flush=True)
        unreached = [route for route, seen in pest.statuses.items() if min(seen) >= 400]
        print(f"Seed {seed}: never accepted: {', '.join(unreached) or 'none'}", flush=True)
        statuses, faults = sum(pest.statuses.values(), statuses), faults + len(pest.faults)
    print(f"{statuses.total()} requests, {faults} faults: {dict(sorted(statuses.items()))}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
